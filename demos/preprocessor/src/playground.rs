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
    let plain = demo
        .controls
        .iter()
        .filter(|control| control.cell.is_none())
        .map(|control| control.name.as_str());
    let settings = demo.settings();
    let controls: Vec<&str> = plain
        .chain(settings.has_matrix().then_some(MATRIX))
        .collect();
    let starts = [(HEAD_START.name, "2"), (STEP_COHORTS.name, "auto")]
        .into_iter()
        .filter(|(name, _)| settings.control(name).is_ok());
    let start = starts
        .map(|(name, value)| format!("{name} = {value:?}"))
        .collect::<Vec<_>>()
        .join(", ");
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
        "\n## {name}\n\n{summary}.\n\n```lab\nid = {id:?}\ndemo = {name:?}\ndescription = \
         {summary:?}\ncontrols = {controls:?}\nstart = {{ {start} }}\nranges = {{ {ranges} \
         }}\nreadouts = {readouts:?}\ndiagram = {diagram:?}\n```\n"
    )
}
