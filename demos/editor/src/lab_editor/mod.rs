//! The editor under a lab.

mod connection;
mod draft;
mod errors;
mod menu;
mod runner;
mod state;

use std::cell::RefCell;
use std::rc::Rc;

use coursework::share;
use dom::Region;
use lab::edit::Status;
use maud::{Markup, html};
use protocol::Incoming;
use protocol::channel::Channel;
use protocol::to_editor::{GetSharedCode, Kind, SettingsChanged, StatusChanged};
use protocol::to_lab::{self, LabState, OpenEditor, Restart};
use protocol::to_worker::Check;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, HtmlSelectElement};

use crate::editor::{Document, Editor};
use crate::report::{self, Report};
use crate::{checker, library, listen, store, transfer};
use connection::LabConnection;
use draft::Draft;
use errors::EditError;
use runner::Runner;

struct LabEditor {
    lab: Element,
    root: Element,
    editor: Rc<Editor>,
    connection: LabConnection,
    runner: Runner,
    draft: RefCell<Draft>,
    /// The file that the reader has chosen or typed in. Until then it follows the lab's switches.
    chosen: RefCell<Option<String>>,
    menu: Region,
    /// The lab's settings at the last Check, while that is the last thing asked for.
    checked_at: RefCell<Option<String>>,
}

/// Returns the function that answers the lab's requests.
pub fn attach(lab: Element, channel: Channel<to_lab::Kind>) -> impl Fn(Vec<u8>) -> Vec<u8> {
    let connection = LabConnection::new(channel);
    let root = dom::part(&lab, ".lab-editor");
    let menu = dom::part(&root, "[data-files]");
    let editor = Rc::new(LabEditor {
        editor: Editor::new(root.clone(), lab.id()),
        runner: Runner::new(connection.clone()),
        connection,
        draft: RefCell::new(Draft::own(&lab)),
        chosen: RefCell::default(),
        menu: Region::new(menu.clone()),
        checked_at: RefCell::default(),
        lab,
        root,
    });
    listen(&editor, &dom::document(), store::REPLACED, |editor, _| {
        editor.show()
    });
    listen(&editor, &dom::window(), "hashchange", |editor, _| {
        editor.follow_link()
    });
    listen(&editor, &editor.root, "click", LabEditor::click);
    listen(&editor, &menu, "change", LabEditor::choose_file);
    editor.follow_link();
    spawn_local(editor.clone().follow_status());
    move |request| editor.clone().answer(&Incoming::new(&request))
}

impl LabEditor {
    /// The lab is busy until this returns, so whatever must ask it something is put off.
    fn answer(self: Rc<Self>, message: &Incoming<Kind>) -> Vec<u8> {
        match message.kind {
            Kind::StatusChanged => {
                message.answer(|StatusChanged| spawn_local(self.follow_status()))
            }
            Kind::SettingsChanged => {
                message.answer(|SettingsChanged| spawn_local(async move { self.follow_settings() }))
            }
            Kind::GetSharedCode => {
                message.answer(|GetSharedCode { editor_is_open }| self.shared_code(editor_is_open))
            }
        }
    }

    /// A link takes the draft, or failing that, an edit that runs on behind a closed editor.
    fn shared_code(&self, is_open: bool) -> Option<String> {
        let mut files = self.draft().files();
        if files.is_empty() && !is_open {
            files = self.runner.running();
        }
        (!files.is_empty()).then(|| share::pack(&files))
    }

    fn status(&self) -> Status {
        self.connection.state().status
    }

    fn is_open(&self) -> bool {
        self.connection.state().editor_is_open
    }

    fn draft(&self) -> Draft {
        self.draft.borrow().clone()
    }

    fn follow_link(&self) {
        match Draft::linked(&self.lab) {
            Some(Ok(draft)) => self.switch_to(draft),
            Some(Err(problem)) => self.editor.feedback.show(report::failure(&problem)),
            None => {
                self.show();
                return;
            }
        }
        self.connection.ask(&OpenEditor);
    }

    fn choose_file(self: Rc<Self>, event: &Event) {
        if let Some(menu) = event.target() {
            self.open_file(menu.unchecked_into::<HtmlSelectElement>().value());
        }
    }

    fn open_file(&self, path: String) {
        self.chosen.replace(Some(path));
        self.show();
    }

    fn switch_to(&self, draft: Draft) {
        self.draft.replace(draft);
        self.chosen.take();
        self.show();
    }

    async fn follow_status(self: Rc<Self>) {
        let running = self.runner.running();
        match self.runner.follow_status().await {
            Ok(()) => {}
            Err(error) if running == self.draft().files() => {
                self.editor.feedback.show(self.report(error))
            }
            Err(error) => self.editor.feedback.show_outdated(self.report(error)),
        }
        if !self.status().idle.is_empty() && self.checked_at.borrow().is_none() {
            self.editor.feedback.withdraw_success();
        }
        self.show();
        if self.is_open() {
            self.editor.mount(&self, Self::typed, Self::run).await;
        }
    }

