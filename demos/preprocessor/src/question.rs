//! A `question` block: a prediction, with a reason for every choice.

use std::sync::Arc;

use maud::{Markup, html};
use serde::Deserialize;
use wgsl::Library;

use crate::block::{self, Text};
use crate::edit::Problem;
use crate::prose;

#[derive(Deserialize)]
struct Written {
    id: Text,
    ask: Text,
    choices: Vec<Choice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choice {
    text: Text,
    why: Text,
    #[serde(default)]
    right: bool,
}

/// Returns the question's id and its HTML. The reasons are shown by CSS, so it works without
/// scripts.
pub fn expand(text: &str, library: &Arc<Library>) -> Result<(String, Markup), Problem> {
    let written: Written = block::read(text, "question key", &["id", "ask", "choices"])?;
    let id = block::id(&written.id)?;
    let right = written.choices.iter().filter(|choice| choice.right).count();
    if written.choices.len() < 2 || right != 1 {
        let message =
            "a question needs two or more choices, of which exactly one has `right = true`";
        return Err(Problem::new(written.id.span().start, message));
    }
    let markup = html! {
        particle-question id=(id) role="group" aria-labelledby={ (id) "-asked" } {
            div.work-heading { span.work-kind { "Predict" } span.work-solved { "Answered" } }
            div.work-prose id={ (id) "-asked" } { (prose::render(&written.ask, library)?) }
            @for (number, choice) in written.choices.iter().enumerate() {
                div.question-choice data-right[choice.right] {
                    label {
                        input type="radio" name=(id) value=(number) autocomplete="off";
                        span { (prose::render_line(&choice.text, library)?) }
                    }
                    div.question-why aria-live="polite" {
                        span {
                            b { @if choice.right { "Yes. " } @else { "No. " } }
                            (prose::render_line(&choice.why, library)?)
                        }
                    }
                }
            }
            div.question-error role="status" {}
        }
    };
    Ok((id, markup))
}
