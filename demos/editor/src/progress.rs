//! Marks each chapter in the table of contents with how much of it the reader has done.

use std::rc::Rc;

use coursework::exercise::{Contents, Syllabus};
use maud::{Markup, html};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;

use crate::{listen, store};

pub fn attach(footer: &Element) {
    let syllabus: Rc<Syllabus> =
        Rc::new(serde_json::from_str(&dom::attribute(footer, "data-syllabus")).unwrap_throw());
    show(&syllabus);
    listen(&syllabus, &dom::document(), store::SAVED, |syllabus, _| {
        show(&syllabus)
    });
}

fn show(syllabus: &Syllabus) {
    for (page, contents) in syllabus {
        let selector = format!(".sidebar .chapter a:is([href='{page}'], [href$='/{page}'])");
        let Some(link) = dom::find::<Element>(&dom::page(), &selector) else {
            continue;
        };
        if let Some(old) = dom::find::<Element>(&link, ".work-progress") {
            old.remove();
        }
        link.insert_adjacent_html("beforeend", &mark(contents).into_string())
            .unwrap_throw();
    }
}

fn mark(contents: &Contents) -> Markup {
    let total = contents.tasks.len();
    let solved = contents
        .tasks
        .iter()
        .filter(|id| store::read(id).solved)
        .count();
    let has_edits = contents.tasks.iter().chain(&contents.labs).any(|id| {
        let entry = store::read(id);
        !entry.solved && !entry.draft.is_empty()
    });
    html! {
        span.work-progress data-complete[solved == total && total > 0] {
            @if has_edits {
                span role="img" aria-label="has your edits" title="Has your edits" { "✎ " }
            }
            @if total > 0 {
                span role="img" aria-label={ (solved) " of " (total) " solved" } {
                    @if solved == total { "✓ " } (solved) "/" (total)
                }
            }
        }
    }
}
