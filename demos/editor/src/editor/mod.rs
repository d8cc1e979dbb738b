//! What an exercise and a lab's editor have in common: a view of one stored draft, and what is said
//! round it.

mod feedback;
mod view;

use std::cell::RefCell;
use std::rc::Rc;

use coursework::entry::Entry;
use dom::Region;
use maud::{Markup, html};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};
use wgsl::Files;

use crate::{listen, report, safekeeping, store, transfer};
use feedback::Feedback;
use view::View;
pub use view::{Document, IMPORT_CODE_MIRROR};

pub struct Editor {
    root: Element,
    view: Rc<View>,
    pub feedback: Rc<Feedback>,
    seen: RefCell<Seen>,
    notice: Region,
    /// These are below the text, since they come and go as the reader types.
    offers: Region,
}

/// The entry on show.
struct Seen {
    id: String,
    /// As the reader sees it, which another tab may have made differ from what is stored.
    draft: Files,
}

impl Editor {
    pub fn new(root: Element, id: String) -> Rc<Self> {
        let view = Rc::new(View::new(dom::part(&root, ".editor-text")));
        let draft = store::read(&id).draft;
        let editor = Rc::new(Self {
            feedback: Rc::new(Feedback::new(
                dom::part(&root, ".editor-report"),
                view.clone(),
            )),
            seen: RefCell::new(Seen { id, draft }),
            notice: Region::new(dom::part(&root, ".editor-notice")),
            offers: Region::new(dom::part(&root, ".editor-offers")),
            view,
            root,
        });
        listen(&editor, &editor.root, "click", |editor, event| {
            editor.click(event)
        });
        listen(&editor, &dom::document(), store::SAVED, |editor, _| {
            editor.show_offers()
        });
        editor
    }

    /// Lets the reader type. `on_change` must [`Self::save`] the text that it is given.
    pub async fn mount<T: 'static>(
        &self,
        owner: &Rc<T>,
        on_change: fn(&T, Document),
        on_run: fn(Rc<T>),
    ) {
        let on_change = {
            let view = self.view.clone();
            let owner = owner.clone();
            move |text| {
                view.typed(text);
                on_change(&owner, view.document());
            }
        };
        let owner = owner.clone();
        let on_run = move || on_run(owner.clone());
        if self.view.mount(on_change, on_run).await.is_err() {
            let problem = "The editor did not load. Check the connection, and reload the page.";
            self.feedback.show(report::failure(problem));
        }
    }

    fn id(&self) -> String {
        self.seen.borrow().id.clone()
    }

    pub fn draft(&self) -> Files {
        self.seen.borrow().draft.clone()
    }

    pub fn document(&self) -> Document {
        self.view.document()
    }

    /// Shows one file of a stored draft. If that is not the draft as the reader left it, then an
    /// import, another tab or a button has put a different one there, and nothing carries over.
    pub fn show(&self, document: Document) {
        let draft = store::read(&document.id).draft;
        let last = self.seen.replace(Seen {
            id: document.id.clone(),
            draft: draft.clone(),
        });
        if last.id != document.id {
            self.feedback.clear();
        } else if last.draft != draft {
            self.feedback.clear();
            // Undo would write the last draft over this one.
            self.view.forget_history();
        }
        self.view.show(document);
        self.show_offers();
    }

    /// Stores the reader's own change to the draft.
    pub fn save(&self, change: impl FnOnce(&mut Files)) {
        let id = self.id();
        let seen = self.draft();
        let mut revised = seen.clone();
        change(&mut revised);
        self.seen.borrow_mut().draft = revised.clone();
        self.feedback.outdate();
        safekeeping::note_work(&id);
        store::update(&id, |entry| entry.revise(&seen, revised));
    }

    /// Puts the file on show back as it first was. What that takes out is stored, since Undo ends
    /// with the page.
    pub fn reset(&self, original: &str) {
        if let Some(code_mirror) = self.view.code_mirror()
            && self.document().text != original
        {
            let before = self.draft();
            code_mirror.replace(original);
            store::update(&self.id(), |entry| entry.note_reset(before));
        }
    }

    fn click(&self, event: &Event) {
        let Some((button, action)) = dom::target_with(event, "data-work") else {
            return;
        };
        match (action.as_str(), self.view.code_mirror()) {
            ("undo", Some(code_mirror)) => code_mirror.undo(),
            ("redo", Some(code_mirror)) => code_mirror.redo(),
            ("stop", _) => self.feedback.stop(),
            ("export", _) => transfer::export(),
            ("other-draft", _) => self.change_draft(Entry::rotate),
            ("restore", _) => self.change_draft(Entry::restore),
            ("earlier-pass", _) => self.change_draft(|entry| {
                if let Some(passed) = entry.earlier_pass() {
                    entry.bring_forward(passed.clone());
                }
            }),
            _ => return,
        }
        // A button that has done its job and gone would leave the keyboard nowhere.
        if !button.is_connected() {
            let main: HtmlElement = dom::part(&self.root, ".work-main").unchecked_into();
            let _ = main.focus();
        }
    }

    fn change_draft(&self, change: impl FnOnce(&mut Entry)) {
        store::update(&self.id(), change);
        store::announce_replacement();
    }

    /// Moves the cursor to the place that a remark's button names, in the file on show.
    pub fn visit_remark(&self, button: &Element) {
        let number = |name| dom::attribute(button, name).parse().unwrap_or(1);
        if let Some(code_mirror) = self.view.code_mirror() {
            code_mirror.visit(number("data-line"), number("data-column"));
        }
    }

    /// Shows this above the text, with anything that the reader should know about the stored entry.
    pub fn notice(&self, markup: Markup) {
        let other_drafts = store::read(&self.id()).others.len();
        self.notice.show(html! {
            @if let Some(error) = store::error(&self.id()) {
                p.report-fault role="alert" { (error) " " (transfer::button()) }
            }
            (markup)
            @if other_drafts > 0 {
                p {
                    "There is more than one draft of this, and all have been kept. "
                    button type="button" data-work="other-draft" {
                        "Show the next of " (other_drafts + 1)
                    }
                }
            }
        });
    }

    fn show_offers(&self) {
        let entry = store::read(&self.id());
        self.offers.show(html! {
            @if entry.earlier_pass().is_some() {
                p {
                    "Another answer of yours passed. "
                    button type="button" data-work="earlier-pass" { "Show it" }
                }
            }
            @if !entry.removed.is_empty() {
                p {
                    "Reset took out your changes. "
                    button type="button" data-work="restore" { "Bring them back" }
                }
            }
            @if safekeeping::reminds_at(&self.id()) {
                p { (safekeeping::REMINDER) " " (transfer::button()) }
            }
        });
    }
}
