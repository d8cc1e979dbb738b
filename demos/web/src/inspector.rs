//! The inspector under a lab: one particle, and a page of one buffer.

use glam::{UVec2, Vec2};
use lab::Lab;
use lab::inspector::{Following, Inspector, PAGE, Page, Sighting};
use maud::{Markup, html};
use plan::BufferId;
use text::number::{self, grouped};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement, HtmlSelectElement};

/// Seconds between fresh text. Any faster could not be read.
const PERIOD: f64 = 0.15;

/// What the page shows now. The DOM is touched only when that changes.
#[derive(Default)]
pub struct Panel {
    /// The particle, the menu of buffers and the table.
    shown: [String; 3],
    written_at: f64,
    /// The canvas's size in pixels.
    pub pixels: UVec2,
}

pub fn toggle(root: &Element, lab: &mut Lab) {
    lab.inspector = lab.inspector.is_none().then(Inspector::default);
    dom::set_flag(&dom::part(root, ".lab-ring"), "hidden", true);
}

/// Acts on the inspector's own buttons and fields. Returns what was wrong with a typed number.
pub fn operate(event: &Event, inspector: &mut Inspector) -> Result<(), String> {
    let Some((control, name)) = dom::target_with(event, "data-inspect") else {
        return Ok(());
    };
    let Inspector { following, paging } = inspector;
    let typed = |limit: u64| {
        let text = control.unchecked_ref::<HtmlInputElement>().value();
        let index =
            number::parse(&text, true).map_err(|problem| format!("`{text:.40}` {problem}."))?;
        let range = format!(
            "There is no index {index}: they run from 0 to {}.",
            grouped(limit.saturating_sub(1))
        );
        (0.0..limit as f64)
            .contains(&index)
            .then_some(index as u64)
            .ok_or(range)
    };
    let (index, count) = (
        following.sighting.as_ref().map(|sighting| sighting.index),
        following.count.max(1),
    );
    match (event.type_().as_str(), name.as_str()) {
        ("change", "index") => following.choose(typed(count.into())? as u32),
        ("click", "previous") => following.choose((index.unwrap_or(0) + count - 1) % count),
        ("click", "next") => following.choose(index.map_or(0, |index| (index + 1) % count)),
        ("change", "buffer") => {
            let position = control
                .unchecked_ref::<HtmlSelectElement>()
                .selected_index() as usize;
            (paging.chosen, paging.first) =
                (paging.buffers.get(position.wrapping_sub(1)).copied(), 0);
        }
        ("change", "first") => {
            paging.first = typed(paging.shown.as_ref().map_or(1, |page| page.length))?
        }
        ("click", "earlier") => paging.first = paging.first.saturating_sub(PAGE),
        ("click", "later") => paging.first += PAGE,
        _ => {}
    }
    Ok(())
}

impl Panel {
    pub fn refresh(
        &mut self,
        root: &Element,
        Inspector { following, paging }: &Inspector,
        now: f64,
        paused: bool,
    ) {
        let place = following
            .place
            .map(|place| 100.0 * place / self.pixels.as_vec2().max(Vec2::ONE));
        let ring = dom::part(root, ".lab-ring");
        dom::set_flag(&ring, "hidden", place.is_none());
        place.inspect(|Vec2 { x, y }| {
            dom::set_attribute(&ring, "style", &format!("left:{x:.2}%;top:{y:.2}%"))
        });
        if !paused && now - self.written_at < PERIOD {
            return;
        }
        self.written_at = now;

        let menu = html! {
            option { "Choose a buffer" }
            @for &buffer in &paging.buffers { option selected[paging.chosen == Some(buffer)] { (name(buffer, &paging.buffers)) } }
        };
        let parts = [
            (".inspector-particle", particle(following)),
            ("[data-inspect=buffer]", menu),
            (
                ".inspector-page",
                html! { @if let Some(page) = &paging.shown { (table(page)) } },
            ),
        ];
        for (shown, (selector, markup)) in self.shown.iter_mut().zip(parts) {
            if *shown != markup.0 {
                dom::part(root, selector).set_inner_html(&markup.0);
                *shown = markup.0;
            }
        }
        let numbers = [
            following.sighting.as_ref().map(|one| one.index.into()),
            paging.shown.as_ref().map(|page| page.first),
        ];
        for (selector, number) in [
            "[data-inspect=index]:not(:focus)",
            "[data-inspect=first]:not(:focus)",
        ]
        .into_iter()
        .zip(numbers)
        {
            dom::find::<HtmlInputElement>(root, selector).inspect(|field| {
                field.set_value(&number.as_ref().map(u64::to_string).unwrap_or_default())
            });
        }
    }
}

