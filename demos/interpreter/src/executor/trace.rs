//! Runs a small dispatch under the checker, and records it for a diagram.

use analysis::{Finding, Source};
use plan::trace::{Action, Move, Touch, Trace, TraceRequest};
use wgsl::listing::rename_lines;

use crate::lower::Options;
use crate::program::{Access, Program};
use crate::run::{Event, Run, Schedule, Watch};

/// Instructions for one wave. Every access is recorded, so an edit's endless loop must be stopped early.
const PATIENCE: u64 = 20_000;

pub fn trace(request: TraceRequest) -> Trace {
    let (mut moves, text) = (Vec::new(), request.source.clone());
    let findings = record(&request, &text, &mut moves).unwrap_or_else(|finding| vec![finding]);
    Trace {
        of: request,
        moves,
        findings: findings
            .iter()
            .map(|finding| quote_lines(&finding.message, &text))
            .collect(),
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

fn record(
    request: &TraceRequest,
    text: &str,
    moves: &mut Vec<Move>,
) -> Result<Vec<Finding>, Finding> {
    let (source, grid) = (Source::parse(text)?, request.dispatch.grid);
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
    let given = |name: &str| {
        request
            .buffers
            .iter()
            .find(|upload| upload.buffer.name == name)
    };
    let contents = |name: &str| {
        given(name).map_or_else(Vec::new, |upload| {
            bytemuck::pod_collect_to_vec(&upload.bytes)
        })
    };
    let mut buffers: Vec<Vec<u32>> = program
        .buffers()
        .map(|buffer| contents(&buffer.name))
        .collect();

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
    .with_budget(PATIENCE);
    while run.step() {
        let first = moves.len();
        for event in run.take_events() {
            let (action, variable, line, touches) = match event {
                Event::Barrier { group, line } => {
                    let lanes = (0..grid.lanes).map(|lane| Touch {
                        invocation: group * grid.lanes + lane,
                        word: 0,
                        value: 0,
                    });
                    (Action::Barrier, String::new(), line, lanes.collect())
                }
                Event::Access {
                    by,
                    access,
                    variable,
                    word,
                    value,
                    line,
                } => {
                    let action = match access {
                        Access::Read => Action::Read,
                        Access::Write | Access::WriteComponent => Action::Write,
                        Access::Atomic => Action::Atomic,
                    };
                    (
                        action,
                        variable,
                        line,
                        vec![Touch {
                            invocation: by.group * grid.lanes + by.local,
                            word,
                            value,
                        }],
                    )
                }
            };
            match moves[first..].last_mut() {
                Some(same) if (same.action, &same.variable) == (action, &variable) => {
                    same.touches.extend(touches)
                }
                _ => moves.push(Move {
                    action,
                    in_workgroup: given(&variable).is_none(),
                    variable,
                    code: code(text, line).to_owned(),
                    touches,
                }),
            }
        }
    }
    Ok([source.divergent_barriers(), run.finish()].concat())
}
