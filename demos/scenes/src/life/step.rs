//! One step of Particle Life: find the forces, move, and sort again.

use lab::scene::Input;
use plan::{BufferId, Dispatch, Op, Particle, Plan};
use wgsl::Shader;

use super::controls::IN_PLACE;
use super::world::{World, searches_rows};
use crate::parallel::{self, LANES};

pub struct Step {
    /// The search by rows finds the forces in a dispatch of its own.
    gather: Option<Dispatch>,
    advance: Dispatch,
    sort: Vec<Op>,
}

/// See `life/world.wgsl`. A CPU has few lanes to keep busy.
pub fn lanes_per_particle(input: &Input, world: &World) -> u32 {
    match (input.device.software, world.count) {
        (true, _) => 1,
        (_, ..150_000) => 8,
        _ => 4,
    }
}

impl Step {
    /// Declares its buffers, and sorts the particles if they have been `rearranged`.
    pub fn plan(input: &Input, world: &World, rearranged: bool, plan: &mut Plan) -> Self {
        let sort = |plan: &mut Plan, items| {
            parallel::sort(plan, world.count, world.cells.element_product(), &[items])
        };
        let lanes_per_particle = lanes_per_particle(input, world);
        plan.uniform(BufferId::named("lanes_per_particle"), &lanes_per_particle);
        let by_id = sort(plan, "life/sort-items.wgsl");
        if rearranged {
            plan.work.extend(by_id.clone());
        }
        let advance =
            |entry, parts: &[_]| Dispatch::stepping(Shader::new(entry, parts), world.count, LANES);
        if !searches_rows(input, world.size) {
            let bugs = input
                .settings
                .parts(&[(IN_PLACE, "life/bugs/in-place.wgsl")]);
            return Self {
                gather: None,
                advance: advance("life/step.wgsl", &bugs),
                sort: by_id,
            };
        }

        // A CPU pays dearly for a barrier.
        let parts: &[_] = if input.device.software {
            &[]
        } else {
            &["life/attractions-shared.wgsl"]
        };
        plan.storage(BufferId::named("gathered"), 12 * u64::from(world.count));
        plan.storage(
            BufferId::named("nearly_sorted"),
            Particle::bytes(world.count),
        );
        Self {
            gather: Some(Dispatch::new(
                Shader::new("life/gather-by-rows.wgsl", parts),
                lanes_per_particle * world.count,
                LANES,
            )),
            advance: advance("life/step-gathered.wgsl", &[]),
            // Its buffers are those of the first sort.
            sort: sort(&mut Plan::default(), "life/sort-again.wgsl"),
        }
    }

    /// The readout describes one step, however many the frame has, so only the `last` counts as stepping.
    pub fn work(&self, last: bool) -> impl Iterator<Item = Op> + use<> {
        let advance = Dispatch {
            stepping: self.advance.stepping.filter(|_| last),
            ..self.advance.clone()
        };
        self.gather
            .clone()
            .into_iter()
            .chain([advance])
            .map(Op::from)
            .chain(self.sort.clone())
    }
}
