//! Turns `[text](?lab=ID&count=5)` into a button that sets a lab on the same page.

use std::ops::Range;

use maud::html;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use text::suggest;

use crate::edit::{Edit, Problem};
use crate::lab_block::LabBlock;
use crate::promise::Promise;

pub struct Button {
    /// The id of the lab that it sets.
    pub lab: String,
    pub query: String,
    pub promises: Vec<Promise>,
    /// Where the link is in the chapter.
    pub link: Range<usize>,
    /// Where its text ends.
    text_end: usize,
}

impl Button {
    /// Every button in a chapter that has these labs, in order.
    pub fn all_in(markdown: &str, labs: &[LabBlock]) -> Vec<Result<Self, Problem>> {
        let mut buttons = Vec::new();
        let mut events = Parser::new(markdown).into_offset_iter();
        while let Some((event, link)) = events.next() {
            if let Event::Start(Tag::Link {
                dest_url, title, ..
            }) = event
                && let Some(address) = dest_url.strip_prefix("?lab=")
            {
                let text = events
                    .by_ref()
                    .take_while(|(event, _)| *event != Event::End(TagEnd::Link));
                let text_end = text.last().map_or(link.start + 1, |(_, last)| last.end);
                let button = Self::read(address, &title, labs, link.clone(), text_end);
                buttons
                    .push(button.map_err(|error| Problem::new(link.start, format!("{error:#}"))));
            }
        }
        buttons
    }

    fn read(
        address: &str,
        title: &str,
        labs: &[LabBlock],
        link: Range<usize>,
        text_end: usize,
    ) -> anyhow::Result<Self> {
        let (id, query) = address.split_once('&').unwrap_or((address, ""));
        let ids = labs.iter().map(|lab| lab.id.as_str());
        let lab = &labs[suggest::position("lab on this page called", id, ids)?];
        if let Some(error) = lab.settings.clone().set_query(query).into_iter().next() {
            anyhow::bail!("{error}");
        }
        let promises = Promise::parse_all(title, lab)?;
        Ok(Self {
            lab: id.to_owned(),
            query: query.to_owned(),
            promises,
            link,
            text_end,
        })
    }

    /// What replaces each end of the link. Its text stays in place, so that it can hold Markdown
    /// and figures.
    fn tags(&self) -> [Edit; 2] {
        let element = html! {
            button.lab-set type="button" data-lab=(self.lab) data-set=(self.query) {}
        };
        let opening = element.into_string().replace("</button>", "");
        [
            Ok((self.link.start..self.link.start + 1, opening)),
            Ok((self.text_end..self.link.end, "</button>".to_owned())),
        ]
    }
}

pub fn expand_all(markdown: &str, labs: &[LabBlock]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for button in Button::all_in(markdown, labs) {
        match button {
            Ok(button) => edits.extend(button.tags()),
            Err(problem) => edits.push(Err(problem)),
        }
    }
    edits
}
