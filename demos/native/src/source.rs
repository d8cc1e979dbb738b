//! Reads a WGSL file that the user has named.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use analysis::{Finding, MOST_SOURCE_BYTES};

use crate::Usage;

/// Enough for the parser's recursion at the deepest nesting allowed, even unoptimised.
const STACK_BYTES: usize = 256 << 20;

pub fn read(path: &Path) -> Result<String, Usage> {
    let refuse = |cause: &dyn Display| Usage(format!("cannot read {}: {cause}", path.display()));
    // Twice the limit, since UTF-16 takes two bytes where UTF-8 takes one.
    let most_bytes = 2 * MOST_SOURCE_BYTES as u64 + 4;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes).read_to_end(&mut bytes))
        .map_err(|error| refuse(&error))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.len() > MOST_SOURCE_BYTES {
        let limit = MOST_SOURCE_BYTES >> 10;
        return Err(refuse(&format!("it is over the limit of {limit} KiB")));
    }
    Ok(text.into_owned())
}

/// For anything that parses the text.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let running = thread.spawn_scoped(scope, work).expect("a thread starts");
        running
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// In the form that editors and terminals turn into a link.
pub fn describe(path: &Path, finding: &Finding) -> String {
    let Finding { line, message, .. } = finding;
    format!(
        "{}:{line}: {}: {message}",
        path.display(),
        finding.kind.name()
    )
}
