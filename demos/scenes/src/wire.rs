//! What a page and its workers say to each other. All come from one build, so there is no version.

use std::sync::Mutex;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::device::Tier;
use crate::plan::{Frame, Sample};
use crate::rehearsal::{Trace, TraceRequest};
use crate::shader::File;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Comes before any frame.
    Start {
        try_webgl2: bool,
    },
    /// Asks which tier the worker can draw with, and how fast it is.
    Measure,
    Run(Frame),
    Trace(TraceRequest),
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
    Traced(Trace),
    Failed(String),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message can be written")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).expect("a page and its worker come from one build")
}

/// The alias keeps serde from trying to borrow the name from the message.
pub type Name = &'static str;

/// Names come from the source code, so there are few, and each is kept for good.
pub(crate) fn read_name<'a, D: Deserializer<'a>>(reader: D) -> Result<Name, D::Error> {
    static SEEN: Mutex<Vec<Name>> = Mutex::new(Vec::new());
    let name = <&str>::deserialize(reader)?;
    let mut seen = SEEN.lock().map_err(D::Error::custom)?;
    let place = seen.binary_search(&name).unwrap_or_else(|place| {
        seen.insert(place, name.to_owned().leak());
        place
    });
    Ok(seen[place])
}

impl Serialize for File {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(self.path)
    }
}

impl<'a> Deserialize<'a> for &'static File {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
        File::named(<&str>::deserialize(reader)?).map_err(D::Error::custom)
    }
}
