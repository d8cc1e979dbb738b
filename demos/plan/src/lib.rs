//! A frame as plain data. A scene makes one, an executor runs it, and the readout prints it.
//!
//! Start at [`Frame`]. Nothing here knows about demos, wgpu or the DOM.

mod device;
mod frame;
pub mod grid;
pub mod light;
mod particle;
pub mod passes;
pub mod picture;
mod population;
mod probe;
mod resource;
pub mod timing;
pub mod trace;
pub mod twin;
mod work;

pub use device::{Device, Tier};
pub use frame::{Frame, Plan};
pub use grid::Grid;
pub use particle::{PARTICLES, Particle};
pub use population::{Cohort, Population};
pub use probe::{Probe, Sample};
pub use resource::{Buffer, BufferId, Span, Texture, Upload, Usage, Wiring, with_headroom};
pub use work::{Dispatch, Op, SizeOverride};
