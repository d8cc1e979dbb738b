//! What the page's bundles and its workers say to one another.
//!
//! Every message is a [`Request`], and gets one reply. [`to_worker`], [`to_lab`] and [`to_editor`]
//! list those that each receiver answers. In a browser, `Worker` carries the first sort and
//! `Channel` the other two. All sides come from one build, so the bytes have no version.

#[cfg(target_arch = "wasm32")]
pub mod channel;
mod message;
pub mod to_editor;
pub mod to_lab;
pub mod to_worker;
#[cfg(target_arch = "wasm32")]
pub mod worker;

pub use message::{Incoming, Request, decode, encode, encode_request};
