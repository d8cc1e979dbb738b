//! Edits to a demo's kernels, which take the place of the book's in the same field.

mod menu;
mod revisions;
mod state;

use maud::Markup;
use protocol::to_lab::LabState;
use protocol::to_worker::{Check, Proofread};
use wgsl::listing::Remark;
use wgsl::{Files, Module};

use super::connection::LabConnection;
use super::errors::EditError;
use super::runner::Runner;
use crate::report::{self, Report};
use crate::{checker, library};
use revisions::Revisions;

pub struct KernelRunner {
    lab: LabConnection,
    revisions: Revisions,
}

impl KernelRunner {
    /// The first kernel that has this file in it.
    fn link(&self, file: &str, edits: &Files) -> Option<Module> {
        let kernels = self.lab.state().status.kernels;
        Some(menu::kernel_using(&kernels, file)?.link(library::book(), edits))
    }
}

impl Runner for KernelRunner {
    const NOUN: &str = "kernel";
    const NOW_RUNNING: &str = "Running, on the same particles.";

    fn new(lab: LabConnection) -> Self {
        Self {
            revisions: Revisions::new(lab.clone()),
            lab,
        }
    }

    fn running(&self) -> Files {
        self.revisions.running()
    }

    async fn run(&self, edits: Files) -> Result<(), EditError> {
        if self.lab.state().status.kernels.is_empty() {
            return Err(EditError::not_started());
        }
        self.revisions.run(edits).await
    }

    async fn follow_status(&self) -> Result<(), EditError> {
        self.revisions.follow_status().await
    }

    async fn check(&self, edits: Files) -> Report {
        let state = self.lab.state();
        let request = Check {
            demo: state.demo,
            settings: state.settings,
            library: library::book().clone(),
            status: state.status,
            files: edits,
        };
        match checker::ask(&request).await {
            Ok(Ok(checked)) => report::checked(&checked),
            Ok(Err(failure)) | Err(failure) => report::failure(&failure),
        }
    }

    async fn proofread(&self, file: &str, edits: Files) -> Vec<Remark> {
        let Some(module) = self.link(file, &edits) else {
            return Vec::new();
        };
        checker::ask(&Proofread(module.listing))
            .await
            .unwrap_or_default()
    }

    /// The chapter's, or the one that a control has put in its place.
    fn first_file(&self, opens_at: &str) -> String {
        let LabState { status, opens, .. } = self.lab.state();
        if let Some(in_use) = menu::in_use(&status.kernels, &opens, opens_at) {
            return in_use;
        }
        match status.kernels.first() {
            Some(step) => step.shader.file.to_string(),
            None => opens,
        }
    }

    fn is_editable(&self, file: &str) -> bool {
        menu::is_editable(&self.lab.state().status.kernels, file)
    }

    fn menu(&self, shown: &str, edits: &Files) -> Markup {
        menu::options(&self.lab.state().status.kernels, edits, shown)
    }

    fn describe(&self, shown: &str, edits: &Files) -> Markup {
        state::describe(&self.lab.state().status, shown, edits, &self.running())
    }

    fn standalone(&self, shown: &str, edits: &Files) -> Option<(String, String)> {
        let module = self.link(shown, edits)?;
        Some((module.shader.file.to_string(), module.to_text()))
    }
}
