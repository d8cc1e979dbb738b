//! Makes every loop of a kernel end, by starting each round with a call into `lib/fuel.wgsl`.
//! Nothing moves to another line, so a browser's messages still point at the reader's text.

use std::ops::Range;

use naga::common::wgsl::TypeContext;
use naga::{Block, Function, FunctionResult, Span, Statement};
use wgsl::token::tokens;

use crate::finding::Finding;
use crate::source::Source;
use crate::{exits, tree};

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
struct Effects {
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
    // The guarded source, unless the guards have made a barrier divergent.
    let attempt = |loops: &[Loop]| -> Result<Option<Source>, Finding> {
        let text = insert_checks(source.text(), loops, cost, &site) + fuel;
        let guarded = Source::parse(&text)?;
        Ok(guarded.divergent_barriers().is_empty().then_some(guarded))
    };
    if let Some(guarded) = attempt(&loops)? {
        return Ok(guarded);
    }
    // A loop with no barrier works out a value that some barrier depends on. Its lanes must vote
    // too.
    for one in loops.iter_mut().filter(|one| !one.together) {
        let voting = Loop {
            together: true,
            ..one.clone()
        };
        one.together = attempt(&[voting])?.is_some();
    }
    let refusal = "these loops cannot be given a limit without upsetting a barrier. Work out what \
                   the barrier depends on without a loop";
    attempt(&loops)?.ok_or_else(|| Finding::compile(line, refusal))
}

fn insert_checks(text: &str, loops: &[Loop], cost: f64, site: impl Fn(u32) -> u32) -> String {
    let mut insertions = Vec::new();
    for (number, one) in loops.iter().enumerate() {
        let arguments = format!("{}u, {cost:e}", site(one.line));
        let check = match (one.together, one.holds_loop) {
            (false, _) => format!(" if lab_must_stop({arguments})"),
            (true, true) => format!(" if lab_must_stop_together({arguments}, true)"),
            // A vote is a barrier, and one on every round would hide the reader's own missing
            // barrier.
            (true, false) => {
                insertions.push((one.start, format!("var lab_round_{number} = 0u; ")));
                format!(
                    " lab_round_{number}++; if lab_must_stop_together({arguments}, \
                     lab_round_{number} % 16u == 0u)"
                )
            }
        };
        insertions.push((one.body, format!("{check} {{ break; }}")));
        insertions.push((one.end, one.sequel.clone()));
    }
    insertions.sort_by_key(|(at, _)| *at);
    let mut bounded = String::new();
    let mut copied = 0;
    for (at, insertion) in insertions {
        bounded += &text[copied..at];
        bounded += &insertion;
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
    for function in tree::functions(source.module()) {
        let effects = search.block(function, &function.body);
        search.functions.push(effects);
    }
    search.loops.sort_by_key(|one| one.start);
    search.loops
}

struct Search<'a> {
    source: &'a Source,
    /// For each function that has been searched, and so for any that the next can call.
    functions: Vec<Effects>,
    loops: Vec<Loop>,
}

impl Search<'_> {
    fn block(&mut self, function: &Function, block: &Block) -> Effects {
        let mut all = Effects::default();
        for (statement, &span) in block.span_iter() {
            let mut effects = Effects::default();
            for inner in tree::inner_blocks(statement) {
                effects = effects.and(self.block(function, inner));
            }
            match statement {
                Statement::Loop { .. } => {
                    let result = function
                        .result
                        .as_ref()
                        .filter(|_| exits::only_returns(statement));
                    self.note(span, effects, result);
                    effects.barrier_loop = effects.barrier;
                }
                Statement::Call { function, .. } => effects = self.functions[function.index()],
                Statement::ControlBarrier(_) | Statement::WorkGroupUniformLoad { .. } => {
                    effects.barrier = true;
                }
                _ => {}
            }
            all = all.and(effects);
        }
        all
    }

    /// A loop that only `return` leaves comes with its function's `result`.
    fn note(&mut self, span: Span, inside: Effects, result: Option<&FunctionResult>) {
        let start = span.to_range().map_or(0, |range| range.start);
        let body = body_of(self.source.text(), start).unwrap_or(start..start);
        let types = self.source.module().to_ctx();
        let sequel = match result {
            Some(result) => format!(" return {}();", types.type_to_string(result.ty)),
            None => String::new(),
        };
        self.loops.push(Loop {
            line: self.source.line(span),
            start,
            body: body.start,
            end: body.end,
            sequel,
            together: inside.barrier,
            holds_loop: inside.barrier_loop,
        });
    }
}

/// From just after the `{` of the loop that starts here, to just after its `}`.
fn body_of(text: &str, start: usize) -> Option<Range<usize>> {
    let after = |token: &str| token.as_ptr().addr() - text.as_ptr().addr() + 1;
    let mut words = tokens(&text[start..]).map(|token| token.text);
    // No expression has a brace in it, so the first one opens the body.
    let opening = words.find(|&word| word == "{")?;
    let mut depth = 1;
    for word in words {
        match word {
            "{" => depth += 1,
            "}" if depth == 1 => return Some(after(opening)..after(word)),
            "}" => depth -= 1,
            _ => {}
        }
    }
    None
}

impl Effects {
    fn and(self, other: Self) -> Self {
        Self {
            barrier: self.barrier || other.barrier,
            barrier_loop: self.barrier_loop || other.barrier_loop,
        }
    }
}
