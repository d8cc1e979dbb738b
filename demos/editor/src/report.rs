//! Verdicts and remarks as HTML. `maud` escapes every piece of text.

use coursework::exercise::{Counterexample, Excerpt, Outcome, Verdict};
use lab::edit::Checked;
use markup::with_code;
use maud::{Markup, html};
use wgsl::listing::{Remark, RemarkKind};

/// What came of a Check or a Run.
pub struct Report {
    pub markup: Markup,
    /// What to underline.
    pub remarks: Vec<Remark>,
    pub is_success: bool,
}

pub fn success(text: &str) -> Report {
    Report {
        markup: html! { p.report-good { (with_code(text)) } },
        remarks: Vec::new(),
        is_success: true,
    }
}

pub fn failure(text: &str) -> Report {
    faults(text, &[])
}

pub fn faults(headline: &str, remarks: &[Remark]) -> Report {
    let markup = html! {
        p.report-fault { (with_code(headline)) }
        @for Remark { kind, file, line, columns: [column, _], message } in remarks {
            p.report-remark {
                button type="button" data-file=(file) data-line=(line) data-column=(column) {
                    (file) ", line " (line)
                    @if *kind == RemarkKind::Compile { ", column " (column + 1) }
                }
                " "
                @if let RemarkKind::Labelled(label) = kind { b { (label) ": " } }
                (with_code(message))
            }
        }
    };
    Report {
        markup,
        remarks: remarks.to_vec(),
        is_success: false,
    }
}

pub fn checked(checked: &Checked) -> Report {
    let Checked {
        count,
        frames,
        remarks,
    } = checked;
    if remarks.is_empty() {
        success(&format!(
            "No race, overrun, divergent barrier or endless loop \
            in {frames} frames at a count of {count}."
        ))
    } else {
        faults(
            &format!("At a count of {count}, the checker found:"),
            remarks,
        )
    }
}

pub fn verdict(verdict: &Verdict) -> Report {
    match verdict {
        Verdict::Passed { sizes, runs } => success(&format!(
            "Right, and sound. In {runs} runs, with n from {} to {}, \
            there was no race or overrun, and it kept within budget.",
            sizes[0],
            sizes[sizes.len() - 1]
        )),
        Verdict::Refused(remarks) => faults("This cannot run.", remarks),
        Verdict::Failed(found) => counterexample(found),
    }
}

fn counterexample(found: &Counterexample) -> Report {
    let faults = faults(&found.headline, &found.remarks);
    let markup = html! {
        (faults.markup)
        p { (with_code(&found.circumstances)) }
        @for excerpt in &found.input { (table("Input", excerpt, rows(excerpt))) }
        @if let Some(outcome) = &found.output {
            (table("Output", &outcome.expected, compared_rows(outcome)))
        }
    };
    Report { markup, ..faults }
}

/// An array has a column for each record. Anything else has a column for each field.
fn table(role: &str, excerpt: &Excerpt, rows: Markup) -> Markup {
    let shown = excerpt
        .fields
        .first()
        .map_or(0, |(_, values)| values.len() as u32);
    html! {
        div.work-table tabindex="0" role="group" aria-label={ (role) " " (excerpt.buffer) } {
            table {
                caption {
                    (role) " " code { (excerpt.buffer) }
                    @if shown < excerpt.length { ", " (shown) " of " (excerpt.length) }
                }
                tr {
                    td {}
                    @if let Some(first) = excerpt.first {
                        @for index in first..first + shown { th scope="col" { "[" (index) "]" } }
                    } @else {
                        @for (name, _) in &excerpt.fields { th scope="col" { (or_value(name)) } }
                    }
                }
                (rows)
            }
        }
    }
}

fn or_value(name: &str) -> &str {
    if name.is_empty() { "value" } else { name }
}

/// Each row's label, and the field and record of each of its cells.
fn layout(excerpt: &Excerpt) -> Vec<(&str, Vec<[usize; 2]>)> {
    if excerpt.first.is_none() {
        let cells = (0..excerpt.fields.len()).map(|field| [field, 0]);
        return vec![("", cells.collect())];
    }
    let mut rows = Vec::new();
    for (field, (name, values)) in excerpt.fields.iter().enumerate() {
        let cells = (0..values.len()).map(|record| [field, record]);
        rows.push((name.as_str(), cells.collect()));
    }
    rows
}

fn value(excerpt: &Excerpt, field: usize, record: usize) -> &str {
    let (_, values) = &excerpt.fields[field];
    &values[record]
}

fn rows(excerpt: &Excerpt) -> Markup {
    html! {
        @for (label, cells) in layout(excerpt) {
            tr {
                th scope="row" { (or_value(label)) }
                @for [field, record] in cells { td { (value(excerpt, field, record)) } }
            }
        }
    }
}

fn compared_rows(outcome: &Outcome) -> Markup {
    html! {
        @for (label, cells) in layout(&outcome.expected) {
            tr {
                th scope="row" { (label) " expected" }
                @for &[field, record] in &cells { td { (value(&outcome.expected, field, record)) } }
            }
            tr.work-got {
                th scope="row" { "got" }
                @for &[field, record] in &cells {
                    @let is_wrong = outcome.wrong[field][record];
                    td.work-wrong[is_wrong] {
                        @if is_wrong { "✗ " }
                        (value(&outcome.got, field, record))
                    }
                }
            }
        }
    }
}
