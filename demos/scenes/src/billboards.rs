//! Textured sprites pushed about by a sweeping target.

use glam::{UVec2, Vec2, Vec3};
use lab::control::Control;
use lab::demo::{Demo, Preset};
use lab::drawing;
use lab::instrument::Readout;
use lab::pace::QUALITY;
use lab::readings::{Readings, Value};
use lab::scene::{Input, Scene};
use lab::standard::{self, COUNT, HEAD_START, SEED};
use plan::picture::{Batch, DrawParams, LightFormat, Paint, Shape};
use plan::{BufferId, Dispatch, Op, PARTICLES, Plan, Sample, Texture, Tier, Wiring, gpu_struct};
use text::Name;
use wgsl::Shader;

const STRENGTH: Control = Control::number("strength", "Repulsion", [0.0, 20.0], 0.1, 1.0)
    .in_units("×")
    .showing_after(3.0);
const SIZE: Control = Control::number("size", "Size", [2.0, 32.0], 1.0, 8.0).in_units("px");
const BRIGHTNESS: Control = Control::number("brightness", "Brightness", [0.05, 4.0], 0.05, 0.5);
const SHAPE: Control = Control::choice(
    "shape",
    "Shape",
    &["auto", "billboard", "quad", "triangle", "point", "stamp"],
);
const VIEW: Control = Control::choice("view", "Show", &["light", "overdraw"]);
const CLIP: Control = Control::bug("clip", "Add the light in 8 bits, untreated");

const PRESETS: &[Preset] = &[
    Preset {
        label: "Drift",
        query: "strength=1&size=8&brightness=0.5",
    },
    Preset {
        label: "Gale",
        query: "strength=10&size=4&brightness=0.6",
    },
    Preset {
        label: "Mist",
        query: "strength=4&size=20&brightness=0.8",
    },
];

const READOUTS: &[Readout] = &[
    Readout::new("vertices", "vertices"),
    Readout::new("fragments", "fragments, by area"),
    Readout::new("overdraw", "fragments a pixel, counted"),
    Readout::new("light-kept", "of the light kept"),
];

pub fn demo() -> Demo {
    Demo {
        name: Name::new("billboards"),
        summary: "262,144 textured sprites, pushed about by a sweeping target".to_owned(),
        controls: vec![
            standard::count(2_000_000.0, 262_144.0),
            STRENGTH,
            SIZE,
            BRIGHTNESS,
            SHAPE,
            VIEW,
            QUALITY,
            SEED,
            HEAD_START,
            CLIP,
        ],
        presets: PRESETS,
        readouts: READOUTS,
        diagrams: &[],
        panes: &[],
        capacity: |device| device.particles_a_binding() / 2,
        weight: 8,
        opens: Name::new("billboards/step.wgsl"),
        scene: Box::new(|| Box::<Billboards>::default()),
    }
}

const SWEEP: BufferId = BufferId::named("sweep");
const ROW_LIGHT: BufferId = BufferId::named("row_light");
/// Red, green and blue add up to this all along the ramp, so the light to expect is known.
const RAMP_TOTAL: f32 = 1.2;
/// The seconds that the target takes to return to its sweep.
const RETURN_SECONDS: f32 = 1.5;

gpu_struct! {
    pub struct Billboard {
        pub position: Vec2,
        pub velocity: Vec2,
        pub ramp: f32,
        pub _padding: Vec3,
    }
}

gpu_struct! {
    pub struct Sweep {
        pub pointer: Vec2,
        pub held: f32,
        pub strength: f32,
        pub first_tick: u32,
        pub ticks: u32,
        pub leftover: f32,
        pub count: u32,
        pub first_new: u32,
        pub seed: u32,
    }
}

// ANCHOR: textures
/// A soft spot, 64 texels square.
fn sprite() -> Vec<u8> {
    let mut bytes = Vec::new();
    for y in 0..64 {
        for x in 0..64 {
            let from_centre = (Vec2::new(x as f32, y as f32) + 0.5) / 32.0 - 1.0;
            let level = (1.0 - from_centre.length_squared()).max(0.0).powi(2);
            bytes.extend([to_byte(level); 4]);
        }
    }
    bytes
}

