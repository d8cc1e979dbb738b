//! Runs one dispatch on each pattern of invented data that could matter.

use analysis::Finding;

use super::caveats;
use super::contents::Pattern;
use super::input::Input;
use super::request::Request;
use crate::program::Program;
use crate::run::{Coverage, Run, Watch};

/// Each is tried in the buffers that nobody filled, if their contents can hide a fault.
const PATTERNS: [Pattern; 4] = [
    Pattern::Counting,
    Pattern::Small,
    Pattern::Random,
    Pattern::Zeros,
];

pub struct Trials {
    /// Each mistake once, with a note of any invented data that it rests on.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
    /// A line with atomics that nothing ordered, whether or not that changed the result.
    pub unordered: Option<u32>,
    pub first_output: Vec<Vec<u32>>,
}

impl Trials {
    pub fn run(program: &Program, input: &Input, workgroups: [u32; 3], request: &Request) -> Self {
        let patterns = if input.varied().is_empty() {
            &PATTERNS[..1]
        } else {
            &PATTERNS
        };
        let mut coverage = Coverage::new(program);
        let mut unordered = None;
        let mut first_output = None;
        let mut runs = Vec::new();
        for &pattern in patterns {
            let mut buffers = input.words(pattern);
            let mut run = Run::new(
                program,
                &mut buffers,
                workgroups,
                request.schedule,
                Watch::Faults,
            )
            .with_budget(request.budget);
            while run.step() {}
            coverage.merge(run.coverage());
            unordered = unordered.or(run.unordered_atomics());
            runs.push((pattern, run.finish()));
            first_output.get_or_insert(buffers);
        }
        Self {
            findings: merge(&runs, input, &coverage),
            coverage,
            unordered,
            first_output: first_output.unwrap_or_default(),
        }
    }
}

fn merge(runs: &[(Pattern, Vec<Finding>)], input: &Input, coverage: &Coverage) -> Vec<Finding> {
    let unset = caveats::unset_uniforms(input, coverage);
    let mut merged = Vec::new();
    for (pattern, findings) in runs {
        let from_earlier_runs = merged.len();
        for mut finding in findings.iter().cloned() {
            if includes(&merged[..from_earlier_runs], &finding) {
                continue;
            }
            if !runs.iter().all(|(_, others)| includes(others, &finding)) {
                finding.message += &caveats::invented_contents(input, *pattern);
            } else if runs.len() > 1 {
                finding.message += &caveats::invented_throughout(input);
            }
            if let Some(advice) = &unset {
                finding.message += &format!(" It may rest on an invented uniform. {advice}");
            }
            merged.push(finding);
        }
    }
    merged
}

/// Two findings of one kind on one line are the same mistake.
fn includes(findings: &[Finding], finding: &Finding) -> bool {
    findings
        .iter()
        .any(|other| other.kind == finding.kind && other.line == finding.line)
}
