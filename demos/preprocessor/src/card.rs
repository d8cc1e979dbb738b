//! A lab's HTML. It is all written at build time, so nothing shifts when the wasm arrives.

use lab::control::Cell;
use lab::instrument::{Figure, Readout};
use lab::readings::NO_READING;
use lab::standard::SEED;
use lab::{Demo, Lab, Settings, View, tally};
use maud::{Markup, html};
use plan::Device;

use crate::block::still_path;
use crate::lab_block::LabBlock;
use crate::{shaders, worksheet};

/// A button with no word on it.
struct Tool {
    action: &'static str,
    label: &'static str,
    /// An SVG path.
    icon: &'static str,
}

const STEP: Tool = Tool {
    action: "step",
    label: "Step one frame",
    icon: "M3.5 3v10l7-5zM13 3v10",
};
const RESET: Tool = Tool {
    action: "reset",
    label: "Reset",
    icon: "M2.8 6.5A5.4 5.4 0 1 1 2.8 9.5M2.5 2.6v4h4",
};
const RESEED: Tool = Tool {
    action: "reseed",
    label: "Reseed",
    icon: "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2z\
           M5.6 5.6h.1M8 8h.1M10.4 10.4h.1",
};
const SHARING_TOOLS: [Tool; 4] = [
    Tool {
        action: "save-picture",
        label: "Save a PNG",
        icon: "M8 2.5v7.5M4.8 7 8 10.2 11.2 7M2.5 13.5h11",
    },
    Tool {
        action: "projector",
        label: "Projector",
        icon: "M1.5 2.5h13M2.8 2.5v8h10.4v-8M8 10.5v2M5.5 14.5 8 12.5l2.5 2",
    },
    Tool {
        action: "full-screen",
        label: "Full screen",
        icon: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
    },
    Tool {
        action: "copy-link",
        label: "Copy a link to this lab as it is",
        icon: "M6 10l4-4M7.3 4.2l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1\
               M8.7 11.8l-1 1a3.2 3.2 0 0 1-4.5-4.5l1-1",
    },
];
/// The tools that open a panel: each one's action, word, description and icon.
const PANELS: [(&str, &str, &str, &str); 2] = [
    (
        "edit",
        "Edit",
        "Edit the kernel",
        "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
    ),
    (
        "inspect",
        "Inspect",
        "Inspect a particle or a buffer",
        "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3 14 14",
    ),
];

pub fn markup(lab: &LabBlock, to_root: &str) -> Markup {
    let settings = &lab.settings;
    let demo = &lab.demo;
    let always: Vec<&Readout> = demo
        .all_readouts()
        .filter(|readout| tally::ALWAYS.contains(&readout.name))
        .collect();
    let extra: Vec<&Readout> = lab
        .readouts
        .iter()
        .copied()
        .filter(|readout| !tally::ALWAYS.contains(&readout.name))
        .collect();
    let mut trial = lab.open(Device::default());
    for _ in 0..2 {
        trial.frame(1.0 / 30.0, View::new(750.0, 420.0));
    }
    let program = lab.program.as_deref();
    let download = program.map(|program| shaders::Download::of(program).path);
    html! {
        particle-lab id=(lab.id) demo=(demo.name) data-state="waiting" data-opens=(lab.opens)
            data-opens-at=[&lab.opens_at] data-tall[lab.is_tall]
            data-start=(lab.start()) data-program=[download] data-ranges=(lab.ranges.join(" "))
            role="group" aria-label={ "Lab: " (lab.description) } {
            (stage(lab, to_root))
            div.lab-bar {
                div.lab-readout { (readouts(&always, &trial)) }
                @if !extra.is_empty() {
                    div.lab-readout.lab-measured { (readouts(&extra, &trial)) }
                }
                (tools(demo, settings))
            }
            (worksheet::lab_editor(if program.is_some() { "program" } else { "kernel" }))
            (inspector())
            @if let Some(figure) = lab.diagram { (diagram(figure, &lab.compare)) }
            (controls(lab))
        }
    }
}

fn stage(lab: &LabBlock, to_root: &str) -> Markup {
    html! {
        div.lab-stage tabindex="0" role="application"
            aria-label="The field. Arrow keys steer, Enter clicks and Escape lets go." {
            img src={ (to_root) (still_path(&lab.id)) } alt=(lab.description) loading="lazy";
            canvas aria-hidden="true" {}
            @if !lab.demo.panes.is_empty() {
                div.lab-panes { @for label in lab.demo.panes { span { (label) } } }
            }
            div.lab-ring hidden {}
            div.lab-tier {}
            div.lab-message role="status" {}
        }
    }
}

/// `contenders` are the labels and queries of a comparison, which has a bar for each.
fn diagram(figure: &Figure, contenders: &[(String, String)]) -> Markup {
    let height = figure.height as usize + 24 * contenders.len();
    html! {
        div.lab-diagram {
            div.lab-caption { span.lab-detail {} span { (figure.label) } }
            div data-diagram=(figure.name) style={ "--height:" (height) "px" } {
                @if !contenders.is_empty() {
                    table.lab-bars {
                        @for (label, _) in contenders {
                            tr { th scope="row" { (label) } td {} td {} }
                        }
                    }
                    div.lab-note { "Nothing has been measured yet." }
                }
            }
            @for (label, query) in contenders { span hidden data-contender=(query) { (label) } }
        }
    }
}

