//! Runs a lab's frames with no GPU: the same plans and the same WGSL, drawn by a [`Painter`].

mod bloom;
mod kernels;
mod memory;
mod software;
mod trace;

use std::collections::BTreeMap;

use analysis::Finding;
use glam::{UVec2, Vec2};
use plan::picture::{Batch, Paint, Picture, SPLATS, Shape};
use plan::timing::{Pass, Timing};
use plan::{BufferId, Dispatch, Frame, Op, Plan, Sample};
use wgsl::{Library, Shader};

pub use kernels::Kernels;
pub use memory::Memory;
pub use software::Software;
pub use trace::trace;

pub type Result<T> = std::result::Result<T, Finding>;

/// How one particle appears: `Mark` in `lib/draw.wgsl`, without its padding.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Mark {
    pub centre: Vec2,
    pub radius: f32,
    pub ink: [f32; 3],
}

pub struct Layer {
    pub shape: Shape,
    pub marks: Vec<Mark>,
}

/// What `report_shares` in `fallback/marks.wgsl` reports.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Shares {
    /// Of the last picture's light.
    pub kept: f32,
    /// The light that a unit of ink adds.
    pub deposit: f32,
    ink_a_splat: f32,
}

/// One world: its buffers, and its latest picture.
#[derive(Default)]
pub struct Pane {
    pub memory: Memory,
    pub picture: Option<Picture>,
}

/// Gathers each pane's light, and tone maps it.
pub trait Painter {
    /// Fades the pane's last picture if there are `trails`, and adds the layers.
    fn paint(
        &mut self,
        number: u32,
        pane: &Pane,
        library: &Library,
        trails: bool,
        shares: Shares,
        layers: &[Layer],
    );

    /// The mean light in each row of a pane.
    fn row_light(&mut self, number: u32) -> Vec<f32>;

    /// Tone maps every pane onto a canvas of this size.
    fn show(
        &mut self,
        pixels: UVec2,
        panes: &mut BTreeMap<u32, Pane>,
        kernels: &mut Kernels,
    ) -> Result<()>;
}

/// One lab's buffers.
#[derive(Default)]
pub struct Executor {
    panes: BTreeMap<u32, Pane>,
    /// Gives the time in milliseconds. Without one, frames cannot be timed.
    clock: Option<fn() -> f64>,
}

/// Notes when each part of a frame ends.
struct Stopwatch {
    clock: Option<fn() -> f64>,
    last: f64,
    spans: Vec<(Pass, [f64; 2])>,
}

impl Stopwatch {
    fn end(&mut self, pass: Pass) {
        let now = self.clock.map_or(0.0, |clock| clock());
        self.spans.push((pass, [self.last, now]));
        self.last = now;
    }
}

impl Executor {
    pub fn with_clock(clock: fn() -> f64) -> Self {
        Self {
            clock: Some(clock),
            ..Self::default()
        }
    }

    /// Runs a frame to its end, and returns what its probes read.
    pub fn run(
        &mut self,
        frame: &Frame,
        kernels: &mut Kernels,
        painter: &mut dyn Painter,
    ) -> Result<Vec<Sample>> {
        let mut stopwatch = Stopwatch {
            clock: self.clock,
            last: self.clock.map_or(0.0, |clock| clock()),
            spans: Vec::new(),
        };
        let mut samples = Vec::new();
        kernels.library = frame.library.clone();
        for plan in &frame.plans {
            let pane = self.panes.entry(plan.pane).or_default();
            pane.run(plan, kernels, painter, &mut stopwatch)?;
            for probe in &plan.probes {
                samples.push(Sample {
                    pane: plan.pane,
                    bytes: pane.memory.read(probe),
                    probe: probe.clone(),
                });
            }
        }
        painter.show(frame.pixels, &mut self.panes, kernels)?;
        stopwatch.end(Pass::Composite);
        for probe in frame.plans.iter().filter_map(|plan| plan.timer.clone()) {
            let timing = self.clock.map(|_| Timing::of(stopwatch.spans.clone()));
            let bytes = bytemuck::cast_slice(timing.as_slice()).to_vec();
            samples.push(Sample {
                pane: 0,
                probe,
                bytes,
            });
        }
        Ok(samples)
    }
}

