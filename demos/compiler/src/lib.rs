//! Turns a reader's WGSL into something that a lab can safely run, or says what is wrong with it.
//!
//! It needs naga and the interpreter, so on a page it runs in a worker.

mod check_lab;
mod edit;
mod guards;
pub mod program;

pub use check_lab::check_lab;
pub use edit::{proofread, vet};
