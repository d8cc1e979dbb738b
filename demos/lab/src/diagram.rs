//! Diagrams as data. The page decides how they look.

use text::number;
use wgsl::layout::Record;

#[derive(Clone, Debug, PartialEq)]
pub enum Diagram {
    /// Rows of small cells, such as the lanes of workgroups.
    Cells(Vec<Row>),
    /// A buffer's contents, four words to a line.
    Words(Vec<Word>),
    /// What invocations did, move by move, and what memory then held.
    Replay(Replay),
    Chart(Chart),
    /// Figures to compare, each with its spread.
    Bars {
        bars: Vec<Bar>,
        note: String,
    },
    Facts(Vec<(String, String)>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    /// The figure, and the least and the most that it stands for; or `None` before there is one.
    pub values: Option<[f32; 3]>,
}

impl Bar {
    pub fn new(label: &str, value: f32, all: impl Iterator<Item = f32>) -> Self {
        let mut least = value;
        let mut most = value;
        for one in all {
            least = least.min(one);
            most = most.max(one);
        }
        Self {
            label: label.to_owned(),
            values: value.is_finite().then_some([value, least, most]),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    /// A row without cells stands for the rows that are left out.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub state: CellState,
    /// Shown when the reader points at the cell.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Busy,
    Idle,
    /// Work that should have been done and was not.
    Missed,
    /// Work that should not have been done.
    Wrong,
    /// Stands for cells that are left out.
    Gap,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub offset: u64,
    pub bytes: [u8; 4],
    pub value: String,
    /// What the word means, to each side that reads it.
    pub names: Vec<String>,
    pub state: CellState,
}

impl Word {
    /// The words of an array of records, where `bytes` starts at a record `start` bytes into its
    /// buffer.
    pub fn all(record: &Record, start: u64, bytes: &[u8]) -> Vec<Self> {
        let word = |(at, &bytes): (usize, &[u8; 4])| {
            let field = record.column_at(at % record.words * 4);
            let float = f64::from(f32::from_le_bytes(bytes));
            let value = match field {
                Some(field) if !field.is_float() => {
                    number::grouped(u32::from_le_bytes(bytes).into())
                }
                _ => number::fixed(float, if float.abs() < 10.0 { 4 } else { 1 }),
            };
            let state = if field.is_some() {
                CellState::Busy
            } else {
                CellState::Idle
            };
            let name = field.map_or("padding", |field| &field.name).to_owned();
            Self {
                offset: start + at as u64 * 4,
                bytes,
                value,
                names: vec![name],
                state,
            }
        };
        bytes.as_chunks().0.iter().enumerate().map(word).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The heading of each invocation's column.
    pub invocations: Vec<String>,
    /// The latest moves, oldest first, with a cell for each invocation.
    pub moves: Vec<TextRow>,
    pub memory: Vec<TextRow>,
    /// The line of WGSL that made the latest move.
    pub code: String,
    /// What the checker found.
    pub verdict: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextRow {
    pub label: String,
    pub cells: Vec<(String, CellState)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

/// Runs from 0 to `max`.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub label: &'static str,
    pub max: f64,
}

impl Axis {
    /// Ends at the first of 1, 2, 4, 10, 20, 40, ... that holds `value`, so that it seldom moves.
    pub fn holding(label: &'static str, value: f64) -> Self {
        let decade = 10f64.powf(value.max(1.0).log10().floor());
        let step = [1.0, 2.0, 4.0]
            .into_iter()
            .find(|step| step * decade >= value);
        Self {
            label,
            max: step.unwrap_or(10.0) * decade,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub label: &'static str,
    pub trace: Trace,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trace {
    Line(Vec<[f64; 2]>),
    /// Bars that share the x axis equally.
    Bars(Vec<f64>),
}
