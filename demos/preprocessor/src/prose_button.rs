//! Turns `[text](?lab=ID&count=5)` into a button that sets a lab on the same page.

use maud::html;
use pulldown_cmark::{Event, Parser, Tag};
use scenes::suggest;

use crate::lab_block::LabBlock;
use crate::{Edit, Problem};

pub fn expand_all(markdown: &str, labs: &[LabBlock]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        if let Event::Start(Tag::Link { dest_url, .. }) = event
            && let Some(query) = dest_url.strip_prefix("?lab=")
            && let Some(text_length) = markdown[range.clone()].rfind("](")
        {
            // The text stays in place, so that it can hold Markdown and figures.
            let opening = opening_tag(query, labs).map_err(|message| Problem::new(range.start, message));
            edits.push(opening.map(|tag| (range.start..range.start + 1, tag)));
            edits.push(Ok((range.start + text_length..range.end, "</button>".to_owned())));
        }
    }
    edits
}

fn opening_tag(query: &str, labs: &[LabBlock]) -> anyhow::Result<String> {
    let (id, values) = query.split_once('&').unwrap_or((query, ""));
    let lab =
        &labs[suggest::position("lab on this page called", id, labs.iter().map(|lab| lab.id.as_str()))?];
    if let Some(error) = lab.settings.clone().set_query(values).into_iter().next() {
        return Err(error.into());
    }
    let button = html! { button.lab-set type="button" data-lab=(id) data-set=(values) {} };
    Ok(button.into_string().replace("</button>", ""))
}
