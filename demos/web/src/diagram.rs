//! Diagrams as HTML. `maud` escapes every piece of text.

use lab::diagram::{Bar, CellState, Chart, Diagram, Replay, Row, TextRow, Trace, Word};
use maud::{Markup, html};
use text::number::fixed;

pub fn markup(diagram: &Diagram) -> Markup {
    match diagram {
        Diagram::Cells(rows) => cells(rows),
        Diagram::Words(all) => words(all),
        Diagram::Replay(data) => replay(data),
        Diagram::Chart(data) => chart(data),
        Diagram::Bars { bars: all, note } => bars(all, note),
        Diagram::Facts(facts) => html! {
            dl.lab-facts { @for (name, value) in facts { dt { (name) } dd { (value) } } }
        },
    }
}

fn class(state: CellState) -> &'static str {
    match state {
        CellState::Busy => "busy",
        CellState::Idle => "idle",
        CellState::Missed => "missed",
        CellState::Wrong => "wrong",
        CellState::Gap => "gap",
    }
}

fn cells(rows: &[Row]) -> Markup {
    let mut states = vec![
        CellState::Busy,
        CellState::Idle,
        CellState::Missed,
        CellState::Wrong,
    ];
    states.retain(|&state| rows.iter().any(|row| count(row, state) > 0));
    html! {
        div.lab-cells {
            @for row in rows {
                @if row.cells.is_empty() {
                    div.lab-elided { "⋮ " (row.label) }
                } @else {
                    span { (row.label) }
                    (lanes(row, &states))
                }
            }
        }
        div.lab-legend {
            @for state in states {
                span { i class=(class(state)) {} (class(state)) }
            }
        }
    }
}

fn count(row: &Row, state: CellState) -> usize {
    row.cells.iter().filter(|cell| cell.state == state).count()
}

/// A screen reader is told how many cells are in each of `states`.
fn lanes(row: &Row, states: &[CellState]) -> Markup {
    let summary: Vec<String> = states
        .iter()
        .map(|&state| format!("{} {}", count(row, state), class(state)))
        .collect();
    let style = format!("--lanes:{}", row.cells.len().min(64));
    html! {
        div.lab-lanes role="img" aria-label=(summary.join(", ")) style=(style) {
            @for cell in &row.cells {
                i class=(class(cell.state)) data-detail=(cell.detail) {}
            }
        }
    }
}

fn words(all: &[Word]) -> Markup {
    html! {
        div.lab-words {
            @for word in all {
                @let names = word.names.join(", ");
                @let detail = format!("byte {}: {names} = {}", word.offset, word.value);
                div class=(class(word.state)) data-detail=(detail) {
                    @for name in &word.names { span { (name) } }
                    b { (word.value) }
                    small {
                        em { (word.offset) }
                        @for byte in word.bytes { u { (format!("{byte:02x}")) } }
                    }
                }
            }
        }
    }
}

fn replay(replay: &Replay) -> Markup {
    html! {
        div.lab-replay {
            table {
                tr {
                    th scope="row" { "invocation" }
                    @for name in &replay.invocations { th scope="col" { (name) } }
                }
                (text_rows(&replay.moves))
            }
            div.lab-code { (replay.code) }
            table.lab-memory { (text_rows(&replay.memory)) }
            div.lab-verdict {
                @for (at, part) in replay.verdict.split('`').enumerate() {
                    @if at % 2 == 1 { samp { (part) } } @else { (part) }
                }
            }
        }
    }
}

fn text_rows(rows: &[TextRow]) -> Markup {
    html! {
        @for row in rows {
            tr {
                th scope="row" { (row.label) }
                @for (text, state) in &row.cells { td class=(class(*state)) { (text) } }
            }
        }
    }
}

