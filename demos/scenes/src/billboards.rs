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
use plan::picture::{Batch, LightFormat, Paint, Shape};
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
        presets: &[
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
        ],
        readouts: &[
            Readout {
                name: "vertices",
                label: "vertices",
            },
            Readout {
                name: "fragments",
                label: "fragments, by area",
            },
            Readout {
                name: "overdraw",
                label: "fragments a pixel, counted",
            },
            Readout {
                name: "light-kept",
                label: "of the light kept",
            },
        ],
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
/// The red, green and blue of every entry of the ramp add up to this, so the light to expect is known.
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
    let texel = |at: u32| {
        let from_centre = (Vec2::new((at % 64) as f32, (at / 64) as f32) + 0.5) / 32.0 - 1.0;
        [((1.0 - from_centre.length_squared()).max(0.0).powi(2) * 255.0).round() as u8; 4]
    };
    (0..64 * 64).flat_map(texel).collect()
}

/// 256 colours that end where they began.
fn ramp() -> Vec<u8> {
    let entry = |at: u8| {
        let stops = [
            [0.0, 0.6, 0.9],
            [0.1, 0.15, 1.0],
            [0.8, 0.08, 0.5],
            [1.0, 0.45, 0.05],
        ]
        .map(Vec3::from);
        let stop = usize::from(at / 64);
        let colour = stops[stop].lerp(stops[(stop + 1) % 4], f32::from(at % 64) / 64.0);
        (colour / colour.element_sum() * RAMP_TOTAL)
            .min(Vec3::ONE)
            .extend(1.0)
            .to_array()
            .map(|level| (level * 255.0).round() as u8)
    };
    (0..=255).flat_map(entry).collect()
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
    fn step(&mut self, input: &Input, plan: &mut Plan) {
        let (settings, last) = (input.settings, self.sweep);
        self.time += input.elapsed;
        // The margin lets a sum of sixtieths reach the whole number that it should.
        let ticks = self.time * 60.0 + 1e-6;
        let first_tick = last.first_tick + last.ticks;
        self.sweep = Sweep {
            pointer: input.pointer.map_or(last.pointer, |at| {
                (at / input.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
            }),
            held: if input.pointer.is_some() {
                1.0
            } else {
                (last.held - input.elapsed as f32 / RETURN_SECONDS).max(0.0)
            },
            strength: settings.float(&STRENGTH),
            first_tick,
            ticks: ticks as u32 - first_tick,
            leftover: ticks.fract() as f32,
            count: settings.whole(&COUNT),
            first_new: last.count,
            seed: settings.whole(&SEED),
        };
        plan.uniform(SWEEP, &self.sweep);
        plan.resident = self.sweep.count;

        // ANCHOR: swap
        let [before, after] = [self.newest, 1 - self.newest].map(|slot| PARTICLES.in_slot(slot));
        self.newest = after.slot;
        // ANCHOR_END: swap
        plan.population.buffers = [before, after, after];
        let bytes = u64::from(self.sweep.count) * size_of::<Billboard>() as u64;
        [after, before]
            .into_iter()
            .for_each(|buffer| plan.storage(buffer, bytes));
        let step = Dispatch::stepping(
            Shader::new("billboards/step.wgsl", &[]),
            self.sweep.count,
            256,
        );
        plan.work.push(
            step.wired(Wiring::of([("before", before), ("after", after)]))
                .into(),
        );
    }

    fn draw(&mut self, input: &Input, plan: &mut Plan, readings: &mut Readings) {
        let (settings, count) = (input.settings, self.sweep.count);
        let brightness = settings.float(&BRIGHTNESS);
        let draw_params = input
            .draw_params(
                input.pixels.x as f32 / input.size.x,
                settings.float(&SIZE) / 2.0,
            )
            .exposed(count, brightness, 6.0 * brightness);
        let (shape, area) = match settings.chosen(&SHAPE) {
            "auto" | "stamp" | "billboard" => (
                Shape::Billboards,
                4.0 * draw_params.radius * draw_params.radius,
            ),
            "quad" => (
                Shape::Sprites,
                4.0 * draw_params.radius * draw_params.radius,
            ),
            "triangle" => (
                Shape::Triangles,
                27f32.sqrt() * draw_params.radius * draw_params.radius,
            ),
            _ => (Shape::Points, 1.0),
        };
        let counting = settings.chosen(&VIEW) == "overdraw";
        // A stamp has no fragments to count, and always adds in full precision.
        let can_stamp = input.device.tier == Tier::WebGpu && !counting && !settings.is_on(&CLIP);
        let stamping = match settings.chosen(&SHAPE) {
            "auto" => can_stamp && !input.prefers_raster(),
            chosen => can_stamp && chosen == "stamp",
        };
        let area = if stamping { 0.0 } else { area };
        readings.report(
            "vertices",
            if stamping { 0 } else { count * shape.corners() },
        );
        readings.report(
            "fragments",
            Value::Count((f64::from(count) * f64::from(area)) as u64),
        );
        readings.left_out = (shape == Shape::Billboards && input.device.tier != Tier::WebGpu)
            .then_some("sprite textures");

        let mut parts = vec!["billboards/draw.wgsl", "draw/tint-rgb.wgsl"];
        let mut batches = vec![Batch::new(shape, 0..count).wired(Wiring::slot(self.newest))];
        if counting {
            parts.push("draw/overdraw.wgsl");
        } else {
            parts.extend(settings.parts(&[(CLIP, "draw/bugs/no-tone-map.wgsl")]));
            batches.push(drawing::ring(plan, "billboards/mark-target.wgsl", 40));
        }
        plan.table(BufferId::named("ramp_colours"), &self.ramp);
        if stamping {
            input.stamp(plan, &draw_params, &parts, &batches);
        } else {
            input.draw(
                plan,
                &draw_params,
                &parts,
                Paint::Raster {
                    trails: false,
                    batches,
                },
            );
        }
        if let Some(picture) = &mut plan.picture {
            picture.counts_fragments = counting;
            if settings.is_on(&CLIP) && !counting {
                picture.format = LightFormat::EightBit;
            }
        }

        let light = f64::from(count) * f64::from(draw_params.exposure * RAMP_TOTAL)
            / f64::from(input.pixels.element_product());
        self.expected_light = (!counting).then_some(light);
        let rows = ROW_LIGHT.bytes(0, 4 * u64::from(input.pixels.y));
        plan.storage(ROW_LIGHT, rows.size);
        if input.samples(&["overdraw", "light-kept"]) {
            plan.inspection.push(Op::MeasureLight(ROW_LIGHT));
            plan.probe("light", 0, [rows]);
        }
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
        readings.report(
            "overdraw",
            Value::measure(
                if self.expected_light.is_none() {
                    light
                } else {
                    f64::NAN
                },
                1,
                "",
            ),
        );
        readings.report(
            "light-kept",
            Value::measure(
                100.0 * light / self.expected_light.unwrap_or(f64::NAN),
                0,
                "%",
            ),
        );
    }
}
