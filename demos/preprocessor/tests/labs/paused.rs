//! What a paused lab shows after a change, beyond its readouts.

use lab::diagram::{CellState, Diagram};
use lab::inspector::Inspector;
use lab::readings::NO_READING;

use crate::book;
use crate::reader::{Machine, Motion, Reader};

fn open(id: &str) -> Reader {
    Reader::open(&book::lab(id), Machine::Interpreter, Motion::Paused)
}

#[test]
fn the_rotation_follows_the_count() {
    let mut reader = open("rotation");
    reader.press("count=50");
    let Some(Diagram::Cells(rows)) = reader.lab.readings().diagram("rotation") else {
        panic!("no diagram")
    };
    let ends_with = |row: &lab::diagram::Row| {
        row.cells
            .iter()
            .rfind(|cell| cell.state == CellState::Busy)
            .unwrap()
            .detail
            .clone()
    };
    let last_members: Vec<String> = rows.iter().map(ends_with).collect();
    assert_eq!(last_members.len(), 4);
    for (detail, particle) in last_members.iter().zip(["= 48", "= 49", "= 46", "= 47"]) {
        assert!(detail.ends_with(particle), "{detail}");
    }
}

#[test]
fn trails_grow_to_the_length_that_was_set() {
    let mut reader = open("passes");
    let mut lit = |query| {
        reader.press(query);
        reader
            .picture()
            .chunks(4)
            .filter(|pixel| pixel[2] > 30)
            .count()
    };
    let dots = lit("count=100&fade=1");
    let trails = lit("fade=0.05&stage=faded");
    assert!(
        trails > 2 * dots,
        "{trails} pixels of trail, and {dots} of dots"
    );
}

#[test]
fn a_change_that_a_redraw_shows_moves_nothing() {
    for (id, there, back) in [
        ("layers", "layer=lines", "layer=everything"),
        ("passes", "stage=drawn", "stage=composite"),
    ] {
        let mut reader = open(id);
        let before = reader.picture();
        reader.press(there);
        assert!(reader.picture() != before, "{id}");
        reader.press(back);
        assert!(reader.picture() == before, "{id}");
    }
}

#[test]
fn under_the_inspector_time_stands_still_and_an_old_figure_goes() {
    let mut reader = open("big-step");
    let before = reader.picture();
    let healthy = reader.text("off-course");
    reader.lab.inspector = Some(Inspector::default());
    reader.press("big-step=on");
    assert_eq!([healthy, reader.text("off-course")], ["0.0%", NO_READING]);
    assert!(reader.picture() == before);
}
