//! Gets edits into a running lab, and keeps the last good ones to go back to.

use std::cell::{Cell, RefCell};

use lab::edit::{Kernel, Revision, Status, Vetted};
use protocol::to_lab::{Install, TryCompile};
use protocol::to_worker::Vet;
use wgsl::Files;

use crate::lab_editor::connection::LabConnection;
use crate::lab_editor::errors::EditError;
use crate::{checker, library};

/// A paused lab can be given several bad edits before it finds out.
const MOST_REVISIONS: usize = 16;

pub struct Revisions {
    lab: LabConnection,
    /// What is running, after what ran before it. With none, the lab runs the book's kernels.
    revisions: RefCell<Vec<Revision>>,
    last_number: Cell<u32>,
    /// Kernels that the lab is waiting for are being vetted.
    is_vetting: Cell<bool>,
}

impl Revisions {
    pub fn new(lab: LabConnection) -> Self {
        Self {
            lab,
            revisions: RefCell::default(),
            last_number: Cell::new(0),
            is_vetting: Cell::new(false),
        }
    }

    fn status(&self) -> Status {
        self.lab.state().status
    }

    /// The edits that the lab was last given.
    pub fn running(&self) -> Files {
        match self.revisions.borrow().last() {
            Some(revision) => revision.files.clone(),
            None => Files::new(),
        }
    }

    pub async fn run(&self, files: Files) -> Result<(), EditError> {
        let status = self.status();
        let kernels = self.vet(&status.kernels, &files, status.software).await?;
        self.revise(|revisions| {
            revisions.retain(|revision| revision.files != files);
            let excess = revisions.len().saturating_sub(MOST_REVISIONS);
            revisions.drain(..excess);
            revisions.push(Revision {
                number: self.next_number(),
                files,
                kernels,
            });
        });
        Ok(())
    }

    /// Vets any kernels that the lab is waiting for, and takes back an edit that has gone wrong.
    pub async fn follow_status(&self) -> Result<(), EditError> {
        loop {
            let status = self.status();
            let Some(revision) = self.revisions.borrow().last().cloned() else {
                return Ok(());
            };
            if status.revision != Some(revision.number) {
                self.revisions.borrow_mut().clear();
                return Err(EditError::lab_restarted());
            }
            if let Some(site) = status.stopped {
                self.roll_back();
                return Err(EditError::stopped_loop(site, &revision.files));
            }
            if status.unvetted.is_empty() || self.is_vetting.get() {
                return Ok(());
            }

            self.is_vetting.set(true);
            let vetted = self
                .vet(&status.unvetted, &revision.files, status.software)
                .await;
            self.is_vetting.set(false);
            // The reader may have run something else in the meantime.
            if self.status().revision != Some(revision.number) {
                continue;
            }
            match vetted {
                Ok(kernels) => self.revise(|revisions| {
                    if let Some(latest) = revisions.last_mut() {
                        latest.kernels.extend(kernels);
                    }
                }),
                Err(error) => {
                    self.roll_back();
                    return Err(error);
                }
            }
        }
    }

    /// Goes back to the revision before this one.
    fn roll_back(&self) {
        self.revise(|revisions| {
            // An edit may have left data that would keep even the book's loops busy for minutes.
            // So those stay bounded, and run freely again only on a fresh field.
            let had_edits = revisions
                .pop()
                .is_some_and(|failed| !failed.files.is_empty());
            if had_edits && revisions.is_empty() {
                revisions.push(Revision::default());
            }
            if let Some(latest) = revisions.last_mut() {
                latest.number = self.next_number();
            }
        });
    }

    /// Changes the revisions, and gives the lab the latest.
    fn revise(&self, change: impl FnOnce(&mut Vec<Revision>)) {
        let mut revisions = self.revisions.borrow_mut();
        change(&mut revisions);
        self.lab.ask(&Install(revisions.last().cloned()));
    }

    fn next_number(&self) -> u32 {
        self.last_number.update(|number| number + 1);
        self.last_number.get()
    }

    async fn vet(
        &self,
        kernels: &[Kernel],
        files: &Files,
        software: bool,
    ) -> Result<Vec<(Kernel, Vetted)>, EditError> {
        let mut all = Vec::new();
        for kernel in kernels {
            let request = Vet {
                kernel: kernel.clone(),
                library: library::book().clone(),
                files: files.clone(),
                software,
            };
            let vetted = checker::ask(&request)
                .await
                .map_err(EditError::without_remarks)?
                .map_err(EditError::does_not_compile)?;
            // Each browser has a compiler of its own, which may be stricter than ours.
            if let Err(reason) = self.lab.ask_async(&TryCompile(vetted.clone())).await {
                let listing = kernel.link(library::book(), files).listing;
                return Err(EditError::browser_refusal(&reason, &listing));
            }
            all.push((kernel.clone(), vetted));
        }
        Ok(all)
    }
}
