//! Why an edit is not running, in words for the reader.

use lab::edit::{Site, fuel};
use lab::readings::Fault;
use wgsl::Files;
use wgsl::listing::{Listing, Remark, RemarkKind};

use crate::library;

pub struct EditError {
    pub headline: String,
    pub remarks: Vec<Remark>,
    /// Whether the lab goes on with earlier code.
    pub lab_runs_on: bool,
}

impl EditError {
    fn new(headline: &str, remarks: Vec<Remark>) -> Self {
        Self {
            headline: headline.to_owned(),
            remarks,
            lab_runs_on: true,
        }
    }

    fn nothing_runs(headline: &str, remarks: Vec<Remark>) -> Self {
        Self {
            lab_runs_on: false,
            ..Self::new(headline, remarks)
        }
    }

    pub fn not_started() -> Self {
        let headline = "This lab has not started, so there is no field to run it in.";
        Self::nothing_runs(headline, Vec::new())
    }

    pub fn cannot_run_here() -> Self {
        let headline = "This cannot run here. The line over the picture says why.";
        Self::nothing_runs(headline, Vec::new())
    }

    pub fn stopped_program(fault: &Fault, listing: &Listing) -> Self {
        let remark = listing.remark(
            RemarkKind::labelled("stopped"),
            fault.line,
            None,
            &fault.message,
        );
        Self::nothing_runs("The program has stopped.", vec![remark])
    }

    pub fn without_remarks(headline: String) -> Self {
        Self::new(&headline, Vec::new())
    }

    pub fn does_not_compile(remarks: Vec<Remark>) -> Self {
        Self::new("This does not compile.", remarks)
    }

    pub fn lab_restarted() -> Self {
        let headline = "The lab has had to start again, \
            on a new device or after a frame that took too long.";
        Self::new(headline, Vec::new())
    }

    /// `site` is the word that the loop's guard left, and `files` the edits that were running.
    pub fn stopped_loop(site: u32, files: &Files) -> Self {
        let mut remarks = Vec::new();
        if let Some(Site { file, line }) = Site::from_word(library::book(), site) {
            let text = files.get(file.path.as_str()).unwrap_or(&file.text);
            let listing = Listing::new([(file.path.as_str(), text.as_str())]);
            remarks.push(listing.remark(
                RemarkKind::labelled("endless loop"),
                line,
                None,
                fuel::STOPPED,
            ));
        }
        Self::new("A loop was stopped.", remarks)
    }

    /// `reason` is what the browser's compiler said of the code in `listing`.
    pub fn browser_refusal(reason: &str, listing: &Listing) -> Self {
        let headline = "This browser's compiler refuses the kernel";
        let first_line = reason.lines().find(|line| !line.trim().is_empty());
        let first_line = first_line.unwrap_or_default();
        let message = match first_line.split_once("error: ") {
            Some((_, cause)) => cause,
            None => first_line,
        };
        if let Some(line) = line_number(reason) {
            let remark = listing.remark(RemarkKind::labelled("refused"), line, None, message);
            return Self::new(&format!("{headline}."), vec![remark]);
        }
        let mut headline = format!("{headline}: {message}");
        if message.contains("workgroup storage") {
            headline += " (The guard on its loops takes 32 bytes of that.)";
        }
        Self::without_remarks(headline)
    }
}

/// Compilers write `:line:column` somewhere in their text.
fn line_number(reason: &str) -> Option<u32> {
    let leading_number = |part: &str| part.split(' ').next()?.trim().parse().ok();
    let numbers: Vec<Option<u32>> = reason.split(':').map(leading_number).collect();
    numbers.windows(2).find_map(|pair| match pair {
        [Some(line), Some(_column)] => Some(*line),
        _ => None,
    })
}
