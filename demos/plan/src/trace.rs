//! A small dispatch for the interpreter to record, access by access, and the record that it makes.

use serde::{Deserialize, Serialize};

use crate::resource::Upload;
use crate::work::Dispatch;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TraceRequest {
    pub dispatch: Dispatch,
    /// The dispatch's shader, linked, and whether the reader's edits are in it.
    pub source: String,
    pub is_edited: bool,
    /// Every buffer, whole.
    pub buffers: Vec<Upload>,
    pub seed: u32,
    /// How many lanes move in step.
    pub width: u32,
    /// A conforming browser will not compile it, so it must not be dispatched there. The page shows
    /// the refusal.
    pub refused: bool,
}

impl TraceRequest {
    pub fn new(dispatch: Dispatch, buffers: Vec<Upload>) -> Self {
        Self {
            dispatch,
            source: String::new(),
            is_edited: false,
            buffers,
            seed: 0,
            width: 2,
            refused: false,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trace {
    pub of: TraceRequest,
    pub moves: Vec<Move>,
    pub findings: Vec<String>,
}

/// One wave's access to one variable, or a whole workgroup passing a barrier.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    pub action: Action,
    pub variable: String,
    /// Whether each workgroup has its own copy of the variable.
    pub in_workgroup: bool,
    pub code: String,
    pub touches: Vec<Touch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Read,
    Write,
    Atomic,
    Barrier,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Touch {
    /// Counted across the whole dispatch.
    pub invocation: u32,
    pub word: u32,
    /// What was read, or what the word holds afterwards.
    pub value: u32,
}