fn bars(all: &[Bar], note: &str) -> Markup {
    let longest = all
        .iter()
        .filter_map(|bar| bar.values)
        .fold(0.01, |longest, [.., most]| most.max(longest));
    let along = |value: f32| fixed((100.0 * value / longest).into(), 1);
    let print = |value: f32| fixed(value.into(), if value < 10.0 { 2 } else { 1 });
    html! {
        table.lab-bars {
            @for Bar { label, values } in all {
                tr {
                    th scope="row" { (label) }
                    @if let Some([value, least, most]) = *values {
                        td style={
                            "--value:" (along(value)) "%;"
                            "--least:" (along(least)) "%;"
                            "--most:" (along(most)) "%"
                        } { i {} }
                        td { b { (print(value)) } " " small { (print(least)) "–" (print(most)) } }
                    } @else {
                        td {}
                        td {}
                    }
                }
            }
        }
        div.lab-note { (note) }
    }
}

fn chart(chart: &Chart) -> Markup {
    let Chart { x, y, series } = chart;
    let description = format!("{} against {}", y.label, x.label);
    html! {
        div.lab-chart {
            div.lab-legend {
                b { (y.label) }
                @for (at, one) in series.iter().enumerate() {
                    span {
                        svg viewBox="0 0 24 8" aria-hidden="true" {
                            path class=(series_class(at, &one.trace)) d="M0 4h24" {}
                        }
                        (one.label)
                    }
                }
            }
            div.lab-y { span { (y.max) } span { (y.max / 2.0) } span { "0" } }
            svg viewBox="0 0 100 100" preserveAspectRatio="none"
                role="img" aria-label=(description) {
                path.rule d="M0 0H100M0 50H100M0 100H100" {}
                @for (at, one) in series.iter().enumerate() {
                    path class=(series_class(at, &one.trace)) d=(svg_path(chart, &one.trace)) {}
                }
            }
            div.lab-x { span { "0" } span { (x.label) } span { (x.max) } }
            div.lab-unseen { (chart_table(chart)) }
        }
    }
}

fn series_class(position: usize, trace: &Trace) -> String {
    match trace {
        Trace::Line(_) => format!("series-{position} line"),
        Trace::Bars(_) => format!("series-{position} bars"),
    }
}

/// In a square whose sides are 100.
fn svg_path(chart: &Chart, trace: &Trace) -> String {
    let top = |value: f64| 100.0 - 100.0 * (value / chart.y.max).clamp(0.0, 1.0);
    let mut path = String::new();
    match trace {
        Trace::Line(points) => {
            for &[along, value] in points {
                let command = if path.is_empty() { 'M' } else { 'L' };
                let left = 100.0 * along / chart.x.max;
                path += &format!("{command}{left:.2} {:.2}", top(value));
            }
        }
        Trace::Bars(values) => {
            let pitch = 100.0 / values.len() as f64;
            let width = 0.85 * pitch;
            for (at, &value) in values.iter().enumerate() {
                let left = at as f64 * pitch;
                path += &format!("M{left:.2} 100V{:.2}h{width:.2}V100z", top(value));
            }
        }
    }
    path
}

/// Enough of a chart for a screen reader to give its shape.
fn chart_table(Chart { x, y, series }: &Chart) -> Markup {
    html! {
        table {
            caption { (y.label) ", at a few points along " (x.label) }
            @for one in series {
                tr {
                    th scope="row" { (one.label) }
                    @for [along, value] in peaks(&one.trace, x.max) {
                        td { (fixed(value, 1)) " at " (fixed(along, 1)) }
                    }
                }
            }
        }
    }
}

/// The highest point of each of a few stretches, so that a spike is not missed.
fn peaks(trace: &Trace, end: f64) -> Vec<[f64; 2]> {
    let all: Vec<[f64; 2]> = match trace {
        Trace::Line(points) => points.clone(),
        Trace::Bars(values) => (0..)
            .zip(values)
            .map(|(at, &value)| [f64::from(at) * end / values.len() as f64, value])
            .collect(),
    };
    all.chunks(all.len().div_ceil(8).max(1))
        .filter_map(|part| part.iter().copied().max_by(|a, b| a[1].total_cmp(&b[1])))
        .collect()
}
