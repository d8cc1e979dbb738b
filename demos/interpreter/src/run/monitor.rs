//! Watches a run, and collects what it finds.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use analysis::{Finding, Kind};

use super::order::{Difference, Suspect, Suspects};
use super::races::{History, Visit};

use super::shared::Shared;
use super::wording::Wording;
use super::{Coverage, Event, Invocation, Traffic, Watch};
use crate::program::{Access, Indexed, Location, Program, Site};

/// After this many, more findings would only bury the first.
const MOST_FINDINGS: usize = 20;

pub struct Monitor<'a> {
    program: &'a Program,
    wording: Wording<'a>,
    pub watch: Watch,
    pub findings: Vec<Finding>,
    pub events: Vec<Event>,
    /// Kept only when asked for.
    pub traffic: Option<Traffic>,
    /// For each buffer, as far as it has been touched.
    histories: Vec<Vec<History>>,
    pub coverage: Coverage,
    pub suspects: Suspects<'a>,
    /// One mistake is made by many invocations, and reported once for its lines.
    reported: HashSet<(Kind, [u32; 2], usize)>,
}

impl<'a> Monitor<'a> {
    pub fn new(program: &'a Program, groups: [u32; 3], watch: Watch) -> Self {
        let histories = program.buffers().map(|_| Vec::new()).collect();
        Self {
            program,
            wording: Wording { program, groups },
            watch,
            findings: Vec::new(),
            events: Vec::new(),
            traffic: None,
            histories,
            coverage: Coverage::new(program),
            suspects: Suspects::new(program),
            reported: HashSet::new(),
        }
    }

    fn report(
        &mut self,
        kind: Kind,
        lines: [u32; 2],
        subject: usize,
        message: impl FnOnce(&Wording) -> String,
    ) {
        let room = self.findings.len() < MOST_FINDINGS || kind == Kind::Budget;
        let sorted = [lines[0].min(lines[1]), lines[0].max(lines[1])];
        if room && self.reported.insert((kind, sorted, subject)) {
            self.findings
                .push(Finding::new(kind, lines[0], message(&self.wording)));
        }
    }

    pub fn bad_index(
        &mut self,
        indexed: &Indexed,
        index: u32,
        length: u32,
        by: Invocation,
        line: u32,
    ) {
        let subject = self.reported.hasher().hash_one(&indexed.name) as usize;
        self.report(Kind::OutOfBounds, [line; 2], subject, |wording| {
            wording.bad_index(indexed, index, length, by)
        });
    }

    pub fn endless(&mut self, line: u32, rounds: u64, by: Invocation) {
        self.report(Kind::Budget, [line; 2], 0, |wording| {
            wording.endless(line, rounds, by)
        });
    }

    pub fn touch(
        &mut self,
        buffers: &[Vec<u32>],
        shared: &mut Shared,
        site: usize,
        words: Range<u32>,
        stored: Option<u32>,
        by: Invocation,
    ) {
        let Site {
            variable: number,
            line,
            access,
            atomic,
        } = self.program.sites[site];
        let variable = &self.program.variables[number];
        self.coverage.record(site, number, words.end);
        if let Some(traffic) = &mut self.traffic {
            *traffic.entry((number, by)).or_default() += words.len() as u64;
        }
        if let Location::Buffer { index, .. } = variable.location
            && words.end as usize > buffers[index].len()
        {
            let length = buffers[index].len();
            self.report(Kind::OutOfBounds, [line; 2], number, |wording| {
                wording.short_buffer(variable, words, length, by)
            });
            return;
        }
        if !variable.is_contested() {
            return;
        }

        let epochs = shared.epochs;
        let (histories, start, covering, other) = match variable.location {
            Location::Buffer { index, .. } => (
                &mut self.histories[index],
                0,
                epochs.storage,
                epochs.workgroup,
            ),
            Location::Workgroup { start } | Location::Private { start } => (
                &mut shared.history,
                start as usize,
                epochs.workgroup,
                epochs.storage,
            ),
        };
        let visit = Visit {
            by,
            access,
            line,
            covering,
            other,
        };
        // An atomic can be reached only by atomic functions, and those never race.
        if atomic.is_some() {
            self.suspects
                .record(&mut shared.atomics, site, words.start, stored, visit);
            return;
        }
        let end = start + words.end as usize;
        histories.resize(histories.len().max(end), History::default());
        let mut rival = None;
        for history in &mut histories[start + words.start as usize..end] {
            rival = history.record(visit).or(rival);
        }
        if let Some(earlier) = rival {
            // The finding goes on a line that writes.
            let [writer, second] = if access == Access::Read {
                [earlier, visit]
            } else {
                [visit, earlier]
            };
            self.report(Kind::Race, [writer.line, second.line], number, |wording| {
                wording.race(variable, words, writer, second)
            });
        }
    }

    /// Reports the unordered atomics whose order matters. `experiment` runs two sites in either
    /// order.
    pub fn judge_order(&mut self, experiment: impl Fn(&Suspect) -> Option<Difference<'a>>) {
        // Either would make any two runs differ.
        if self
            .findings
            .iter()
            .any(|finding| matches!(finding.kind, Kind::Race | Kind::Budget))
        {
            return;
        }
        for suspect in self.suspects.take() {
            if self.findings.len() < MOST_FINDINGS
                && let Some(difference) = experiment(&suspect)
            {
                let variable = self.program.sites[suspect.sites[0]].variable;
                self.report(
                    Kind::Order,
                    [suspect.visits[0].line; 2],
                    variable,
                    |wording| wording.order(&suspect, &difference),
                );
            }
        }
    }
}
