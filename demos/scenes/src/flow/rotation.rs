//! The diagram of which particles each frame of a rotation steps.

use lab::diagram::{Cell, CellState, Diagram, Row};
use plan::Cohort;

use super::cohorts::Cohorts;

const ROWS: u32 = 8;
const CELLS_AN_END: u32 = 24;

pub fn diagram(cohorts: Cohorts, particles: u32) -> Diagram {
    let mut rows = Vec::new();
    for frame in 0..cohorts.step.min(ROWS) {
        rows.push(row(cohorts.stepped(particles, frame.into()), particles));
    }
    if cohorts.step > ROWS {
        rows.push(Row {
            label: format!("{} more frames", cohorts.step - ROWS),
            cells: Vec::new(),
        });
    }
    Diagram::Cells(rows)
}

/// The first few particles and the last few.
fn row(cohort: Cohort, particles: u32) -> Row {
    let head = particles.min(CELLS_AN_END);
    let tail = particles.saturating_sub(CELLS_AN_END).max(head);
    let mut cells: Vec<Cell> = (0..head).map(|index| cell(cohort, index)).collect();
    if tail > head {
        cells.push(Cell {
            state: CellState::Gap,
            detail: format!("{} more particles", tail - head),
        });
    }
    cells.extend((tail..particles).map(|index| cell(cohort, index)));
    Row {
        label: format!("+{}", cohort.offset),
        cells,
    }
}

fn cell(cohort: Cohort, index: u32) -> Cell {
    if cohort.within(index..index + 1) == 0 {
        return Cell {
            state: CellState::Idle,
            detail: format!("particle {index} waits"),
        };
    }
    let invocation = (index - cohort.offset) / cohort.stride;
    let sum = format!("{invocation} × {} + {}", cohort.stride, cohort.offset);
    Cell {
        state: CellState::Busy,
        detail: format!("invocation {invocation} steps particle {sum} = {index}"),
    }
}
