//! Runs the shipped shaders on a real device and holds what comes back against independent answers.
//! With no adapter these fail; they are never skipped.

mod attractor;
mod barriers;
mod billboards;
mod bugs;
mod catalogue;
mod cohorts;
mod edits;
mod flow;
mod fountain;
mod inspector;
mod interpreted;
mod life;
mod life_picture;
mod old_drafts;
mod parallel;
mod replays;
mod rig;
mod trails;
