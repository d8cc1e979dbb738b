//! Rust uploads a table of homes and colours, and a shader reads it: rightly, or through the wrong
//! layout.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use lab::control::Control;
use lab::demo::{Demo, Preset};
use lab::diagram::{CellState, Diagram, Word};
use lab::instrument::{Figure, Readout};
use lab::readings::Readings;
use lab::scene::{Input, Scene};
use lab::settings::Settings;
use lab::standard::{self, COUNT};
use plan::picture::{Paint, Shape};
use plan::{BufferId, Device, Dispatch, Op, PARTICLES, Particle, Plan, Sample, Upload, gpu_struct};
use text::Name;
use wgsl::Shader;
use wgsl::layout::Record;

const PETALS: Control =
    Control::number("petals", "Petals", [0.0, 12.0], 1.0, 6.0).showing_after(3.0);
const STIFFNESS: Control = Control::number("stiffness", "Stiffness", [2.0, 60.0], 1.0, 14.0)
    .in_units("per s²")
    .showing_after(3.0);
const PACKED: Control = Control::bug("packed", "Leave out the padding in Rust").showing_after(3.0);

const PRESETS: &[Preset] = &[
    Preset {
        label: "Flower",
        query: "petals=6&stiffness=14",
    },
    Preset {
        label: "Stiff disc",
        query: "petals=0&stiffness=60",
    },
    Preset {
        label: "Jelly",
        query: "petals=3&stiffness=4",
    },
];

const READOUTS: &[Readout] = &[Readout::new("misread", "records misread")];

const DIAGRAMS: &[Figure] = &[Figure {
    name: "bytes",
    label: "The buffer's first 64 bytes, as each side reads them",
    height: 250,
}];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("layout"),
        summary: "A flower held in place by records that Rust uploads".to_owned(),
        controls: vec![
            standard::count(10_000.0, 3_000.0).showing_after(3.0),
            PETALS,
            STIFFNESS,
            PACKED,
        ],
        presets: PRESETS,
        readouts: READOUTS,
        diagrams: DIAGRAMS,
        panes: &[],
        capacity: Device::particles_a_binding,
        weight: 1,
        opens: Name::new("layout/tether.wgsl"),
        scene: Box::new(|| Box::<Flower>::default()),
    }
}

const TETHER: BufferId = BufferId::named("tether");
const ANCHORS: BufferId = BufferId::named("anchors");
const ECHOES: BufferId = BufferId::named("echoes");
const SHOWN_BYTES: usize = 64;

gpu_struct! {
    // ANCHOR: padded
    pub struct Anchor {
        pub home: Vec2,
        pub _before_colour: Vec2,
        pub colour: Vec3,
        pub _after_colour: f32,
    }
    // ANCHOR_END: padded
}

gpu_struct! {
    // ANCHOR: packed
    pub struct PackedAnchor {
        pub home: Vec2,
        pub colour: Vec3,
    }
    // ANCHOR_END: packed
}

gpu_struct! {
    pub struct Tether {
        pub pointer: Vec2,
        pub push: f32,
        pub turns: f32,
        pub time_step: f32,
        pub stiffness: f32,
        pub count: u32,
        pub _padding: u32,
    }
}

#[derive(Default)]
struct Flower {
    time: f64,
    /// What the shader ought to see.
    anchors: Vec<PackedAnchor>,
    packed: bool,
}

fn flower(count: u32, petals: f32) -> Vec<PackedAnchor> {
    let anchor = |index: u32| {
        let golden_turns = (f64::from(index) * (3.0 - 5f64.sqrt()) / 2.0).fract() as f32;
        let angle = golden_turns * TAU;
        let outward = ((index as f32 + 0.5) / count as f32).sqrt();
        let reach = 0.88 + 0.2 * outward * (petals * angle).cos();
        let rim = Vec3::new(0.5, 0.2, 0.75) + Vec3::new(-0.48, 0.25, 0.25) * (petals * angle).cos();
        PackedAnchor {
            home: Vec2::from_angle(angle) * outward * reach,
            colour: Vec3::new(1.0, 0.5, 0.04).lerp(rim, outward),
        }
    };
    (0..count).map(anchor).collect()
}

impl Flower {
    fn rust_layout(&self) -> Record {
        if self.packed {
            PackedAnchor::TWIN.record()
        } else {
            Anchor::TWIN.record()
        }
    }

