//! Gets edits into a running lab, and keeps the last good ones to go back to.

use std::cell::{Cell, RefCell};

use lab::edit::{Kernel, Revision, Site, Status, Vetted};
use protocol::to_lab::{Install, TryCompile};
use protocol::to_worker::Vet;
use wgsl::Files;
use wgsl::listing::{Listing, Remark};

use super::connection::LabConnection;
use crate::{checker, library};

/// A paused lab can be given several bad edits before it finds out.
const MOST_REVISIONS: usize = 16;

/// Why an edit is not running.
pub struct EditError {
    pub headline: String,
    pub remarks: Vec<Remark>,
}

pub struct Runner {
    lab: LabConnection,
    /// What is running, and what ran before it. With none, the lab runs the book's kernels as they are.
    revisions: RefCell<Vec<Revision>>,
    numbers: Cell<u32>,
    attempts: Cell<u32>,
    vetting: Cell<bool>,
}

impl Runner {
    pub fn new(lab: LabConnection) -> Self {
        let (revisions, numbers, attempts, vetting) = Default::default();
        Self {
            lab,
            revisions,
            numbers,
            attempts,
            vetting,
        }
    }

    fn status(&self) -> Status {
        self.lab.state().status
    }

    pub fn running(&self) -> Files {
        self.revisions
            .borrow()
            .last()
            .map(|revision| revision.files.clone())
            .unwrap_or_default()
    }

    /// Does nothing if a later call overtakes it.
    pub async fn run(&self, files: Files) -> Result<(), EditError> {
        self.attempts.update(|attempts| attempts + 1);
        let (attempt, status) = (self.attempts.get(), self.status());
        let kernels = self.vet(&status.kernels, &files, status.software).await?;
        if attempt == self.attempts.get() {
            let mut revisions = self.revisions.borrow_mut();
            revisions.retain(|revision| revision.files != files);
            let older = revisions.len().saturating_sub(MOST_REVISIONS);
            revisions.drain(..older);
            revisions.push(Revision {
                number: self.next_number(),
                files,
                kernels,
            });
            self.lab.ask(&Install(revisions.last().cloned()));
        }
        Ok(())
    }

    /// Does whatever the lab's status calls for.
    pub async fn attend(&self) -> Result<(), EditError> {
        loop {
            let status = self.status();
            let Some(revision) = self.revisions.borrow().last().cloned() else {
                return Ok(());
            };
            if status.revision != Some(revision.number) {
                self.revisions.take();
                let headline = "The lab has had to start again, on a new device or after a frame that took too long.";
                return Err(EditError {
                    headline: headline.to_owned(),
                    remarks: Vec::new(),
                });
            }
            if let Some(site) = status.stopped {
                return Err(self.retreat(stopped_loop(site, &revision.files)));
            }
            if status.unvetted.is_empty() || self.vetting.replace(true) {
                return Ok(());
            }
            let vetted = self
                .vet(&status.unvetted, &revision.files, status.software)
                .await;
            self.vetting.set(false);
            if self.status().revision == Some(revision.number) {
                let kernels = vetted.map_err(|error| self.retreat(error))?;
                let mut revisions = self.revisions.borrow_mut();
                revisions
                    .last_mut()
                    .into_iter()
                    .for_each(|revision| revision.kernels.extend(kernels.clone()));
                self.lab.ask(&Install(revisions.last().cloned()));
            }
        }
    }

    /// An edit may have left data that would keep even the book's loops busy for minutes. So those stay
    /// bounded, and run freely again only on a fresh field.
    fn retreat(&self, error: EditError) -> EditError {
        let mut revisions = self.revisions.borrow_mut();
        if revisions
            .pop()
            .is_some_and(|failed| !failed.files.is_empty())
            && revisions.is_empty()
        {
            revisions.push(Revision::default());
        }
        revisions
            .last_mut()
            .into_iter()
            .for_each(|revision| revision.number = self.next_number());
        self.lab.ask(&Install(revisions.last().cloned()));
        error
    }

    fn next_number(&self) -> u32 {
        self.numbers.update(|numbers| numbers + 1);
        self.numbers.get()
    }

    async fn vet(
        &self,
        kernels: &[Kernel],
        files: &Files,
        software: bool,
    ) -> Result<Vec<(Kernel, Vetted)>, EditError> {
        let mut vetted = Vec::new();
        for kernel in kernels {
            let request = Vet {
                kernel: kernel.clone(),
                library: library::book().clone(),
                files: files.clone(),
                software,
            };
            let answer = checker::ask(&request).await;
            let shader = answer
                .map_err(|headline| EditError {
                    headline,
                    remarks: Vec::new(),
                })?
                .map_err(|remarks| EditError {
                    headline: "This does not compile.".to_owned(),
                    remarks,
                })?;
            // Each browser has a compiler of its own, which may be stricter than ours.
            if let Err(reason) = self.lab.ask_async(&TryCompile(shader.clone())).await {
                return Err(browser_refusal(
                    &reason,
                    &kernel.link(library::book(), files).listing,
                ));
            }
            vetted.push((kernel.clone(), shader));
        }
        Ok(vetted)
    }
}

fn stopped_loop(site: u32, files: &Files) -> EditError {
    let remark = Site::from_word(library::book(), site).map(|Site { file, line }| {
        let listing = Listing::new([(file.path.as_str(), files.get(file.path.as_str()).unwrap_or(&file.text).as_str())]);
        let message = "this loop, or one round it, does not end, or needs more rounds than this device can afford at this count.";
        listing.remark("endless loop", line, None, message)
    });
    EditError {
        headline: "A loop was stopped.".to_owned(),
        remarks: Vec::from_iter(remark),
    }
}

/// Compilers start a message with `:line:column`, somewhere in the text that they give.
fn browser_refusal(reason: &str, listing: &Listing) -> EditError {
    let numbers: Vec<Option<u32>> = reason
        .split(':')
        .map(|part| {
            part.split(' ')
                .next()
                .and_then(|number| number.trim().parse().ok())
        })
        .collect();
    let line = numbers.windows(2).find_map(|pair| pair[1].and(pair[0]));
    let first_line = reason
        .lines()
        .find(|line| !line.trim().is_empty())
        .unwrap_or_default();
    let message = first_line
        .split_once("error: ")
        .map_or(first_line, |(_, cause)| cause);
    let headline = "This browser's compiler refuses the kernel";
    match line {
        Some(line) => EditError {
            headline: format!("{headline}."),
            remarks: vec![listing.remark("refused", line, None, message)],
        },
        None => {
            let guard = if message.contains("workgroup storage") {
                " (The guard on its loops takes 32 bytes of that.)"
            } else {
                ""
            };
            EditError {
                headline: format!("{headline}: {message}{guard}"),
                remarks: Vec::new(),
            }
        }
    }
}
