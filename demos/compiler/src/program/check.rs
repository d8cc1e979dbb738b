//! Runs a program's start and a few frames under the checker, as `particle-lab check` does.

use std::sync::Arc;

use analysis::{Finding, Kind, Source};
use glam::Vec2;
use interpreter::executor::{Kernels, Memory};
use interpreter::{Report, Schedule};
use lab::clock::NOMINAL_FRAME;
use lab::control::ValueError;
use lab::program::{Count, Launch, Program, Step, StorageKind};
use lab::{Lab, Settings, View};
use plan::{Device, Dispatch, Op, Plan};
use text::Name;
use text::number::grouped;
use wgsl::{Library, Shader};

use super::kernels::Guards;

/// A control is halved until no size or dispatch that it sets is over this.
const SMALL: u64 = 1024;
/// In one frame. Finding races takes some 70 bytes for each word.
const MOST_WORDS: u64 = 1 << 22;
const MOST_INVOCATIONS: u64 = 1 << 24;
const WORDS_PRINTED: usize = 16;

#[derive(Clone, Debug)]
pub struct CheckOptions {
    pub frames: u32,
    /// In CSS pixels.
    pub size: [u32; 2],
    /// A link's query, which the controls start from. Any that the program lacks is passed over.
    pub start: String,
    /// Controls to set, as text. The check makes the others small if they set a size.
    pub values: Vec<(String, String)>,
    pub schedule: Schedule,
    /// The instructions that a wave may run.
    pub budget: u64,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self {
            frames: 3,
            // Neither side is a multiple of any usual workgroup's.
            size: [37, 23],
            start: String::new(),
            values: Vec::new(),
            schedule: Schedule::Seeded { seed: 0, width: 32 },
            budget: interpreter::DEFAULT_BUDGET,
        }
    }
}

#[derive(Debug, Default)]
pub struct Checked {
    pub report: Report,
    /// What was run, as in "the start and 3 frames at 37 x 23, with count = 750".
    pub conditions: Option<String>,
}

/// A mistake in the options, rather than in the program.
#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error(
        "{} {what} is over the checker's limit of {}; lower a control or a size",
        grouped(*.asked),
        grouped(*.limit)
    )]
    TooMany {
        what: &'static str,
        asked: u64,
        limit: u64,
    },
}

pub fn check(text: &str, book: &Library, options: &CheckOptions) -> Result<Checked, OptionsError> {
    let mut checked = Checked::default();
    let (source, program) = match read(text, book) {
        Ok(read) => read,
        Err(finding) => {
            checked.report.findings.push(finding);
            return Ok(checked);
        }
    };

    let mut lab = program.open(book, Device::default());
    lab.settings.set_query(&options.start);
    if let Some(error) = lab.settings.set_all(&options.values).into_iter().next() {
        return Err(error.into());
    }
    let view = View::new(options.size[0] as f32, options.size[1] as f32);
    let given: Vec<&str> = options
        .values
        .iter()
        .map(|(name, _)| name.as_str())
        .collect();
    let lowered = make_small(&program, &mut lab.settings, view.size, &given);

    let mut machine = Machine {
        kernels: Kernels::checking_with(options.schedule, options.budget),
        memory: Memory::default(),
        findings: Vec::new(),
        launched: Vec::new(),
    };
    // A frame in which no time passes runs only the start.
    let mut last = machine.frame(&mut lab, 0.0, view)?;
    let mut frames = 0;
    while frames < options.frames && !machine.is_stuck() {
        last = machine.frame(&mut lab, NOMINAL_FRAME, view)?;
        frames += 1;
    }
    let ran = machine.launched_entries(&program);
    let (tested, idle): (Vec<&str>, Vec<&str>) = source
        .entry_points()
        .iter()
        .partition(|entry| ran.contains(entry));
    if tested.is_empty() && !idle.is_empty() && machine.findings.is_empty() && frames > 0 {
        let advice = "no step launched an invocation. Add one, or set a control so that one does.";
        machine.note(Finding::new(Kind::Untested, 1, advice));
    } else if !ran.is_empty() {
        checked.conditions = Some(conditions(frames, options.size, &lowered, &idle));
    }
    machine.report_buffers(&program, &last, &mut checked.report);
    checked.report.findings = machine.findings;
    Ok(checked)
}

