//! Says what a lab is really running.

use lab::edit::Status;
use maud::{Markup, html};
use wgsl::Files;

use super::menu;
use crate::lab_editor::runner::what_runs;

/// `shown` is the file in the editor, `draft` all the edits there, and `running` those that the lab
/// was last given.
pub fn describe(status: &Status, shown: &str, draft: &Files, running: &Files) -> Markup {
    let has_started = !status.kernels.is_empty();
    let is_installed = draft == running;
    let is_idle = is_installed && !status.idle.is_empty();
    html! {
        p.editor-state data-running[has_started && is_installed && !is_idle] {
            @if !has_started {
                "This lab has not started."
            } @else if is_idle {
                "Your edit to " (status.idle.join(" and ")) " is not running now. "
                "Either no kernel uses it at these settings, "
                "or it is used only while the lab moves, or only when the field starts."
            } @else {
                (what_runs("kernel", draft, running))
                @if menu::kernel_using(&status.kernels, shown).is_none() {
                    " No kernel uses this file at these settings."
                }
            }
        }
        @if status.damaged {
            p.report-fault role="status" {
                "Some particles now hold NaN or infinity, "
                "and mending the kernel will not bring them back. "
                button type="button" data-work="restart" { "Reset the field" }
            }
        }
    }
}
