//! What a lab tells its editor, and asks of it.
//!
//! The lab is busy while it waits, so the editor must reply before it asks anything in return.

use serde::{Deserialize, Serialize};

use crate::message::requests;

requests! {
    StatusChanged => (),
    SettingsChanged => (),
    GetSharedCode => Option<String>,
}

/// The lab's status has changed, or its editor has been opened or closed.
#[derive(Serialize, Deserialize)]
pub struct StatusChanged;

/// The reader has set a control.
#[derive(Serialize, Deserialize)]
pub struct SettingsChanged;

/// Asks for the edits that a link should carry, if any, packed for its `#code=`.
#[derive(Serialize, Deserialize)]
pub struct GetSharedCode {
    pub editor_is_open: bool,
}
