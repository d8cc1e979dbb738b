//! The torus that Particle Life lives on, and its grid.

use glam::{UVec2, Vec2};
use lab::scene::Input;
use plan::gpu_struct;

use super::controls::*;

gpu_struct! {
    pub struct World {
        pub size: Vec2,
        pub cells: UVec2,
        pub radius: f32,
        pub force: f32,
        pub kept: f32,
        pub time_step: f32,
        pub count: u32,
        pub species: u32,
    }
}

gpu_struct! {
    pub struct Neighbour {
        pub position: Vec2,
        pub id: u32,
        pub species: u32,
    }
}

gpu_struct! {
    pub struct Arranging {
        pub stretch: Vec2,
        pub centre: Vec2,
        pub spread: f32,
        pub first_new: u32,
        pub seed: u32,
        pub _padding: u32,
    }
}

/// The work for each particle grows with its neighbours. Past this many, on average, the world grows instead.
const MOST_NEIGHBOURS: f32 = 450.0;
/// A slow device runs few particles. Its world shrinks to keep this many within the usual radius, or nothing would form.
const FEWEST_NEIGHBOURS: f32 = 15.0;
/// Forces are shared out as if there were no more neighbours than this, so that a preset looks alike at any count.
const TYPICAL_NEIGHBOURS: f32 = 20.0;

/// A search by rows cuts a radius into this many columns.
const SLIVERS: f32 = 4.0;

impl World {
    /// `scattered` leaves out the particles that the reader has added, so that a click does not resize the world.
    pub fn new(input: &Input, scattered: u32, count: u32) -> Self {
        let settings = input.settings;
        let radius = settings.float(&RADIUS);
        let on_canvas = |radius: f32| {
            scattered as f32 * std::f32::consts::PI * radius * radius / input.size.element_product()
        };
        // Shrinking to suit the chosen radius would cancel every change to it.
        let shrinks = input.device.software && scattered >= 100;
        let shrunk = if shrinks {
            (on_canvas(RADIUS.default as f32) / FEWEST_NEIGHBOURS).min(1.0)
        } else {
            1.0
        };
        let canvases = shrunk.max(on_canvas(radius) / MOST_NEIGHBOURS);
        let (size, neighbours) = (input.size * canvases.sqrt(), on_canvas(radius) / canvases);
        // ANCHOR: cells
        let least_cell = if settings.is_on(&SMALL_CELLS) {
            radius / 2.0
        } else {
            radius
        };
        let cells = (size / least_cell).floor().max(Vec2::ONE).as_uvec2();
        // ANCHOR_END: cells
        let cells = if searches_rows(input, size) {
            cells.with_x((size.x / radius * SLIVERS) as u32)
        } else {
            cells
        };
        let time_step = settings.float(&SPEED) / (60 * steps_a_tick(input)) as f32;
        Self {
            size,
            cells,
            radius,
            force: settings.float(&FORCE) * radius * (TYPICAL_NEIGHBOURS / neighbours).min(1.0),
            kept: 0.5f32.powf(time_step / settings.float(&FRICTION)),
            time_step,
            count,
            species: settings.whole(&SPECIES),
        }
    }
}

/// The bugs are faults of the plain search. In a very narrow world, a row would meet one neighbour from both sides.
pub fn searches_rows(input: &Input, size: Vec2) -> bool {
    let settings = input.settings;
    let faulty = settings.is_on(&SMALL_CELLS) || settings.is_on(&IN_PLACE);
    settings.chosen(&SEARCH) == "rows"
        && !faulty
        && size.min_element() > 2.0 * settings.float(&RADIUS)
}

/// Time comes in ticks of 1/60 s. A higher speed takes more steps in each, never longer ones.
pub fn steps_a_tick(input: &Input) -> u32 {
    input.settings.number(&SPEED).ceil() as u32
}
