//! A `playground` block stands for one lab of every demo, with all its controls.

use lab::Demo;
use lab::pace::PASSES;
use lab::replay::{MOVES, TRACE};
use lab::standard::{HEAD_START, MATRIX};
use maud::html;
use scenes::catalogue;
use scenes::flow::controls::STEP_COHORTS;

use crate::block::still_path;

const BLOCK: &str = "```playground\n```";
/// Each lab shows those that its demo has. The last two are what `time-submit` spoils.
const READOUTS: [&str; 6] = ["resident", "method", "fps", "time", "step-time", "claimed"];
/// No replay has more.
const MOST_MOVES: u32 = 30;

pub fn expand(markdown: &str) -> String {
    let gallery = html! {
        div.playground-gallery {
            @for demo in catalogue() {
                a href={ "#" (demo.name) } {
                    img src=(still_path(&id(demo))) alt="";
                    span { (demo.name) }
                }
            }
        }
    };
    let labs: String = catalogue().iter().map(|demo| section(demo)).collect();
    markdown
        .replace("\r\n", "\n")
        .replace(BLOCK, &format!("{}\n{labs}", gallery.into_string()))
}

fn id(demo: &Demo) -> String {
    format!("play-{}", demo.name)
}

fn section(demo: &Demo) -> String {
    let settings = demo.settings();
    let mut controls = Vec::new();
    for control in &demo.controls {
        if control.cell.is_none() {
            controls.push(control.name.as_str());
        }
    }
    if settings.has_matrix() {
        controls.push(MATRIX);
    }
    let mut starts = Vec::new();
    for (control, value) in [(HEAD_START, "2"), (STEP_COHORTS, "auto")] {
        if settings.has(&control) {
            starts.push(format!("{} = {value:?}", control.name));
        }
    }
    let start = starts.join(", ");
    let readouts: Vec<&str> = READOUTS
        .into_iter()
        .filter(|name| demo.readout(name).is_ok())
        .collect();
    // Moves and Schedule drive the replay.
    let (diagram, ranges) = match demo.diagram(TRACE.name) {
        Ok(_) => (TRACE.name, format!("{} = [0, {MOST_MOVES}]", MOVES.name)),
        Err(_) => (PASSES.name, String::new()),
    };
    let name = demo.name;
    let id = id(demo);
    let summary = &demo.summary;
    format!(
        "
## {name}

{summary}.

```lab
id = {id:?}
demo = {name:?}
description = {summary:?}
controls = {controls:?}
start = {{ {start} }}
ranges = {{ {ranges} }}
readouts = {readouts:?}
diagram = {diagram:?}
tall = true

```
"
    )
}
