//! Turns a reader's WGSL into something that a lab can safely run, or says what is wrong with it.
//!
//! It needs naga and the interpreter, so on a page it runs in a worker.

mod edit;
mod guards;
pub mod program;
mod trial;

pub use edit::{proofread, vet};
pub use trial::check_lab;
