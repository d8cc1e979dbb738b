//! The scene that runs any program.

use std::sync::Arc;

use glam::Vec2;
use plan::{Grid, Op, Plan, Sample, Tier};

use super::camera::Camera;
use super::plot::{self, BUFFERS, Plot};
use super::show::{self, Painter};
use super::steps::{Indirect, LAUNCHED, LAUNCHED_BYTES, Unroller};
use super::storage::{self, Memory};
use super::uniforms::Values;
use super::variables::Variables;
use super::{Program, Storage, population};
use crate::clock::NOMINAL_FRAME;
use crate::edit::fuel::{self, FUEL, LabFuel};
use crate::readings::{Fault, Readings};
use crate::scene::{Input, Lag, Scene};
use crate::settings::Settings;
use crate::tally;

/// Reads the fuel, and then the counts of each indirect dispatch.
const PROBE: &str = "program";
/// Why `lib/limit-counts.wgsl` refuses an indirect step.
const REFUSED: &str = "these counts are over the limit of 65,535 workgroups along an axis, \
                       or of 1,048,576 in all, \
                       or take a frame to the limit of 4,294,967,296 invocations";

pub struct Running {
    program: Arc<Program>,
    /// `None` before the start, and after a fault.
    memory: Option<Memory>,
    time: f64,
    frame: u32,
    /// The canvas's size, and where the pointer last was on it.
    size: Vec2,
    pointer: Option<Vec2>,
    was_pressed: bool,
    camera: Camera,
    painter: Painter,
    plot: Plot,
    /// The last moving frame's dispatches: each direct one's grid and items, and the indirect ones.
    direct: Vec<(Grid, u32)>,
    indirect: Vec<Indirect>,
    /// Changes with those, so that a sample is matched with the dispatches that it is about.
    tag: u32,
}

