//! Writes a program's steps out as a plan's work.

use std::mem::offset_of;

use plan::grid::MOST_GROUPS;
use plan::{BufferId, Device, Dispatch, Grid, Op, Plan, SizeOverride, Wiring, gpu_struct};
use text::number::grouped;
use wgsl::Shader;
use wgsl::layout::Scalar;

use super::storage::{self, Memory, Size};
use super::uniforms::Values;
use super::variables::Count;
use super::{Kernel, Launch, Member, Program, Step, Value};
use crate::readings::Fault;

/// In one frame, with every repeat written out. Each round counts as a step too.
const MOST_STEPS: u32 = 8192;
const MOST_INVOCATIONS: u64 = 1 << 32;
/// What the direct dispatches leave of that, for the indirect ones to count down on the device.
const INVOCATIONS_LEFT: BufferId = BufferId::named("lab_invocations_left");
/// A slot for each indirect step as it is written, however often it is repeated.
const INDIRECT_STEP: BufferId = BufferId::named("lab_indirect_step");
/// Slot `n` has the counts of a frame's `n`th indirect dispatch, then its line if they were
/// refused.
pub const LAUNCHED: BufferId = BufferId::named("lab_launched");
pub const LAUNCHED_BYTES: u64 = 16;
/// A [`Round`] for each round of the longest repeat.
const ROUNDS: BufferId = BufferId::named("lab_rounds");

/// A round's number, for a member of either type.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Round {
    whole: u32,
    float: f32,
}

gpu_struct! {
    pub struct IndirectStep {
        pub lanes: u32,
        pub line: u32,
    }
}

/// A dispatch whose counts only the device knows.
#[derive(Clone, Copy, PartialEq)]
pub struct Indirect {
    pub lanes: u32,
    pub is_stepping: bool,
}

pub struct Unroller<'a> {
    program: &'a Program,
    values: &'a Values<'a>,
    device: &'a Device,
    memory: &'a mut Memory,
    plan: &'a mut Plan,
    /// Whether the readout counts the dispatches that are being added.
    pub is_stepping: bool,
    /// The round that the uniforms are filled for, once a copy has made that certain.
    round: Option<u32>,
    /// The highest that has been copied into a uniform.
    last_round: Option<u32>,
    steps: u32,
    invocations: u64,
    indirect: Vec<Indirect>,
    /// The lanes and the line in each slot of [`INDIRECT_STEP`].
    indirect_steps: Vec<(u32, u32)>,
}

impl Kernel {
    pub fn shader(&self, device: &Device) -> Shader {
        let file = if device.software {
            &self.in_software
        } else {
            &self.on_gpu
        };
        Shader::new(&file.path, &[]).entry(&self.entry)
    }

    pub(super) fn dispatch(&self, [columns, rows, layers]: [u32; 3], device: &Device) -> Dispatch {
        let lanes = self.workgroup_size.iter().product();
        Dispatch {
            grid: Grid {
                lanes,
                columns,
                rows,
                layers,
            },
            size_override: SizeOverride::None,
            ..Dispatch::new(self.shader(device), 0, lanes)
        }
    }
}

impl<'a> Unroller<'a> {
    pub fn new(
        program: &'a Program,
        values: &'a Values,
        device: &'a Device,
        memory: &'a mut Memory,
        plan: &'a mut Plan,
    ) -> Self {
        Self {
            program,
            values,
            device,
            memory,
            plan,
            is_stepping: false,
            round: None,
            last_round: None,
            steps: 0,
            invocations: 0,
            indirect: Vec::new(),
            indirect_steps: Vec::new(),
        }
    }

    pub fn add(&mut self, steps: &[Step]) -> Result<(), Fault> {
        self.add_round(steps, 0)
    }

    /// As the steps so far have left it.
    pub fn memory(&self) -> &Memory {
        self.memory
    }

    /// Declares the uniforms, and leaves them as they are outside any repeat.
    /// Returns the indirect dispatches.
    pub fn finish(mut self) -> Vec<Indirect> {
        self.enter_round(0);
        for uniform in &self.program.uniforms {
            self.plan
                .uniform_bytes(storage::id(uniform.name), uniform.bytes(self.values));
        }
        if let Some(last) = self.last_round {
            let number = |whole| Round {
                whole,
                float: whole as f32,
            };
            let rounds: Vec<Round> = (0..=last).map(number).collect();
            self.plan.table(ROUNDS, &rounds);
        }
        for (slot, &(lanes, line)) in (0..).zip(&self.indirect_steps) {
            self.plan
                .uniform(INDIRECT_STEP.in_slot(slot), &IndirectStep { lanes, line });
        }
        if !self.indirect.is_empty() {
            let left = (MOST_INVOCATIONS - 1 - self.invocations) as u32;
            self.plan.filled(INVOCATIONS_LEFT, &[left]);
        }
        self.indirect
    }

