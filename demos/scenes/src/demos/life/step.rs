//! One step of Particle Life: find the forces, move, and sort again.

use super::controls::IN_PLACE;
use super::world::{World, searches_rows};
use crate::layout::Particle;
use crate::parallel::{self, LANES};
use crate::plan::{BufferId, Dispatch, Op, Plan};
use crate::scene::Input;
use crate::shader::Shader;
use crate::shaders;

pub struct Step {
    /// The search by rows finds the forces in a dispatch of its own.
    gather: Option<Dispatch>,
    advance: Dispatch,
    sort: Vec<Op>,
}

/// See `life/team.wgsl`. A CPU has few lanes to keep busy.
pub fn team(input: &Input, world: &World) -> u32 {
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
        let team = team(input, world);
        plan.uniform(BufferId::named("team"), &team);
        let by_id = sort(plan, &shaders::LIFE_SORT_ITEMS);
        if rearranged {
            plan.work.extend(by_id.clone());
        }
        let advance =
            |entry, parts: &[_]| Dispatch::stepping(Shader::new(entry, parts), world.count, LANES);
        if !searches_rows(input, world.size) {
            let bugs = input
                .settings
                .parts(&[(IN_PLACE, &shaders::LIFE_BUGS_IN_PLACE)]);
            return Self {
                gather: None,
                advance: advance(&shaders::LIFE_STEP, &bugs),
                sort: by_id,
            };
        }

        // A CPU pays dearly for a barrier.
        let parts: &[_] = if input.device.software {
            &[]
        } else {
            &[&shaders::LIFE_ATTRACTIONS_SHARED]
        };
        plan.storage(BufferId::named("gathered"), 12 * u64::from(world.count));
        plan.storage(
            BufferId::named("nearly_sorted"),
            Particle::bytes(world.count),
        );
        Self {
            gather: Some(Dispatch::new(
                Shader::new(&shaders::LIFE_GATHER_BY_ROWS, parts),
                team * world.count,
                LANES,
            )),
            advance: advance(
                &shaders::LIFE_STEP_GATHERED,
                &[&shaders::LIFE_COMMIT_IN_ORDER],
            ),
            // Its buffers are those of the first sort.
            sort: sort(&mut Plan::default(), &shaders::LIFE_SORT_AGAIN),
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
