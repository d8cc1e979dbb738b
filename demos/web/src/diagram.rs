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
    let present = |state: &CellState| {
        rows.iter()
            .flat_map(|row| &row.cells)
            .any(|cell| cell.state == *state)
    };
    let states = [
        CellState::Busy,
        CellState::Idle,
        CellState::Missed,
        CellState::Wrong,
    ];
    let summary = |row: &Row| {
        let count = |state| row.cells.iter().filter(|cell| cell.state == state).count();
        states
            .into_iter()
            .filter(present)
            .map(|state| format!("{} {}", count(state), class(state)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    html! {
        div.lab-cells {
            @for row in rows {
                @if row.cells.is_empty() {
                    div.lab-elided { "⋮ " (row.label) }
                } @else {
                    span { (row.label) }
                    div.lab-lanes role="img" aria-label=(summary(row)) style={ "--lanes:" (row.cells.len().min(64)) } {
                        @for cell in &row.cells { i class=(class(cell.state)) data-detail=(cell.detail) {} }
                    }
                }
            }
        }
        div.lab-legend { @for state in states.into_iter().filter(present) { span { i class=(class(state)) {} (class(state)) } } }
    }
}

fn words(all: &[Word]) -> Markup {
    html! {
        div.lab-words {
            @for word in all {
                div class=(class(word.state)) data-detail={ "byte " (word.offset) ": " (word.names.join(", ")) " = " (word.value) } {
                    @for name in &word.names { span { (name) } }
                    b { (word.value) }
                    small { em { (word.offset) } @for byte in word.bytes { u { (format!("{byte:02x}")) } } }
                }
            }
        }
    }
}

fn replay(
    Replay {
        invocations,
        moves,
        memory,
        code,
        verdict,
    }: &Replay,
) -> Markup {
    let rows = |rows: &[TextRow]| {
        html! {
            @for row in rows { tr { th scope="row" { (row.label) } @for (text, state) in &row.cells { td class=(class(*state)) { (text) } } } }
        }
    };
    html! {
        div.lab-replay {
            table {
                tr { th scope="row" { "invocation" } @for name in invocations { th scope="col" { (name) } } }
                (rows(moves))
            }
            div.lab-code { (code) }
            table.lab-memory { (rows(memory)) }
            div.lab-verdict { @for (at, part) in verdict.split('`').enumerate() { @if at % 2 == 1 { samp { (part) } } @else { (part) } } }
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
                        td style={ "--value:" (along(value)) "%;--least:" (along(least)) "%;--most:" (along(most)) "%" } { i {} }
                        td { b { (print(value)) } " " small { (print(least)) "–" (print(most)) } }
                    } @else { td {} td {} }
                }
            }
        }
        div.lab-note { (note) }
    }
}

/// Enough of a trace for a screen reader to give its shape.
fn some_points(trace: &Trace, end: f64) -> Vec<[f64; 2]> {
    let all: Vec<[f64; 2]> = match trace {
        Trace::Line(points) => points.clone(),
        Trace::Bars(values) => (0..)
            .zip(values)
            .map(|(at, &value)| [f64::from(at) * end / values.len() as f64, value])
            .collect(),
    };
    // The highest of each stretch, so that a spike is not missed.
    all.chunks(all.len().div_ceil(8).max(1))
        .filter_map(|part| part.iter().copied().max_by(|a, b| a[1].total_cmp(&b[1])))
        .collect()
}

fn chart(Chart { x, y, series }: &Chart) -> Markup {
    let up = |value: f64| 100.0 - 100.0 * (value / y.max).clamp(0.0, 1.0);
    let path = |trace: &Trace| -> String {
        match trace {
            Trace::Line(points) => {
                let steps = points.iter().enumerate().map(|(at, [along, value])| {
                    format!(
                        "{}{:.2} {:.2}",
                        if at == 0 { 'M' } else { 'L' },
                        100.0 * along / x.max,
                        up(*value)
                    )
                });
                steps.collect()
            }
            Trace::Bars(values) => {
                let width = 100.0 / values.len() as f64;
                let bar = |(at, value): (usize, &f64)| {
                    format!(
                        "M{:.2} 100V{:.2}h{:.2}V100z",
                        at as f64 * width,
                        up(*value),
                        0.85 * width
                    )
                };
                values.iter().enumerate().map(bar).collect()
            }
        }
    };
    let style = |at: usize, trace: &Trace| {
        format!(
            "series-{at} {}",
            if matches!(trace, Trace::Bars(_)) {
                "bars"
            } else {
                "line"
            }
        )
    };
    html! {
        div.lab-chart {
            div.lab-legend {
                b { (y.label) }
                @for (at, one) in series.iter().enumerate() {
                    span { svg viewBox="0 0 24 8" aria-hidden="true" { path class=(style(at, &one.trace)) d="M0 4h24" {} } (one.label) }
                }
            }
            div.lab-y { span { (y.max) } span { (y.max / 2.0) } span { "0" } }
            svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={ (y.label) " against " (x.label) } {
                path.rule d="M0 0H100M0 50H100M0 100H100" {}
                @for (at, one) in series.iter().enumerate() { path class=(style(at, &one.trace)) d=(path(&one.trace)) {} }
            }
            div.lab-x { span { "0" } span { (x.label) } span { (x.max) } }
            div.lab-unseen { table {
                caption { (y.label) ", at a few points along " (x.label) }
                @for one in series { tr { th scope="row" { (one.label) } @for [along, value] in some_points(&one.trace, x.max) {
                    td { (fixed(value, 1)) " at " (fixed(along, 1)) }
                } } }
            } }
        }
    }
}
