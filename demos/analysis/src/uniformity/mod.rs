//! WGSL's uniformity analysis, which naga leaves out: a barrier may stand only where it can be
//! proved, without running anything, that a whole workgroup arrives together.
//!
//! This follows <https://www.w3.org/TR/WGSL/#uniformity>. Each function becomes a graph, and then a
//! summary for its callers.

mod graph;
mod walk;

use crate::finding::{Finding, Kind};
use crate::source::Source;
use graph::{Cause, Input, Reach};
use walk::Walk;

/// What a function's callers need to know.
#[derive(Default)]
struct Summary {
    /// What must be uniform, and the line of a barrier that needs it so.
    needs: Vec<(Input, Option<u32>, Barrier)>,
    result: Reach,
    /// What each parameter that points to a function's variable points to afterwards.
    contents: Vec<(usize, Reach)>,
}

#[derive(Clone, Copy)]
struct Barrier {
    line: u32,
    /// True for the pointer given to `workgroupUniformLoad`, rather than the call itself.
    is_address: bool,
}

impl Source {
    /// The barriers that break WGSL's uniformity rules. A browser refuses the whole module for any
    /// of them.
    pub fn divergent_barriers(&self) -> Vec<Finding> {
        let module = self.module();
        // naga puts each function before its callers.
        let helpers = module.functions.iter().map(|(_, helper)| (helper, false));
        let entries = module
            .entry_points
            .iter()
            .map(|entry| (&entry.function, true));
        let mut summaries = Vec::new();
        let mut faults = Vec::new();
        for (function, is_entry) in helpers.chain(entries) {
            let summary = Walk::new(self, function, is_entry, &summaries).summarise(&mut faults);
            summaries.push(summary);
        }
        let mut findings: Vec<Finding> = faults
            .into_iter()
            .map(|(barrier, cause)| describe(barrier, &cause))
            .collect();
        findings.sort_by_key(|finding| finding.line);
        findings.dedup_by_key(|finding| finding.line);
        findings
    }
}

fn describe(Barrier { line, is_address }: Barrier, Cause { what, branch }: &Cause) -> Finding {
    let message = match branch {
        Some(branch) if !is_address => format!(
            "every invocation of a workgroup must reach the barrier on line {line}, but that \
             depends on the branch on line {branch}, which depends on {what} and so may differ \
             between them. Guard the work instead of the barrier, and do not return or break \
             before it."
        ),
        _ => format!(
            "every invocation of a workgroup must load the same place on line {line}, but the \
             place depends on {what}."
        ),
    };
    Finding::new(Kind::DivergentBarrier, line, message)
}
