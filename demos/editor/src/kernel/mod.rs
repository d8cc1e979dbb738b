//! The editor under a lab.

mod connection;
mod draft;
mod menu;
mod runner;
mod state;

use std::cell::RefCell;
use std::rc::Rc;

use coursework::share;
use dom::Region;
use lab::edit::{Checked, Status};
use maud::html;
use protocol::Incoming;
use protocol::channel::Channel;
use protocol::to_editor::{GetSharedCode, Kind, SettingsChanged, StatusChanged};
use protocol::to_lab::{self, OpenEditor, Restart};
use protocol::to_worker::Check;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, HtmlSelectElement};

use crate::editor::{Document, Editor};
use crate::report::{self, Report};
use crate::{checker, library, listen, store, transfer};
use connection::LabConnection;
use draft::Draft;
use runner::{EditError, Runner};

struct Panel {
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
    let panel = Rc::new(Panel {
        editor: Editor::new(root.clone(), lab.id()),
        runner: Runner::new(connection.clone()),
        connection,
        draft: RefCell::new(Draft::own(&lab)),
        chosen: RefCell::default(),
        menu: Region::new(dom::part(&root, "[data-files]")),
        checked_at: RefCell::default(),
        lab,
        root,
    });
    listen(&panel, &dom::document(), store::REPLACED, |panel, _| {
        panel.show()
    });
    listen(&panel, &dom::window(), "hashchange", |panel, _| {
        panel.follow_link()
    });
    listen(&panel, &panel.root, "click", Panel::click);
    listen(
        &panel,
        &dom::part(&panel.root, "[data-files]"),
        "change",
        |panel, event| {
            panel.chosen.replace(
                event
                    .target()
                    .map(|menu| menu.unchecked_into::<HtmlSelectElement>().value()),
            );
            panel.show();
        },
    );
    panel.follow_link();
    spawn_local(panel.clone().attend());
    move |request| panel.clone().answer(&Incoming::new(&request))
}

impl Panel {
    /// The lab is busy until this returns, so whatever must ask it something is put off.
    fn answer(self: Rc<Self>, message: &Incoming<Kind>) -> Vec<u8> {
        match message.kind {
            Kind::StatusChanged => message.answer(|StatusChanged| spawn_local(self.attend())),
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
        let Some(linked) = Draft::linked(&self.lab) else {
            return self.show();
        };
        match linked {
            Ok(draft) => self.switch_to(draft),
            Err(problem) => self.editor.feedback.tell(report::failure(&problem)),
        }
        self.connection.ask(&OpenEditor);
    }

    fn switch_to(&self, draft: Draft) {
        self.draft.replace(draft);
        self.chosen.take();
        self.show();
    }

    async fn attend(self: Rc<Self>) {
        let running = self.runner.running();
        match self.runner.attend().await {
            Ok(()) => {}
            Err(error) if running == self.draft().files() => {
                self.editor.feedback.tell(self.report(error))
            }
            Err(error) => self.editor.feedback.tell_outdated(self.report(error)),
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
        if self
            .checked_at
            .borrow_mut()
            .take_if(|checked| *checked != self.connection.state().settings)
            .is_some()
        {
            self.editor.feedback.outdate();
        }
    }

    /// The file that the reader has chosen or edited, if any.
    fn own_file(&self) -> Option<String> {
        self.chosen
            .borrow()
            .clone()
            .or_else(|| self.draft().files().into_keys().next())
    }

    fn usual_file(&self) -> String {
        self.connection.state().opens
    }

    fn file(&self) -> String {
        let (kernels, usual) = (self.status().kernels, self.usual_file());
        let in_use = menu::in_use(&kernels, &usual)
            .or(kernels.first().map(|step| step.shader.file.to_string()));
        self.own_file().or(in_use).unwrap_or(usual)
    }

    fn show(&self) {
        let (draft, status, file) = (self.draft(), self.status(), self.file());
        let (files, running) = (draft.files(), self.runner.running());
        dom::set_flag(&self.lab, "data-edited", !files.is_empty());
        self.menu
            .show(menu::options(&status.kernels, &files, &file));
        self.editor.show(Document {
            id: draft.id.clone(),
            file: file.clone(),
            text: draft.text(&file),
            read_only: !menu::is_editable(&status.kernels, &file),
        });

        let notice = html! {
            @if !draft.linked.is_empty() {
                p {
                    "This code came with the link, which edits " (draft.linked.keys().cloned().collect::<Vec<_>>().join(" and "))
                    ". Your own draft is untouched. " button type="button" data-work="own-draft" { "Back to mine" }
                }
            }
            @if draft.linked.is_empty() && (draft.id != self.lab.id() || draft.next(&self.lab).id != draft.id) {
                p {
                    @if draft.id == self.lab.id() { "You have also changed code that came with a link. " } @else { "This is your version of a link's code. " }
                    button type="button" data-work="next-draft" { "Show the next draft" }
                }
            }
            (state::describe(&status, &file, &files, &running))
        };
        self.editor.notice(notice);
    }

    fn typed(&self, Document { file, text, .. }: Document) {
        let draft = self.draft();
        self.editor.save(|stored| draft.write(stored, &file, text));
        self.chosen.replace(Some(file.clone()));
        self.show();
        if let Some(kernel) = menu::user(&self.status().kernels, &file) {
            self.editor
                .feedback
                .proofread(kernel.link(library::book(), &draft.files()).listing);
        }
    }

    fn click(self: Rc<Self>, event: &Event) {
        self.editor.visit_remark(event, |file| {
            self.chosen.replace(Some(file));
            self.show();
            true
        });
        match dom::target_with(event, "data-work")
            .map(|(_, action)| action)
            .as_deref()
        {
            Some("run") => self.run(),
            Some("check") => self.check(),
            Some("reset") => self
                .editor
                .reset(self.draft().original(&self.editor.document().file)),
            Some("restart") => self.connection.ask(&Restart),
            Some("save") => self.save(),
            Some("next-draft") => self.switch_to(self.draft().next(&self.lab)),
            Some("own-draft") => self.switch_to(Draft::own(&self.lab)),
            _ => {}
        }
    }

    /// The whole kernel that the shown file is part of, which compiles by itself.
    fn save(&self) {
        let (kernels, draft, file) = (self.status().kernels, self.draft(), self.file());
        let (name, text) = menu::user(&kernels, &file).map_or_else(
            || (&file[..], draft.text(&file)),
            |kernel| {
                (
                    kernel.shader.file.as_str(),
                    kernel.link(library::book(), &draft.files()).to_text(),
                )
            },
        );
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
        self.editor
            .feedback
            .clone()
            .request("Compiling", async move {
                if self.status().kernels.is_empty() {
                    return report::failure(
                        "This lab has not started, so there is no field to run it in.",
                    );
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
        let settings = self.connection.state().settings;
        self.checked_at.replace(Some(settings.clone()));
        let request = Check {
            demo: self.connection.state().demo,
            settings,
            library: library::book().clone(),
            status: self.status(),
            files: self.draft().files(),
        };
        self.editor.feedback.request("Checking", async move {
            match checker::ask(&request).await.flatten() {
                Ok(Checked { count, frames, remarks }) if remarks.is_empty() => report::success(&format!(
                    "No race, overrun, divergent barrier or endless loop in {frames} frames at a count of {count}."
                )),
                Ok(Checked { count, remarks, .. }) => {
                    report::faults(&format!("At a count of {count}, the checker found:"), &remarks)
                }
                Err(failure) => report::failure(&failure),
            }
        });
    }
}
