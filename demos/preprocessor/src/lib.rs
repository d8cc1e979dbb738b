//! Expands a chapter's labs, exercises, questions, listings, figures and maths, and refuses any
//! that are wrong.

pub mod audit;
mod block;
mod book;
pub mod bundle;
mod card;
mod directive;
mod edit;
pub mod exercise_block;
mod expander;
mod fence;
mod highlight;
mod include;
pub mod lab_block;
mod listing;
mod maths;
pub mod offline;
pub mod package;
mod playground;
pub mod promise;
mod prose;
pub mod prose_button;
mod question;
pub mod shaders;
pub mod stills;
mod worksheet;

pub use block::still_path;
pub use book::labs_in;
pub use edit::Problem;
pub use expander::{Expander, address};
