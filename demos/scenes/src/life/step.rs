//! One step of Particle Life: find the forces, move, and sort again.

use lab::scene::Input;
use plan::{BufferId, Dispatch, Op, Particle, Plan};
use wgsl::Shader;

use super::controls::IN_PLACE;
use super::world::{World, lanes_per_particle, searches_rows};
use crate::parallel::{self, LANES};

const GATHERED: BufferId = BufferId::named("gathered");
const NEARLY_SORTED: BufferId = BufferId::named("nearly_sorted");

pub struct Step {
    /// The search by rows finds the forces in a dispatch of its own.
    gather: Option<Dispatch>,
    advance: Dispatch,
    sort: Vec<Op>,
}

impl Step {
    /// Declares its buffers, and sorts the particles if they have been `rearranged`.
    pub fn plan(input: &Input, world: &World, rearranged: bool, plan: &mut Plan) -> Self {
        let lanes = lanes_per_particle(input, world);
        plan.uniform(BufferId::named("lanes_per_particle"), &lanes);
        let sort = sort_by_cell(world, "life/sort-items.wgsl", plan);
        if rearranged {
            plan.work.extend(sort.clone());
        }
        if searches_rows(input, world.size) {
            return Self::by_rows(input, world, plan);
        }
        let bugs = input
            .settings
            .parts(&[(IN_PLACE, "life/bugs/in-place.wgsl")]);
        let shader = Shader::new("life/step.wgsl", &bugs);
        Self {
            gather: None,
            advance: Dispatch::stepping(shader, world.count, LANES),
            sort,
        }
    }

    fn by_rows(input: &Input, world: &World, plan: &mut Plan) -> Self {
        plan.storage(GATHERED, 12 * u64::from(world.count));
        plan.storage(NEARLY_SORTED, Particle::bytes(world.count));
        let mut parts = Vec::new();
        // A CPU pays dearly for a barrier.
        if !input.device.software {
            parts.push("life/attractions-shared.wgsl");
        }
        let gather = Shader::new("life/gather-by-rows.wgsl", &parts);
        let invocations = lanes_per_particle(input, world) * world.count;
        let advance = Shader::new("life/step-gathered.wgsl", &[]);
        Self {
            gather: Some(Dispatch::new(gather, invocations, LANES)),
            advance: Dispatch::stepping(advance, world.count, LANES),
            // The plan has its buffers already, from the first sort.
            sort: sort_by_cell(world, "life/sort-again.wgsl", &mut Plan::default()),
        }
    }

    /// The readout describes one step, so only the last of a frame counts as stepping.
    pub fn add_to(&self, plan: &mut Plan, is_last: bool) {
        if let Some(gather) = &self.gather {
            plan.push(gather.clone());
        }
        let mut advance = self.advance.clone();
        if !is_last {
            advance.stepping = None;
        }
        plan.push(advance);
        plan.work.extend(self.sort.clone());
    }
}

fn sort_by_cell(world: &World, items: &str, plan: &mut Plan) -> Vec<Op> {
    parallel::sort(plan, world.count, world.cells.element_product(), &[items])
}
