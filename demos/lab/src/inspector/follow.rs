//! Follows one particle through its steps.

use std::collections::VecDeque;
use std::ops::Range;

use glam::Vec2;
use plan::{BufferId, Dispatch, Grid, Op, Plan, Population, Sample, Upload, Wiring, gpu_struct};
use text::Name;
use wgsl::layout::Record;
use wgsl::{Library, Shader};

pub const PROBE: &str = "inspector-follow";
const FOLLOWED: BufferId = BufferId::named("followed");
const AMONG: BufferId = BufferId::named("among");
const CAPTURED: [BufferId; 2] = [
    BufferId::named("captured"),
    BufferId::named("captured").in_slot(1),
];
const NOBODY: u32 = u32::MAX;

gpu_struct! {
    pub struct Followed {
        pub gap: u32,
        pub index: u32,
        pub centre: Vec2,
        pub invocation: u32,
        pub _padding: u32,
    }
}

gpu_struct! {
    pub struct Among {
        pub click: Vec2,
        pub base: u32,
        pub length: u32,
        pub words: u32,
        pub start: u32,
    }
}

/// What is known of the followed particle.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub index: u32,
    pub chunk: u32,
    pub cohort: u32,
    pub cohorts: u32,
    pub record: Record,
    /// Its record before and after its latest turn, or twice over if it has not had one.
    pub words: [Vec<u32>; 2],
    pub turn: Option<Turn>,
    /// Without that it never has a turn, and `words` are from either side of the latest frame.
    pub has_known_invocation: bool,
    /// Whether the step has a bug or an edit in it.
    /// Then who was meant to step the particle need not be who did.
    pub altered: bool,
    /// Its turn came, and the step left its record as it was.
    pub passed_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub invocation: u32,
    pub workgroup: u32,
    pub local: u32,
}

/// A frame whose sample is on its way.
struct Awaited {
    tag: u32,
    /// Tells apart the samples of one choice from those of the next.
    choice: u32,
    population: Population,
    count: u32,
    record: Record,
    /// The step's dispatch for each chunk, by slot.
    grids: Vec<(u32, Grid)>,
    altered: bool,
    moving: bool,
    /// The pane's corner on the canvas, in pixels.
    origin: Vec2,
}

#[derive(Clone, Copy)]
enum Choice {
    /// In the canvas's pixels.
    Nearest(Vec2),
    Index(u32),
}

impl Choice {
    /// What the kernels start from. After a click they find the index themselves.
    fn upload(self) -> Upload {
        let index = match self {
            Self::Index(index) => index,
            Self::Nearest(_) => NOBODY,
        };
        let followed = Followed {
            gap: NOBODY,
            index,
            ..Followed::default()
        };
        Upload {
            buffer: FOLLOWED,
            bytes: bytemuck::bytes_of(&followed).to_vec(),
        }
    }
}

/// The point in a frame at which a particle's record is read.
#[derive(Clone, Copy)]
enum Stage {
    BeforeStep,
    AfterStep,
    Drawn,
}

/// The dispatches that find the followed particle and copy its record, one for each chunk.
struct Tracker<'a> {
    population: &'a Population,
    parts: Vec<Name>,
    /// By slot.
    chunks: Vec<Among>,
}

