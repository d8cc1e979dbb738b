//! The inspector under a lab: one particle, and a page of one buffer.

use dom::Region;
use glam::{UVec2, Vec2};
use lab::Lab;
use lab::inspector::{Following, Inspector, PAGE, Page, Sighting};
use maud::{Markup, html};
use plan::BufferId;
use text::number::{self, grouped};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};
use wgsl::layout::Record;

use crate::panels::Panel;

/// Seconds between fresh text. Any faster could not be read.
const PERIOD: f64 = 0.15;

pub struct InspectorPanel {
    root: Element,
    /// Marks the chosen particle on the canvas.
    ring: Element,
    particle: Region,
    buffers: Region,
    page: Region,
    written_at: f64,
    pub canvas_pixels: UVec2,
}

impl InspectorPanel {
    /// `root` is the lab's.
    pub fn new(root: &Element) -> Self {
        Self {
            root: root.clone(),
            ring: dom::part(root, ".lab-ring"),
            particle: Region::new(dom::part(root, ".inspector-particle")),
            buffers: Region::new(dom::part(root, "[data-inspect=buffer]")),
            page: Region::new(dom::part(root, ".inspector-page")),
            written_at: 0.0,
            canvas_pixels: UVec2::ZERO,
        }
    }

    pub fn toggle(&self, lab: &mut Lab) {
        let open = lab.inspector.is_none();
        lab.inspector = open.then(Inspector::default);
        Panel::Inspector.set_open(&self.root, open);
        self.move_ring(None);
    }

    pub fn refresh(&mut self, inspector: &Inspector, now: f64, is_paused: bool) {
        let Inspector { following, paging } = inspector;
        self.move_ring(following.place);
        if !is_paused && now - self.written_at < PERIOD {
            return;
        }
        self.written_at = now;

        self.particle.show(particle(following));
        self.buffers
            .show(buffer_menu(&paging.buffers, paging.chosen));
        self.page.show(html! {
            @if let Some(page) = &paging.shown { (table(page)) }
        });
        let index = following.sighting.as_ref().map(|one| one.index.into());
        self.fill_field("index", index);
        self.fill_field("first", paging.shown.as_ref().map(|page| page.first));
    }

    /// `place` is in the canvas's pixels.
    fn move_ring(&self, place: Option<Vec2>) {
        dom::set_flag(&self.ring, "hidden", place.is_none());
        if let Some(place) = place {
            let Vec2 { x, y } = 100.0 * place / self.canvas_pixels.as_vec2().max(Vec2::ONE);
            dom::set_attribute(&self.ring, "style", &format!("left:{x:.2}%;top:{y:.2}%"));
        }
    }

    /// Leaves it alone while the reader types in it.
    fn fill_field(&self, name: &str, number: Option<u64>) {
        let selector = format!("[data-inspect={name}]:not(:focus)");
        if let Some(field) = dom::find::<HtmlInputElement>(&self.root, &selector) {
            field.set_value(&number.map(|number| number.to_string()).unwrap_or_default());
        }
    }
}

/// Acts on an event at one of the inspector's buttons and fields. An error says what was wrong with
/// a typed number.
pub fn operate(
    inspector: &mut Inspector,
    event: &str,
    control: &Element,
    name: &str,
) -> Result<(), String> {
    let Inspector { following, paging } = inspector;
    let index = following.sighting.as_ref().map(|sighting| sighting.index);
    let count = following.count.max(1);
    match (event, name) {
        ("change", "index") => following.choose(typed_index(control, count.into())? as u32),
        ("click", "previous") => following.choose((index.unwrap_or(0) + count - 1) % count),
        ("click", "next") => following.choose(index.map_or(0, |index| (index + 1) % count)),
        ("change", "buffer") => {
            // The first option is the prompt.
            let position = control
                .unchecked_ref::<HtmlSelectElement>()
                .selected_index()
                - 1;
            paging.chosen = match usize::try_from(position) {
                Ok(position) => paging.buffers.get(position).copied(),
                Err(_) => None,
            };
            paging.first = 0;
        }
        ("change", "first") => {
            let length = paging.shown.as_ref().map_or(1, |page| page.length);
            paging.first = typed_index(control, length)?;
        }
        ("click", "earlier") => paging.first = paging.first.saturating_sub(PAGE),
        ("click", "later") => paging.first += PAGE,
        _ => {}
    }
    Ok(())
}

