//! Runs the shipped shaders on a real device and holds what comes back against independent answers.
//! With no adapter these fail; they are never skipped.

mod attractor;
mod bugs;
mod catalogue;
mod cohorts;
mod flow;
mod interpreted;
mod rig;
mod trails;
