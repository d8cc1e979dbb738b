//! The sentences that say what a run found, and how to mend it.

use std::ops::Range;

use text::number::grouped;

use super::Invocation;
use super::order::{Difference, Suspect};
use super::races::{Gap, Visit};

use crate::op::Op;
use crate::program::{Access, AtomicKind, Indexed, Location, Program, Variable};

pub struct Wording<'a> {
    pub program: &'a Program,
    pub groups: [u32; 3],
}

/// The barrier that covers a variable's memory, and the one that does not.
fn barriers(variable: &Variable) -> [&'static str; 2] {
    match variable.location {
        Location::Buffer { .. } => ["storageBarrier()", "workgroupBarrier()"],
        _ => ["workgroupBarrier()", "storageBarrier()"],
    }
}

fn wrong_barrier(variable: &Variable) -> String {
    let [needed, wrong] = barriers(variable);
    format!("The {wrong} between them does not cover this memory: use {needed}.")
}

fn race_advice(variable: &Variable, writer: Visit, second: Visit) -> String {
    let [needed, _] = barriers(variable);
    let on_one_line = writer.line == second.line;
    match writer.gap(&second) {
        Gap::OtherWorkgroup => "No barrier can order two workgroups: give each invocation its own \
                                element, write to a second buffer, or use an atomic."
            .to_owned(),
        Gap::WrongBarrier => wrong_barrier(variable),
        Gap::NoBarrier if on_one_line && second.access != Access::Read => {
            "Give each invocation its own element, let only one of them write, or use an atomic."
                .to_owned()
        }
        Gap::NoBarrier if on_one_line => format!(
            "Give each invocation its own element, use an atomic, or read first and write after a \
             {needed}."
        ),
        Gap::NoBarrier if variable.is_buffer() => format!(
            "Put a {needed} between them if only one workgroup ever shares these elements. \
             Otherwise write to a second buffer."
        ),
        Gap::NoBarrier => format!("Put a {needed} between them."),
    }
}

fn verb(atomic: Option<AtomicKind>) -> &'static str {
    match atomic {
        Some(AtomicKind::Load) => "loads",
        Some(AtomicKind::Store) => "stores to",
        Some(AtomicKind::Combine(Op::Add)) => "adds to",
        _ => "changes",
    }
}

impl Wording<'_> {
    /// Names an invocation by its global id.
    fn name(&self, Invocation { group, local }: Invocation) -> String {
        let split = |index: u32, [x, y, _]: [u32; 3]| [index % x, index / x % y, index / x / y];
        let size = self.program.workgroup_size;
        let group = split(group, self.groups);
        let local = split(local, size);
        let global = [0, 1, 2].map(|axis| group[axis] * size[axis] + local[axis]);
        let last_axis = (1..3).rfind(|&axis| size[axis] * self.groups[axis] > 1);
        let axes = last_axis.unwrap_or(0) + 1;
        let id = |id: [u32; 3]| {
            if axes == 1 {
                id[0].to_string()
            } else {
                format!("({})", id.map(|part| part.to_string())[..axes].join(", "))
            }
        };
        format!("invocation {} (workgroup {})", id(global), id(group))
    }

    pub fn bad_index(&self, indexed: &Indexed, index: u32, length: u32, by: Invocation) -> String {
        let name = &indexed.name;
        let by = self.name(by);
        let (index, advice) = match index.cast_signed() {
            negative @ ..0 if indexed.signed => (
                negative.to_string(),
                "Check that the index is not negative before using it",
            ),
            ..0 => (
                index.to_string(),
                "A u32 that goes below zero wraps round to a huge number, so check before \
                 subtracting",
            ),
            _ => (
                index.to_string(),
                "Check the index against the length before using it",
            ),
        };
        format!(
            "{by} uses `{name}[{index}]`, but `{name}` has {length} element{}. {advice}.",
            if length == 1 { "" } else { "s" }
        )
    }

    pub fn short_buffer(
        &self,
        variable: &Variable,
        words: Range<u32>,
        length: usize,
        by: Invocation,
    ) -> String {
        format!(
            "{} uses `{}`, which lies past the end of a buffer of {length} words. Bind a larger \
             buffer.",
            self.name(by),
            variable.element(words.start, words.len() as u32)
        )
    }

    pub fn endless(&self, line: u32, rounds: u64, by: Invocation) -> String {
        format!(
            "{} is still in the loop on line {line} after {} rounds, so the run was stopped. \
             Check that every invocation moves towards the loop's exit.",
            self.name(by),
            grouped(rounds)
        )
    }

    pub fn race(
        &self,
        variable: &Variable,
        words: Range<u32>,
        writer: Visit,
        second: Visit,
    ) -> String {
        let partial = [writer, second]
            .iter()
            .any(|visit| visit.access == Access::WriteComponent);
        let caveat = if partial {
            "Writing one component of a vector may rewrite all of them. "
        } else {
            ""
        };
        let verb = if second.access == Access::Read {
            "reads"
        } else {
            "writes"
        };
        format!(
            "{} writes `{}` on line {}, and {} {verb} it on line {}, in no fixed order. {caveat}{}",
            self.name(writer.by),
            variable.element(words.start, words.len() as u32),
            writer.line,
            self.name(second.by),
            second.line,
            race_advice(variable, writer, second)
        )
    }

    pub fn order(&self, suspect: &Suspect, difference: &Difference) -> String {
        let [first, second] = suspect.sites.map(|site| self.program.sites[site]);
        let variable = &self.program.variables[first.variable];
        let [needed, _] = barriers(variable);
        let element = difference.buffer.element(difference.word, 1);
        let [one, other] = difference
            .values
            .map(|value| difference.buffer.print(difference.word, value));
        let advice = match suspect.gap() {
            Gap::WrongBarrier => wrong_barrier(variable),
            _ if first.atomic == second.atomic => "Let only one of them store, or combine their \
                                                   values with atomicAdd or atomicMax."
                .to_owned(),
            _ if first.line == second.line => {
                "Read and change it in one atomic operation, such as atomicAdd.".to_owned()
            }
            Gap::NoBarrier if first.atomic == Some(AtomicKind::Load) => {
                format!(
                    "Put a {needed} between them, or use the old value that the change itself \
                     returns."
                )
            }
            Gap::NoBarrier => format!("Put a {needed} between them."),
            Gap::OtherWorkgroup => "No barrier can order two workgroups: move one of the two into \
                                    a dispatch of its own, or make them one atomic operation."
                .to_owned(),
        };
        format!(
            "{} {} `{}` on line {}, and {} {} it on line {}, in no fixed order. Each is atomic, \
             but the result depends on which takes effect first: `{element}` ended as {one} one \
             way, and {other} the other. {advice}",
            self.name(suspect.visits[0].by),
            verb(first.atomic),
            variable.element(suspect.word, 1),
            first.line,
            self.name(suspect.visits[1].by),
            verb(second.atomic),
            second.line,
        )
    }
}
