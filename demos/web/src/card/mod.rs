//! One lab on the page, and what can be done to it. What it does on each frame is in [`frame`].

mod defaults;
mod editor;
mod frame;
mod program;
mod renderer;
mod viewport;

use lab::control::ValueError;
use lab::pace::{Comparison, Pace};
use lab::playback::Playback;
use lab::readings::Fault;
use lab::standard::HEAD_START;
use lab::{Lab, Settings};
use plan::Device;
use protocol::to_editor::{SettingsChanged, StatusChanged};
use text::suggest::Unknown;
use web_sys::Element;

use crate::definition::Definition;
use crate::inspector::InspectorPanel;
use crate::instruments::Instruments;
use crate::memory::Capacity;
use crate::notices::Badge;
use crate::panels::Panel;
use crate::tracer::Tracer;
use crate::{controls, notices};
use defaults::Defaults;
use editor::EditorConnection;
use program::ProgramSlot;
use renderer::Renderer;
use viewport::Viewport;

/// A link can hold any number of mistakes, and the line that reports them is short.
const MOST_ERRORS_SHOWN: usize = 3;

pub struct Card {
    // These belong to the element, whatever it runs.
    pub root: Element,
    pub viewport: Viewport,
    pub editor: EditorConnection,

    // These come from its definition.
    pub lab: Lab,
    pub playback: Playback,
    pub defaults: Defaults,
    /// The file that the editor shows first.
    pub opens: String,
    pub program: Option<ProgramSlot>,

    // These run its frames.
    renderer: Option<Renderer>,
    capacity: Capacity,
    tracer: Tracer,
    wants_picture_saved: bool,
    pub has_failed: bool,

    // These show what came of them.
    instruments: Instruments,
    inspector: InspectorPanel,
    badge: Badge,
}

impl Card {
    pub fn new(root: Element, definition: Definition) -> Result<Self, Unknown> {
        let Definition {
            demo,
            program,
            book,
            mut settings,
            opens,
        } = definition;
        let playback = starting_playback(&mut settings);
        let instruments = Instruments::new(&root, &demo)?;
        let library = match &program {
            Some(program) => program.library(&book),
            None => book.clone(),
        };
        let program = program.map(|program| ProgramSlot::new(&root, program, book));
        let mut lab = Lab::new(demo, settings.clone(), library, Device::UNLIMITED);
        lab.instruments = instruments.names();
        lab.pace = Some(Pace::default());
        Ok(Self {
            viewport: Viewport::default(),
            editor: EditorConnection::default(),
            lab,
            playback,
            defaults: Defaults::new(settings),
            opens,
            program,
            renderer: None,
            capacity: Capacity::default(),
            tracer: Tracer::default(),
            wants_picture_saved: false,
            has_failed: false,
            instruments,
            inspector: InspectorPanel::new(&root),
            badge: Badge::default(),
            root,
        })
    }

    /// Keeps time spent hidden out of the motion and the frame rate.
    pub fn rest(&mut self) {
        self.playback.rest();
        self.lab.rest();
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.playback.set_paused(paused);
        // A running inspector reads only now and then, and must show the frame that it stops on.
        self.playback.stale |= self.lab.inspector.is_some();
        self.lab.rest();
    }

    pub fn step(&mut self) {
        self.set_paused(true);
        self.playback.owe_step();
    }

    /// Times the settings that the chapter lists, one after another.
    pub fn compare(&mut self) {
        let mut contenders = Vec::new();
        for row in dom::find_all(&self.root, "[data-contender]") {
            let label = row.text_content().unwrap_or_default();
            contenders.push((label, dom::attribute(&row, "data-contender")));
        }
        self.lab.pace.get_or_insert_default().comparison = Some(Comparison::new(contenders));
        self.set_paused(false);
    }

    /// Puts the controls back, and starts again.
    pub fn reset(&mut self) {
        self.defaults.restore(&mut self.lab.settings);
        self.restart();
    }

    pub fn restart(&mut self) {
        self.lab.restart();
        self.changed(&[], None);
    }

    pub fn reseed(&mut self) {
        self.lab.reseed();
        self.changed(&[], None);
    }

    /// Sets the controls that a link, a button or a preset names.
    pub fn set_query(&mut self, query: &str) {
        let errors = self.lab.settings.set_query(query);
        self.defaults.note_query(query, &errors);
        self.changed(&errors, None);
    }

    /// Shows new settings, and what was wrong with any that were refused. A slider that is being
    /// dragged is left alone.
    pub fn changed(&mut self, errors: &[ValueError], dragged: Option<&Element>) {
        self.playback.stale = true;
        if let Some(renderer) = &mut self.renderer {
            renderer.supersede();
        }
        controls::show(&self.root, &self.lab, dragged);
        self.say_errors(errors);
        self.editor.ask(&SettingsChanged);
    }

    pub fn set_editor_open(&self, open: bool) {
        Panel::Editor.set_open(&self.root, open);
        self.editor.ask(&StatusChanged);
    }

    pub fn toggle_inspector(&mut self) {
        self.inspector.toggle(&mut self.lab);
        self.playback.stale = true;
    }

    /// Saves the next frame.
    pub fn save_picture(&mut self) {
        self.wants_picture_saved = true;
        self.playback.stale = true;
    }

    pub fn destroy_device(&mut self) {
        if let Some(renderer) = &self.renderer {
            renderer.backend.destroy();
            self.playback.stale = true;
        }
    }

    /// A lab that has failed, or a program that has stopped, keeps its explanation.
    pub fn say(&self, message: &str) {
        if self.has_failed {
            return;
        }
        notices::say(&self.root, message);
        if let Some(Fault { line, message }) = &self.lab.readings().fault {
            notices::add(&self.root, &format!("Stopped at line {line}: {message}"));
        }
    }

    fn say_errors(&self, errors: &[ValueError]) {
        let shown = errors.iter().take(MOST_ERRORS_SHOWN);
        self.say(&shown.map(|error| format!("{error}. ")).collect::<String>());
    }

    fn fail(&mut self, reason: &str) {
        dom::set_attribute(&self.root, "data-state", "failed");
        self.renderer = None;
        if !self.has_failed {
            self.has_failed = true;
            notices::say(
                &self.root,
                &format!("This is a still picture, because {reason}."),
            );
            self.editor.ask(&StatusChanged);
        }
    }
}

/// A reader who has asked for reduced motion gets a paused lab, whose field has had a head start.
fn starting_playback(settings: &mut Settings) -> Playback {
    if let Ok(Some(query)) = dom::window().match_media("(prefers-reduced-motion: reduce)")
        && query.matches()
    {
        settings.set_nearest(&HEAD_START, settings.number(&HEAD_START).max(2.0));
        Playback::still()
    } else {
        Playback::default()
    }
}
