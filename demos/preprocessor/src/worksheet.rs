//! The HTML of the places where a reader writes: an exercise, and a lab's editor.

use maud::{Markup, html};

use crate::exercise_block::ExerciseBlock;
use crate::highlight;

pub fn exercise(block: &ExerciseBlock) -> Markup {
    let spec = serde_json::to_string(&block.exercise).expect("an exercise is plain data");
    html! {
        particle-exercise id=(block.id) data-exercise=(spec) role="group"
            aria-label={ "Exercise: " (block.title) } {
            div.work-heading {
                span.work-kind { @if block.find_the_bug { "Find the bug" } @else { "Exercise" } }
                b { (block.title) }
                span.work-solved { "Solved" }
            }
            div.work-prose { (block.task) }
            div.exercise-given {
                span.work-label { "Given" }
                (highlight::block(block.given.trim_end()))
            }
            (editor(highlight::block(block.starter.trim_end()), html! {
                button.work-main type="button" data-work="check" title="Ctrl+Enter" { "Check" }
            }))
            div.exercise-help {
                (hints(&block.hints, 1))
                details.exercise-answer {
                    summary { "The answer" }
                    (highlight::block(block.exercise.answer.trim_end()))
                    (block.explanation)
                }
            }
        }
    }
}

/// Each hint holds the next, so they open in order.
fn hints(remaining: &[Markup], number: usize) -> Markup {
    html! {
        @if let [hint, rest @ ..] = remaining {
            details {
                summary { "Hint " (number) " of " (number + rest.len()) }
                (hint)
                (hints(rest, number + 1))
            }
        }
    }
}

/// `noun` is what the lab runs: a kernel or a program.
pub fn lab_editor(noun: &str) -> Markup {
    html! {
        div.lab-editor hidden {
            div.editor-files {
                select data-files aria-label="File" autocomplete="off" {}
                button type="button" data-work="save" { "Save the " (noun) }
            }
            (editor(html! {}, html! {
                button.work-main type="button" data-work="run" title="Ctrl+Enter" { "Run" }
                button type="button" data-work="check" { "Check" }
            }))
        }
    }
}

fn editor(text: Markup, buttons: Markup) -> Markup {
    html! {
        div.editor-notice {}
        div.editor-text { (text) }
        div.editor-bar {
            (buttons)
            span.editor-keys { "Ctrl+Enter" }
            button type="button" data-work="undo" { "Undo" }
            button type="button" data-work="redo" { "Redo" }
            button type="button" data-work="reset" { "Reset" }
        }
        div.editor-report role="status" {}
        div.editor-offers {}
    }
}

/// Goes at the end of every chapter in which there is work to keep.
pub fn export_bar() -> Markup {
    html! {
        div.work-transfer {
            span { "Your work is kept in this browser." }
            button type="button" data-work="export" { "Export it" }
            label { "Import" input type="file" accept=".json,application/json"; }
            div.work-reminder {}
            div role="status" {}
        }
    }
}