fn name(buffer: BufferId, all: &[BufferId]) -> String {
    let alone = all.iter().filter(|other| other.name == buffer.name).count() == 1;
    if alone {
        buffer.name.to_string()
    } else {
        format!("{} {}", buffer.name, buffer.slot)
    }
}

fn particle(following: &Following) -> Markup {
    let Some(Sighting {
        index,
        chunk,
        cohort,
        cohorts,
        record,
        words: [before, after],
        turn,
        altered,
        passed_over,
    }) = &following.sighting
    else {
        return html! { p { "Click a particle, or type an index. On the field, the arrow keys and Enter do the same." } };
    };
    let count = |number: u32| grouped(number.into());
    let bytes = |word: u32| {
        word.to_le_bytes()
            .map(|byte| format!("{byte:02x}"))
            .join(" ")
    };
    html! {
        dl {
            div { dt { "Index" } dd { (count(*index)) } }
            div { dt { "Invocation" } dd { (turn.map_or("–".to_owned(), |turn| count(turn.invocation))) } }
            div { dt { "Workgroup" } dd { (turn.map_or("–".to_owned(), |turn| count(turn.workgroup))) } }
            div { dt { "Local id" } dd { (turn.map_or("–".to_owned(), |turn| count(turn.local))) } }
            div { dt { "Cohort" } dd { (cohort) " of " (cohorts) } }
            div { dt { "Chunk" } dd { (chunk) } }
        }
        table {
            tr { @for heading in ["Field", "Before", "After", "Bytes after"] { th scope="col" { (heading) } } }
            @for column in record.columns.iter() {
                tr {
                    th scope="row" { (column.name) }
                    td { (column.print(before)) } td { (column.print(after)) } td { (bytes(after[column.offset])) }
                }
            }
        }
        @if following.lost { p { "It is gone, and that was its last step." } }
        @else if *passed_over { p { "The last step left it as it was: no invocation changed it." } }
        @else if turn.is_none() { p { "No invocation has stepped it since you chose it." } }
        @else if *altered { p { "That is the invocation that is meant to step it. With a bug or an edit in the kernel, others may have." } }
    }
}

/// A buffer of one record is shown with a row for each field.
fn table(
    Page {
        record,
        first,
        length,
        words,
        of_last_step,
        ..
    }: &Page,
) -> Markup {
    html! {
        table {
            caption { (grouped(*length)) " × " (4 * record.words) " bytes" @if *of_last_step { ", as the last step had them" } }
            @if *length == 1 {
                @for column in record.columns.iter() { tr { th scope="row" { (or_value(&column.name)) } td { (column.print(words)) } } }
            } @else {
                tr { th scope="col" { "Index" } @for column in record.columns.iter() { th scope="col" { (or_value(&column.name)) } } }
                @for (index, words) in (*first..).zip(words.chunks_exact(record.words)) {
                    tr { th scope="row" { (grouped(index)) } @for column in record.columns.iter() { td { (column.print(words)) } } }
                }
            }
        }
    }
}

fn or_value(name: &str) -> &str {
    if name.is_empty() { "value" } else { name }
}