impl Pane {
    fn run(
        &mut self,
        plan: &Plan,
        kernels: &mut Kernels,
        painter: &mut dyn Painter,
        stopwatch: &mut Stopwatch,
    ) -> Result<()> {
        self.memory.prepare(plan);
        self.picture.clone_from(&plan.picture);
        for op in &plan.work {
            self.perform(op, plan.pane, kernels, painter)?;
        }
        stopwatch.end(Pass::Compute);
        if let Some(picture) = &plan.picture
            && picture.paint != Paint::Keep
        {
            let shares = self.shares(picture, kernels)?;
            let (trails, layers) = match &picture.paint {
                Paint::Raster { trails, batches } => (
                    *trails,
                    batches
                        .iter()
                        .map(|batch| self.layer(picture, batch, kernels))
                        .collect::<Result<_>>()?,
                ),
                _ => (true, vec![self.splats(picture, shares)]),
            };
            painter.paint(plan.pane, self, &kernels.library, trails, shares, &layers);
        }
        stopwatch.end(Pass::Draw);
        for op in &plan.inspection {
            self.perform(op, plan.pane, kernels, painter)?;
        }
        stopwatch.end(Pass::Measure);
        Ok(())
    }

    fn perform(
        &mut self,
        op: &Op,
        number: u32,
        kernels: &mut Kernels,
        painter: &mut dyn Painter,
    ) -> Result<()> {
        match op {
            Op::Clear(_) | Op::Copy { .. } => self.memory.transfer(op),
            Op::MeasureLight(rows) => self
                .memory
                .write(*rows, bytemuck::cast_slice(&painter.row_light(number))),
            Op::Dispatch(dispatch) => kernels.dispatch(dispatch, &mut self.memory, &mut [])?,
        }
        Ok(())
    }

    fn shares(&mut self, picture: &Picture, kernels: &mut Kernels) -> Result<Shares> {
        let mut lent = [(BufferId::named("shares"), vec![0; 3])];
        kernels.dispatch(
            &Dispatch::new(
                Shader::new("fallback/marks.wgsl", &[])
                    .entry("report_shares")
                    .with_parts(&picture.parts),
                1,
                1,
            ),
            &mut self.memory,
            &mut lent,
        )?;
        Ok(bytemuck::cast_slice(&lent[0].1)[0])
    }

    fn layer(&mut self, picture: &Picture, batch: &Batch, kernels: &mut Kernels) -> Result<Layer> {
        let particles = match batch.indirect {
            Some(counts) => 0..self.memory.words(counts)[0] / batch.shape.corners(),
            None => batch.particles.clone(),
        };
        let marks = vec![0; particles.len() * size_of::<Mark>() / 4];
        let mut lent = [
            (BufferId::named("marks"), marks),
            (BufferId::named("first_marked"), vec![particles.start]),
        ];
        let marking = Dispatch::new(
            batch.shader(Shader::new("fallback/marks.wgsl", &[]), picture),
            particles.len() as u32,
            256,
        );
        kernels.dispatch(
            &marking.wired(batch.wiring.clone()),
            &mut self.memory,
            &mut lent,
        )?;
        Ok(Layer {
            shape: batch.shape,
            marks: bytemuck::cast_slice(&lent[0].1).to_vec(),
        })
    }

    /// The step kernel has splatted as it would on a GPU. Each pixel that it lit becomes a point.
    fn splats(&mut self, picture: &Picture, shares: Shares) -> Layer {
        let mut marks = Vec::new();
        let counters = self.memory.words(SPLATS).as_chunks_mut::<2>().0;
        for (y, row) in counters.chunks_mut(picture.pixels.x as usize).enumerate() {
            for (x, counters) in row.iter_mut().enumerate() {
                if *counters == [0, 0] {
                    continue;
                }
                let [cool, warm] =
                    std::mem::take(counters).map(|count| count as f32 * shares.ink_a_splat);
                marks.push(Mark {
                    centre: Vec2::new(x as f32, y as f32) + 0.5,
                    radius: 0.0,
                    ink: [cool, warm, 0.0],
                });
            }
        }
        Layer {
            shape: Shape::Points,
            marks,
        }
    }
}
