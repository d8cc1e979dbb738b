//! The diagram of which particles each frame of a rotation steps.

use lab::diagram::{Cell, CellState, Diagram, Row};
use plan::Cohort;

use super::cohorts::Sharing;

const ROWS: u32 = 8;
const CELLS_AN_END: u32 = 24;

pub fn diagram(sharing: Sharing, particles: u32) -> Diagram {
    let frames = 0..sharing.step.min(ROWS);
    let mut rows: Vec<Row> = frames
        .map(|frame| row(sharing.stepped(particles, frame.into()), particles))
        .collect();
    if sharing.step > ROWS {
        rows.push(Row {
            label: format!("{} more frames", sharing.step - ROWS),
            cells: Vec::new(),
        });
    }
    Diagram::Cells(rows)
}

fn row(cohort: Cohort, particles: u32) -> Row {
    let cell = |index: u32| match cohort.within(index..index + 1) {
        0 => Cell {
            state: CellState::Idle,
            detail: format!("particle {index} waits"),
        },
        _ => {
            let invocation = (index - cohort.offset) / cohort.stride;
            let sum = format!("{invocation} × {} + {}", cohort.stride, cohort.offset);
            Cell {
                state: CellState::Busy,
                detail: format!("invocation {invocation} steps particle {sum} = {index}"),
            }
        }
    };
    let head = particles.min(CELLS_AN_END);
    let tail = particles.saturating_sub(CELLS_AN_END).max(head);
    let gap = (tail > head).then(|| Cell {
        state: CellState::Gap,
        detail: format!("{} more particles", tail - head),
    });
    let cells = (0..head)
        .map(cell)
        .chain(gap)
        .chain((tail..particles).map(cell))
        .collect();
    Row {
        label: format!("+{}", cohort.offset),
        cells,
    }
}
