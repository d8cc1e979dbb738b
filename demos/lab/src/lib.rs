//! What any lab has, whichever demo it runs: controls, a clock, readouts, a governor, an inspector
//! and the reader's edits. Nothing here knows about wgpu or the DOM.
//!
//! Start at [`Lab`], which turns a [`Demo`]'s controls and the elapsed time into frames.

pub mod clock;
pub mod control;
pub mod demo;
pub mod diagram;
pub mod drawing;
pub mod edit;
pub mod formula;
pub mod inspector;
pub mod instrument;
mod lab;
pub mod pace;
pub mod playback;
pub mod program;
pub mod readings;
pub mod replay;
mod run_ahead;
pub mod scene;
pub mod settings;
mod simulation;
pub mod standard;
pub mod tally;
mod uploads;
mod view;

pub use demo::Demo;
pub use lab::Lab;
pub use settings::Settings;
pub use view::View;
