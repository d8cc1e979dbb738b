//! What the editor asks of the interpreter, which runs in a worker of its own.

use std::sync::Arc;

use lab::edit::{Kernel, Status};
use serde::{Deserialize, Serialize};
use wgsl::listing::Listing;
use wgsl::{Files, Library};

use crate::exercise::Exercise;

/// Each is answered with the type that its comment names.
#[derive(Debug, Serialize, Deserialize)]
pub enum Query {
    /// `Vec<Remark>`
    Proofread(Listing),
    /// `Result<Verdict, String>`
    Grade { exercise: Exercise, text: String },
    /// `Result<Vetted, Vec<Remark>>`
    Vet {
        kernel: Kernel,
        library: Arc<Library>,
        files: Files,
        software: bool,
    },
    /// `Checked`. `settings` is a link's query.
    Check {
        demo: String,
        settings: String,
        library: Arc<Library>,
        status: Status,
        files: Files,
    },
}
