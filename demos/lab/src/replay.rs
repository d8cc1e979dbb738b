//! A kernel run on a handful of invocations by the interpreter, so that a diagram can replay it
//! move by move.

use std::collections::BTreeMap;

use plan::trace::{Action, Move, Touch, Trace, TraceRequest};
use plan::{BufferId, Plan, Sample, Upload, Wiring};
use wgsl::BindingKind;

use crate::control::Control;
use crate::diagram::{CellState, Diagram, Replay, TextRow};
use crate::instrument::{Figure, Readout};
use crate::readings::{Readings, Value};
use crate::scene::Input;

pub const SCHEDULE: Control = Control::number("schedule", "Schedule", [1.0, 30.0], 1.0, 1.0);
pub const MOVES: Control = Control::number("moves", "Moves", [0.0, 60.0], 1.0, 60.0);
pub const FINDINGS: Readout = Readout::new("findings", "found by the checker");
pub const INTERPRETED: Readout = Readout::new("interpreted", "on this schedule");
pub const ON_DEVICE: Readout = Readout::new("on-device", "on this device");
pub const TRACE: Figure = Figure {
    name: "trace",
    label: "Each column is an invocation, and time runs downwards",
    height: 300,
};

pub const PROBE: &str = "replay";
/// No other buffers have this slot.
const SLOT: u32 = u32::MAX - 1;
const MOVES_SHOWN: usize = 7;

/// What a trace's variables hold. Only the first word of a `vec4f` is shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Elements {
    #[default]
    Integers,
    Vectors,
}

impl Elements {
    fn words(self) -> u32 {
        if self == Self::Vectors { 4 } else { 1 }
    }

    fn print(self, word: u32) -> String {
        if self == Self::Vectors {
            f32::from_bits(word).to_string()
        } else {
            word.to_string()
        }
    }

    fn print_all(self, words: &[u32]) -> Value {
        let shown = words.iter().step_by(self.words() as usize);
        let texts: Vec<String> = shown.map(|&word| self.print(word)).collect();
        Value::Text(texts.join(" "))
    }
}

/// Keeps a scene's trace, its replay and its run on the real device in step with the controls.
#[derive(Default)]
pub struct Replayer {
    elements: Elements,
    asked: Option<TraceRequest>,
    trace: Option<Trace>,
    moves: usize,
    /// The real device's answer, which is held back until the replay has reached its own.
    on_device: Option<Value>,
}

impl Replayer {
    /// The last of the trace's buffers holds its answer.
    pub fn plan(
        &mut self,
        input: &Input,
        request: TraceRequest,
        elements: Elements,
        plan: &mut Plan,
        readings: &mut Readings,
    ) {
        if !input.shows(&[TRACE.name, FINDINGS.name, INTERPRETED.name, ON_DEVICE.name])
            && !request.refused
        {
            return;
        }
        let mut request = TraceRequest {
            seed: input.settings.whole(&SCHEDULE),
            ..request
        };
        if !request.refused && input.shows(&[ON_DEVICE.name]) {
            run_on_device(&request, input, plan);
        }
        let shader = &request.dispatch.shader;
        request.is_edited = input.edits.are_running() && !request.refused;
        request.source = if request.is_edited {
            input.edits.unguarded_source(shader)
        } else {
            input.edits.unedited().module(shader).source.clone()
        };
        // The top of the slider is the last move, even if an edit has added some.
        let moves = input.settings.number(&MOVES);
        self.moves = if moves < input.settings.range(&MOVES).max {
            moves as usize
        } else {
            usize::MAX
        };
        self.elements = elements;
        if self.asked.as_ref() != Some(&request) {
            self.trace = None;
            self.on_device = request.refused.then(|| Value::Text("not run".to_owned()));
            self.report_on_device(readings);
            self.asked = Some(request.clone());
            readings.trace_request = Some(request);
        } else if input.changed {
            self.show(readings);
        }
    }