impl Tracker<'_> {
    /// With an invocation for each particle.
    fn search(&self, entry: &str) -> Vec<Op> {
        self.each_chunk(entry, Stage::BeforeStep, |among| (among.length, 256))
    }

    /// With a single invocation.
    fn read(&self, entry: &str, stage: Stage) -> Vec<Op> {
        self.each_chunk(entry, stage, |_| (1, 1))
    }

    /// `size` gives a chunk's invocations, and those in a workgroup.
    fn each_chunk(&self, entry: &str, stage: Stage, size: fn(&Among) -> (u32, u32)) -> Vec<Op> {
        let shader = Shader::new("inspect/follow.wgsl", &[])
            .entry(entry)
            .with_parts(&self.parts);
        let buffer = self.population.buffers[stage as usize];
        let captured = match stage {
            Stage::BeforeStep | Stage::Drawn => CAPTURED[0],
            Stage::AfterStep => CAPTURED[1],
        };
        let mut ops = Vec::new();
        for (slot, among) in (0..).zip(&self.chunks) {
            let records = buffer.in_slot(buffer.slot + slot);
            let wiring = Wiring::slot(slot)
                .and("particles", self.population.marks.unwrap_or(records))
                .and("records", records)
                .and("captured", captured);
            let (items, lanes) = size(among);
            let dispatch = Dispatch::new(shader.clone(), items, lanes);
            ops.push(dispatch.wired(wiring).into());
        }
        ops
    }

    /// Puts them round the plan's steps.
    fn add_to(&self, plan: &mut Plan, count: u32, is_clicked: bool) {
        let mut before = Vec::new();
        if is_clicked {
            before.extend(self.search("least_gap"));
            before.extend(self.search("nearest"));
        }
        if let Some(locate) = &self.population.locate {
            before.push(Dispatch::new(locate.clone(), count, 256).into());
        }
        before.extend(self.read("capture", Stage::BeforeStep));
        let after = self.read("capture", Stage::AfterStep);

        let Range { start, mut end } = step_positions(plan);
        // Where the records are only what is drawn, they are written after the steps.
        if self.population.marks == Some(self.population.buffers[Stage::AfterStep as usize]) {
            end = plan.work.len();
        }
        plan.work.splice(end..end, after);
        plan.work.splice(start..start, before);
        if let Some(follow) = &self.population.follow {
            plan.work.push(Dispatch::new(follow.clone(), 1, 1).into());
        }
        plan.work.extend(self.read("find_centre", Stage::Drawn));
    }
}

/// From the first step in a plan's work to the last. With no steps, it is empty and at the end.
fn step_positions(plan: &Plan) -> Range<usize> {
    let is_step = |op: &Op| op.dispatch().is_some_and(|step| step.stepping.is_some());
    let first = plan.work.iter().position(is_step);
    let last = plan.work.iter().rposition(is_step);
    match (first, last) {
        (Some(first), Some(last)) => first..last + 1,
        _ => plan.work.len()..plan.work.len(),
    }
}

#[derive(Default)]
pub struct Following {
    pane: u32,
    next: Option<Choice>,
    choices: u32,
    awaited: VecDeque<Awaited>,
    tags: u32,
    /// The choice that the sighting belongs to.
    sighted: u32,
    pub sighting: Option<Sighting>,
    /// Where it is, in the canvas's pixels.
    pub place: Option<Vec2>,
    /// The chosen particle has died, or never existed.
    pub lost: bool,
    /// How many there are to choose from.
    pub count: u32,
}

impl Following {
    pub fn choose(&mut self, index: u32) {
        self.next = Some(Choice::Index(index));
    }

    pub(crate) fn choose_nearest(&mut self, pixel: Vec2) {
        self.next = Some(Choice::Nearest(pixel));
    }

    /// Call it when the GPU's buffers start afresh.
    pub(crate) fn choose_again(&mut self) {
        if self.next.is_none() && self.choices > 0 {
            let index = self.sighting.as_ref().map_or(NOBODY, |seen| seen.index);
            self.choose(index);
        }
    }

    /// Whether this plan draws the pane that is being inspected. A click can change that.
    pub(super) fn turn_to(&mut self, plan: &Plan) -> bool {
        let Some(picture) = &plan.picture else {
            if plan.pane == self.pane {
                self.choose_again();
            }
            return false;
        };
        let Some(Choice::Nearest(pixel)) = self.next else {
            return plan.pane == self.pane;
        };
        let far_corner = picture.origin + picture.pixels;
        let nearest = pixel.clamp(picture.origin.as_vec2(), far_corner.as_vec2());
        // The margin takes in the gutters between panes.
        let is_clicked = pixel.distance(nearest) < 5.0;
        if is_clicked {
            self.pane = plan.pane;
        }
        is_clicked
    }

