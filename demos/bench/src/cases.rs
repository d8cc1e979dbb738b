//! What is timed against what.

use glam::Vec2;
use particles::Gpu;

use crate::Options;

pub struct Case {
    pub name: &'static str,
    pub(crate) demo: &'static str,
    count: u32,
    /// The count for a software adapter.
    software_count: u32,
    /// In CSS pixels, which are also the pixels drawn.
    size: [f32; 2],
    pub(crate) ours: Side,
    /// `None` for three.js.
    pub(crate) baseline: Option<Side>,
    /// The baseline has this many times fewer particles, and its time is multiplied to match.
    pub(crate) multiple: u32,
    settling_frames: u32,
    /// For a field that never stops coarsening, so that its age is the same on any device.
    pub(crate) frames_a_round: Option<u32>,
    pub(crate) check: Check,
}

#[derive(Clone, Copy)]
pub struct Side {
    pub query: &'static str,
    pub part: Part,
    /// Whether the pointer rests in the middle of the picture.
    pub pointing: bool,
}

/// What is timed, once the field has settled.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Frame,
    /// The frame's dispatches, with no picture.
    Work,
    /// `bench/floor.wgsl` in place of each step.
    Floor,
}

#[derive(Clone, Copy)]
pub struct Check {
    /// Whether the first particles must agree after a few steps.
    pub state: bool,
    /// The side of the blocks that the pictures are averaged over, and the share by which those may
    /// differ.
    pub picture: Option<(u32, f32)>,
    /// Whether the two fields soon part, so that their pictures must be compared before they
    /// settle.
    pub chaotic: bool,
    pub audit: Option<Audit>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Audit {
    /// The splat counters hold the ink of every particle on the canvas.
    Ink,
    /// The grid gives the forces that all pairs do.
    Forces,
    /// The part that is timed changes every record.
    Rewritten,
}

impl Audit {
    pub fn label(self) -> &'static str {
        match self {
            Self::Ink => "the share of ink lost is",
            Self::Rewritten => "the share of sampled records left unchanged is",
            Self::Forces => "the share of sampled forces that differ from all pairs' is",
        }
    }
}

const fn frame(query: &'static str) -> Side {
    Side {
        query,
        part: Part::Frame,
        pointing: false,
    }
}

const fn work(query: &'static str) -> Side {
    Side {
        part: Part::Work,
        ..frame(query)
    }
}

const STATE: Check = Check {
    state: true,
    picture: None,
    chaotic: false,
    audit: None,
};
const SPLAT: &str = "drawing=splat";
const FLOW: Case = Case {
    name: "flow-frame",
    demo: "flow",
    count: 16_000_000,
    software_count: 1_300_000,
    size: [1920.0, 1080.0],
    ours: frame(SPLAT),
    baseline: Some(frame(
        "drawing=reference&step-cohorts=reference&draw-cohorts=reference",
    )),
    multiple: 1,
    settling_frames: 400,
    frames_a_round: None,
    // Cohorts take longer steps, so the paths part and only the broad picture can agree.
    check: Check {
        state: false,
        picture: Some((120, 0.5)),
        ..STATE
    },
};
const LIFE: Case = Case {
    name: "life-step",
    demo: "life",
    count: 1_000_000,
    software_count: 20_000,
    // Set from the count, to give 50 neighbours.
    size: [0.0; 2],
    ours: work("radius=12&lines=off&ghosts=off&lookup=rows"),
    baseline: Some(work("radius=12&lines=off&ghosts=off&lookup=nine+cells")),
    frames_a_round: Some(120),
    check: Check {
        audit: Some(Audit::Forces),
        ..STATE
    },
    ..FLOW
};

pub static CASES: &[Case] = &[
    FLOW,
    Case {
        name: "flow-floor",
        ours: work(SPLAT),
        baseline: Some(Side {
            part: Part::Floor,
            ..work(SPLAT)
        }),
        check: Check {
            state: false,
            audit: Some(Audit::Rewritten),
            ..STATE
        },
        ..FLOW
    },
    Case {
        name: "flow-peer",
        count: 4_000_000,
        software_count: 500_000,
        baseline: None,
        // Points and splats differ most where they are sparse, as they are at a software adapter's
        // count.
        check: Check {
            picture: Some((8, 0.12)),
            ..STATE
        },
        ..FLOW
    },
    Case {
        name: "flow-scale",
        count: 256_000_000,
        software_count: 8_000_000,
        ours: frame("drawing=splat&beyond=on"),
        baseline: Some(frame("drawing=splat&beyond=on")),
        multiple: 16,
        check: Check {
            picture: Some((120, 0.3)),
            ..STATE
        },
        ..FLOW
    },
    Case {
        name: "collapse",
        demo: "attractor",
        ours: Side {
            pointing: true,
            ..frame("drawing=splat&attraction=1&swirl=0&damping=0.96")
        },
        baseline: Some(Side {
            pointing: true,
            ..frame("drawing=splat&attraction=0&swirl=0&damping=0.9")
        }),
        settling_frames: 1500,
        check: Check {
            state: false,
            audit: Some(Audit::Ink),
            ..STATE
        },
        ..FLOW
    },
    Case {
        name: "billboards-frame",
        demo: "billboards",
        count: 262_144,
        software_count: 20_000,
        ours: frame("shape=stamp"),
        baseline: Some(frame("shape=billboard")),
        check: Check {
            picture: Some((1, 0.02)),
            ..STATE
        },
        ..FLOW
    },
    LIFE,
    Case {
        name: "life-frame",
        count: 40_000,
        software_count: 4_000,
        size: [640.0; 2],
        ours: frame("radius=36&lookup=rows"),
        baseline: Some(frame("radius=36&lookup=nine+cells&drawing=triangles")),
        check: Check {
            picture: Some((4, 0.05)),
            chaotic: true,
            ..LIFE.check
        },
        ..LIFE
    },
];

impl Case {
    /// The cases whose names start with any of these, or all if there are none.
    pub fn matching(starts: &[String]) -> impl Iterator<Item = &'static Self> {
        CASES.iter().filter(|case| {
            starts.is_empty() || starts.iter().any(|start| case.name.starts_with(start))
        })
    }

    pub fn needs_browser(&self) -> bool {
        self.baseline.is_none()
    }

    pub(crate) fn count(&self, gpu: &Gpu, options: &Options) -> u32 {
        let usual = if gpu.description().software {
            self.software_count
        } else {
            self.count
        };
        options.count.unwrap_or(if options.quick {
            self.software_count / 16
        } else {
            usual
        })
    }

    pub(crate) fn settling_frames(&self, gpu: &Gpu, options: &Options) -> u32 {
        match (options.quick, gpu.description().software) {
            (true, _) => 24,
            (_, true) => self.settling_frames / 10,
            _ => self.settling_frames,
        }
    }

    pub(crate) fn size(&self, count: u32, options: &Options) -> Vec2 {
        if self.size == [0.0; 2] {
            let area = count as f32 * std::f32::consts::PI * 12.0 * 12.0 / 50.0;
            return Vec2::new(16.0, 9.0) * (area / (16.0 * 9.0)).sqrt();
        }
        Vec2::from(self.size) / if options.quick { 4.0 } else { 1.0 }
    }
}
