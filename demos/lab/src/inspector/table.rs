//! A few records of any buffer.

use plan::{BufferId, Plan, Sample, Usage, Wiring};
use wgsl::Library;
use wgsl::layout::Record;

use crate::uploads::Uploads;

pub const PROBE: &str = "inspector-page";
pub const PAGE: u64 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub buffer: BufferId,
    pub record: Record,
    pub first: u64,
    /// The records in the whole buffer.
    pub length: u64,
    pub words: Vec<u32>,
    /// Those of the record's header, if it has one.
    pub header_words: Vec<u32>,
    /// The words are those that the last step was given, and not those of a redraw since.
    pub of_last_step: bool,
}

#[derive(Default)]
pub struct Paging {
    /// Every buffer that can be chosen.
    pub buffers: Vec<BufferId>,
    /// Nothing is read until one is.
    pub chosen: Option<BufferId>,
    /// The first record to show. One past the end is brought back to the last page.
    pub first: u64,
    /// The page on its way, still without its words.
    asked: Option<Page>,
    /// Tells its samples from those of earlier pages.
    tag: u32,
    pub shown: Option<Page>,
    /// What each pane's uniforms held for the last frame that moved anything.
    last_step: Uploads,
}

impl Paging {
    pub(crate) fn remember(&mut self, uploads: &Uploads) {
        self.last_step.clone_from(uploads);
    }

    pub(super) fn plan(
        &mut self,
        plan: &mut Plan,
        library: &Library,
        moving: bool,
        sampling: bool,
    ) {
        // Buffers that swap are declared in turn, and the menu should stay still.
        self.buffers
            .retain(|&id| plan.buffers.iter().any(|buffer| buffer.id == id));
        for buffer in &plan.buffers {
            // A plan that names its own buffers keeps the lab's out of the menu.
            let is_own =
                plan.names == Wiring::default() || plan.names.rewired(buffer.id.name).is_some();
            if is_own && !self.buffers.contains(&buffer.id) {
                self.buffers.push(buffer.id);
            }
        }
        let chosen = self
            .chosen
            .map(|id| plan.names.rewired(id.name).unwrap_or(id));
        let Some(&buffer) = plan.buffers.iter().find(|buffer| Some(buffer.id) == chosen) else {
            self.asked = None;
            self.shown = None;
            return;
        };
        let record = plan.record(buffer.id, library);
        let stride = record.bytes();
        let start = 4 * record.start as u64;
        let length = (buffer.size.saturating_sub(start) / stride).max(1);
        if self.first >= length {
            self.first = (length - 1) / PAGE * PAGE;
        }
        let header = record
            .header
            .as_ref()
            .map(|header| buffer.id.bytes(0, header.bytes()));
        let page = Page {
            buffer: self.chosen.unwrap_or(buffer.id),
            record,
            first: self.first,
            length,
            words: Vec::new(),
            header_words: Vec::new(),
            of_last_step: false,
        };
        // A paused lab redraws with a time step of 0, which would contradict the step that is shown
        // beside it.
        let given = self.last_step.held(plan.pane, buffer.id);
        if let Some(bytes) = given.filter(|_| !moving && buffer.usage == Usage::Uniform) {
            let words = bytemuck::pod_collect_to_vec(bytes);
            self.asked = None;
            self.shown = Some(Page {
                words,
                of_last_step: true,
                ..page
            });
            return;
        }
        let is_new = self.asked.as_ref() != Some(&page);
        if is_new {
            self.asked = Some(page);
            self.tag += 1;
        }
        if is_new || sampling {
            let records = PAGE.min(length - self.first);
            let span = buffer
                .id
                .bytes(start + self.first * stride, records * stride);
            let spans: Vec<_> = header.into_iter().chain([span]).collect();
            plan.probe(PROBE, self.tag, spans);
        }
    }

    pub(super) fn observe(&mut self, sample: &Sample) {
        if sample.probe.tag == self.tag
            && let Some(page) = &self.asked
        {
            let words: Vec<u32> = sample.values();
            let header = page.record.header.as_ref();
            let (header_words, words) = words.split_at(header.map_or(0, |header| header.words));
            self.shown = Some(Page {
                words: words.to_vec(),
                header_words: header_words.to_vec(),
                ..page.clone()
            });
        }
    }
}
