//! Marks each chapter in the table of contents with how much of it the reader has done.

use std::rc::Rc;

use coursework::exercise::Syllabus;
use maud::html;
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
        let entries = |ids: &[String]| ids.iter().map(|id| store::read(id)).collect::<Vec<_>>();
        let (tasks, labs, total) = (
            entries(&contents.tasks),
            entries(&contents.labs),
            contents.tasks.len(),
        );
        let solved = tasks.iter().filter(|entry| entry.solved).count();
        let drafting = tasks
            .iter()
            .chain(&labs)
            .any(|entry| !entry.solved && !entry.draft.is_empty());
        let markup = html! {
            span.work-progress data-complete[solved == total && total > 0] {
                @if drafting { span role="img" aria-label="has your edits" title="Has your edits" { "✎ " } }
                @if total > 0 {
                    span role="img" aria-label={ (solved) " of " (total) " solved" } {
                        @if solved == total { "✓ " } (solved) "/" (total)
                    }
                }
            }
        };
        dom::find::<Element>(&link, ".work-progress").inspect(|old| old.remove());
        link.insert_adjacent_html("beforeend", &markup.into_string())
            .unwrap_throw();
    }
}