fn controls(lab: &LabBlock) -> Markup {
    html! {
        div.lab-controls {
            @for one in &lab.controls { (markup::control(one, &lab.settings)) }
            @if !lab.compare.is_empty() {
                button.lab-action type="button" data-action="compare" { "Measure on this device" }
            }
            @if lab.destroy_button {
                button.lab-action type="button" data-action="destroy-device" {
                    "Destroy the device"
                }
            }
            @if lab.has_matrix { (matrix(&lab.settings)) }
        }
    }
}

/// The figures stay blank until the lab runs. The trial only says how much room each will need.
fn readouts(readouts: &[&Readout], trial: &Lab) -> Markup {
    let width = |name| match trial.readings().reading(name) {
        Some(value) => value.to_string().chars().count() as f32 - 0.6,
        None => 2.0,
    };
    html! {
        @for readout in readouts {
            @let style = format!("min-width:{:.1}ch", width(readout.name));
            @let is_count = tally::ALWAYS.contains(&readout.name);
            span {
                output name=(readout.name) aria-live="off" style=(style) { (NO_READING) }
                " "
                @match readout.label.strip_suffix('s').filter(|_| is_count) {
                    Some(singular) => { (singular) span.lab-plural { "s" } }
                    None => (readout.label),
                }
            }
        }
    }
}

fn tools(demo: &Demo, settings: &Settings) -> Markup {
    let presets = demo.presets_within(settings);
    html! {
        div.lab-tools {
            @for (action, word, description, icon) in PANELS {
                button.lab-opener type="button" data-action=(action) title=(description)
                    aria-expanded="false" {
                    svg viewBox="0 0 16 16" aria-hidden="true" { path d=(icon) {} } (word)
                }
            }
            span.lab-gap {}
            @if !presets.is_empty() {
                select data-presets aria-label="Preset" autocomplete="off" {
                    option value="" { "Presets" }
                    @for preset in presets { option value=(preset.query) { (preset.label) } }
                }
            }
            button type="button" data-action="pause" aria-label="Pause" title="Pause" {
                svg viewBox="0 0 16 16" aria-hidden="true" {
                    path.lab-icon-pause d="M5.5 3v10M10.5 3v10" {}
                    path.lab-icon-run d="M4.5 2.8v10.4L13 8z" {}
                }
            }
            (tool(&STEP))
            (tool(&RESET))
            @if settings.has(&SEED) { (tool(&RESEED)) }
            @for one in &SHARING_TOOLS { (tool(one)) }
        }
    }
}

fn tool(tool: &Tool) -> Markup {
    html! {
        button type="button" data-action=(tool.action) aria-label=(tool.label) title=(tool.label) {
            svg viewBox="0 0 16 16" aria-hidden="true" { path d=(tool.icon) {} }
        }
    }
}

fn inspector() -> Markup {
    let stepper = |back: (&str, &str), field: (&str, &str), on: (&str, &str)| {
        html! {
            button type="button" data-inspect=(back.0) aria-label=(back.1) { "‹" }
            input type="text" data-inspect=(field.0) aria-label=(field.1) placeholder="index"
                inputmode="numeric" autocomplete="off";
            button type="button" data-inspect=(on.0) aria-label=(on.1) { "›" }
        }
    };
    let particle_stepper = stepper(
        ("previous", "The particle before"),
        ("index", "The particle's index"),
        ("next", "The particle after"),
    );
    let page_stepper = stepper(
        ("earlier", "Earlier records"),
        ("first", "The first record to show"),
        ("later", "Later records"),
    );
    html! {
        div.lab-inspector hidden {
            div.inspector-bar {
                b { "Particle" }
                (particle_stepper)
            }
            div.inspector-particle.work-table tabindex="0" role="group"
                aria-label="The followed particle" {}
            div.inspector-bar {
                b { "Buffer" }
                select data-inspect="buffer" aria-label="Buffer" autocomplete="off" {}
                (page_stepper)
            }
            div.inspector-page.work-table tabindex="0" role="group"
                aria-label="A page of the buffer" {}
        }
    }
}

/// The colours of `life/world.wgsl`, as the screen shows them.
const SPECIES_COLOURS: [&str; 6] = [
    "#4db3ff", "#ffa03c", "#ff5a96", "#5ff08c", "#ab7dff", "#ffeb9c",
];

fn matrix(settings: &Settings) -> Markup {
    let heading = |species: usize| {
        html! { b style={ "--species:" (SPECIES_COLOURS[species]) } { (species + 1) } }
    };
    html! {
        div.lab-matrix {
            small { "How much each row is drawn to each column, from −1 to 1" }
            span {}
            @for species in 0..SPECIES_COLOURS.len() { (heading(species)) }
            @for cell in settings.cells() {
                @if let Some(Cell { row, column: 0, .. }) = cell.cell { (heading(row)) }
                input type="number" name=(cell.name) value=(settings.text(cell)) min="-1" max="1"
                    step="0.1" autocomplete="off" aria-label=(cell.label);
            }
        }
    }
}
