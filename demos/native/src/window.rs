//! `particle-lab run`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::Vec2;
use lab::clock::NOMINAL_FRAME;
use lab::pace::Pace;
use lab::readings::Value;
use lab::{Demo, Lab, Settings, View};
use particles::{Executor, Gpu, Screen};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Fullscreen, Window, WindowId};

use crate::choice::{self, Choice};

pub const KEYS: &str = "Keys: Space pauses, . steps, R resets, N reseeds, 1 to 9 pick a preset, F fills the screen,\n      arrows steer, Backspace lets go, Enter clicks, Esc quits";

pub fn run(choice: &Choice) -> Result<()> {
    let demo = choice.demo()?;
    let mut app = App {
        settings: choice.settings(&demo)?,
        demo,
        size: choice.size,
        running: None,
        outcome: Ok(()),
    };
    let event_loop =
        EventLoop::new().context("cannot open a window; `particle-lab shot` needs none")?;
    println!("{KEYS}");
    event_loop.run_app(&mut app)?;
    app.outcome
}

struct App {
    demo: Arc<Demo>,
    settings: Settings,
    size: [u32; 2],
    running: Option<Running>,
    outcome: Result<()>,
}

impl App {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = Running::open(
            event_loop,
            self.demo.clone(),
            self.settings.clone(),
            self.size,
        )
        .map(|running| self.running = Some(running));
        self.stop_on_error(event_loop, opened);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = &mut self.running else {
            return;
        };
        match event {
            WindowEvent::CloseRequested
            | WindowEvent::KeyboardInput {
                event:
                    KeyEvent {
                        logical_key: Key::Named(NamedKey::Escape),
                        ..
                    },
                ..
            } => event_loop.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                running.press(&event.logical_key, &self.settings)
            }
            WindowEvent::CursorLeft { .. }
            | WindowEvent::Touch(Touch {
                phase: TouchPhase::Ended | TouchPhase::Cancelled,
                ..
            }) => {
                running.pointer = None;
            }
            WindowEvent::CursorMoved { position, .. }
            | WindowEvent::Touch(Touch {
                location: position, ..
            }) => {
                running.pointer = Some(
                    Vec2::new(position.x as f32, position.y as f32) / running.view().pixel_ratio,
                )
            }
            WindowEvent::MouseInput { state, .. } if state.is_pressed() => {
                running.press(&Key::Named(NamedKey::Enter), &self.settings)
            }
            WindowEvent::RedrawRequested => {
                let drawn = running.draw();
                self.stop_on_error(event_loop, drawn);
            }
            _ => {}
        }
    }

    // The surface must go while its display still exists.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}

struct Running {
    window: Arc<Window>,
    gpu: Gpu,
    screen: Screen,
    executor: Executor,
    lab: Lab,
    pointer: Option<Vec2>,
    opened: Instant,
    last_frame: Instant,
    paused: bool,
    stepping: bool,
    title: String,
}

impl Running {
    fn open(
        event_loop: &ActiveEventLoop,
        demo: Arc<Demo>,
        settings: Settings,
        [width, height]: [u32; 2],
    ) -> Result<Self> {
        let window = Arc::new(event_loop.create_window(
            Window::default_attributes().with_inner_size(LogicalSize::new(width, height)),
        )?);
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let gpu = pollster::block_on(Gpu::request(&instance, Some(&surface)))?;
        window.request_redraw();
        let mut lab = choice::lab(demo, settings, gpu.description())?;
        lab.pace = Some(Pace::default());
        Ok(Self {
            screen: Screen::new(&gpu, surface)?,
            executor: Executor::new(&gpu),
            lab,
            window,
            gpu,
            pointer: None,
            opened: Instant::now(),
            last_frame: Instant::now(),
            paused: false,
            stepping: false,
            title: String::new(),
        })
    }

    fn view(&self) -> View {
        let (size, pixel_ratio) = (self.window.inner_size(), self.window.scale_factor() as f32);
        View {
            size: Vec2::new(size.width as f32, size.height as f32) / pixel_ratio,
            pixel_ratio,
            pointer: self.pointer,
        }
    }

    fn press(&mut self, key: &Key, start: &Settings) {
        let mut view = self.view();
        match key {
            Key::Named(NamedKey::ArrowLeft) => view.nudge_pointer(Vec2::NEG_X),
            Key::Named(NamedKey::ArrowRight) => view.nudge_pointer(Vec2::X),
            Key::Named(NamedKey::ArrowUp) => view.nudge_pointer(Vec2::NEG_Y),
            Key::Named(NamedKey::ArrowDown) => view.nudge_pointer(Vec2::Y),
            Key::Named(NamedKey::Backspace) => view.pointer = None,
            Key::Named(NamedKey::Enter) => self.lab.click(view.pointer.unwrap_or(view.size / 2.0)),
            _ => {}
        }
        self.pointer = view.pointer;
        match key.to_text().unwrap_or_default().to_lowercase().as_str() {
            " " => self.paused = !self.paused,
            "." => (self.paused, self.stepping) = (true, true),
            "r" => {
                self.lab.settings.copy_values(start);
                self.lab.restart();
            }
            "n" => self.lab.reseed(),
            "f" => self.window.set_fullscreen(
                self.window
                    .fullscreen()
                    .is_none()
                    .then_some(Fullscreen::Borderless(None)),
            ),
            text => {
                let preset = text.parse::<usize>().ok().and_then(|number| {
                    self.lab
                        .demo()
                        .presets_within(&self.lab.settings)
                        .into_iter()
                        .nth(number.checked_sub(1)?)
                });
                if let Some(preset) = preset {
                    self.lab.settings.set_query(preset.query);
                }
            }
        }
        self.window.request_redraw();
    }

    fn draw(&mut self) -> Result<()> {
        std::thread::sleep(
            Duration::from_secs_f64(self.lab.least_interval())
                .saturating_sub(self.last_frame.elapsed()),
        );
        let since_last = std::mem::replace(&mut self.last_frame, Instant::now())
            .elapsed()
            .as_secs_f64();
        let elapsed = match (std::mem::take(&mut self.stepping), self.paused) {
            (true, _) => NOMINAL_FRAME,
            (_, true) => 0.0,
            _ => since_last,
        };
        let view = self.view();
        // A minimised window has no size, and is asked to redraw when it comes back.
        if view.size.min_element() == 0.0 {
            return Ok(());
        }
        self.screen
            .show(&mut self.executor, &self.lab.frame(elapsed, view));
        self.gpu.check()?;
        self.executor
            .samples()
            .iter()
            .for_each(|sample| self.lab.observe(sample));

        self.lab.count_frames(
            self.opened.elapsed().as_secs_f64(),
            self.executor.finished_frames(),
        );
        let readout = choice::readout(
            &self.lab,
            &[
                "workgroups",
                "invocations",
                "idle",
                "resident",
                "time",
                "governor",
                "fps",
            ],
        );
        let rate = self.lab.readings().reading("fps").and_then(Value::number);
        let frame_time = rate.map_or_else(String::new, |rate| {
            format!(" ({:.1} ms a frame)", 1000.0 / rate)
        });
        let title = format!(
            "{}: {readout}{frame_time} on {}",
            self.lab.demo().name,
            self.gpu.description().name
        );
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        if self.paused {
            self.lab.rest();
        } else {
            self.window.request_redraw();
        }
        Ok(())
    }
}
