//! Says when a check has proved little, and when a finding rests on data that nobody gave.

use analysis::{Finding, Kind};

use super::contents::Pattern;
use super::input::{Buffer, Input};
use super::request::Request;
use crate::program::Program;
use crate::run::{Coverage, MOST_GROUPS};

/// A longer list would bury the advice.
const MOST_NAMED: usize = 64;

fn some_of(mut items: impl Iterator<Item = String>) -> String {
    let named: Vec<String> = items.by_ref().take(MOST_NAMED).collect();
    named.join(", ") + if items.next().is_some() { ", …" } else { "" }
}

/// `access on line 3` or `accesses on lines 3, 8`.
pub fn accesses_on(lines: &[u32]) -> String {
    let what = if lines.len() == 1 {
        "access on line"
    } else {
        "accesses on lines"
    };
    format!("{what} {}", some_of(lines.iter().map(u32::to_string)))
}

/// The finding for a dispatch that launches nothing, if this is one.
pub fn empty_dispatch(workgroups: [u32; 3], request: &Request, line: u32) -> Option<Finding> {
    let [x, y, z] = workgroups;
    let cause = if workgroups.contains(&0) {
        String::new()
    } else if workgroups.iter().any(|&count| count > MOST_GROUPS) {
        format!(", since WebGPU skips a dispatch with over {MOST_GROUPS} along an axis")
    } else {
        return None;
    };
    let option = match &request.indirect {
        Some(name) => format!("--buffer {name}="),
        None => "--workgroups ".to_owned(),
    };
    let message = format!(
        "{x} x {y} x {z} workgroups run nothing{cause}. Give other counts with `{option}X,Y,Z`."
    );
    Some(Finding::new(Kind::Untested, line, message))
}

/// For a finding that not every pattern gave.
pub fn invented_contents(input: &Input, pattern: Pattern) -> String {
    let options = input
        .varied()
        .into_iter()
        .map(|name| format!("--buffer {name}={}", pattern.name()));
    format!(
        " This rests on invented data, `{}`. If real data cannot be like that, give some.",
        options.collect::<Vec<_>>().join(" ")
    )
}

/// For one that they all gave. Real data may still be unlike any of them, as offsets that never
/// overlap are.
pub fn invented_throughout(input: &Input) -> String {
    format!(
        " It showed with every kind of data that was invented for `{}`.",
        input.varied().join("`, `")
    )
}

/// Names the uniforms that the run read and was steered by, though nobody set them.
pub fn unset_uniforms(input: &Input, coverage: &Coverage) -> Option<String> {
    let is_unset = |buffer: &&Buffer| {
        buffer.variable.is_uniform()
            && buffer.steers
            && coverage.extent(buffer.number) as usize > buffer.given.len()
    };
    let advice: Vec<String> = input
        .buffers
        .iter()
        .filter(is_unset)
        .map(how_to_set)
        .collect();
    (!advice.is_empty()).then(|| advice.join(" "))
}

fn how_to_set(buffer: &Buffer) -> String {
    let Buffer {
        variable,
        words,
        given,
        ..
    } = buffer;
    let name = &variable.name;
    let part = if given.is_empty() {
        format!("`{name}`")
    } else {
        format!("The rest of `{name}`")
    };
    let word_name = |at: u32| match variable.layout.scalar(at) {
        Some(_) if *words == 1 => "VALUE".to_owned(),
        Some(_) => variable
            .layout
            .path(at, 1)
            .trim_start_matches('.')
            .to_owned(),
        None => "0".to_owned(),
    };
    let used = (0..*words)
        .rfind(|&at| variable.layout.scalar(at).is_some())
        .map_or(0, |last| last + 1);
    let template = some_of((0..used).map(word_name)).replace(' ', "");
    format!("{part} was left at zero: set it with `--uniform {name}={template}`.")
}

/// The finding for a run that proves nothing, if this was one. `unordered` is a line with atomics
/// that nothing ordered, and `line` is the entry point's.
pub fn untested(
    program: &Program,
    input: &Input,
    coverage: &Coverage,
    unordered: Option<u32>,
    findings: &[Finding],
    line: u32,
) -> Option<Finding> {
    // The run was cut short.
    if findings.iter().any(|finding| finding.kind == Kind::Budget) {
        return None;
    }
    let unreached = coverage.unreached(program);
    let message = match (unset_uniforms(input, coverage), &unreached[..]) {
        (Some(advice), [_, ..]) => format!("the {} never ran. {advice}", accesses_on(&unreached)),
        (Some(advice), []) if findings.is_empty() && unordered.is_some() => {
            format!(
                "nothing orders the atomics here, which made no difference with these values. \
                 {advice}"
            )
        }
        _ if !findings.is_empty() || coverage.wrote_a_buffer(program) => return None,
        (_, []) => "nothing was written, since this entry point has no store to a buffer. Choose \
                    another with `--entry`, or store its result."
            .to_owned(),
        (None, _) => format!(
            "nothing was written, since the {} never ran. Give contents, or a size, that get \
             there with `--buffer`, `--words` or `--workgroups`.",
            accesses_on(&unreached)
        ),
    };
    let line = unreached.first().copied().or(unordered).unwrap_or(line);
    Some(Finding::new(Kind::Untested, line, message))
}
