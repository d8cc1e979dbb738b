//! Runs the frames of the [`plan`] crate, with wgpu, natively or in a browser.
//!
//! A [`Gpu`] is a device and its compiled pipelines. An [`Executor`] holds one lab's buffers and
//! textures on it, and shows them on a [`Screen`] or in an [`Offscreen`] picture.

#![warn(missing_docs)]

#[cfg(target_arch = "wasm32")]
mod browser;
mod buffers;
mod error;
mod executor;
mod gpu;
mod offscreen;
mod pane;
mod pipelines;
mod readback;
mod recorder;
mod screen;
mod texture;
mod timer;

pub use error::Error;
pub use executor::Executor;
pub use gpu::Gpu;
pub use offscreen::Offscreen;
pub use screen::Screen;
pub use {plan, wgpu};