fn read(text: &str, book: &Library) -> Result<(Source, Arc<Program>), Finding> {
    let source = Source::parse(text)?;
    let program = super::read(Name::new("program.wgsl"), &source, book, Guards::Off)?;
    if let Some(texture) = program.first_texture() {
        return Err(Finding::unsupported(texture.size.line, "textures"));
    }
    // A program that no lab would start must not pass by being made small.
    super::plan_a_frame(&program, book).map_err(super::finding)?;
    Ok((source, program))
}

fn conditions(
    frames: u32,
    [width, height]: [u32; 2],
    lowered: &[(Name, f64)],
    idle: &[&str],
) -> String {
    let plural = if frames == 1 { "" } else { "s" };
    let mut text = format!("the start and {frames} frame{plural} at {width} x {height}");
    for (position, (name, value)) in lowered.iter().enumerate() {
        let joint = if position == 0 { ", with" } else { " and" };
        text += &format!("{joint} {name} = {value}");
    }
    if !idle.is_empty() {
        text += &format!(", in which `{}` never ran", idle.join("` and `"));
    }
    text
}

/// About half of `value`, and a multiple of the same powers of two for as long as that can be.
/// So a count that leaves a workgroup part empty still does, and a power of two stays one.
fn halve(value: u32) -> u32 {
    if value == 0 || value.is_power_of_two() {
        return value / 2;
    }
    let twos = value.trailing_zeros();
    let odd = value >> twos;
    ((odd / 2) | 1) << twos
}

/// Returns the controls that it changed.
fn make_small(
    program: &Program,
    settings: &mut Settings,
    size: Vec2,
    given: &[&str],
) -> Vec<(Name, f64)> {
    let mut counts: Vec<&Count> = program
        .storage
        .iter()
        .map(|storage| &storage.size)
        .collect();
    add_launches(&program.start, &mut counts);
    add_launches(&program.frame, &mut counts);
    counts.extend(program.shown_count());
    let total = |count: &Count, settings: &Settings| {
        let axes = count.evaluate(settings, size).unwrap_or([u32::MAX; 3]);
        axes.into_iter().map(u64::from).fold(1, u64::saturating_mul)
    };

    let before = settings.clone();
    let mut controls = settings.controls().to_vec();
    controls.retain(|control| control.is_whole() && !given.contains(&control.name.as_str()));
    controls.sort_by(|a, b| b.default.total_cmp(&a.default));
    for count in counts {
        for control in &controls {
            if !count.axes.iter().any(|axis| axis.mentions(control.name)) {
                continue;
            }
            while total(count, settings) > SMALL {
                let mut halved = settings.clone();
                halved.set_nearest(control, halve(settings.whole(control)).max(1).into());
                // It may be at the end of its range, or be something that the count is divided by.
                if total(count, &halved) >= total(count, settings) {
                    break;
                }
                *settings = halved;
            }
        }
    }
    controls.retain(|control| settings.number(control) != before.number(control));
    controls
        .iter()
        .map(|control| (control.name, settings.number(control)))
        .collect()
}

fn add_launches<'a>(steps: &'a [Step], counts: &mut Vec<&'a Count>) {
    for step in steps {
        match step {
            Step::Run {
                launch: Launch::Over(count) | Launch::Workgroups(count),
                ..
            } => counts.push(count),
            Step::Repeat { steps, .. } => add_launches(steps, counts),
            _ => {}
        }
    }
}

struct Machine {
    kernels: Kernels,
    memory: Memory,
    findings: Vec<Finding>,
    /// The shaders that have had at least one invocation.
    launched: Vec<Shader>,
}

