//! Runs WGSL compute shaders on the CPU, and finds what a GPU would hide.
//!
//! A [`Source`] is compiled to a [`Program`]: a flat list of instructions, each of which works on
//! many lanes at once under a mask, as a GPU's do. A [`Run`] is one dispatch of it under a
//! [`Schedule`]. [`check`] does all of that for one kernel, and an [`Executor`] does it for the
//! frames of a lab.

mod check;
pub mod executor;
mod limits;
mod lower;
mod op;
mod program;
mod run;

pub use analysis::{Finding, Kind, Source};
pub use check::{Contents, Number, Pattern, Report, Request, UsageError, check};
pub use executor::Executor;
pub use limits::SizeLimits;
pub use lower::Options;
pub use program::{Access, Program};
pub use run::{DEFAULT_BUDGET, Event, Invocation, Run, Schedule, Traffic, Watch};
