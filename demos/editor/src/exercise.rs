//! One exercise on the page.

use std::rc::Rc;

use coursework::entry::{self, Entry};
use coursework::exercise::{Exercise, Verdict, YOURS};
use gloo_events::{EventListener, EventListenerOptions};
use maud::html;
use protocol::to_worker::Grade;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    Element, Event, IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit,
};

use crate::editor::{Document, Editor};
use crate::{checker, listen, report, store};

/// The name of an exercise's one file in its entry.
const ANSWER: &str = "answer";
const HINTS: &str = ".exercise-help details:not(.exercise-answer)";

struct ExercisePanel {
    root: Element,
    exercise: Exercise,
    starter: String,
    editor: Rc<Editor>,
}

pub fn attach(root: Element) {
    let panel = Rc::new(ExercisePanel {
        exercise: serde_json::from_str(&dom::attribute(&root, "data-exercise")).unwrap_throw(),
        starter: dom::part(&root, ".editor-text code")
            .text_content()
            .unwrap_or_default(),
        editor: Editor::new(root.clone(), root.id()),
        root: root.clone(),
    });
    panel.load();
    listen(&panel, &dom::document(), store::REPLACED, |panel, _| {
        panel.load()
    });
    listen(&panel, &root, "click", ExercisePanel::click);
    for name in dom::MDBOOK_GESTURES {
        EventListener::new(&root, name, Event::stop_propagation).forget();
    }
    let hinted = panel.clone();
    // This event does not bubble.
    EventListener::new_with_options(
        &root,
        "toggle",
        EventListenerOptions::run_in_capture_phase(),
        move |_| hinted.count_hints(),
    )
    .forget();

    let on_approach = Closure::<dyn Fn(Vec<IntersectionObserverEntry>)>::new(
        move |entries: Vec<IntersectionObserverEntry>| {
            if entries
                .iter()
                .any(IntersectionObserverEntry::is_intersecting)
            {
                spawn_local(panel.clone().mount());
            }
        },
    );
    let options = IntersectionObserverInit::new();
    options.set_root_margin("400px");
    IntersectionObserver::new_with_options(on_approach.into_js_value().unchecked_ref(), &options)
        .unwrap_throw()
        .observe(&root);
}

impl ExercisePanel {
    async fn mount(self: Rc<Self>) {
        self.editor.mount(&self, Self::typed, Self::check).await;
    }

    fn entry(&self) -> Entry {
        store::read(&self.root.id())
    }

    /// Shows what is stored.
    fn load(&self) {
        let mut entry = self.entry();
        for hint in dom::find_all(&self.root, HINTS)
            .iter()
            .take(entry.hints as usize)
        {
            dom::set_flag(hint, "open", true);
        }
        let text = entry
            .draft
            .remove(ANSWER)
            .unwrap_or_else(|| self.starter.clone());
        self.editor.show(Document {
            id: self.root.id(),
            file: YOURS.to_owned(),
            text,
            read_only: false,
        });
        self.show_state();
    }

    fn show_state(&self) {
        dom::set_flag(&self.root, "data-solved", self.entry().draft_has_passed());
        self.editor.notice(html! {});
    }

    fn save(&self, change: impl FnOnce(&mut Entry)) {
        store::update(&self.root.id(), change);
        self.show_state();
    }

    fn typed(&self, Document { text, .. }: Document) {
        self.editor.save(|draft| {
            if text == self.starter {
                draft.remove(ANSWER);
            } else {
                draft.insert(ANSWER.to_owned(), text.clone());
            }
        });
        self.show_state();
        self.editor.feedback.proofread(self.exercise.listing(&text));
    }

    fn count_hints(&self) {
        let open = dom::find_all(&self.root, HINTS)
            .iter()
            .take_while(|hint| hint.has_attribute("open"))
            .count() as u32;
        if open != self.entry().hints {
            self.save(|entry| entry.hints = open);
        }
    }

    fn click(self: Rc<Self>, event: &Event) {
        self.editor.visit_remark(event, |file| file == YOURS);
        match dom::target_with(event, "data-work")
            .map(|(_, action)| action)
            .as_deref()
        {
            Some("check") => self.check(),
            Some("reset") => self.editor.reset(&self.starter),
            _ => {}
        }
    }

    fn check(self: Rc<Self>) {
        let draft = self.editor.draft();
        let request = Grade {
            exercise: self.exercise.clone(),
            text: self.editor.document().text,
        };
        self.editor
            .feedback
            .clone()
            .request("Checking", async move {
                match checker::ask(&request).await.flatten() {
                    Ok(verdict) => {
                        let passed = matches!(verdict, Verdict::Passed { .. });
                        self.save(|entry| entry.record(entry::Grade { draft, passed }));
                        report::verdict(&verdict)
                    }
                    Err(failure) => report::failure(&failure),
                }
            });
    }
}
