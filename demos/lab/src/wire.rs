//! What a page and its workers say to each other. All come from one build, so there is no version.

use std::sync::Arc;

use plan::trace::{Trace, TraceRequest};
use plan::{Frame, Sample, Tier};
use serde::{Deserialize, Serialize};
use wgsl::Library;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Comes before any frame.
    Start {
        try_webgl2: bool,
    },
    /// The shaders for whatever follows.
    Library(Arc<Library>),
    /// Asks which tier the worker can draw with, and how fast it is.
    Measure,
    Run(Frame),
    Trace(Box<TraceRequest>),
    /// Loses the WebGL2 context on purpose.
    LoseContext,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Measured {
        tier: Tier,
        comfortable_count: u32,
    },
    /// Comes with a picture. The tier falls if WebGL2 stops working.
    Ran {
        tier: Tier,
        samples: Vec<Sample>,
    },
    Traced(Box<Trace>),
    Failed(String),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message can be written")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).expect("a page and its worker come from one build")
}
