//! Answers an editor's requests about a program.

use std::sync::Arc;

use analysis::Finding;
use compiler::program::{self, CheckOptions};
use lab::program::Program;
use protocol::to_worker::{CheckProgram, CheckedProgram, CompileProgram};
use wgsl::listing::{Listing, Remark};

pub fn compile(request: CompileProgram) -> Result<Arc<Program>, Vec<Remark>> {
    program::compile(request.path, &request.text, &request.library)
        .map_err(|findings| place(&findings, &request))
}

pub fn check(CheckProgram { program, settings }: CheckProgram) -> Result<CheckedProgram, String> {
    let options = CheckOptions {
        start: settings,
        ..CheckOptions::default()
    };
    let checked = program::check(&program.text, &program.library, &options);
    let checked = checked.map_err(|error| error.to_string())?;
    Ok(CheckedProgram {
        conditions: checked.conditions,
        remarks: place(&checked.report.findings, &program),
    })
}

fn place(findings: &[Finding], program: &CompileProgram) -> Vec<Remark> {
    let listing = Listing::new([(program.path.as_str(), program.text.as_str())]);
    Finding::remarks(findings, &listing)
}
