//! Does for one lab what the page does, with the same `Lab` and `Playback`, on a 60 Hz screen.

use interpreter::Executor;
use interpreter::executor::{Kernels, Software, trace};
use lab::clock::NOMINAL_FRAME;
use lab::playback::Playback;
use lab::readings::{NO_READING, Value};
use lab::standard::COUNT;
use lab::{Lab, View};
use particles::{Gpu, Offscreen};
use plan::{Device, Tier};
use preprocessor::lab_block::LabBlock;

thread_local! {
    static GPU: Gpu = pollster::block_on(Gpu::headless())
        .expect("these tests need an adapter, such as Mesa's lavapipe");
}

/// A lab starts with no more particles than this, which keeps lavapipe quick. A button may ask for
/// any number.
const MOST_AT_FIRST: u32 = 4_000;
/// A running lab takes fresh data ten times a second.
const FRAMES_TO_SAMPLE: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub enum Machine {
    WebGpu,
    Interpreter,
}

impl Machine {
    pub const BOTH: [Self; 2] = [Self::WebGpu, Self::Interpreter];

    pub fn device(self) -> Device {
        match self {
            // Lavapipe takes the paths of a real GPU.
            Self::WebGpu => Device::default(),
            // The fewest particles that the worker ever chooses.
            Self::Interpreter => Device::interpreter(Tier::Canvas2d, 10_000),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Running,
    Paused,
}

enum Stage {
    Gpu(Box<Offscreen>),
    Cpu(Executor, Kernels, Software),
}

pub struct Reader {
    pub lab: Lab,
    playback: Playback,
    stage: Stage,
    view: View,
    now: f64,
}

/// The lab as the page starts it on a device.
pub fn start(block: &LabBlock, device: Device) -> Lab {
    let mut settings = block.settings.clone();
    let count = settings
        .whole(&COUNT)
        .min(block.demo.comfortable_count(&device));
    settings.set_nearest(&COUNT, count.min(MOST_AT_FIRST).into());
    let mut lab = Lab::new(block.demo.clone(), settings, block.library.clone(), device);
    lab.instruments = block.readout_names();
    lab.instruments
        .extend(block.diagram.map(|figure| figure.name));
    lab
}

impl Reader {
    pub fn open(block: &LabBlock, machine: Machine, motion: Motion) -> Self {
        let mut reader = Self {
            lab: start(block, machine.device()),
            playback: match motion {
                Motion::Running => Playback::default(),
                Motion::Paused => Playback::still(),
            },
            stage: match machine {
                Machine::WebGpu => Stage::Gpu(Box::new(GPU.with(Offscreen::new))),
                Machine::Interpreter => {
                    Stage::Cpu(Executor::default(), Kernels::default(), Software::default())
                }
            },
            // The size that a desktop gives it, with few pixels.
            view: View {
                pixel_ratio: 0.25,
                ..View::new(
                    750.0,
                    if block.diagram.is_some() {
                        300.0
                    } else {
                        422.0
                    },
                )
            },
            now: 0.0,
        };
        reader.wait(FRAMES_TO_SAMPLE);
        reader
    }

    /// Sets the lab as a button does, and waits for the outcome.
    pub fn press(&mut self, query: &str) {
        assert_eq!(self.lab.settings.set_query(query), []);
        self.playback.stale = true;
        self.wait(self.lab.frames_to_settle() + FRAMES_TO_SAMPLE);
    }

    pub fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.tick();
        }
    }

    fn tick(&mut self) {
        self.now += NOMINAL_FRAME;
        if self.playback.wants_frame() {
            let frame = self.playback.frame(&mut self.lab, self.now, self.view);
            let samples = match &mut self.stage {
                Stage::Gpu(offscreen) => offscreen.run(&frame).unwrap(),
                Stage::Cpu(executor, kernels, painter) => {
                    executor.run(&frame, kernels, painter).unwrap()
                }
            };
            for sample in &samples {
                self.lab.observe(sample);
            }
        }
        if let Some(request) = self.lab.take_trace_request() {
            self.lab.traced(trace(request));
        }
    }

    pub fn reading(&self, name: &str) -> Option<Value> {
        self.lab.readings().reading(name).cloned()
    }

    /// What the page would print.
    pub fn text(&self, name: &str) -> String {
        self.reading(name)
            .map_or(NO_READING.to_owned(), |value| value.to_string())
    }

    pub fn picture(&self) -> Vec<u8> {
        match &self.stage {
            Stage::Gpu(offscreen) => offscreen.pixels().unwrap(),
            Stage::Cpu(.., painter) => bytemuck::cast_slice(&painter.pixels).to_vec(),
        }
    }
}
