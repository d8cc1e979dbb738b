//! What a lab and an editor ask of the interpreter, which runs in a worker.

use std::sync::Arc;

use lab::program::Program;
use text::Name;

#[cfg(feature = "grade")]
use coursework::exercise::{Exercise, Verdict};
use lab::edit::{Checked, Kernel, Status, Vetted};
use plan::trace::{Trace, TraceRequest};
use plan::{Frame, Sample, Tier};
use serde::{Deserialize, Serialize};
use wgsl::listing::{Listing, Remark};
use wgsl::{Files, Library};

use crate::message::requests;

requests! {
    // From a lab.
    StartDrawing => (),
    Measure => Measured,
    UseLibrary => (),
    RunFrame => Result<FinishedFrame, String>,
    LoseContext => (),
    RecordTrace => Trace,

    // From an editor.
    Ping => (),
    Proofread => Vec<Remark>,
    Vet => Result<Vetted, Vec<Remark>>,
    Check => Result<Checked, String>,
    CompileProgram => Result<Arc<Program>, Vec<Remark>>,
    CheckProgram => Result<CheckedProgram, String>,
    #[cfg(feature = "grade")]
    Grade => Result<Verdict, String>,
}

/// Comes before any frame.
#[derive(Serialize, Deserialize)]
pub struct StartDrawing {
    pub try_webgl2: bool,
}

/// Asks which tier the worker can draw with, and how fast it runs the book's shaders.
#[derive(Serialize, Deserialize)]
pub struct Measure(pub Arc<Library>);

#[derive(Serialize, Deserialize)]
pub struct Measured {
    pub tier: Tier,
    pub comfortable_count: u32,
}

/// Gives the shaders for the frames that follow.
#[derive(Serialize, Deserialize)]
pub struct UseLibrary(pub Arc<Library>);

/// Its reply comes with a picture.
#[derive(Serialize, Deserialize)]
pub struct RunFrame(pub Frame);

#[derive(Serialize, Deserialize)]
pub struct FinishedFrame {
    /// It falls if WebGL2 stops working.
    pub tier: Tier,
    pub samples: Vec<Sample>,
}

/// Loses the WebGL2 context on purpose.
#[derive(Serialize, Deserialize)]
pub struct LoseContext;

/// Runs a small dispatch, and records every access that it makes.
#[derive(Serialize, Deserialize)]
pub struct RecordTrace(pub TraceRequest);

/// Its reply shows that the worker has loaded.
#[derive(Serialize, Deserialize)]
pub struct Ping;

/// Finds the mistakes in some code, and runs nothing.
#[derive(Serialize, Deserialize)]
pub struct Proofread(pub Listing);

/// Makes a kernel safe to run with the reader's files in it.
#[derive(Serialize, Deserialize)]
pub struct Vet {
    pub kernel: Kernel,
    pub library: Arc<Library>,
    pub files: Files,
    pub software: bool,
}

/// Runs a small copy of a lab under the checker, with the reader's files.
#[derive(Serialize, Deserialize)]
pub struct Check {
    pub demo: String,
    /// As a link's query.
    pub settings: String,
    pub library: Arc<Library>,
    pub status: Status,
    pub files: Files,
}

#[derive(Serialize, Deserialize)]
pub struct CompileProgram {
    pub path: Name,
    pub text: String,
    pub library: Arc<Library>,
}

/// Runs a small copy of a program under the checker.
#[derive(Serialize, Deserialize)]
pub struct CheckProgram {
    pub program: CompileProgram,
    /// As a link's query. A control that sets a size is lowered from there.
    pub settings: String,
}

#[derive(Serialize, Deserialize)]
pub struct CheckedProgram {
    /// What was run, if anything was.
    pub conditions: Option<String>,
    pub remarks: Vec<Remark>,
}

/// Judges an answer to an exercise.
#[cfg(feature = "grade")]
#[derive(Serialize, Deserialize)]
pub struct Grade {
    pub exercise: Exercise,
    pub text: String,
}
