//! A `playground` block stands for one lab of every demo, with all its controls.

use maud::html;
use scenes::demo::{HEAD_START, MATRIX};
use scenes::demos::flow::controls::STEP_COHORTS;
use scenes::pace::PASSES;
use scenes::rehearsal::{MOVES, TRACE};
use scenes::{CATALOGUE, Demo};

use crate::stills;

const BLOCK: &str = "```playground\n```";
/// Each lab shows those that its demo has. The last two are what `time-submit` spoils.
const READOUTS: [&str; 6] = ["resident", "method", "fps", "time", "step-time", "claimed"];
/// No replay has more.
const MOST_MOVES: u32 = 30;

pub fn expand(markdown: &str) -> String {
    let gallery = html! {
        div.playground-gallery {
            @for demo in CATALOGUE {
                a href={ "#" (demo.name) } { img src=(stills::path(&id(demo))) alt=""; span { (demo.name) } }
            }
        }
    };
    let labs: String = CATALOGUE.iter().map(|demo| section(demo)).collect();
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
        .filter(|control| control.cell().is_none())
        .map(|control| control.name);
    let controls: Vec<&str> = plain.chain(demo.cells().next().map(|_| MATRIX)).collect();
    let starts = [(HEAD_START.name, "2"), (STEP_COHORTS.name, "auto")]
        .into_iter()
        .filter(|(name, _)| demo.control(name).is_ok());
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
    let (name, id, summary) = (demo.name, id(demo), demo.summary);
    format!(
        "\n## {name}\n\n{summary}.\n\n```lab\nid = {id:?}\ndemo = {name:?}\ndescription = {summary:?}\n\
         controls = {controls:?}\nstart = {{ {start} }}\nranges = {{ {ranges} }}\n\
         readouts = {readouts:?}\ndiagram = {diagram:?}\n```\n"
    )
}