    pub(super) fn plan(&mut self, plan: &mut Plan, library: &Library, moving: bool) {
        let Some(picture) = plan.picture.clone() else {
            return;
        };
        let population = plan.population.clone();
        let origin = picture.origin.as_vec2();
        let choice = self.next.take();
        let count = population.count.unwrap_or(plan.resident);
        let record = plan.record(population.buffers[0], library);
        self.count = count;
        self.choices += u32::from(choice.is_some());
        if self.choices == 0 {
            return;
        }

        let click = if let Some(Choice::Nearest(pixel)) = choice {
            Some(pixel - origin)
        } else {
            None
        };
        let mut chunks = Vec::new();
        for base in (0..count).step_by(population.chunk_length as usize) {
            let among = Among {
                click: click.unwrap_or_default(),
                base,
                length: population.chunk_length.min(count - base),
                words: record.words as u32,
                start: record.start as u32,
            };
            plan.uniform(AMONG.in_slot(chunks.len() as u32), &among);
            chunks.push(among);
        }
        let captured_bytes = 4 + record.bytes();
        for buffer in CAPTURED {
            plan.storage(buffer, captured_bytes);
        }
        plan.storage(FOLLOWED, size_of::<Followed>() as u64);
        if let Some(choice) = choice {
            plan.uploads.push(choice.upload());
        }

        let mut grids = Vec::new();
        let mut altered = false;
        for step in plan.work[step_positions(plan)]
            .iter()
            .filter_map(Op::dispatch)
        {
            let module = library.module(&step.shader);
            altered |= module.is_bug || module.is_guarded;
            grids.push((step.wiring.chunk(), step.grid));
        }
        let tracker = Tracker {
            population: &population,
            parts: [&picture.parts[..], population.alive.as_slice()].concat(),
            chunks,
        };
        tracker.add_to(plan, count, click.is_some());

        self.tags += 1;
        let [before, after] = CAPTURED.map(|buffer| buffer.bytes(0, captured_bytes));
        let followed = FOLLOWED.bytes(0, size_of::<Followed>() as u64);
        plan.probe(PROBE, self.tags, [followed, before, after]);
        self.awaited.push_back(Awaited {
            tag: self.tags,
            choice: self.choices,
            population,
            count,
            record,
            grids,
            altered,
            moving,
            origin,
        });
    }

    pub(super) fn observe(&mut self, sample: &Sample) {
        self.awaited
            .retain(|awaited| awaited.tag >= sample.probe.tag);
        let Some(frame) = self
            .awaited
            .pop_front_if(|awaited| awaited.tag == sample.probe.tag)
        else {
            return;
        };
        let (followed, captured) = sample.bytes.split_at(size_of::<Followed>());
        let followed: Followed = bytemuck::pod_read_unaligned(followed);
        let captured: Vec<u32> = bytemuck::pod_collect_to_vec(captured);
        let (before, after) = captured.split_at(captured.len() / 2);

        self.lost = followed.index >= frame.count;
        let place = frame.origin + followed.centre;
        self.place = (!self.lost && place.is_finite()).then_some(place);
        if self.sighted != frame.choice {
            self.sighted = frame.choice;
            self.sighting = None;
        }
        let index = before[0];
        let population = &frame.population;
        let is_known = population.has_known_invocations;
        let planned = frame.turn(index, followed.invocation).filter(|_| is_known);
        let had_turn = planned.is_some() && frame.moving;
        let may_have_changed = had_turn || (frame.moving && !is_known);
        // Of an altered kernel, only a change in the record shows that any invocation reached it.
        let turn = planned.filter(|_| !frame.altered || before != after);
        if index < frame.count && (self.sighting.is_none() || may_have_changed) {
            self.sighting = Some(Sighting {
                index,
                chunk: index / population.chunk_length,
                cohort: index / population.cohort_run % population.cohorts,
                cohorts: population.cohorts,
                record: frame.record.clone(),
                words: [before, after].map(|words| words[1..].to_vec()),
                turn,
                has_known_invocation: is_known,
                altered: frame.altered,
                passed_over: had_turn && turn.is_none(),
            });
        }
    }
}

impl Awaited {
    /// `None` if this frame did not step that particle.
    fn turn(&self, index: u32, located: u32) -> Option<Turn> {
        let Population {
            cohort,
            chunk_length,
            ref locate,
            ..
        } = self.population;
        let chunk = index / chunk_length;
        let (_, grid) = self.grids.iter().find(|(slot, _)| *slot == chunk)?;
        let invocation = if locate.is_some() {
            located
        } else {
            cohort.within(chunk * chunk_length..index)
        };
        // An indirect dispatch has no grid here.
        let launched =
            self.population.follow.is_some() || u64::from(invocation) < grid.invocations();
        (launched && cohort.within(index..index.saturating_add(1)) == 1).then(|| Turn {
            invocation,
            workgroup: invocation / grid.lanes,
            local: invocation % grid.lanes,
        })
    }
}
