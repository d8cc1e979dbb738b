//! One side of a case.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use lab::clock::NOMINAL_FRAME;
use lab::standard::COUNT;
use lab::{Demo, Lab, View};
use particles::{Gpu, Offscreen};
use plan::picture::SPLATS;
use plan::{Frame, Op, Particle, Plan, Span};
use wgsl::Shader;

use crate::cases::{Audit, Case, Part, Side};
use crate::{Error, Options};

/// How many particles' states are compared.
pub const COMPARED: u32 = 1024;

pub trait Contender {
    /// Runs that many frames of 1/60 s, and waits for the last.
    async fn advance(&mut self, frames: u32) -> Result<(), Error>;
    async fn state(&mut self) -> Result<Vec<Particle>, Error>;
    async fn picture(&mut self) -> Result<Picture, Error>;
    /// The share that is wrong.
    async fn audit(&mut self, audit: Audit) -> Result<f32, Error>;
    /// From now on a frame is only the part that is to be timed.
    fn start_timing(&mut self);
}

pub struct Picture {
    pub size: UVec2,
    /// Red, green and blue, row by row.
    pub bytes: Vec<u8>,
}

impl Picture {
    /// The sum of each channel in each square of that side.
    pub fn blocks(&self, side: u32) -> Vec<f32> {
        let blocks = (self.size + side - 1) / side;
        let mut sums = vec![0.0; 3 * blocks.element_product() as usize];
        for (at, &level) in (0..).zip(&self.bytes) {
            let block = UVec2::new(at / 3 % self.size.x, at / 3 / self.size.x) / side;
            sums[(3 * (block.y * blocks.x + block.x) + at % 3) as usize] += f32::from(level);
        }
        sums
    }
}

pub struct Ours {
    pub lab: Lab,
    offscreen: Offscreen,
    view: View,
    part: Part,
    timed_part: Part,
}

impl Ours {
    pub fn new(
        gpu: &Gpu,
        case: &Case,
        side: &Side,
        count: u32,
        options: &Options,
    ) -> Result<Self, Error> {
        let size = case.size(count, options);
        let view = View {
            pixel_ratio: (1920.0 / size.x).min(1.0),
            pointer: side.pointing.then_some(size / 2.0),
            ..View::new(size.x, size.y)
        };
        let demo = scenes::named(case.demo).map_err(|error| Error::Unfit(error.to_string()))?;
        let query = format!("{}&count={count}", side.query);
        let mut ours = Self::of(gpu, &demo, &query, view, options)?;
        ours.timed_part = side.part;
        Ok(ours)
    }

    pub fn of(
        gpu: &Gpu,
        demo: &Arc<Demo>,
        query: &str,
        view: View,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut settings = demo.settings();
        if let Some(error) = settings.set_query(query).pop() {
            return Err(Error::Unfit(error.to_string()));
        }
        let wanted = settings.whole(&COUNT);
        let lab = Lab::new(
            demo.clone(),
            settings,
            options.library.clone(),
            gpu.description(),
        );
        if lab.settings.whole(&COUNT) < wanted {
            return Err(Error::Unfit(format!(
                "this device cannot hold {wanted} particles of `{}`",
                demo.name
            )));
        }
        Ok(Self::running(gpu, lab, view))
    }

    pub fn running(gpu: &Gpu, lab: Lab, view: View) -> Self {
        Self {
            lab,
            offscreen: Offscreen::new(gpu),
            view,
            part: Part::Frame,
            timed_part: Part::Frame,
        }
    }

    pub fn bytes(&self) -> f32 {
        self.lab
            .readings()
            .reading("memory")
            .and_then(|memory| memory.number())
            .unwrap_or(f64::NAN) as f32
    }

    fn frame(&mut self, elapsed: f64) -> Frame {
        let mut frame = self.lab.frame(elapsed, self.view);
        for plan in &mut frame.plans {
            cut_to(self.part, plan);
        }
        frame
    }

