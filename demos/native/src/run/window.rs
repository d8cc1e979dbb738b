//! A window with a lab in it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::Vec2;
use lab::pace::Pace;
use lab::playback::Playback;
use lab::readings::Value;
use lab::{Lab, Settings, View};
use particles::{Executor, Gpu, Screen};
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{TouchPhase, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, NamedKey};
use winit::window::{Fullscreen, Window};

use crate::readout;
use crate::subject::Subject;

const FIGURES: [&str; 7] = [
    "workgroups",
    "invocations",
    "idle",
    "resident",
    "time",
    "governor",
    "fps",
];

pub struct LabWindow {
    window: Arc<Window>,
    gpu: Gpu,
    screen: Screen,
    running: Running,
    pointer: Option<Vec2>,
    pressed: bool,
    opened: Instant,
    last_frame: Instant,
    playback: Playback,
    title: String,
}

/// What a reload replaces.
struct Running {
    subject: Subject,
    /// What a reset returns to.
    start: Settings,
    lab: Lab,
    executor: Executor,
    /// Why the program has stopped, once that has been printed.
    fault: Option<String>,
}

impl Running {
    fn new(gpu: &Gpu, subject: Subject, settings: Settings) -> Result<Self> {
        let mut lab = subject.open(settings.clone(), gpu, gpu.description())?;
        lab.pace = Some(Pace::default());
        Ok(Self {
            subject,
            start: settings,
            lab,
            executor: Executor::new(gpu),
            fault: None,
        })
    }

    fn report_fault(&mut self) {
        let fault = self.subject.check_running(&self.lab).err();
        let fault = fault.map(|error| error.to_string());
        if fault != self.fault
            && let Some(fault) = &fault
        {
            eprintln!("{fault}");
        }
        self.fault = fault;
    }

    fn summary(&self) -> String {
        if let Some(fault) = &self.fault {
            return format!("stopped at {fault}");
        }
        let figures = readout::line(&self.lab, &FIGURES);
        match self.lab.readings().reading("fps").and_then(Value::number) {
            Some(rate) => format!("{figures} ({:.1} ms a frame)", 1000.0 / rate),
            None => figures,
        }
    }
}

impl LabWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        subject: Subject,
        settings: Settings,
        [width, height]: [u32; 2],
    ) -> Result<Self> {
        let attributes =
            Window::default_attributes().with_inner_size(LogicalSize::new(width, height));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let gpu = pollster::block_on(Gpu::request(&instance, Some(&surface)))?;
        window.request_redraw();
        Ok(Self {
            screen: Screen::new(&gpu, surface)?,
            running: Running::new(&gpu, subject, settings)?,
            window,
            gpu,
            pointer: None,
            pressed: false,
            opened: Instant::now(),
            last_frame: Instant::now(),
            playback: Playback::default(),
            title: String::new(),
        })
    }

    /// On an error, what was running goes on.
    pub fn replace(&mut self, subject: Subject, settings: Settings) -> Result<()> {
        self.running = Running::new(&self.gpu, subject, settings)?;
        self.window.request_redraw();
        Ok(())
    }

    pub fn handle(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                self.steer(&event.logical_key);
                self.command(event.logical_key.to_text().unwrap_or_default());
            }
            WindowEvent::CursorMoved { position, .. } => return self.point(position),
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::MouseInput { state, .. } => {
                self.pressed = state.is_pressed();
                if self.pressed {
                    self.click();
                }
            }
            WindowEvent::Touch(touch) => {
                self.pressed = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                if self.pressed {
                    self.point(touch.location);
                } else {
                    self.pointer = None;
                }
            }
            _ => return,
        }
        self.window.request_redraw();
    }

    fn view(&self) -> View {
        let size = self.window.inner_size();
        let pixel_ratio = self.window.scale_factor() as f32;
        View {
            size: Vec2::new(size.width as f32, size.height as f32) / pixel_ratio,
            pixel_ratio,
            pointer: self.pointer,
            pressed: self.pressed,
        }
    }

    fn point(&mut self, position: PhysicalPosition<f64>) {
        let position = position.to_logical::<f32>(self.window.scale_factor());
        self.pointer = Some(Vec2::new(position.x, position.y));
    }

    fn click(&mut self) {
        let place = self.pointer.unwrap_or(self.view().size / 2.0);
        self.running.lab.click(place);
    }

    fn steer(&mut self, key: &Key) {
        let mut view = self.view();
        match key {
            Key::Named(NamedKey::ArrowLeft) => view.nudge_pointer(Vec2::NEG_X),
            Key::Named(NamedKey::ArrowRight) => view.nudge_pointer(Vec2::X),
            Key::Named(NamedKey::ArrowUp) => view.nudge_pointer(Vec2::NEG_Y),
            Key::Named(NamedKey::ArrowDown) => view.nudge_pointer(Vec2::Y),
            Key::Named(NamedKey::Backspace) => view.pointer = None,
            Key::Named(NamedKey::Enter) => self.click(),
            _ => {}
        }
        self.pointer = view.pointer;
    }

    fn command(&mut self, typed: &str) {
        let Running { lab, start, .. } = &mut self.running;
        match typed.to_lowercase().as_str() {
            " " => self.playback.set_paused(!self.playback.is_paused()),
            "." => {
                self.playback.set_paused(true);
                self.playback.owe_step();
            }
            "r" => {
                lab.settings.copy_values(start);
                lab.restart();
            }
            "n" => lab.reseed(),
            "f" => {
                let fills = self.window.fullscreen().is_none();
                self.window
                    .set_fullscreen(fills.then_some(Fullscreen::Borderless(None)));
            }
            other => {
                let presets = lab.demo().presets_within(&lab.settings);
                if let Ok(number @ 1..) = other.parse::<usize>()
                    && let Some(preset) = presets.get(number - 1)
                {
                    lab.settings.set_query(preset.query);
                }
            }
        }
    }

    pub fn draw(&mut self) -> Result<()> {
        self.wait_for_frame();
        let view = self.view();
        // A minimised window has no size, and is asked to redraw when it comes back.
        if view.size.min_element() == 0.0 {
            self.playback.rest();
            return Ok(());
        }
        let Running { lab, executor, .. } = &mut self.running;
        let now = self.opened.elapsed().as_secs_f64();
        self.screen
            .show(executor, &self.playback.frame(lab, now, view));
        self.gpu.check()?;
        for sample in executor.samples() {
            lab.observe(&sample);
        }
        if !self.playback.is_paused() {
            lab.count_frames(now, executor.finished_frames());
        }
        self.running.report_fault();
        self.show_title();
        if self.playback.wants_frame() {
            self.window.request_redraw();
        }
        Ok(())
    }

    /// The governor may have asked for fewer frames.
    fn wait_for_frame(&mut self) {
        let interval = Duration::from_secs_f64(self.running.lab.least_interval());
        std::thread::sleep(interval.saturating_sub(self.last_frame.elapsed()));
        self.last_frame = Instant::now();
    }

    fn show_title(&mut self) {
        let name = self.running.lab.demo().name;
        let adapter = self.gpu.description().name;
        let title = format!("{name}: {} on {adapter}", self.running.summary());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}
