//! What the reader writes, and what is said about it.
//! The page, the worker and the build all share these types.

pub mod entry;
pub mod exercise;
pub mod migration;
pub mod share;
pub mod store;