/// 256 colours that end where they began.
fn ramp() -> Vec<u8> {
    let stops = [
        Vec3::new(0.0, 0.6, 0.9),
        Vec3::new(0.1, 0.15, 1.0),
        Vec3::new(0.8, 0.08, 0.5),
        Vec3::new(1.0, 0.45, 0.05),
    ];
    let mut bytes = Vec::new();
    for entry in 0..256 {
        let stop = entry / 64;
        let mixed = stops[stop].lerp(stops[(stop + 1) % 4], (entry % 64) as f32 / 64.0);
        let colour = mixed / mixed.element_sum() * RAMP_TOTAL;
        bytes.extend([colour.x, colour.y, colour.z, 1.0].map(to_byte));
    }
    bytes
}

fn to_byte(level: f32) -> u8 {
    (level.min(1.0) * 255.0).round() as u8
}
// ANCHOR_END: textures

#[derive(Default)]
struct Billboards {
    time: f64,
    sweep: Sweep,
    /// Which buffer holds the newest records.
    newest: u32,
    ramp: Vec<u8>,
    /// The mean light of the picture if none were lost, or `None` when fragments are being counted.
    expected_light: Option<f64>,
}

impl Billboards {
    fn next_sweep(&mut self, input: &Input) {
        let settings = input.settings;
        let last = self.sweep;
        self.time += input.elapsed;
        // The margin lets a sum of sixtieths reach the whole number that it should.
        let ticks = self.time * 60.0 + 1e-6;
        let first_tick = last.first_tick + last.ticks;
        self.sweep = Sweep {
            pointer: last.pointer,
            held: (last.held - input.elapsed as f32 / RETURN_SECONDS).max(0.0),
            strength: settings.float(&STRENGTH),
            first_tick,
            ticks: ticks as u32 - first_tick,
            leftover: ticks.fract() as f32,
            count: settings.whole(&COUNT),
            first_new: last.count,
            seed: settings.whole(&SEED),
        };
        if let Some(pointer) = input.pointer {
            self.sweep.pointer = (pointer / input.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
            self.sweep.held = 1.0;
        }
    }

    fn step(&mut self, input: &Input, plan: &mut Plan) {
        self.next_sweep(input);
        let count = self.sweep.count;
        // ANCHOR: swap
        let before = PARTICLES.in_slot(self.newest);
        self.newest = 1 - self.newest;
        let after = PARTICLES.in_slot(self.newest);
        // ANCHOR_END: swap

        let bytes = u64::from(count) * size_of::<Billboard>() as u64;
        plan.uniform(SWEEP, &self.sweep);
        plan.storage(after, bytes);
        plan.storage(before, bytes);
        plan.resident = count;
        plan.population.buffers = [before, after, after];

        let shader = Shader::new("billboards/step.wgsl", &[]);
        let wiring = Wiring::of([("before", before), ("after", after)]);
        plan.push(Dispatch::stepping(shader, count, 256).wired(wiring));
    }

    fn draw(&mut self, input: &Input, plan: &mut Plan, readings: &mut Readings) {
        let settings = input.settings;
        let count = self.sweep.count;
        let scale = input.pixels.x as f32 / input.size.x;
        let brightness = settings.float(&BRIGHTNESS);
        let draw_params = input
            .draw_params(scale, settings.float(&SIZE) / 2.0)
            .exposed(count, brightness, 6.0 * brightness);
        let shape = match settings.chosen(&SHAPE) {
            "quad" => Shape::Sprites,
            "triangle" => Shape::Triangles,
            "point" => Shape::Points,
            _ => Shape::Billboards,
        };
        let lacks_textures = shape == Shape::Billboards && input.device.tier != Tier::WebGpu;
        readings.left_out = lacks_textures.then_some("sprite textures");

        let counts_fragments = counts_fragments(input);
        let mut parts = vec!["billboards/draw.wgsl", "draw/tint-rgb.wgsl"];
        let mut batches = vec![Batch::new(shape, 0..count).wired(Wiring::slot(self.newest))];
        if counts_fragments {
            parts.push("draw/overdraw.wgsl");
        } else {
            parts.extend(settings.parts(&[(CLIP, "draw/bugs/no-tone-map.wgsl")]));
            batches.push(drawing::ring(plan, "billboards/mark-target.wgsl", 40));
        }
        plan.table(BufferId::named("ramp_colours"), &self.ramp);

        if should_stamp(input) {
            input.stamp(plan, &draw_params, &parts, &batches);
            readings.report("vertices", 0);
            readings.report("fragments", 0);
        } else {
            input.draw(plan, &draw_params, &parts, Paint::raster(batches));
            let fragments = f64::from(count) * f64::from(area(shape, draw_params.radius));
            readings.report("vertices", count * shape.corners());
            readings.report("fragments", Value::Count(fragments as u64));
        }
        if let Some(picture) = &mut plan.picture {
            picture.counts_fragments = counts_fragments;
            if settings.is_on(&CLIP) && !counts_fragments {
                picture.format = LightFormat::EightBit;
            }
        }
        self.measure_light(input, &draw_params, plan);
    }

    fn measure_light(&mut self, input: &Input, params: &DrawParams, plan: &mut Plan) {
        let total = f64::from(self.sweep.count) * f64::from(params.exposure * RAMP_TOTAL);
        let mean = total / f64::from(input.pixels.element_product());
        self.expected_light = (!counts_fragments(input)).then_some(mean);
        let rows = ROW_LIGHT.bytes(0, 4 * u64::from(input.pixels.y));
        plan.storage(ROW_LIGHT, rows.size);
        if input.samples(&["overdraw", "light-kept"]) {
            plan.inspect(Op::MeasureLight(ROW_LIGHT));
            plan.probe("light", 0, [rows]);
        }
    }
}

fn counts_fragments(input: &Input) -> bool {
    input.settings.is_chosen(&VIEW, "overdraw")
}

fn should_stamp(input: &Input) -> bool {
    // A stamp has no fragments to count, and always adds in full precision.
    if input.device.tier != Tier::WebGpu || counts_fragments(input) || input.settings.is_on(&CLIP) {
        return false;
    }
    match input.settings.chosen(&SHAPE) {
        "auto" => !input.prefers_raster(),
        chosen => chosen == "stamp",
    }
}

/// The pixels that the rasteriser fills for one particle.
fn area(shape: Shape, radius: f32) -> f32 {
    match shape {
        Shape::Billboards | Shape::Sprites => 4.0 * radius * radius,
        Shape::Triangles => 27f32.sqrt() * radius * radius,
        Shape::Points | Shape::Lines => 1.0,
    }
}

impl Scene for Billboards {
    fn plan(&mut self, input: &Input, readings: &mut Readings) -> Vec<Plan> {
        let mut plan = Plan::default();
        if self.ramp.is_empty() {
            self.ramp = ramp();
            let texture = |name, size, bytes| Texture {
                id: BufferId::named(name),
                size,
                format: wgsl::TexelFormat::Rgba8Unorm,
                bytes: Some(bytes),
            };
            plan.textures = vec![
                texture("sprite", UVec2::splat(64), sprite()),
                texture("ramp", UVec2::new(256, 1), ramp()),
            ];
        }
        self.step(input, &mut plan);
        if input.seen {
            self.draw(input, &mut plan, readings);
        }
        vec![plan]
    }

    fn observe(&mut self, sample: &Sample, readings: &mut Readings) {
        let light = sample.mean();
        // The picture holds either light or counts, so one of the two has no reading.
        let (overdraw, kept) = match self.expected_light {
            Some(expected) => (f64::NAN, 100.0 * light / expected),
            None => (light, f64::NAN),
        };
        readings.report("overdraw", Value::measure(overdraw, 1, ""));
        readings.report("light-kept", Value::measure(kept, 0, "%"));
    }
}
