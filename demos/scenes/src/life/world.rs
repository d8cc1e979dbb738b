//! The torus that Particle Life lives on, and its grid.

use std::f32::consts::PI;

use glam::{UVec2, Vec2};
use lab::scene::Input;
use plan::gpu_struct;

use super::controls::{FORCE, FRICTION, IN_PLACE, RADIUS, SEARCH, SMALL_CELLS, SPECIES, SPEED};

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

/// A particle's work grows with its neighbours. Past this many, on average, the world grows.
const MOST_NEIGHBOURS: f32 = 450.0;
/// A slow device runs few particles. Its world shrinks to keep this many within the usual radius,
/// or nothing would form.
const FEWEST_NEIGHBOURS: f32 = 15.0;
/// Forces are shared out as if there were no more neighbours than this,
/// so that a preset looks alike at any count.
const TYPICAL_NEIGHBOURS: f32 = 20.0;
/// For a search by rows.
const COLUMNS_A_RADIUS: f32 = 4.0;

/// How many particles would be within `radius` of one, if they were spread evenly over the canvas.
fn neighbours_on_canvas(input: &Input, particles: u32, radius: f32) -> f32 {
    particles as f32 * PI * radius * radius / input.size.element_product()
}

/// The area of the world, in canvases.
fn area(input: &Input, particles: u32, radius: f32) -> f32 {
    let mut area: f32 = 1.0;
    if input.device.software && particles >= 100 {
        // Shrinking to suit the chosen radius would cancel every change to it.
        let usual = neighbours_on_canvas(input, particles, RADIUS.default as f32);
        area = (usual / FEWEST_NEIGHBOURS).min(1.0);
    }
    area.max(neighbours_on_canvas(input, particles, radius) / MOST_NEIGHBOURS)
}

impl World {
    /// `scattered` leaves out the particles that clicks have added, so none resizes the world.
    pub fn new(input: &Input, scattered: u32, count: u32) -> Self {
        let settings = input.settings;
        let radius = settings.float(&RADIUS);
        let area = area(input, scattered, radius);
        let size = input.size * area.sqrt();
        let neighbours = neighbours_on_canvas(input, scattered, radius) / area;
        // ANCHOR: cells
        let least_cell = if settings.is_on(&SMALL_CELLS) {
            radius / 2.0
        } else {
            radius
        };
        let mut cells = (size / least_cell).floor().max(Vec2::ONE).as_uvec2();
        // ANCHOR_END: cells
        if searches_rows(input, size) {
            cells.x = (size.x / radius * COLUMNS_A_RADIUS) as u32;
        }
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

/// The bugs are faults of the plain search.
/// In a very narrow world, a row would meet one neighbour from both sides.
pub fn searches_rows(input: &Input, size: Vec2) -> bool {
    let settings = input.settings;
    let faulty = settings.is_on(&SMALL_CELLS) || settings.is_on(&IN_PLACE);
    settings.is_chosen(&SEARCH, "rows")
        && !faulty
        && size.min_element() > 2.0 * settings.float(&RADIUS)
}

/// How many invocations share one particle's search. A CPU has few lanes to keep busy.
pub fn lanes_per_particle(input: &Input, world: &World) -> u32 {
    if input.device.software {
        1
    } else if world.count < 150_000 {
        8
    } else {
        4
    }
}

/// Time comes in ticks of 1/60 s. A higher speed takes more steps in each, never longer ones.
pub fn steps_a_tick(input: &Input) -> u32 {
    input.settings.number(&SPEED).ceil() as u32
}
