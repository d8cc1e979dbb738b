//! The editor under a lab.

mod connection;
mod draft;
mod errors;
mod kernels;
mod program;
mod runner;

use std::cell::RefCell;
use std::rc::Rc;

use coursework::share;
use dom::Region;

use maud::{Markup, html};
use protocol::Incoming;
use protocol::channel::Channel;
use protocol::to_editor::{GetSharedCode, Kind, SettingsChanged, StatusChanged};
use protocol::to_lab::{self, OpenEditor, Restart};

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, HtmlSelectElement};
use wgsl::declaration::line_of;

use crate::editor::{Document, Editor};
use crate::report::{self, Report};
use crate::{library, listen, store, transfer};
use connection::LabConnection;
use draft::Draft;
use errors::EditError;
use kernels::KernelRunner;
use program::ProgramRunner;
use runner::Runner;

/// Answers the lab's requests.
type Receiver = Box<dyn Fn(Vec<u8>) -> Vec<u8>>;

struct LabEditor<R> {
    lab: Element,
    root: Element,
    editor: Rc<Editor>,
    connection: LabConnection,
    runner: Rc<R>,
    draft: RefCell<Draft>,
    /// The file that the reader has chosen or typed in. Until then it follows the lab's switches.
    chosen: RefCell<Option<String>>,
    menu: Region,
    /// The lab's settings at the last Check, while that is the last thing asked for.
    checked_at: RefCell<Option<String>>,
}

pub fn attach(lab: Element, channel: Channel<to_lab::Kind>) -> Receiver {
    let connection = LabConnection::new(channel);
    match connection.state().program {
        Some(_) => attach_with::<ProgramRunner>(lab, connection),
        None => attach_with::<KernelRunner>(lab, connection),
    }
}

fn attach_with<R: Runner>(lab: Element, connection: LabConnection) -> Receiver {
    let root = dom::part(&lab, ".lab-editor");
    let menu = dom::part(&root, "[data-files]");
    let editor = Rc::new(LabEditor {
        editor: Editor::new(root.clone(), lab.id()),
        runner: Rc::new(R::new(connection.clone())),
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
    Box::new(move |request| editor.clone().answer(&Incoming::new(&request)))
}

impl<R: Runner> LabEditor<R> {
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
            Ok(()) => self.editor.feedback.withdraw_stop(),
            Err(error) if running != self.draft().files() => {
                self.editor.feedback.show_outdated(self.report(error))
            }
            Err(error) if error.lab_runs_on => self.editor.feedback.show(self.report(error)),
            Err(error) => self.editor.feedback.show_stop(self.report(error)),
        }
        let is_idle = !self.connection.state().status.idle.is_empty();
        if is_idle && self.checked_at.borrow().is_none() {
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
        self.runner.first_file(&self.opens_at())
    }

    /// The declaration at which the chapter wants the reader to start.
    fn opens_at(&self) -> String {
        dom::attribute(&self.lab, "data-opens-at")
    }

    fn show(&self) {
        let draft = self.draft();
        let edits = draft.files();
        let file = self.file();
        dom::set_flag(&self.lab, "data-edited", !edits.is_empty());
        self.menu.show(self.runner.menu(&file, &edits));
        self.editor.show(Document {
            id: draft.id.clone(),
            file: file.clone(),
            text: draft.text(&file),
            read_only: !self.runner.is_editable(&file),
            top_line: line_of(library::text(&file), &self.opens_at()).ok(),
        });
        self.editor.notice(html! {
            (self.describe_origin(&draft))
            (self.runner.describe(&file, &edits))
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
        let (runner, edits) = (self.runner.clone(), draft.files());
        self.editor
            .feedback
            .proofread(async move { runner.proofread(&file, edits).await });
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

    fn save(&self) {
        let draft = self.draft();
        let file = self.file();
        let standalone = self.runner.standalone(&file, &draft.files());
        let (path, text) = standalone.unwrap_or_else(|| (file.clone(), draft.text(&file)));
        transfer::save_text(&text, &path.replace('/', "-"));
    }

    fn report(&self, mut error: EditError) -> Report {
        if error.lab_runs_on && !self.connection.state().has_stopped() {
            let is_book = self.runner.running().is_empty();
            let whose = if is_book {
                "The book's"
            } else {
                "Your last good"
            };
            error.headline += &format!(" {whose} {} is running.", R::NOUN);
        }
        report::faults(&error.headline, &error.remarks)
    }

    fn run(self: Rc<Self>) {
        self.checked_at.take();
        let edits = self.draft().files();
        let feedback = self.editor.feedback.clone();
        feedback.request("Compiling", async move {
            let outcome = self.runner.run(edits).await;
            self.show();
            match outcome {
                Ok(()) => report::success(R::NOW_RUNNING),
                Err(error) => self.report(error),
            }
        });
    }

    fn check(&self) {
        self.follow_settings();
        self.checked_at
            .replace(Some(self.connection.state().settings));
        let (runner, edits) = (self.runner.clone(), self.draft().files());
        self.editor
            .feedback
            .request("Checking", async move { runner.check(edits).await });
    }
}