impl Running {
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            program,
            memory: None,
            time: 0.0,
            frame: 0,
            size: Vec2::ONE,
            pointer: None,
            was_pressed: false,
            camera: Camera::default(),
            painter: Painter::default(),
            plot: Plot::default(),
            direct: Vec::new(),
            indirect: Vec::new(),
            tag: 0,
        }
    }

    fn follow_pointer(&mut self, input: &Input) {
        if let (Some(from), Some(to)) = (self.pointer, input.pointer)
            && self.was_pressed
            && input.pressed
        {
            self.camera.drag(to - from);
        }
        self.pointer = input.pointer.or(self.pointer);
        self.was_pressed = input.pressed;
    }

    fn try_plan(&mut self, input: &Input) -> Result<Plan, Fault> {
        let program = self.program.clone();
        let variables = Variables {
            settings: input.settings,
            size: input.size,
        };
        if input.device.tier != Tier::WebGpu
            && let Some(Storage { name, size, .. }) = program.first_texture()
        {
            return Err(size.fault(format!("`{name}` is a texture, and textures need WebGPU")));
        }
        let sizes = storage::sizes(&program, variables, input.device)?;

        let mut plan = Plan::default();
        let fuel = fuel::refill(&mut plan, FUEL);
        let kept = self.memory.take().filter(|memory| memory.sizes == sizes);
        let starting = kept.is_none();
        if starting {
            self.time = 0.0;
            self.frame = 0;
            self.painter = Painter::default();
            plan.work.push(Op::Clear(FUEL));
        }
        let mut memory = kept.unwrap_or_else(|| Memory::zeroed(&program, sizes, &mut plan));
        memory.declare(&program, &mut plan);

        // A page's first frame covers no time, but a start that runs some steps needs them to.
        let time_step = if starting {
            NOMINAL_FRAME
        } else {
            input.elapsed
        };
        let values = Values {
            variables,
            time: self.time,
            time_step,
            frame: self.frame,
            pointer: self.pointer.unwrap_or(input.size / 2.0),
            pressed: input.pressed,
            camera: self.camera.matrix(input.size),
        };
        let mut unroller = Unroller::new(&program, &values, input.device, &mut memory, &mut plan);
        if starting {
            unroller.add(&program.start)?;
        }
        let before = unroller.memory().clone();
        if input.elapsed > 0.0 {
            unroller.is_stepping = true;
            unroller.add(&program.frame)?;
            self.time += time_step;
            self.frame += 1;
        }
        let indirect = unroller.finish();

        match &program.show {
            Some(show) => self
                .painter
                .plan(&program, show, &memory, input, &mut plan)?,
            None => self.plot.draw(input, &mut plan),
        }
        if let Some(count) = program.shown_count() {
            plan.population = population::of(&program, count, &before, &memory);
        }
        if input.sampling && input.seen && (program.show.is_none() || input.shows(&[BUFFERS.name]))
        {
            plot::probe(&memory, &mut plan);
        }
        if input.seen {
            let launched = (0..indirect.len() as u32)
                .map(|slot| LAUNCHED.in_slot(slot).bytes(0, LAUNCHED_BYTES));
            let spans: Vec<_> = [fuel].into_iter().chain(launched).collect();
            self.note_dispatches(&plan, indirect);
            plan.probe(PROBE, self.tag, spans);
        }
        plan.names = memory.wiring(&program);
        self.memory = Some(memory);
        Ok(plan)
    }

    fn note_dispatches(&mut self, plan: &Plan, indirect: Vec<Indirect>) {
        self.direct.clear();
        for dispatch in plan.dispatches() {
            if let Some(items) = dispatch.stepping
                && dispatch.indirect.is_none()
            {
                self.direct.push((dispatch.grid, items));
            }
        }
        if indirect != self.indirect {
            self.indirect = indirect;
            self.tag += 1;
        }
    }

    /// Reports what the device found out as it ran a frame.
    fn review(&self, sample: &Sample, readings: &mut Readings) -> Result<(), Fault> {
        let (fuel, launched) = sample.bytes.split_at(size_of::<LabFuel>());
        let LabFuel { stopped, .. } = bytemuck::pod_read_unaligned(fuel);
        if stopped != 0 {
            // A program is one file, so its guards name a loop by the line alone.
            return Err(Fault::new(stopped, fuel::STOPPED));
        }
        let launched: Vec<[u32; 4]> = bytemuck::pod_collect_to_vec(launched);
        for &[.., refused_line] in &launched {
            if refused_line != 0 {
                return Err(Fault::new(refused_line, REFUSED));
            }
        }
        if sample.probe.tag != self.tag || self.indirect.is_empty() {
            return Ok(());
        }
        let mut grids = self.direct.clone();
        for (dispatch, [columns, rows, layers, _]) in self.indirect.iter().zip(launched) {
            let grid = Grid {
                lanes: dispatch.lanes,
                columns,
                rows,
                layers,
            };
            if dispatch.is_stepping {
                grids.push((grid, grid.invocations() as u32));
            }
        }
        if !grids.is_empty() {
            tally::report_grids(&grids, readings);
        }
        Ok(())
    }
}

impl Scene for Running {
    /// After a fault it runs nothing, and holds no memory, until a control or the canvas changes.
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        self.follow_pointer(input);
        if readings.fault.is_none() || input.changed || input.size != self.size {
            self.size = input.size;
            match self.try_plan(input) {
                Ok(plan) => {
                    readings.fault = None;
                    let is_idle = plan
                        .dispatches()
                        .all(|dispatch| dispatch.stepping.is_none());
                    if is_idle && input.elapsed > 0.0 {
                        tally::report_grids(&[], readings);
                    }
                    return vec![plan];
                }
                Err(fault) => readings.fault = Some(fault),
            }
        }
        self.memory = None;
        tally::report_grids(&[], readings);
        let mut blank = Plan::default();
        show::draw_plain(input, &mut blank, Vec::new());
        vec![blank]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        let Some(memory) = &self.memory else { return };
        if sample.probe.name == plot::PROBE {
            self.plot.observe(&self.program, memory, sample, readings);
        } else if let Err(fault) = self.review(sample, readings) {
            readings.fault = Some(fault);
        }
    }

    fn lag(&self, settings: &Settings, _: &[&str]) -> Lag {
        let variables = Variables {
            settings,
            size: self.size,
        };
        let picture = match &self.program.show {
            Some(show) => show.trail_frames(variables),
            None => 0,
        };
        Lag {
            figures: 0,
            picture,
        }
    }
}
