//! Turns a demo's controls and the elapsed time into a [`Frame`]: plain data that says what to
//! upload, dispatch and draw. An executor runs the frame and the readout prints the same frame.
//! Nothing here knows about wgpu or the DOM.
//!
//! Start at [`Lab`], which runs one [`Demo`] from the [`CATALOGUE`].

pub mod clock;
pub mod control;
pub mod demo;
pub mod demos;
pub mod device;
pub mod diagram;
pub mod edit;
pub mod grid;
pub mod inspector;
pub mod lab;
pub mod layout;
pub mod number;
pub mod pace;
pub mod parallel;
pub mod picture;
pub mod plan;
pub mod playback;
pub mod readings;
pub mod record;
pub mod rehearsal;
pub mod scene;
pub mod settings;
pub mod shader;
pub mod suggest;
pub mod tally;
pub mod wire;

/// One static for each file in `shaders/`.
pub mod shaders {
    use crate::record::Record;
    use crate::shader::{Binding, BindingKind, File};
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

pub use demo::Demo;
pub use demos::CATALOGUE;
pub use device::{Device, Tier};
pub use lab::{Lab, View};
pub use plan::Frame;
pub use settings::Settings;
