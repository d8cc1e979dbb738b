//! What an editor asks of its lab.

use lab::edit::{Revision, Status, Vetted};
use serde::{Deserialize, Serialize};

use crate::message::requests;

requests! {
    GetState => LabState,
    Install => (),
    TryCompile => Result<(), String>,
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
}

/// Runs these edits. With `None`, the book's own kernels start on a fresh field.
#[derive(Serialize, Deserialize)]
pub struct Install(pub Option<Revision>);

/// Gives a kernel to the browser's own compiler. The reply takes time, so use `ask_async`.
#[derive(Serialize, Deserialize)]
pub struct TryCompile(pub Vetted);

#[derive(Serialize, Deserialize)]
pub struct OpenEditor;

/// Seeds the field afresh.
#[derive(Serialize, Deserialize)]
pub struct Restart;
