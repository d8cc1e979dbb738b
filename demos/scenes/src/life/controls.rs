//! What a reader can change in Particle Life.

use lab::control::{Cell, Control};
use lab::demo::Preset;
use lab::pace::QUALITY;
use lab::standard::{self, HEAD_START, SEED};

const MOST_SPECIES: usize = 6;

pub const SPECIES: Control =
    Control::number("species", "Species", [1.0, MOST_SPECIES as f64], 1.0, 6.0).showing_after(2.0);
pub const RADIUS: Control = Control::number("radius", "Radius", [10.0, 120.0], 1.0, 36.0)
    .in_units("px")
    .showing_after(2.0);
pub const FORCE: Control =
    Control::number("force", "Force", [0.0, 30.0], 0.5, 10.0).showing_after(2.0);
pub const FRICTION: Control = Control::number("friction", "Friction", [0.01, 0.2], 0.005, 0.04)
    .in_units("half-life, s")
    .showing_after(2.0);
pub const SPEED: Control = Control::number("speed", "Speed", [0.1, 4.0], 0.1, 1.0)
    .in_units("×")
    .showing_after(0.5);
pub const SIZE: Control =
    Control::number("size", "Point size", [1.0, 6.0], 0.1, 1.6).in_units("px");

pub const SEARCH: Control = Control::choice("lookup", "Search by", &["rows", "nine cells"]);

pub const DRAWING: Control =
    Control::choice("drawing", "Drawing", &["auto", "triangles", "stamp"]).only_on_webgpu();
pub const GHOSTS: Control = Control::switch("ghosts", "Ghosts")
    .starting_at(1.0)
    .showing_after(0.1);
pub const LINES: Control = Control::switch("lines", "Lines").starting_at(1.0);
pub const BLOOM: Control = Control::number("bloom", "Bloom", [0.0, 3.0], 0.05, 0.9);
pub const CELLS: Control = Control::switch("cells", "Show the cells");
pub const LAYER: Control = Control::choice(
    "layer",
    "Show",
    &[
        "everything",
        "particles",
        "ghosts",
        "lines",
        "reduced",
        "blurred across",
        "bloom",
        "grid",
    ],
);

pub const IN_PLACE: Control = Control::bug("in-place", "Update in place").showing_after(0.5);
pub const SMALL_CELLS: Control =
    Control::bug("small-cells", "Cells half the radius").showing_after(0.5);
pub const FAST_GHOSTS: Control =
    Control::bug("fast-ghosts", "Keep ghosts at high speed").showing_after(0.1);
pub const SEAM_LINES: Control = Control::bug("seam-lines", "Join pairs across the edge");

/// Each species starts drawn to itself, and a little to the next.
fn cell(row: usize, column: usize) -> Control {
    let attraction = match (column + MOST_SPECIES - row) % MOST_SPECIES {
        0 => 1.0,
        1 => 0.3,
        _ => 0.0,
    };
    let name = format!("m{}{}", row + 1, column + 1);
    let label = format!("Species {} towards {}", row + 1, column + 1);
    Control::number(&name, &label, [-1.0, 1.0], 0.1, attraction)
        .showing_after(2.0)
        .in_matrix(Cell {
            row,
            column,
            sized_by: &SPECIES,
        })
}

pub fn all() -> Vec<Control> {
    let mut controls = vec![
        standard::count(1_000_000.0, 8_000.0).showing_after(0.1),
        SPECIES,
        RADIUS,
        FORCE,
        FRICTION,
        SPEED,
        SIZE,
        GHOSTS,
        LINES,
        BLOOM,
        CELLS,
        LAYER,
        SEARCH,
        DRAWING,
        QUALITY,
        SEED,
        HEAD_START,
        IN_PLACE,
        SMALL_CELLS,
        FAST_GHOSTS,
        SEAM_LINES,
    ];
    for row in 0..MOST_SPECIES {
        controls.extend((0..MOST_SPECIES).map(|column| cell(row, column)));
    }
    controls
}

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Worms",
        query: "species=6&radius=36&force=10&friction=0.04&\
                matrix=1 0.3/0 1 0.3/0 0 1 0.3/0 0 0 1 0.3/0 0 0 0 1 0.3/0.3 0 0 0 0 1",
    },
    Preset {
        label: "Chase",
        query: "species=3&radius=80&force=10&friction=0.08&\
                matrix=0.1 0.4 -0.3/-0.3 0.1 0.4/0.4 -0.3 0.1",
    },
    Preset {
        label: "Swarms",
        query: "species=4&radius=70&force=14&friction=0.08&\
                matrix=0.2 0.5 -0.1 -0.4/-0.4 0.2 0.5 -0.1/-0.1 -0.4 0.2 0.5/0.5 -0.1 -0.4 0.2",
    },
    Preset {
        label: "Chains",
        query: "species=6&radius=30&force=10&friction=0.04&\
                matrix=1 0.2 -1 -1 -1 0.2/0.2 1 0.2 -1 -1 -1/-1 0.2 1 0.2 -1 -1/\
                -1 -1 0.2 1 0.2 -1/-1 -1 -1 0.2 1 0.2/0.2 -1 -1 -1 0.2 1",
    },
    Preset {
        label: "Cells",
        query: "species=4&radius=46&force=10&friction=0.04&\
                matrix=0.9 0.3 -0.3 -0.6/0.3 0.1 0.3 -0.3/-0.3 0.3 0.1 0.3/-0.6 -0.3 0.3 0.5",
    },
    Preset {
        label: "Swimmers",
        query: "species=3&radius=50&force=10&friction=0.04&\
                matrix=1 0.4 -0.1/0.4 0.3 0.3/0.3 0.4 0.1",
    },
    Preset {
        label: "Galaxy",
        query: "species=3&radius=120&force=6&friction=0.2&\
                matrix=0.35 0.25 0.1/0.15 0.1 0.2/0.2 0.05 0.05",
    },
];
