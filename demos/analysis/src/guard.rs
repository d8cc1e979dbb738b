//! Makes every loop of a kernel end, by starting each round with a call into `lib/fuel.wgsl`.
//! Nothing moves to another line, so a browser's messages still point at the reader's text.

use naga::common::wgsl::TypeContext;
use naga::{Block, Function, FunctionResult, Statement};
use wgsl::token::tokens;

use crate::exits;
use crate::finding::Finding;
use crate::source::Source;

#[derive(Clone)]
struct Loop {
    line: u32,
    /// The offsets of its keyword, of just inside its brace, and of just after it ends.
    start: usize,
    body: usize,
    end: usize,
    /// What must follow it, now that it can be left.
    sequel: String,
    /// Whether its workgroup must leave it on the same round.
    together: bool,
    holds_loop: bool,
}

/// What some code does, counting the functions that it calls.
#[derive(Clone, Copy, Default)]
struct Does {
    barrier: bool,
    /// A loop with a barrier in it.
    barrier_loop: bool,
}

/// `fuel` is the text of that file. `site` names a line for the report of a stopped loop.
pub fn loops(
    source: &Source,
    fuel: &str,
    cost: f64,
    site: impl Fn(u32) -> u32,
) -> Result<Source, Finding> {
    let mut loops = find(source);
    let Some(line) = loops.first().map(|first| first.line) else {
        return Source::parse(source.text());
    };
    let attempt = |loops: &[Loop]| {
        let guarded = Source::parse(&(insert_checks(source.text(), loops, cost, &site) + fuel))?;
        Ok::<_, Finding>(guarded.divergent_barriers().is_empty().then_some(guarded))
    };
    if let Some(guarded) = attempt(&loops)? {
        return Ok(guarded);
    }
    // A loop with no barrier works out a value that some barrier depends on. Its lanes must vote too.
    for one in loops.iter_mut().filter(|one| !one.together) {
        one.together = attempt(&[Loop {
            together: true,
            ..one.clone()
        }])?
        .is_some();
    }
    let refusal = "these loops cannot be given a limit without upsetting a barrier. Work out what the barrier depends on without a loop";
    attempt(&loops)?.ok_or_else(|| Finding::compile(line, refusal))
}

fn insert_checks(text: &str, loops: &[Loop], cost: f64, site: impl Fn(u32) -> u32) -> String {
    let mut insertions = Vec::new();
    for (
        number,
        Loop {
            line,
            start,
            body,
            end,
            sequel,
            together,
            holds_loop,
        },
    ) in loops.iter().enumerate()
    {
        let arguments = format!("{}u, {cost:e}", site(*line));
        let check = match (together, holds_loop) {
            (false, _) => format!(" if lab_must_stop({arguments})"),
            (true, true) => format!(" if lab_must_stop_together({arguments}, true)"),
            // A vote is a barrier, and one on every round would hide the reader's own missing barrier.
            (true, false) => {
                insertions.push((*start, format!("var lab_round_{number} = 0u; ")));
                format!(
                    " lab_round_{number}++; if lab_must_stop_together({arguments}, lab_round_{number} % 16u == 0u)"
                )
            }
        };
        insertions.extend([
            (*body, format!("{check} {{ break; }}")),
            (*end, sequel.clone()),
        ]);
    }
    insertions.sort_by_key(|(at, _)| *at);
    let (mut bounded, mut copied) = (String::new(), 0);
    for (at, insertion) in insertions {
        bounded.extend([&text[copied..at], &insertion]);
        copied = at;
    }
    bounded + &text[copied..]
}

fn find(source: &Source) -> Vec<Loop> {
    let mut search = Search {
        source,
        functions: Vec::new(),
        loops: Vec::new(),
    };
    // naga puts each function before its callers.
    let helpers = source
        .module()
        .functions
        .iter()
        .map(|(_, function)| function);
    for function in helpers.chain(
        source
            .module()
            .entry_points
            .iter()
            .map(|entry| &entry.function),
    ) {
        let does = search.block(function, &function.body);
        search.functions.push(does);
    }
    search.loops.sort_by_key(|one| one.start);
    search.loops
}

struct Search<'a> {
    source: &'a Source,
    functions: Vec<Does>,
    loops: Vec<Loop>,
}

impl Search<'_> {
    fn block(&mut self, function: &Function, block: &Block) -> Does {
        let mut all = Does::default();
        for (statement, span) in block.span_iter() {
            let mut within = |blocks: &[&Block]| {
                blocks.iter().fold(Does::default(), |does, block| {
                    does.and(self.block(function, block))
                })
            };
            all = all.and(match statement {
                Statement::Block(inner) => within(&[inner]),
                Statement::If { accept, reject, .. } => within(&[accept, reject]),
                Statement::Switch { cases, .. } => {
                    within(&cases.iter().map(|case| &case.body).collect::<Vec<_>>())
                }
                Statement::Loop {
                    body, continuing, ..
                } => {
                    let inside = within(&[body, continuing]);
                    let result = function
                        .result
                        .as_ref()
                        .filter(|_| exits::only_returns(statement));
                    self.note(
                        span.to_range().map_or(0, |range| range.start),
                        inside,
                        result,
                    );
                    Does {
                        barrier: inside.barrier,
                        barrier_loop: inside.barrier,
                    }
                }
                Statement::Call { function, .. } => self.functions[function.index()],
                Statement::ControlBarrier(_) | Statement::WorkGroupUniformLoad { .. } => Does {
                    barrier: true,
                    ..Does::default()
                },
                _ => Does::default(),
            });
        }
        all
    }

    /// A loop that only `return` leaves comes with its function's `result`.
    fn note(&mut self, start: usize, inside: Does, result: Option<&FunctionResult>) {
        let (text, module) = (self.source.text(), self.source.module());
        let after = |token: &str| token.as_ptr().addr() - text.as_ptr().addr() + 1;
        // No expression has a brace in it, so the first one opens the body.
        let mut braces = tokens(&text[start..])
            .map(|token| token.text)
            .filter(|token| matches!(*token, "{" | "}"));
        let (body, mut depth) = (braces.next().map_or(start, after), 1);
        let closing = braces.find(|&brace| {
            depth += if brace == "{" { 1 } else { -1 };
            depth == 0
        });
        let zero = |result: &FunctionResult| {
            format!(" return {}();", module.to_ctx().type_to_string(result.ty))
        };
        self.loops.push(Loop {
            line: self.source.line(naga::Span::from(start..start + 1)),
            start,
            body,
            end: closing.map_or(start, after),
            sequel: result.map(zero).unwrap_or_default(),
            together: inside.barrier,
            holds_loop: inside.barrier_loop,
        });
    }
}

impl Does {
    fn and(self, other: Self) -> Self {
        Self {
            barrier: self.barrier || other.barrier,
            barrier_loop: self.barrier_loop || other.barrier_loop,
        }
    }
}