    /// It is the size that WGSL needs either way, so the bug is only in where the bytes lie.
    fn buffer_size(&self) -> usize {
        size_of::<Anchor>() * self.anchors.len().max(2)
    }

    /// Uploads the anchors again if the settings have changed them.
    fn rearrange(&mut self, settings: &Settings, plan: &mut Plan) {
        let anchors = flower(settings.whole(&COUNT), settings.float(&PETALS));
        let packed = settings.is_on(&PACKED);
        if anchors != self.anchors || packed != self.packed {
            self.anchors = anchors;
            self.packed = packed;
            plan.uploads.push(Upload {
                buffer: ANCHORS,
                bytes: self.anchor_bytes(),
            });
        }
    }

    fn anchor_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for anchor in &self.anchors {
            if self.packed {
                bytes.extend(bytemuck::bytes_of(anchor));
            } else {
                let padded = Anchor {
                    home: anchor.home,
                    colour: anchor.colour,
                    ..Anchor::default()
                };
                bytes.extend(bytemuck::bytes_of(&padded));
            }
        }
        bytes.resize(self.buffer_size(), 0);
        bytes
    }

    fn diagram(&self, bytes: &[u8]) -> Diagram {
        let rust = self.rust_layout();
        let wgsl = Anchor::TWIN.record();
        let mut words = Word::all(&wgsl, 0, bytes);
        for word in &mut words {
            let written = field_at(&rust, word.offset as usize);
            let read = field_at(&wgsl, word.offset as usize);
            if written != read {
                word.state = CellState::Wrong;
            }
            word.names = vec![format!("Rust {written}"), format!("WGSL {read}")];
        }
        Diagram::Words(words)
    }
}

/// What lies `offset` bytes into an array of these records.
fn field_at(record: &Record, offset: usize) -> String {
    let size = record.bytes() as usize;
    match record.column_at(offset % size) {
        Some(column) => format!("[{}] {}", offset / size, column.name),
        None => "padding".to_owned(),
    }
}

impl Scene for Flower {
    fn plan(&mut self, input: &Input, _: &mut Readings) -> Vec<Plan> {
        let settings = input.settings;
        let count = settings.whole(&COUNT);
        self.time += input.elapsed;

        let mut plan = Plan {
            resident: count,
            ..Plan::default()
        };
        if self.anchors.is_empty() {
            plan.push(Op::Clear(PARTICLES));
        }
        if input.changed {
            self.rearrange(settings, &mut plan);
        }
        let echoes = ECHOES.bytes(0, size_of_val(self.anchors.as_slice()) as u64);
        plan.storage(PARTICLES, Particle::bytes(count));
        plan.storage(ANCHORS, self.buffer_size() as u64);
        plan.storage(ECHOES, echoes.size);

        let radius = (0.6 / (count as f32).sqrt()).min(0.06);
        let draw_params = input
            .draw_params(input.pixels.min_element() as f32 / 2.3, radius)
            .exposed(count, 0.6, 5.0);
        let pointer = input.centred_pointer(&draw_params);
        let tether = Tether {
            pointer: pointer.unwrap_or_default(),
            push: if pointer.is_some() { 0.7 } else { 0.0 },
            turns: (self.time / 30.0).fract() as f32,
            time_step: input.elapsed as f32,
            stiffness: settings.float(&STIFFNESS),
            count,
            _padding: 0,
        };
        plan.uniform(TETHER, &tether);
        let step = Shader::new("layout/tether.wgsl", &[]);
        plan.push(Dispatch::stepping(step, count, 64));

        let parts = ["layout/draw.wgsl", "draw/tint-rgb.wgsl"];
        let paint = Paint::plain(Shape::Sprites, count);
        input.draw(&mut plan, &draw_params, &parts, paint);

        if input.samples(&["misread", "bytes"]) {
            let echo = Shader::new("layout/anchor.wgsl", &[]).entry("echo");
            plan.inspect(Dispatch::new(echo, count, 64));
            plan.probe("echo", 0, [ANCHORS.bytes(0, SHOWN_BYTES as u64), echoes]);
        }
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        let (shown, echoes) = sample.bytes.split_at(SHOWN_BYTES);
        let echoes: Vec<PackedAnchor> = bytemuck::pod_collect_to_vec(echoes);
        let pairs = echoes.iter().zip(&self.anchors);
        let misread = pairs.filter(|(seen, sent)| seen != sent).count();
        readings.report("misread", misread as u32);
        readings.show("bytes", self.diagram(shown));
    }
}