impl Machine {
    /// After these, going on would only find the same again, slowly.
    fn is_stuck(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| matches!(finding.kind, Kind::Compile | Kind::Budget))
    }

    fn note(&mut self, finding: Finding) {
        let is_same = |known: &Finding| known.kind == finding.kind && known.line == finding.line;
        if !self.findings.iter().any(is_same) {
            self.findings.push(finding);
        }
    }

    fn frame(&mut self, lab: &mut Lab, elapsed: f64, view: View) -> Result<Plan, OptionsError> {
        let mut frame = lab.frame(elapsed, view);
        let plan = frame.plans.pop().unwrap_or_default();
        let words = plan.buffers.iter().map(|buffer| buffer.size / 4).sum();
        at_most("words in all buffers", words, MOST_WORDS)?;
        let mut invocations = plan
            .dispatches()
            .map(|dispatch| dispatch.grid.invocations())
            .sum();
        at_most("invocations in a frame", invocations, MOST_INVOCATIONS)?;

        self.kernels.library = frame.library;
        self.memory.prepare(&plan);
        for op in &plan.work {
            match op {
                _ if self.is_stuck() => return Ok(plan),
                Op::Dispatch(dispatch) => {
                    let launched = self.invocations(dispatch);
                    if dispatch.indirect.is_some() {
                        invocations += launched;
                        at_most("invocations in a frame", invocations, MOST_INVOCATIONS)?;
                    }
                    if launched > 0 && !self.launched.contains(&dispatch.shader) {
                        self.launched.push(dispatch.shader.clone());
                    }
                    let outcome = self.kernels.dispatch(dispatch, &mut self.memory, &mut []);
                    for (_, finding) in std::mem::take(&mut self.kernels.findings) {
                        self.note(finding);
                    }
                    if let Err(refusal) = outcome {
                        self.note(refusal);
                    }
                }
                other => self.memory.transfer(other),
            }
        }
        for probe in plan.probes.iter().cloned() {
            lab.observe(&plan::Sample {
                pane: 0,
                bytes: self.memory.read(&probe),
                probe,
            });
        }
        if let Some(fault) = lab.readings().fault.clone() {
            self.note(super::finding(fault));
        }
        Ok(plan)
    }

    fn invocations(&mut self, dispatch: &Dispatch) -> u64 {
        let Some(counts) = dispatch.indirect else {
            return dispatch.grid.invocations();
        };
        let counts = self.memory.words(counts).iter().take(3);
        let workgroups: u64 = counts.copied().map(u64::from).product();
        workgroups * u64::from(dispatch.grid.lanes)
    }

    fn launched_entries<'a>(&self, program: &'a Program) -> Vec<&'a str> {
        let device = Device::default();
        let kernels = program.kernels.iter();
        let launched = kernels.filter(|kernel| self.launched.contains(&kernel.shader(&device)));
        launched.map(|kernel| kernel.entry.as_str()).collect()
    }

    /// Each goes by the name that it has at the end.
    fn report_buffers(&mut self, program: &Program, last: &Plan, report: &mut Report) {
        for storage in &program.storage {
            let (StorageKind::Buffer { .. }, Some(id)) =
                (&storage.kind, last.names.rewired(storage.name))
            else {
                continue;
            };
            let words = self.memory.words(id).clone();
            let mut values = Vec::new();
            for (at, &word) in words.iter().enumerate().take(WORDS_PRINTED) {
                values.push(match storage.scalar_at(at) {
                    Some(scalar) => scalar.print(word),
                    None => "_".to_owned(),
                });
            }
            let mut printed = format!("[{}]", values.join(", "));
            if words.len() > WORDS_PRINTED {
                printed += &format!(" and {} more", words.len() - WORDS_PRINTED);
            }
            report.printed.insert(storage.name.to_string(), printed);
            report.buffers.insert(storage.name.to_string(), words);
        }
    }
}

fn at_most(what: &'static str, asked: u64, limit: u64) -> Result<(), OptionsError> {
    if asked > limit {
        return Err(OptionsError::TooMany { what, asked, limit });
    }
    Ok(())
}
