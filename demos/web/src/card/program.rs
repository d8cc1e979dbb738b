//! What a card does only if it runs a program, which an edit replaces whole.

use std::sync::Arc;

use lab::Lab;
use lab::pace::Pace;
use lab::program::Program;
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
    /// The query of a link that also has code, and so may name controls that the edit declares.
    linked_query: Option<String>,
    pub state: ProgramState,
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
            linked_query: None,
            state: ProgramState::default(),
        }
    }
}

impl Card {
    /// Keeps a link's settings until the program that came with it is run. Returns false if this
    /// lab runs no program.
    pub fn defer_query(&mut self, query: String) -> bool {
        let Some(slot) = &mut self.program else {
            return false;
        };
        slot.linked_query = Some(query);
        true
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
        if let Some(query) = slot.linked_query.take_if(|_| slot.state.is_edit) {
            let errors = settings.set_query(&query);
            self.defaults.note_query(&query, &errors);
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
        self.say("");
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