    /// Runs a frame, and reads from its last plan.
    async fn read(
        &mut self,
        elapsed: f64,
        choose: impl FnOnce(&mut Plan) -> Span,
    ) -> Result<Vec<u8>, Error> {
        let mut frame = self.frame(elapsed);
        if let Some(plan) = frame.plans.last_mut() {
            let span = choose(plan);
            plan.probes.clear();
            plan.probe("bench", 0, [span]);
        }
        self.offscreen.submit(&frame);
        let sample = self.offscreen.finish().await?.pop();
        Ok(sample.map(|sample| sample.bytes).unwrap_or_default())
    }

    async fn share_unchanged(&mut self) -> Result<f32, Error> {
        let before = self.state().await?;
        self.part = self.timed_part;
        self.advance(1).await?;
        self.part = Part::Frame;
        let unchanged = before
            .iter()
            .zip(self.state().await?)
            .filter(|(before, after)| *before == after)
            .count();
        Ok(unchanged as f32 / before.len() as f32)
    }

    async fn share_of_wrong_forces(&mut self) -> Result<f32, Error> {
        self.lab.instruments.push("wrong-forces");
        self.lab.sample_next_frame();
        self.advance(1).await?;
        self.lab.instruments.clear();
        let percent = self
            .lab
            .readings()
            .reading("wrong-forces")
            .and_then(|wrong| wrong.number());
        Ok(percent.map_or(1.0, |percent| percent as f32 / 100.0))
    }

    async fn share_of_ink_lost(&mut self) -> Result<f32, Error> {
        // A square picture holds the whole world. With no resolve after it, the counters keep the
        // frame's ink.
        let view = self.view;
        let side = self.view.size.max_element();
        self.view = View {
            size: Vec2::splat(side),
            pointer: Some(Vec2::splat(side / 2.0)),
            ..view
        };
        let bytes = 8 * u64::from(self.lab.pixels(self.view).element_product());
        let counters = self
            .read(0.0, |plan| {
                plan.picture = None;
                SPLATS.bytes(0, bytes)
            })
            .await?;
        self.view = view;
        let ink: u64 = bytemuck::pod_collect_to_vec::<u8, u32>(&counters)
            .into_iter()
            .map(u64::from)
            .sum();
        Ok((1.0 - ink as f64 / (16.0 * self.lab.settings.number(&COUNT))).abs() as f32)
    }
}

fn cut_to(part: Part, plan: &mut Plan) {
    if part != Part::Frame {
        plan.picture = None;
        // `life`'s checkpoint is no part of its step.
        plan.work.retain(|op| !matches!(op, Op::Copy { .. }));
        plan.probes.clear();
    }
    if part == Part::Floor {
        for step in plan.work.iter_mut().filter_map(Op::dispatch_mut) {
            step.shader = Shader::new("bench/floor.wgsl", &[]);
        }
    }
}

impl Contender for Ours {
    async fn advance(&mut self, frames: u32) -> Result<(), Error> {
        for _ in 0..frames {
            let frame = self.frame(NOMINAL_FRAME);
            self.offscreen.submit(&frame);
        }
        for sample in self.offscreen.finish().await? {
            self.lab.observe(&sample);
        }
        Ok(())
    }

    async fn state(&mut self) -> Result<Vec<Particle>, Error> {
        let first = Particle::bytes(COMPARED.min(self.lab.settings.whole(&COUNT)));
        let bytes = self
            .read(0.0, |plan| plan.population.buffers[2].bytes(0, first))
            .await?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    async fn picture(&mut self) -> Result<Picture, Error> {
        Ok(Picture {
            size: self.lab.pixels(self.view),
            bytes: self.offscreen.read_pixels().await?,
        })
    }

    async fn audit(&mut self, audit: Audit) -> Result<f32, Error> {
        match audit {
            Audit::Rewritten => self.share_unchanged().await,
            Audit::Forces => self.share_of_wrong_forces().await,
            Audit::Ink => self.share_of_ink_lost().await,
        }
    }

    fn start_timing(&mut self) {
        self.part = self.timed_part;
    }
}
