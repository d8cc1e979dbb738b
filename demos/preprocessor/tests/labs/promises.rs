//! Presses each lab's buttons in the order of its chapter, and holds the readouts to what the
//! chapter promises.

use preprocessor::lab_block::LabBlock;
use preprocessor::prose_button::Button;

use crate::book::{Chapter, chapters};
use crate::reader::{Machine, Motion, Reader};

fn broken_promises(
    chapter: &Chapter,
    lab: &LabBlock,
    machine: Machine,
    motion: Motion,
) -> Vec<String> {
    let buttons: Vec<&Button> = chapter
        .buttons
        .iter()
        .filter(|button| button.lab == lab.id)
        .collect();
    let Some(last) = buttons
        .iter()
        .rposition(|button| !button.promises.is_empty())
    else {
        return Vec::new();
    };
    let mut reader = Reader::open(lab, machine, motion);
    let mut broken = Vec::new();
    for button in &buttons[..=last] {
        let before: Vec<_> = button
            .promises
            .iter()
            .map(|promise| reader.reading(promise.readout))
            .collect();
        reader.press(&button.query);
        for (promise, before) in button.promises.iter().zip(before) {
            if !promise.is_kept(before.as_ref(), reader.reading(promise.readout).as_ref()) {
                broken.push(format!(
                    "{}: `{}`, but it went from {} to {}",
                    chapter.place(button.link.start),
                    promise.text,
                    before.map_or("nothing".to_owned(), |value| value.to_string()),
                    reader.text(promise.readout),
                ));
            }
        }
    }
    broken
}

fn assert_all_kept(machine: Machine, motion: Motion) {
    let mut broken = Vec::new();
    for chapter in chapters() {
        for lab in &chapter.labs {
            broken.extend(broken_promises(&chapter, lab, machine, motion));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn kept_on_webgpu_running() {
    assert_all_kept(Machine::WebGpu, Motion::Running);
}

#[test]
fn kept_on_webgpu_paused() {
    assert_all_kept(Machine::WebGpu, Motion::Paused);
}

#[test]
fn kept_on_the_interpreter_running() {
    assert_all_kept(Machine::Interpreter, Motion::Running);
}

#[test]
fn kept_on_the_interpreter_paused() {
    assert_all_kept(Machine::Interpreter, Motion::Paused);
}

/// The labs whose predictions have no figure to promise.
const WITHOUT_A_FIGURE: [&[&str]; 3] = [
    // They are about the picture.
    &["orbits", "scatter", "margin", "worms", "bloom-stages"],
    // They are about times, which depend on the device.
    &["time-by-pass", "time-the-step", "budget-instrument"],
    // They are about losing the device, which the browser's tests do.
    &["restarter"],
];

#[test]
fn every_prediction_with_a_button_makes_a_promise() {
    let mut bare = Vec::new();
    for chapter in chapters() {
        for (start, opening) in chapter.markdown.match_indices("> **Predict.**") {
            // Its answer runs to the next prediction, lab or heading.
            let rest = &chapter.markdown[start + opening.len()..];
            let ends = [opening, "```lab", "\n#"]
                .into_iter()
                .filter_map(|next| rest.find(next));
            let answer = start..start + opening.len() + ends.min().unwrap_or(rest.len());
            let mut buttons = chapter
                .buttons
                .iter()
                .filter(|button| answer.contains(&button.link.start));
            if buttons
                .clone()
                .any(|button| !WITHOUT_A_FIGURE.concat().contains(&button.lab.as_str()))
                && buttons.all(|button| button.promises.is_empty())
            {
                bare.push(chapter.place(start));
            }
        }
    }
    assert_eq!(bare, [""; 0]);
}
