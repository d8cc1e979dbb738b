//! Follows one particle through its steps.

use std::collections::VecDeque;

use glam::Vec2;
use plan::{BufferId, Dispatch, Grid, Op, Plan, Population, Sample, Upload, Wiring, gpu_struct};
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
        pub _padding: u32,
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
    /// Whether the step has a bug or an edit in it. Then who was meant to step the particle need not be who did.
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
        let index = self
            .sighting
            .as_ref()
            .map_or(NOBODY, |sighting| sighting.index);
        self.next = self
            .next
            .or((self.choices > 0).then_some(Choice::Index(index)));
    }

    /// Whether this plan draws the pane that is being inspected. A click can change that.
    pub(super) fn turn_to(&mut self, plan: &Plan) -> bool {
        let Some(picture) = &plan.picture else {
            if plan.pane == self.pane {
                self.choose_again();
            }
            return false;
        };
        if let Some(Choice::Nearest(pixel)) = self.next
            // The margin takes in the gutters between panes.
            && pixel.distance(pixel.clamp(picture.origin.as_vec2(), (picture.origin + picture.pixels).as_vec2())) < 5.0
        {
            self.pane = plan.pane;
            return true;
        }
        plan.pane == self.pane && !matches!(self.next, Some(Choice::Nearest(_)))
    }

    pub(super) fn plan(&mut self, plan: &mut Plan, library: &Library, moving: bool) {
        let Some(picture) = plan.picture.clone() else {
            return;
        };
        let (population, origin, choice) = (
            plan.population.clone(),
            picture.origin.as_vec2(),
            self.next.take(),
        );
        let (count, record) = (
            population.count.unwrap_or(plan.resident),
            plan.record(population.buffers[0], library),
        );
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
        let chunks = (0..)
            .zip((0..count).step_by(population.chunk_length as usize))
            .map(|(slot, base)| {
                let (length, words) = (
                    population.chunk_length.min(count - base),
                    record.words as u32,
                );
                (
                    slot,
                    Among {
                        click: click.unwrap_or_default(),
                        base,
                        length,
                        words,
                        _padding: 0,
                    },
                )
            });
        let chunks: Vec<(u32, Among)> = chunks.collect();
        let captured_bytes = 4 * (1 + record.words as u64);
        chunks
            .iter()
            .for_each(|(slot, among)| plan.uniform(AMONG.in_slot(*slot), among));
        CAPTURED
            .into_iter()
            .for_each(|buffer| plan.storage(buffer, captured_bytes));
        plan.storage(FOLLOWED, size_of::<Followed>() as u64);
        plan.uploads.extend(choice.map(|choice| {
            let index = if let Choice::Index(index) = choice {
                index
            } else {
                NOBODY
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
        }));

        let parts = [&picture.parts[..], population.alive.as_slice()].concat();
        // `stage` is 0 before the step, 1 after it and 2 when drawn.
        let each_chunk = |entry: &str, stage: usize, searching: bool| {
            let (shader, buffer) = (
                Shader::new("inspect/follow.wgsl", &[])
                    .entry(entry)
                    .with_parts(&parts),
                population.buffers[stage],
            );
            chunks.iter().map(move |&(slot, among)| {
                let records = buffer.in_slot(buffer.slot + slot);
                let wiring = Wiring::slot(slot)
                    .and("particles", population.marks.unwrap_or(records))
                    .and("records", records);
                let [items, lanes] = if searching {
                    [among.length, 256]
                } else {
                    [1, 1]
                };
                Op::from(
                    Dispatch::new(shader.clone(), items, lanes)
                        .wired(wiring.and("captured", CAPTURED[stage % 2])),
                )
            })
        };
        let own = |shader, items, lanes| Op::from(Dispatch::new(shader, items, lanes));
        let mut before = Vec::new();
        for entry in ["least_gap", "nearest"]
            .into_iter()
            .filter(|_| click.is_some())
        {
            before.extend(each_chunk(entry, 0, true));
        }
        before.extend(
            population
                .locate
                .clone()
                .map(|shader| own(shader, count, 256)),
        );
        before.extend(each_chunk("capture", 0, false));

        let is_step = |op: &Op| {
            op.dispatch()
                .is_some_and(|dispatch| dispatch.stepping.is_some())
        };
        let first = plan
            .work
            .iter()
            .position(is_step)
            .unwrap_or(plan.work.len());
        let end = plan
            .work
            .iter()
            .rposition(is_step)
            .map_or(first, |last| last + 1);
        let steps = plan.work[first..end].iter().filter_map(Op::dispatch);
        let altered = steps.clone().any(|step| {
            let module = library.module(&step.shader);
            module.is_bug || module.is_guarded
        });
        let grids = steps.map(|step| (step.wiring.chunk(), step.grid)).collect();
        plan.work.splice(end..end, each_chunk("capture", 1, false));
        plan.work.splice(first..first, before);
        plan.work
            .extend(population.follow.clone().map(|shader| own(shader, 1, 1)));
        plan.work.extend(each_chunk("find_centre", 2, false));

        self.tags += 1;
        let [before, after] = CAPTURED.map(|buffer| buffer.bytes(0, captured_bytes));
        plan.probe(
            PROBE,
            self.tags,
            [
                FOLLOWED.bytes(0, size_of::<Followed>() as u64),
                before,
                after,
            ],
        );
        let (tag, choice) = (self.tags, self.choices);
        self.awaited.push_back(Awaited {
            tag,
            choice,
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
        self.place = (!self.lost)
            .then_some(frame.origin + followed.centre)
            .filter(|place| place.is_finite());
        if std::mem::replace(&mut self.sighted, frame.choice) != frame.choice {
            self.sighting = None;
        }
        let (index, population) = (before[0], &frame.population);
        let planned = frame.turn(index, followed.invocation);
        let had_turn = planned.is_some() && frame.moving;
        // Of an altered kernel, only a change in the record shows that any invocation reached it.
        let turn = planned.filter(|_| !frame.altered || before != after);
        if index < frame.count && (self.sighting.is_none() || had_turn) {
            self.sighting = Some(Sighting {
                index,
                chunk: index / population.chunk_length,
                cohort: index / population.cohort_run % population.cohorts,
                cohorts: population.cohorts,
                record: frame.record.clone(),
                words: [before, after].map(|words| words[1..].to_vec()),
                turn,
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
