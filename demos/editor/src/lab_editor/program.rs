//! Edits to a program, which start it again with whatever it now declares.

use std::cell::RefCell;

use maud::{Markup, html};
use protocol::to_lab::{LoadProgram, TryProgram};
use protocol::to_worker::{CheckProgram, CheckedProgram, CompileProgram};
use text::Name;
use wgsl::Files;
use wgsl::listing::{Listing, Remark};

use super::connection::LabConnection;
use super::errors::EditError;
use super::runner::{Runner, what_runs};
use crate::report::{self, Report};
use crate::{checker, library};

pub struct ProgramRunner {
    lab: LabConnection,
    path: Name,
    running: RefCell<Files>,
}

impl ProgramRunner {
    fn text<'a>(&self, edits: &'a Files) -> &'a str {
        match edits.get(self.path.as_str()) {
            Some(text) => text,
            None => library::text(&self.path),
        }
    }

    fn listing(&self, edits: &Files) -> Listing {
        Listing::new([(self.path.as_str(), self.text(edits))])
    }

    fn compilation(&self, edits: &Files) -> CompileProgram {
        CompileProgram {
            path: self.path,
            text: self.text(edits).to_owned(),
            library: library::book().clone(),
        }
    }
}

impl Runner for ProgramRunner {
    const NOUN: &str = "program";
    const NOW_RUNNING: &str = "Running, from its start.";

    fn new(lab: LabConnection) -> Self {
        Self {
            path: Name::new(&lab.state().opens),
            lab,
            running: RefCell::default(),
        }
    }

    fn running(&self) -> Files {
        self.running.borrow().clone()
    }

    async fn run(&self, edits: Files) -> Result<(), EditError> {
        let program = checker::ask(&self.compilation(&edits))
            .await
            .map_err(EditError::without_remarks)?
            .map_err(EditError::does_not_compile)?;
        // Each browser has a compiler of its own, which may be stricter than ours.
        if let Err(reason) = self.lab.ask_async(&TryProgram(program.clone())).await {
            return Err(EditError::browser_refusal(&reason, &self.listing(&edits)));
        }
        self.lab.ask(&LoadProgram(program));
        self.running.replace(edits);
        Ok(())
    }

    async fn follow_status(&self) -> Result<(), EditError> {
        let state = self.lab.state();
        let running = self.running();
        let is_edit = state
            .program
            .as_ref()
            .is_some_and(|program| program.is_edit);
        if !is_edit && running.contains_key(self.path.as_str()) {
            self.running.take();
            return Err(EditError::lab_restarted());
        }
        if state.has_failed {
            return Err(EditError::cannot_run_here());
        }
        match state.fault() {
            Some(fault) => Err(EditError::stopped_program(fault, &self.listing(&running))),
            None => Ok(()),
        }
    }

    async fn check(&self, edits: Files) -> Report {
        let request = CheckProgram {
            program: self.compilation(&edits),
            settings: self.lab.state().settings,
        };
        let CheckedProgram {
            conditions,
            remarks,
        } = match checker::ask(&request).await {
            Ok(Ok(checked)) => checked,
            Ok(Err(failure)) | Err(failure) => return report::failure(&failure),
        };
        match conditions {
            None if remarks.is_empty() => report::failure("There was nothing to check."),
            None => report::faults("This could not be checked.", &remarks),
            Some(conditions) if remarks.is_empty() => report::success(&format!(
                "No race, overrun, divergent barrier or endless loop in {conditions}."
            )),
            Some(conditions) => {
                report::faults(&format!("In {conditions}, the checker found:"), &remarks)
            }
        }
    }

    async fn proofread(&self, _: &str, edits: Files) -> Vec<Remark> {
        match checker::ask(&self.compilation(&edits)).await {
            Ok(Err(remarks)) => remarks,
            _ => Vec::new(),
        }
    }

    fn first_file(&self, _: &str) -> String {
        self.path.to_string()
    }

    fn is_editable(&self, _: &str) -> bool {
        true
    }

    /// A link or an import may have brought other files, which the reader can still see.
    fn menu(&self, shown: &str, edits: &Files) -> Markup {
        let others = edits
            .keys()
            .map(String::as_str)
            .filter(|path| self.path != *path);
        html! {
            @for path in [self.path.as_str()].into_iter().chain(others) {
                option value=(path) selected[path == shown] {
                    (path) @if edits.contains_key(path) { " (edited)" }
                }
            }
        }
    }

    fn describe(&self, shown: &str, edits: &Files) -> Markup {
        let running = self.running();
        let has_stopped = self.lab.state().has_stopped();
        html! {
            p.editor-state data-running[*edits == running && !has_stopped] {
                @if has_stopped {
                    "Nothing is running."
                } @else {
                    (what_runs(Self::NOUN, edits, &running))
                }
                @if self.path != shown { " The program does not use this file." }
            }
        }
    }

    fn standalone(&self, _: &str, _: &Files) -> Option<(String, String)> {
        None
    }
}