    /// A Check runs the lab as it is set, and a switch can even change its code.
    fn follow_settings(&self) {
        let settings = self.connection.state().settings;
        let outdated = self
            .checked_at
            .borrow_mut()
            .take_if(|checked| *checked != settings);
        if outdated.is_some() {
            self.editor.feedback.outdate();
        }
    }

    /// The file to show: one that the reader has chosen or edited, or else the chapter's.
    fn file(&self) -> String {
        if let Some(chosen) = self.chosen.borrow().clone() {
            return chosen;
        }
        if let Some(edited) = self.draft().files().into_keys().next() {
            return edited;
        }
        let LabState { status, opens, .. } = self.connection.state();
        if let Some(in_use) = menu::in_use(&status.kernels, &opens) {
            return in_use;
        }
        match status.kernels.first() {
            Some(step) => step.shader.file.to_string(),
            None => opens,
        }
    }

    fn show(&self) {
        let draft = self.draft();
        let edits = draft.files();
        let status = self.status();
        let file = self.file();
        dom::set_flag(&self.lab, "data-edited", !edits.is_empty());
        self.menu
            .show(menu::options(&status.kernels, &edits, &file));
        self.editor.show(Document {
            id: draft.id.clone(),
            file: file.clone(),
            text: draft.text(&file),
            read_only: !menu::is_editable(&status.kernels, &file),
        });
        self.editor.notice(html! {
            (self.describe_origin(&draft))
            (state::describe(&status, &file, &edits, &self.runner.running()))
        });
    }

    /// Says whose code this is, if the reader has any besides their own.
    fn describe_origin(&self, draft: &Draft) -> Markup {
        let linked: Vec<&str> = draft.linked.keys().map(String::as_str).collect();
        let next = html! { button type="button" data-work="next-draft" { "Show the next draft" } };
        html! {
            @if !linked.is_empty() {
                p {
                    "This code came with the link, which edits " (linked.join(" and "))
                    ". Your own draft is untouched. "
                    button type="button" data-work="own-draft" { "Back to mine" }
                }
            } @else if draft.id != self.lab.id() {
                p { "This is your version of a link's code. " (next) }
            } @else if draft.next(&self.lab).id != draft.id {
                p { "You have also changed code that came with a link. " (next) }
            }
        }
    }

    fn typed(&self, Document { file, text, .. }: Document) {
        let draft = self.draft();
        self.editor.save(|stored| draft.write(stored, &file, text));
        self.open_file(file.clone());
        if let Some(kernel) = menu::kernel_using(&self.status().kernels, &file) {
            let module = kernel.link(library::book(), &draft.files());
            self.editor.feedback.proofread(module.listing);
        }
    }

    fn click(self: Rc<Self>, event: &Event) {
        if let Some((remark, file)) = dom::target_with(event, "data-file") {
            self.open_file(file);
            self.editor.visit_remark(&remark);
        }
        let Some((_, action)) = dom::target_with(event, "data-work") else {
            return;
        };
        match action.as_str() {
            "run" => self.run(),
            "check" => self.check(),
            "reset" => self.reset(),
            "restart" => self.connection.ask(&Restart),
            "save" => self.save(),
            "next-draft" => self.switch_to(self.draft().next(&self.lab)),
            "own-draft" => self.switch_to(Draft::own(&self.lab)),
            _ => {}
        }
    }

    fn reset(&self) {
        let file = self.editor.document().file;
        self.editor.reset(self.draft().original(&file));
    }

    /// Saves the whole kernel that the shown file is part of, which compiles by itself.
    fn save(&self) {
        let draft = self.draft();
        let file = self.file();
        let (name, text) = match menu::kernel_using(&self.status().kernels, &file) {
            Some(kernel) => {
                let module = kernel.link(library::book(), &draft.files());
                (kernel.shader.file.as_str().to_owned(), module.to_text())
            }
            None => (file.clone(), draft.text(&file)),
        };
        transfer::save_text(&text, &name.replace('/', "-"));
    }

    fn report(&self, EditError { headline, remarks }: EditError) -> Report {
        let which = if self.runner.running().is_empty() {
            "The book's kernel"
        } else {
            "Your last good kernel"
        };
        report::faults(&format!("{headline} {which} is running."), &remarks)
    }

    fn run(self: Rc<Self>) {
        self.checked_at.take();
        let files = self.draft().files();
        let feedback = self.editor.feedback.clone();
        feedback.request("Compiling", async move {
            if self.status().kernels.is_empty() {
                let problem = "This lab has not started, so there is no field to run it in.";
                return report::failure(problem);
            }
            let outcome = self.runner.run(files).await;
            self.show();
            match outcome {
                Ok(()) => report::success("Running, on the same particles."),
                Err(error) => self.report(error),
            }
        });
    }

    fn check(&self) {
        self.follow_settings();
        let state = self.connection.state();
        self.checked_at.replace(Some(state.settings.clone()));
        let request = Check {
            demo: state.demo,
            settings: state.settings,
            library: library::book().clone(),
            status: state.status,
            files: self.draft().files(),
        };
        self.editor.feedback.request("Checking", async move {
            match checker::ask(&request).await {
                Ok(Ok(checked)) => report::checked(&checked),
                Ok(Err(failure)) | Err(failure) => report::failure(&failure),
            }
        });
    }
}
