//! What an editor asks of its lab.

use std::sync::Arc;

use lab::edit::{Revision, Status, Vetted};
use lab::program::Program;
use lab::readings::Fault;
use serde::{Deserialize, Serialize};

use crate::message::requests;

requests! {
    GetState => LabState,
    Install => (),
    TryCompile => Result<(), String>,
    LoadProgram => (),
    TryProgram => Result<(), String>,
    OpenEditor => (),
    Restart => (),
}

#[derive(Serialize, Deserialize)]
pub struct GetState;

#[derive(Default, Serialize, Deserialize)]
pub struct LabState {
    pub demo: String,
    /// As a link's query.
    pub settings: String,
    pub status: Status,
    /// The file that the editor shows first.
    pub opens: String,
    pub editor_is_open: bool,
    /// It shows a still picture, because nothing can run here.
    pub has_failed: bool,
    /// Only for a lab that runs a program. Its `status` is then empty.
    pub program: Option<ProgramState>,
}

impl LabState {
    pub fn fault(&self) -> Option<&Fault> {
        self.program.as_ref()?.fault.as_ref()
    }

    pub fn has_stopped(&self) -> bool {
        self.has_failed || self.fault().is_some()
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramState {
    /// Whether it is one that the editor gave, and not the chapter's.
    pub is_edit: bool,
    /// Why it has stopped.
    pub fault: Option<Fault>,
}

/// Runs these edits. With `None`, the book's own kernels start on a fresh field.
#[derive(Serialize, Deserialize)]
pub struct Install(pub Option<Revision>);

/// Gives a kernel to the browser's own compiler. The reply takes time, so use `ask_async`.
#[derive(Serialize, Deserialize)]
pub struct TryCompile(pub Vetted);

/// Starts this program in place of the one that is running.
#[derive(Serialize, Deserialize)]
pub struct LoadProgram(pub Arc<Program>);

/// As [`TryCompile`], for each of a program's kernels.
#[derive(Serialize, Deserialize)]
pub struct TryProgram(pub Arc<Program>);

#[derive(Serialize, Deserialize)]
pub struct OpenEditor;

/// Seeds the field afresh.
#[derive(Serialize, Deserialize)]
pub struct Restart;
