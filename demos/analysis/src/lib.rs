//! What can be learnt from WGSL without running it.
//!
//! [`Source::parse`] validates a module with naga, and words any error for a learner, as a
//! [`Finding`]. [`Source::divergent_barriers`] applies the uniformity rules that naga leaves out,
//! and [`guard::loops`] rewrites a module so that its loops end.

mod bindings;
mod exits;
mod explain;
mod finding;
pub mod guard;
mod limits;
mod parse;
mod pointer_parameters;
mod source;
mod tree;
mod uniformity;

pub use bindings::Declared;
pub use finding::{Finding, Kind};
pub use limits::MOST_SOURCE_BYTES;
pub use source::Source;
