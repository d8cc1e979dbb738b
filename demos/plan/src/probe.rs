//! Reading bytes back, without waiting for them.

use bytemuck::Pod;
use serde::{Deserialize, Serialize};
use text::Name;

use crate::resource::Span;

/// A request to read bytes back. A busy executor may drop it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    pub name: Name,
    pub spans: Vec<Span>,
    /// A number that the scene wants back with the bytes.
    pub tag: u32,
    /// Set by the lab, so that samples from before a change of settings can be ignored.
    pub epoch: u32,
}

/// A probe's spans, one after another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub pane: u32,
    pub probe: Probe,
    pub bytes: Vec<u8>,
}

impl Sample {
    pub fn values<T: Pod>(&self) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.bytes)
    }

    /// The mean of the bytes read as floats.
    pub fn mean(&self) -> f64 {
        self.values::<f32>().into_iter().map(f64::from).sum::<f64>() / (self.bytes.len() / 4) as f64
    }
}
