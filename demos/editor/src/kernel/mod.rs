//! The editor under a lab.

mod draft;
mod menu;
mod runner;
mod state;

use std::cell::RefCell;
use std::rc::Rc;

use coursework::query::Query;
use coursework::share;
use lab::edit::{Checked, STATUS_EVENT};
use maud::html;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, HtmlElement, HtmlSelectElement};

use crate::editor::{Document, Editor};
use crate::region::Region;
use crate::report::{self, Report};
use crate::{library, listen, oracle, store, transfer};
use draft::Draft;
pub use runner::Lab;
use runner::{EditError, Runner};

struct Panel {
    lab: Element,
    root: Element,
    editor: Rc<Editor>,
    runner: Runner,
    draft: RefCell<Draft>,
    /// The file that the reader has chosen or typed in. Until then it follows the lab's switches.
    chosen: RefCell<Option<String>>,
    menu: Region,
    /// The lab's settings at the last Check, while that is the last thing asked for.
    checked_at: RefCell<Option<String>>,
}

pub fn attach(lab: Element, handle: Lab) {
    let root = dom::part(&lab, ".lab-editor");
    let panel = Rc::new(Panel {
        editor: Editor::new(root.clone(), lab.id()),
        runner: Runner::new(handle),
        draft: RefCell::new(Draft::own(&lab)),
        chosen: RefCell::default(),
        menu: Region::new(dom::part(&root, "[data-files]")),
        checked_at: RefCell::default(),
        lab,
        root,
    });
    // A control may be set by its own field, or by a button anywhere on the page.
    for name in ["change", "click"] {
        listen(&panel, &dom::document(), name, |panel, _| {
            panel.follow_settings()
        });
    }
    listen(&panel, &panel.lab, STATUS_EVENT, |panel, _| {
        spawn_local(panel.attend())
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
    spawn_local(panel.attend());
}

impl Panel {
    fn is_open(&self) -> bool {
        !self.root.has_attribute("hidden")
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
        if !self.is_open() {
            dom::part(&self.lab, "[data-action=edit]")
                .unchecked_into::<HtmlElement>()
                .click();
        }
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
        if !self.runner.status().idle.is_empty() && self.checked_at.borrow().is_none() {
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
            .take_if(|checked| *checked != self.runner.lab.settings())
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
        dom::attribute(&self.root, "data-opens")
    }

    fn file(&self) -> String {
        let (kernels, usual) = (self.runner.status().kernels, self.usual_file());
        let in_use = menu::in_use(&kernels, &usual)
            .or(kernels.first().map(|step| step.shader.file.to_string()));
        self.own_file().or(in_use).unwrap_or(usual)
    }

    fn show(&self) {
        let (draft, status, file) = (self.draft(), self.runner.status(), self.file());
        let wanted = self.own_file().unwrap_or_else(|| self.usual_file());
        self.runner
            .lab
            .set_open_file(self.is_open().then_some(wanted));
        let (files, running) = (draft.files(), self.runner.running());
        dom::set_flag(&self.lab, "data-edited", !files.is_empty());
        // Copy link takes the draft, or failing that, an edit that runs on behind a closed editor.
        let shared = if files.is_empty() && !self.is_open() {
            &running
        } else {
            &files
        };
        dom::set_attribute(
            &self.lab,
            "data-code",
            &if shared.is_empty() {
                String::new()
            } else {
                share::pack(shared)
            },
        );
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
        if let Some(kernel) = menu::user(&self.runner.status().kernels, &file) {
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
            Some("save") => self.save(),
            Some("next-draft") => self.switch_to(self.draft().next(&self.lab)),
            Some("own-draft") => self.switch_to(Draft::own(&self.lab)),
            _ => {}
        }
    }

    /// The whole kernel that the shown file is part of, which compiles by itself.
    fn save(&self) {
        let (kernels, draft, file) = (self.runner.status().kernels, self.draft(), self.file());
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
                if self.runner.status().kernels.is_empty() {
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
        let settings = self.runner.lab.settings();
        self.checked_at.replace(Some(settings.clone()));
        let query = Query::Check {
            demo: dom::attribute(&self.lab, "demo"),
            settings,
            library: library::book().clone(),
            status: self.runner.status(),
            files: self.draft().files(),
        };
        self.editor.feedback.request("Checking", async move {
            match oracle::ask::<Checked>(&query).await {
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
