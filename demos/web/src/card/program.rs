//! What a card does only if it runs a program, which an edit replaces whole.

use std::sync::Arc;

use lab::pace::Pace;
use lab::program::Program;
use lab::{Lab, Settings};
use plan::Device;
use protocol::to_editor::StatusChanged;
use protocol::to_lab::ProgramState;
use text::Name;
use web_sys::Element;
use wgsl::Library;

use super::Card;
use crate::controls;
use crate::notices::Badge;

pub struct ProgramSlot {
    /// The chapter's own.
    original: Arc<Program>,
    book: Arc<Library>,
    /// The controls of that one which the chapter does not show.
    hidden: Vec<Name>,
    /// Whether the program that is loaded has been given a device.
    has_started: bool,
    link: Option<PendingLink>,
    pub state: ProgramState,
}

/// A link whose code has not yet run. Its query may name controls that only that code declares.
struct PendingLink {
    query: String,
    /// What the query made of the chapter's controls.
    settings: Settings,
}

impl ProgramSlot {
    pub fn new(root: &Element, original: Arc<Program>, book: Arc<Library>) -> Self {
        let controls = original.demo().controls;
        let mut hidden: Vec<Name> = controls.iter().map(|control| control.name).collect();
        hidden.retain(|name| controls::field(root, name).is_none());
        Self {
            original,
            book,
            hidden,
            has_started: false,
            link: None,
            state: ProgramState::default(),
        }
    }
}

impl Card {
    /// For a link that also has code. A program's lab judges the query once that code runs.
    pub fn set_query_for_edit(&mut self, query: String) {
        self.set_query(&query);
        if let Some(slot) = &mut self.program {
            let settings = self.lab.settings.clone();
            slot.link = Some(PendingLink { query, settings });
            self.say("");
        }
    }

    /// Starts it afresh, with the controls as the reader has them.
    pub fn load_program(&mut self, program: &Arc<Program>) {
        let Some(slot) = &mut self.program else {
            return;
        };
        slot.has_started = false;
        slot.state = ProgramState {
            is_edit: program.file.text != slot.original.file.text,
            ..ProgramState::default()
        };

        let demo = Arc::new(program.demo());
        self.defaults.redeclare(&demo);
        let mut settings = self.defaults.authored.clone();
        settings.carry_over(&self.lab.settings);
        let mut errors = Vec::new();
        if let Some(link) = slot.link.take_if(|_| slot.state.is_edit) {
            errors = settings.set_query(&link.query);
            self.defaults.note_query(&link.query, &errors);
            // Whatever has been moved since the link was opened stays moved.
            settings.set_query(&self.lab.settings.query_from(&link.settings));
        }
        let mut shown = demo.controls.clone();
        shown.retain(|control| !slot.hidden.contains(&control.name));
        controls::replace(&self.root, &shown, &settings);

        let mut lab = Lab::new(
            demo,
            settings,
            program.library(&slot.book),
            Device::UNLIMITED,
        );
        lab.instruments = self.instruments.names();
        lab.pace = Some(Pace::default());
        lab.inspector = self.lab.inspector.as_ref().map(|_| Default::default());
        self.lab = lab;
        self.renderer = None;
        self.has_failed = false;
        self.badge = Badge::default();
        self.playback.stale = true;
        self.say_errors(&errors);
    }

    /// Call it before the lab is given a device. A second one means that the first was lost or
    /// stuck, and an edit may be why.
    pub(super) fn drop_suspect_program(&mut self) {
        if let Some(slot) = &self.program
            && slot.has_started
            && slot.state.is_edit
        {
            self.load_program(&slot.original.clone());
            self.editor.ask(&StatusChanged);
        }
        if let Some(slot) = &mut self.program {
            slot.has_started = true;
        }
    }

    pub(super) fn report_fault(&mut self) {
        let fault = &self.lab.readings().fault;
        let Some(slot) = self
            .program
            .as_mut()
            .filter(|slot| slot.state.fault != *fault)
        else {
            return;
        };
        slot.state.fault = fault.clone();
        self.say("");
        self.editor.ask(&StatusChanged);
    }
}
