//! `particle-lab run`.

mod watch;
mod window;

use anyhow::{Context, Result};
use lab::Settings;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::WindowId;

use crate::choice::Choice;
use crate::subject::{self, Subject};
use watch::Watch;
use window::LabWindow;

pub const KEYS: &str = "\
Keys: Space pauses, . steps, R resets, N reseeds, 1 to 9 pick a preset, F fills the screen,
      arrows steer, Backspace lets go, Enter clicks, Esc quits";

pub fn run(choice: &Choice) -> Result<()> {
    let watch = subject::is_file(&choice.name).then(|| Watch::new(choice.name.clone().into()));
    let mut app = App {
        choice,
        watch,
        loaded: Some(choice.load()?),
        window: None,
        outcome: Ok(()),
    };
    let event_loop =
        EventLoop::new().context("cannot open a window; `particle-lab shot` needs none")?;
    println!("{KEYS}");
    event_loop.run_app(&mut app)?;
    app.outcome
}

struct App<'a> {
    choice: &'a Choice,
    watch: Option<Watch>,
    /// What is to run, until there is a window for it.
    loaded: Option<(Subject, Settings)>,
    window: Option<LabWindow>,
    outcome: Result<()>,
}

impl App<'_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((subject, settings)) = self.loaded.take() else {
            return;
        };
        match LabWindow::open(event_loop, subject, settings, self.choice.size()) {
            Ok(window) => self.window = Some(window),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                event_loop.exit();
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = window.draw() {
                    self.fail(event_loop, error);
                }
            }
            other => window.handle(other),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let (Some(watch), Some(window)) = (&mut self.watch, &mut self.window) else {
            return;
        };
        event_loop.set_control_flow(ControlFlow::wait_duration(watch::INTERVAL));
        if watch.has_changed() {
            let loaded = self.choice.load();
            match loaded.and_then(|(subject, settings)| window.replace(subject, settings)) {
                Ok(()) => println!("{}: reloaded", self.choice.name),
                Err(error) => eprintln!("{error:#}\nThe last good version is still running."),
            }
        }
    }

    // The surface must go while its display still exists.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}
