//! What an editor does differently for a demo's kernels and for a program.

use maud::Markup;
use wgsl::Files;
use wgsl::listing::Remark;

use super::connection::LabConnection;
use super::errors::EditError;
use crate::report::Report;

/// Wherever it takes `edits`, those are the files that differ from the book's.
pub trait Runner: 'static {
    /// What the reader is told that they are editing.
    const NOUN: &str;
    const NOW_RUNNING: &str;

    fn new(lab: LabConnection) -> Self;

    /// The edits that the lab was last given.
    fn running(&self) -> Files;
    async fn run(&self, edits: Files) -> Result<(), EditError>;
    /// Does what the lab's new state calls for. An error is something that has gone wrong there.
    async fn follow_status(&self) -> Result<(), EditError>;
    async fn check(&self, edits: Files) -> Report;
    async fn proofread(&self, file: &str, edits: Files) -> Vec<Remark>;

    /// The file to show, until the reader chooses another.
    /// `opens_at` is the declaration that the chapter is about, if it names one.
    fn first_file(&self, opens_at: &str) -> String;
    fn is_editable(&self, file: &str) -> bool;
    fn menu(&self, shown: &str, edits: &Files) -> Markup;
    /// Says what is really running.
    fn describe(&self, shown: &str, edits: &Files) -> Markup;
    /// The path and text of a file that holds the shown one, and works by itself.
    fn standalone(&self, shown: &str, edits: &Files) -> Option<(String, String)>;
}

pub fn what_runs(noun: &str, edits: &Files, running: &Files) -> String {
    const WAITING: &str = "This is not running until you press Run.";
    match (edits == running, running.is_empty()) {
        (true, true) => format!("The book's {noun} is running."),
        (true, false) => "This edit is running.".to_owned(),
        (false, true) => format!("{WAITING} The book's {noun} is."),
        (false, false) => format!("{WAITING} The last edit that you ran is."),
    }
}
