use interpreter::Executor;
use interpreter::executor::{Kernels, Software, trace};
use lab::clock::NOMINAL_FRAME;
use lab::{Lab, View};
use particles::{Gpu, Offscreen};
use plan::{BufferId, Device, Frame, PARTICLES, Particle, Plan, Sample, Tier, Upload};

thread_local! {
    pub static GPU: Gpu = pollster::block_on(Gpu::headless())
        .expect("the GPU tests need an adapter, such as Mesa's lavapipe");
}

#[derive(Default)]
pub struct Cpu {
    executor: Executor,
    pub kernels: Kernels,
    pub painter: Software,
}

impl Cpu {
    pub fn run(&mut self, frame: &Frame) -> Vec<Sample> {
        // Encoded and decoded, as a page would send it.
        let frame = Frame {
            library: frame.library.clone(),
            ..protocol::decode(&protocol::encode(frame))
        };
        self.executor
            .run(&frame, &mut self.kernels, &mut self.painter)
            .unwrap()
    }
}

/// A lab on the GPU, or on the interpreter if it has a `cpu`.
pub struct Rig {
    pub lab: Lab,
    pub view: View,
    pub offscreen: Offscreen,
    pub cpu: Option<Cpu>,
}

impl Rig {
    pub fn new(demo: &str, query: &str) -> Self {
        Self::on(Device::default(), demo, query, &[])
    }

    pub fn measuring(demo: &str, query: &str, instruments: &[&'static str]) -> Self {
        Self::on(Device::default(), demo, query, instruments)
    }

    pub fn on(device: Device, demo: &str, query: &str, instruments: &[&'static str]) -> Self {
        let demo = scenes::named(demo).unwrap();
        let mut settings = demo.settings();
        assert_eq!(settings.set_query(query), []);
        let mut lab = Lab::new(demo, settings, library::book(), device);
        lab.instruments = instruments.to_vec();
        Self::of(lab)
    }

    pub fn program(text: &str) -> Self {
        let book = library::book();
        let program = compiler::program::compile(text::Name::new("own.wgsl"), text, &book).unwrap();
        Self::of(program.open(&book, Device::default()))
    }

    fn of(lab: Lab) -> Self {
        Self {
            lab,
            view: View::new(320.0, 180.0),
            offscreen: GPU.with(Offscreen::new),
            cpu: None,
        }
    }

    pub fn interpreted(mut self) -> Self {
        self.lab.move_to(Device {
            tier: Tier::Canvas2d,
            ..Device::default()
        });
        Self {
            cpu: Some(Cpu::default()),
            ..self
        }
    }

    pub fn execute(&mut self, frame: &Frame) -> Vec<Sample> {
        self.cpu
            .as_mut()
            .map_or_else(|| self.offscreen.run(frame).unwrap(), |cpu| cpu.run(frame))
    }

    pub fn set(&mut self, query: &str) {
        assert_eq!(self.lab.settings.set_query(query), []);
    }

    pub fn run(&mut self, frames: u32) -> &mut Self {
        self.run_at(frames, NOMINAL_FRAME)
    }

    pub fn run_at(&mut self, frames: u32, elapsed: f64) -> &mut Self {
        for _ in 0..frames {
            let frame = self.lab.frame(elapsed, self.view);
            for sample in self.execute(&frame) {
                self.lab.observe(&sample);
            }
            if let Some(request) = self.lab.take_trace_request() {
                self.lab.traced(trace(request));
            }
        }
        self
    }

    /// Runs one frame, after letting `edit` change its last plan, and reads every resident
    /// particle.
    pub fn step_with(&mut self, elapsed: f64, edit: impl FnOnce(&mut Plan)) -> Vec<Particle> {
        let mut frame = self.lab.frame(elapsed, self.view);
        let plan = frame.plans.last_mut().unwrap();
        edit(plan);
        let chunks = plan
            .buffers
            .iter()
            .filter(|buffer| buffer.id.name == PARTICLES.name);
        plan.probe(
            "test",
            0,
            chunks
                .map(|buffer| buffer.id.bytes(0, buffer.size))
                .collect::<Vec<_>>(),
        );
        let resident = plan.resident as usize;
        self.execute(&frame).pop().unwrap().values()[..resident].to_vec()
    }

    pub fn step(&mut self, elapsed: f64) -> Vec<Particle> {
        self.step_with(elapsed, |_| {})
    }

    /// The particles as they are, by way of a frame in which no time passes.
    pub fn particles(&mut self) -> Vec<Particle> {
        self.step(0.0)
    }

    /// Overwrites the first particles, then takes a step.
    pub fn step_from(&mut self, start: &[Particle], elapsed: f64) -> Vec<Particle> {
        self.step_with(elapsed, |plan| {
            plan.uploads.push(Upload {
                buffer: PARTICLES,
                bytes: bytemuck::cast_slice(start).to_vec(),
            })
        })
    }

    /// Runs one frame and reads the whole of one buffer. Of a pair that swaps, it reads the newer.
    pub fn read<T: bytemuck::Pod>(&mut self, elapsed: f64, name: &str) -> Vec<T> {
        let mut frame = self.lab.frame(elapsed, self.view);
        let plan = frame.plans.last_mut().unwrap();
        let buffer = *plan
            .buffers
            .iter()
            .find(|buffer| buffer.id.name == name)
            .unwrap();
        plan.probe("test", 0, [buffer.id.bytes(0, buffer.size)]);
        self.execute(&frame).pop().unwrap().values()
    }

    /// Runs a hand-made plan, and reads the start of one of its buffers.
    pub fn run_plan<T: bytemuck::Pod>(
        &mut self,
        mut plan: Plan,
        buffer: BufferId,
        count: usize,
    ) -> Vec<T> {
        plan.probe(
            "test",
            0,
            [buffer.bytes(0, (count.max(1) * size_of::<T>()) as u64)],
        );
        self.execute(&Frame {
            pixels: [1, 1].into(),
            plans: vec![plan],
            library: library::book(),
        })[0]
            .values()[..count]
            .to_vec()
    }

    pub fn reading(&self, name: &str) -> f64 {
        self.lab
            .readings()
            .reading(name)
            .and_then(|value| value.number())
            .unwrap_or_else(|| panic!("no reading of {name}"))
    }

    pub fn pixels(&self) -> Vec<u8> {
        self.offscreen.pixels().unwrap()
    }

    /// Light is added in whatever order atomics left the particles in, so a pixel can round either
    /// way.
    pub fn shows(&self, pixels: &[u8]) -> bool {
        let own = self.pixels();
        own.len() == pixels.len() && own.iter().zip(pixels).all(|(a, b)| a.abs_diff(*b) <= 1)
    }

    pub fn brightness(&self) -> f64 {
        let pixels = self.pixels();
        pixels.iter().copied().map(f64::from).sum::<f64>() / pixels.len() as f64
    }
}

/// Position and velocity in f64, for the tests' own physics.
pub fn wide(particle: &Particle) -> [f64; 4] {
    [
        particle.position.x,
        particle.position.y,
        particle.velocity.x,
        particle.velocity.y,
    ]
    .map(f64::from)
}

#[track_caller]
pub fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!(
        (got - expected).abs() <= tolerance,
        "got {got}, expected {expected} ± {tolerance}"
    );
}

#[track_caller]
pub fn assert_state(got: &Particle, expected: [f64; 4], tolerance: f64) {
    let close = wide(got)
        .into_iter()
        .zip(expected)
        .all(|(got, expected)| (got - expected).abs() <= tolerance);
    assert!(close, "got {got:?}, expected {expected:?}");
}
