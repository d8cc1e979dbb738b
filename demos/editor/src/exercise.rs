//! One exercise on the page.

use std::rc::Rc;

use coursework::entry::{self, Entry};
use coursework::exercise::{Exercise, Verdict, YOURS};
use gloo_events::{EventListener, EventListenerOptions};
use maud::html;
use protocol::to_worker::{Grade, Proofread};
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
    // This event does not bubble.
    let capturing = EventListenerOptions::run_in_capture_phase();
    let counter = panel.clone();
    EventListener::new_with_options(&root, "toggle", capturing, move |_| counter.count_hints())
        .forget();
    on_approach(&root, move || spawn_local(panel.clone().mount()));
}

/// Calls `act` whenever the element comes near the screen.
fn on_approach(element: &Element, act: impl Fn() + 'static) {
    let callback = move |entries: Vec<IntersectionObserverEntry>| {
        if entries.iter().any(|entry| entry.is_intersecting()) {
            act();
        }
    };
    let callback = Closure::<dyn Fn(_)>::new(callback).into_js_value();
    let options = IntersectionObserverInit::new();
    options.set_root_margin("400px");
    IntersectionObserver::new_with_options(callback.unchecked_ref(), &options)
        .unwrap_throw()
        .observe(element);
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
        let hints = dom::find_all(&self.root, HINTS);
        for hint in hints.iter().take(entry.hints as usize) {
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
            top_line: None,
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
        let request = Proofread(self.exercise.listing(&text));
        self.editor
            .feedback
            .proofread(async move { checker::ask(&request).await.unwrap_or_default() });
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
        if let Some((remark, file)) = dom::target_with(event, "data-file")
            && file == YOURS
        {
            self.editor.visit_remark(&remark);
        }
        let Some((_, action)) = dom::target_with(event, "data-work") else {
            return;
        };
        match action.as_str() {
            "check" => self.check(),
            "reset" => self.editor.reset(&self.starter),
            _ => {}
        }
    }

    fn check(self: Rc<Self>) {
        let draft = self.editor.draft();
        let request = Grade {
            exercise: self.exercise.clone(),
            text: self.editor.document().text,
        };
        let feedback = self.editor.feedback.clone();
        feedback.request("Checking", async move {
            match checker::ask(&request).await {
                Ok(Ok(verdict)) => {
                    let passed = matches!(verdict, Verdict::Passed { .. });
                    self.save(|entry| entry.record(entry::Grade { draft, passed }));
                    report::verdict(&verdict)
                }
                Ok(Err(failure)) | Err(failure) => report::failure(&failure),
            }
        });
    }
}