    fn add_round(&mut self, steps: &[Step], round: u32) -> Result<(), Fault> {
        for step in steps {
            match step {
                Step::Run { kernel, launch } => {
                    self.enter_round(round);
                    self.run(&self.program.kernels[*kernel], launch)?;
                }
                Step::Clear(storage) => self.plan.work.push(Op::Clear(self.memory.id(*storage))),
                Step::Swap { pair, line } => {
                    if !self.memory.swap(*pair) {
                        let [first, second] =
                            pair.map(|storage| self.program.storage[storage].name);
                        let message =
                            format!("`{first}` and `{second}` differ in size, so they cannot swap");
                        return Err(Fault::new(*line, message));
                    }
                }
                Step::Repeat { rounds, steps } => self.repeat(rounds, steps)?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, rounds: &Count, steps: &[Step]) -> Result<(), Fault> {
        let [times, ..] = self.evaluate(rounds)?;
        let added = times.saturating_mul(1 + steps.len() as u32);
        self.steps = self.steps.saturating_add(added);
        if self.steps > MOST_STEPS {
            let times = grouped(times.into());
            let most = grouped(MOST_STEPS.into());
            return Err(rounds.fault(format!(
                "repeating {times} times takes a frame past the limit of {most} steps"
            )));
        }
        for round in 0..times {
            self.add_round(steps, round)?;
        }
        Ok(())
    }

    /// An upload would come before all of the plan's work, so a uniform changes mid-way by a copy.
    fn enter_round(&mut self, round: u32) {
        if self.round.replace(round) == Some(round) {
            return;
        }
        for uniform in &self.program.uniforms {
            let is_round = |member: &&Member| member.value == Value::Round;
            let Some(member) = uniform.members.iter().find(is_round) else {
                continue;
            };
            let field = match member.scalar {
                Scalar::U32 | Scalar::I32 => offset_of!(Round, whole),
                Scalar::F32 => offset_of!(Round, float),
            };
            let start = round as usize * size_of::<Round>() + field;
            self.plan.work.push(Op::Copy {
                from: ROUNDS.bytes(start as u64, 4),
                to: storage::id(uniform.name),
                offset: 4 * member.offset as u64,
            });
            self.last_round = self.last_round.max(Some(round));
        }
    }

    fn evaluate(&self, count: &Count) -> Result<[u32; 3], Fault> {
        count.evaluate(self.values.variables.settings, self.values.variables.size)
    }

    fn run(&mut self, kernel: &Kernel, launch: &Launch) -> Result<(), Fault> {
        let (dispatch, items) = match launch {
            Launch::Over(count) => {
                let wanted = self.evaluate(count)?;
                let groups =
                    std::array::from_fn(|axis| wanted[axis].div_ceil(kernel.workgroup_size[axis]));
                let dispatch = self.direct(kernel, groups, count)?;
                (dispatch, wanted.into_iter().map(u64::from).product())
            }
            Launch::Workgroups(count) => {
                let dispatch = self.direct(kernel, self.evaluate(count)?, count)?;
                let invocations = dispatch.grid.invocations();
                (dispatch, invocations)
            }
            Launch::Indirect { storage, line } => (self.indirect(kernel, *storage, *line)?, 0),
        };
        let stepping = self
            .is_stepping
            .then_some(u32::try_from(items).unwrap_or(u32::MAX));
        let wiring = self.memory.wiring(self.program);
        let dispatch = Dispatch {
            stepping,
            ..dispatch.wired(wiring)
        };
        self.plan.work.push(dispatch.into());
        Ok(())
    }

    fn direct(
        &mut self,
        kernel: &Kernel,
        groups: [u32; 3],
        count: &Count,
    ) -> Result<Dispatch, Fault> {
        let entry = kernel.entry;
        if let Some(&many) = groups.iter().find(|&&along| along > MOST_GROUPS) {
            let many = grouped(many.into());
            let most = grouped(MOST_GROUPS.into());
            return Err(count.fault(format!(
                "`{entry}` needs {many} workgroups along one axis, over WebGPU's limit of {most}. \
                 Use larger workgroups, or a second axis"
            )));
        }
        let sides = groups.into_iter().chain(kernel.workgroup_size);
        self.invocations += sides.map(u64::from).product::<u64>();
        if self.invocations >= MOST_INVOCATIONS {
            let most = grouped(MOST_INVOCATIONS);
            return Err(count.fault(format!(
                "`{entry}` takes a frame to the limit of {most} invocations"
            )));
        }
        Ok(kernel.dispatch(groups, self.device))
    }

    /// The counts go through a kernel that refuses any that could hang the device. The copy
    /// also lets a dispatch write to the buffer that its own counts came from.
    fn indirect(&mut self, kernel: &Kernel, storage: usize, line: u32) -> Result<Dispatch, Fault> {
        if !matches!(self.memory.sizes[storage], Size::Bytes(12..)) {
            let name = self.program.storage[storage].name;
            let message = format!("`{name}` needs room for three workgroup counts");
            return Err(Fault::new(line, message));
        }
        let launched = LAUNCHED.in_slot(self.indirect.len() as u32);
        self.plan.storage(launched, LAUNCHED_BYTES);
        let dispatch = kernel.dispatch([0; 3], self.device).indirect(launched);
        let lanes = dispatch.grid.lanes;
        let wiring = Wiring::of([
            ("asked", self.memory.id(storage)),
            ("launched", launched),
            ("indirect_step", self.indirect_step(lanes, line)),
            ("invocations_left", INVOCATIONS_LEFT),
        ]);
        let limit = Dispatch::new(Shader::new("lib/limit-counts.wgsl", &[]), 1, 1);
        self.plan.work.push(limit.wired(wiring).into());

        self.indirect.push(Indirect {
            lanes,
            is_stepping: self.is_stepping,
        });
        Ok(dispatch)
    }

    /// The uniform that describes an indirect step.
    fn indirect_step(&mut self, lanes: u32, line: u32) -> BufferId {
        let steps = &mut self.indirect_steps;
        let known = steps.iter().position(|&step| step == (lanes, line));
        let slot = known.unwrap_or(steps.len());
        if known.is_none() {
            steps.push((lanes, line));
        }
        INDIRECT_STEP.in_slot(slot as u32)
    }
}