    pub fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        self.on_device = Some(self.elements.print_all(&sample.values()));
        self.report_on_device(readings);
    }

    fn has_finished(&self) -> bool {
        match &self.trace {
            Some(trace) => self.moves >= trace.moves.len(),
            None => self.moves == usize::MAX,
        }
    }

    fn report_on_device(&self, readings: &mut Readings) {
        let answer = self.on_device.clone().filter(|_| self.has_finished());
        readings.report(ON_DEVICE.name, answer.unwrap_or(Value::BLANK));
    }

    pub fn traced(&mut self, trace: Trace, readings: &mut Readings) {
        if self.asked.as_ref() == Some(&trace.of) {
            self.trace = Some(trace);
            self.show(readings);
        }
    }

    fn show(&self, readings: &mut Readings) {
        let Some(trace) = &self.trace else { return };
        let made = &trace.moves[..self.moves.min(trace.moves.len())];
        let invocations = trace.of.dispatch.grid.invocations() as u32;
        let memory = memory_after(trace, made.len());
        let mut moves = Vec::new();
        for (at, one) in made.iter().enumerate() {
            if at + MOVES_SHOWN >= made.len() {
                moves.push(self.move_row(one, at as u32 + 1, invocations));
            }
        }
        let mut code = format!("{} of {} moves", made.len(), trace.moves.len());
        if let Some(latest) = made.last() {
            code += &format!(": {}", latest.code);
        }
        let memory_row =
            |(name, words): (&String, &Vec<u32>)| self.memory_row(trace, made.last(), name, words);
        let replay = Replay {
            invocations: (0..invocations).map(|index| index.to_string()).collect(),
            moves,
            memory: memory.iter().map(memory_row).collect(),
            code,
            verdict: self.verdict(trace),
        };
        readings.show(TRACE.name, Diagram::Replay(replay));

        let answer = trace.of.buffers.last();
        let so_far = match answer.and_then(|answer| memory.get(answer.buffer.name.as_str())) {
            Some(words) => self.elements.print_all(words),
            None => Value::BLANK,
        };
        readings.report(INTERPRETED.name, so_far);
        let findings = if self.has_finished() {
            Value::Count(trace.findings.len() as u64)
        } else {
            Value::BLANK
        };
        readings.report(FINDINGS.name, findings);
        self.report_on_device(readings);
    }

    fn verdict(&self, trace: &Trace) -> String {
        if !self.has_finished() {
            return "The checker's verdict comes after the last move.".to_owned();
        }
        match trace.findings.first() {
            Some(finding) => format!("The checker says: {finding}"),
            None => "The checker finds no race, overrun or divergent barrier, \
                     whatever the schedule."
                .to_owned(),
        }
    }

    /// A variable's words, with those that the latest move touched lit up.
    fn memory_row(
        &self,
        trace: &Trace,
        latest: Option<&Move>,
        name: &str,
        words: &[u32],
    ) -> TextRow {
        let mut touched = Vec::new();
        if let Some(latest) = latest
            && latest.action != Action::Barrier
        {
            for touch in &latest.touches {
                if holder(trace, latest, touch) == name {
                    touched.push(touch.word);
                }
            }
        }
        let mut cells = Vec::new();
        for (word, &value) in (0..).zip(words).step_by(self.elements.words() as usize) {
            let state = if touched.contains(&word) {
                CellState::Busy
            } else {
                CellState::Idle
            };
            cells.push((self.elements.print(value), state));
        }
        TextRow {
            label: name.to_owned(),
            cells,
        }
    }

    fn move_row(&self, one: &Move, number: u32, invocations: u32) -> TextRow {
        let verb = match one.action {
            Action::Read => "read",
            Action::Write => "write",
            Action::Atomic => "atomic",
            Action::Barrier => "barrier",
        };
        let mut cells = Vec::new();
        for invocation in 0..invocations {
            let is_own = |touch: &&Touch| touch.invocation == invocation;
            cells.push(match (one.touches.iter().find(is_own), one.action) {
                (None, _) => (String::new(), CellState::Gap),
                (Some(_), Action::Barrier) => (String::new(), CellState::Missed),
                (Some(touch), Action::Read) => (self.elements.print(touch.value), CellState::Idle),
                (Some(touch), _) => (self.elements.print(touch.value), CellState::Busy),
            });
        }
        TextRow {
            label: format!("{number} {verb} {}", one.variable),
            cells,
        }
    }
}

/// The name of the copy of a variable that a touch reached.
fn holder(trace: &Trace, one: &Move, touch: &Touch) -> String {
    let grid = trace.of.dispatch.grid;
    if one.in_workgroup && grid.workgroups() > 1 {
        format!("{} {}", one.variable, touch.invocation / grid.lanes)
    } else {
        one.variable.clone()
    }
}

/// Every variable that the trace ever touches, after some of its moves.
fn memory_after(trace: &Trace, made: usize) -> BTreeMap<String, Vec<u32>> {
    let mut memory = BTreeMap::new();
    for (at, one) in trace.moves.iter().enumerate() {
        if one.action == Action::Barrier {
            continue;
        }
        let initial = trace
            .of
            .buffers
            .iter()
            .find(|upload| upload.buffer.name == one.variable.as_str());
        for touch in &one.touches {
            let words: &mut Vec<u32> = memory.entry(holder(trace, one, touch)).or_default();
            if words.is_empty()
                && let Some(upload) = initial
            {
                *words = bytemuck::pod_collect_to_vec(&upload.bytes);
            }
            words.resize(words.len().max(touch.word as usize + 1), 0);
            if at < made {
                words[touch.word as usize] = touch.value;
            }
        }
    }
    memory
}

fn run_on_device(request: &TraceRequest, input: &Input, plan: &mut Plan) {
    let module = input.edits.unedited().module(&request.dispatch.shader);
    let mut answer = None;
    for Upload { buffer, bytes } in &request.buffers {
        let id = buffer.in_slot(SLOT);
        let size = bytes.len() as u64;
        let binding = module
            .bindings
            .iter()
            .find(|binding| binding.name == buffer.name);
        if binding.is_some_and(|binding| binding.kind == BindingKind::Uniform) {
            plan.uniform_bytes(id, bytes.clone());
        } else if input.sampling {
            plan.filled(id, bytes);
        } else {
            plan.storage(id, size);
        }
        answer = Some(id.bytes(0, size));
    }
    if input.sampling {
        plan.inspection
            .push(request.dispatch.clone().wired(Wiring::slot(SLOT)).into());
        plan.probe(PROBE, 0, Vec::from_iter(answer));
    }
}

/// A buffer for a trace.
pub fn holding<T: bytemuck::Pod>(name: &'static str, values: &[T]) -> Upload {
    Upload {
        buffer: BufferId::named(name),
        bytes: bytemuck::cast_slice(values).to_vec(),
    }
}
