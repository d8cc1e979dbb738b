//! What the editor asks of the interpreter, which runs in a worker of its own.

use scenes::edit::{Files, Kernel, Status};
use serde::{Deserialize, Serialize};

use crate::exercise::Exercise;
use crate::listing::{Listing, Remark};

/// Each is answered with the type that its comment names.
#[derive(Debug, Serialize, Deserialize)]
pub enum Query {
    /// `Vec<Remark>`
    Proofread(Listing),
    /// `Result<Verdict, String>`
    Grade { exercise: Exercise, text: String },
    /// `Result<Shader, Vec<Remark>>`
    Vet {
        kernel: Kernel,
        files: Files,
        software: bool,
    },
    /// [`Checked`]. `settings` is a link's query.
    Check {
        demo: String,
        settings: String,
        status: Status,
        files: Files,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Checked {
    pub count: u32,
    pub frames: u32,
    pub remarks: Vec<Remark>,
}