fn typed_index(field: &Element, length: u64) -> Result<u64, String> {
    let text = field.unchecked_ref::<HtmlInputElement>().value();
    let index = number::parse(&text, true).map_err(|problem| format!("`{text:.40}` {problem}."))?;
    if (0.0..length as f64).contains(&index) {
        Ok(index as u64)
    } else {
        let last = grouped(length.saturating_sub(1));
        Err(format!(
            "There is no index {index}: they run from 0 to {last}."
        ))
    }
}

fn buffer_menu(buffers: &[BufferId], chosen: Option<BufferId>) -> Markup {
    html! {
        option { "Choose a buffer" }
        @for &buffer in buffers {
            @let namesakes = buffers.iter().filter(|other| other.name == buffer.name).count();
            option selected[chosen == Some(buffer)] {
                (buffer.name)
                @if namesakes > 1 { " " (buffer.slot) }
            }
        }
    }
}

fn particle(following: &Following) -> Markup {
    let Some(sighting) = &following.sighting else {
        return html! {
            p {
                "Click a particle, or type an index. "
                "On the field, the arrow keys and Enter do the same."
            }
        };
    };
    html! {
        (whereabouts(sighting))
        (fields(sighting))
        @if following.lost {
            p { "It is gone, and that was its last step." }
        } @else if !sighting.has_known_invocation {
            p { "The header does not say which invocation steps this index." }
        } @else if sighting.passed_over {
            p { "The last step left it as it was: no invocation changed it." }
        } @else if sighting.turn.is_none() {
            p { "No invocation has stepped it since you chose it." }
        } @else if sighting.altered {
            p {
                "That is the invocation that is meant to step it. "
                "With a bug or an edit in the kernel, others may have."
            }
        }
    }
}

/// Where a particle is in its buffer, and which invocation steps it.
fn whereabouts(sighting: &Sighting) -> Markup {
    let turn = sighting.turn;
    let numbers = [
        ("Index", Some(sighting.index)),
        ("Invocation", turn.map(|turn| turn.invocation)),
        ("Workgroup", turn.map(|turn| turn.workgroup)),
        ("Local id", turn.map(|turn| turn.local)),
    ];
    html! {
        dl {
            @for (label, number) in numbers {
                div {
                    dt { (label) }
                    dd {
                        @if let Some(number) = number { (grouped(number.into())) } @else { "–" }
                    }
                }
            }
            div { dt { "Cohort" } dd { (sighting.cohort) " of " (sighting.cohorts) } }
            div { dt { "Chunk" } dd { (sighting.chunk) } }
        }
    }
}

fn fields(sighting: &Sighting) -> Markup {
    let [before, after] = &sighting.words;
    html! {
        table {
            tr {
                @for heading in ["Field", "Before", "After", "Bytes after"] {
                    th scope="col" { (heading) }
                }
            }
            @for column in sighting.record.columns.iter() {
                tr {
                    th scope="row" { (column.name) }
                    td { (column.print(before)) }
                    td { (column.print(after)) }
                    td { (hex_bytes(after[column.offset])) }
                }
            }
        }
    }
}

fn hex_bytes(word: u32) -> String {
    word.to_le_bytes()
        .map(|byte| format!("{byte:02x}"))
        .join(" ")
}

/// A buffer of one record is shown with a row for each field.
fn table(page: &Page) -> Markup {
    let record = &page.record;
    html! {
        @if let Some(header) = &record.header {
            table { (field_rows(header, &page.header_words)) }
        }
        table {
            caption {
                (grouped(page.length)) " × " (4 * record.words) " bytes"
                @if page.of_last_step { ", as the last step had them" }
            }
            @if page.length == 1 {
                (field_rows(record, &page.words))
            } @else {
                tr {
                    th scope="col" { "Index" }
                    @for column in record.columns.iter() {
                        th scope="col" { (or_value(&column.name)) }
                    }
                }
                @for (index, words) in (page.first..).zip(page.words.chunks_exact(record.words)) {
                    tr {
                        th scope="row" { (grouped(index)) }
                        @for column in record.columns.iter() { td { (column.print(words)) } }
                    }
                }
            }
        }
    }
}

fn field_rows(record: &Record, words: &[u32]) -> Markup {
    html! {
        @for column in record.columns.iter() {
            tr {
                th scope="row" { (or_value(&column.name)) }
                td { (column.print(words)) }
            }
        }
    }
}

fn or_value(name: &str) -> &str {
    if name.is_empty() { "value" } else { name }
}
