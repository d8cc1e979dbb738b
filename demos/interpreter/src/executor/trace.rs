//! Runs a small dispatch under the checker, and records it for a diagram.

use analysis::{Finding, Source};
use plan::trace::{Action, Move, Touch, Trace, TraceRequest};
use wgsl::listing::rename_lines;

use crate::lower::Options;
use crate::program::{Access, Program};
use crate::run::{Event, Run, Schedule, Watch};

/// Instructions for one wave. Every access is recorded, so an edit's endless loop must be stopped
/// early.
const BUDGET: u64 = 20_000;

pub fn trace(request: TraceRequest) -> Trace {
    let mut moves = Vec::new();
    let findings = record(&request, &mut moves).unwrap_or_else(|finding| vec![finding]);
    let findings = findings
        .iter()
        .map(|finding| quote_lines(&finding.message, &request.source))
        .collect();
    Trace {
        of: request,
        moves,
        findings,
    }
}

fn code(text: &str, line: u32) -> &str {
    let line = text.lines().nth(line as usize - 1).unwrap_or_default();
    line.split("//").next().unwrap_or(line).trim()
}

/// The book prints parts of files without line numbers, so a line is better named by its text.
fn quote_lines(message: &str, text: &str) -> String {
    rename_lines(message, |line| {
        format!(
            "at `{}`",
            code(text, line).trim_end_matches([';', '{', ' '])
        )
    })
}

fn record(request: &TraceRequest, moves: &mut Vec<Move>) -> Result<Vec<Finding>, Finding> {
    let source = Source::parse(&request.source)?;
    let grid = request.dispatch.grid;
    let program = Program::compile(
        &source,
        &Options::sized(&request.dispatch.shader.entries[0], Some(grid.lanes)),
    )?;
    if program.workgroup_size != [grid.lanes, 1, 1] && request.is_edited {
        return Err(Finding::compile(
            1,
            "the replay needs `@workgroup_size(WORKGROUP_SIZE)`",
        ));
    }
    let mut buffers: Vec<Vec<u32>> = Vec::new();
    for buffer in program.buffers() {
        let bytes = given(request, &buffer.name).unwrap_or_default();
        buffers.push(bytemuck::pod_collect_to_vec(bytes));
    }

    let schedule = Schedule::Seeded {
        seed: request.seed.into(),
        width: request.width,
    };
    let mut run = Run::new(
        &program,
        &mut buffers,
        grid.counts(),
        schedule,
        Watch::Everything,
    )
    .with_budget(BUDGET);
    while run.step() {
        let first = moves.len();
        for event in run.take_events() {
            let next = as_move(event, request);
            match moves[first..].last_mut() {
                Some(same) if same.action == next.action && same.variable == next.variable => {
                    same.touches.extend(next.touches);
                }
                _ => moves.push(next),
            }
        }
    }
    Ok([source.divergent_barriers(), run.finish()].concat())
}

/// The bytes that a buffer starts with.
fn given<'a>(request: &'a TraceRequest, name: &str) -> Option<&'a [u8]> {
    let upload = request
        .buffers
        .iter()
        .find(|upload| upload.buffer.name == name)?;
    Some(&upload.bytes)
}

fn as_move(event: Event, request: &TraceRequest) -> Move {
    let lanes = request.dispatch.grid.lanes;
    match event {
        Event::Barrier { group, line } => {
            let arrival = |lane| Touch {
                invocation: group * lanes + lane,
                word: 0,
                value: 0,
            };
            Move {
                action: Action::Barrier,
                in_workgroup: true,
                variable: String::new(),
                code: code(&request.source, line).to_owned(),
                touches: (0..lanes).map(arrival).collect(),
            }
        }
        Event::Access {
            by,
            access,
            variable,
            word,
            value,
            line,
        } => Move {
            action: match access {
                Access::Read => Action::Read,
                Access::Write | Access::WriteComponent => Action::Write,
                Access::Atomic => Action::Atomic,
            },
            in_workgroup: given(request, &variable).is_none(),
            variable,
            code: code(&request.source, line).to_owned(),
            touches: vec![Touch {
                invocation: by.group * lanes + by.local,
                word,
                value,
            }],
        },
    }
}
