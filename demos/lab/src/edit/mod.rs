//! Swaps the reader's edits into a lab's plans.
//! They are vetted elsewhere, since a page has no WGSL compiler.

mod damage;
pub mod fuel;
mod revision;
mod site;
mod usage;

use std::sync::Arc;

use plan::{BufferId, Device, Dispatch, Frame, Grid, Op, Plan, Sample, SizeOverride};
use text::Name;
use wgsl::layout::Record;
use wgsl::{Files, Library, Shader};

use fuel::{FUEL, LabFuel};
pub use revision::{Checked, Kernel, Revision, Status, Vetted};
pub use site::Site;
use usage::Usage;

pub const PROBE: &str = "fuel";
/// A head start has more plans than probes can be in flight, so only its last few are probed.
const MOST_PLANS_PROBED: usize = 16;

pub struct Edits {
    unedited: Arc<Library>,
    /// That, and the revision's vetted kernels.
    edited: Arc<Library>,
    revision: Option<Revision>,
    /// The file and name of each declaration that the revision changes.
    changed: Vec<(Name, Name)>,
    usage: Option<Usage>,
    /// The layout of the particles that are read back with the fuel.
    sampled: Option<Record>,
    pub status: Status,
}

impl Edits {
    pub(crate) fn new(library: Arc<Library>, device: &Device) -> Self {
        Self {
            unedited: library.clone(),
            edited: library,
            revision: None,
            changed: Vec::new(),
            usage: None,
            sampled: None,
            status: Status {
                software: device.software,
                ..Status::default()
            },
        }
    }

    pub fn unedited(&self) -> &Arc<Library> {
        &self.unedited
    }

    /// `None` goes back to the book's kernels.
    pub(crate) fn install(&mut self, revision: Option<Revision>) {
        let number = revision.as_ref().map(|revision| revision.number);
        if self.status.revision != number {
            self.status.revision = number;
            self.status.stopped = None;
            self.status.idle.clear();
            self.status.damaged &= number.is_some();
            self.usage = None;
        }
        self.status.unvetted.clear();
        let kernels = revision.iter().flat_map(|revision| &revision.kernels);
        let vetted_files = kernels.map(|(_, vetted)| vetted.file.clone());
        self.edited = Arc::new(self.unedited.with(vetted_files));
        self.changed.clear();
        for (path, edit) in revision.iter().flat_map(|revision| &revision.files) {
            if let Some(file) = self.unedited.get(path) {
                let names = file.changed_names(edit).into_iter();
                let names = names.filter_map(|name| name.parse().ok());
                self.changed.extend(names.map(|name| (file.path, name)));
            }
        }
        self.revision = revision;
    }

    /// Whether the reader has changed this shader's entry point itself.
    pub fn has_rewritten(&self, shader: &Shader) -> bool {
        self.changed.contains(&(shader.file, shader.entries[0]))
    }

    pub fn are_running(&self) -> bool {
        self.revision
            .as_ref()
            .is_some_and(|revision| !revision.files.is_empty())
    }

    /// The workgroup size that a dispatch of this shader will really have.
    pub fn lanes(&self, shader: &Shader, planned: u32) -> u32 {
        let mut kernels = self.revision.iter().flat_map(|revision| &revision.kernels);
        let found = kernels.find(|(kernel, _)| kernel.shader == *shader && kernel.lanes == planned);
        found.map_or(planned, |(_, vetted)| vetted.lanes)
    }

    /// For the interpreter alone, which bounds loops by itself.
    pub(crate) fn unguarded_source(&self, shader: &Shader) -> String {
        let module = match &self.revision {
            Some(revision) => self.unedited.link(shader, &revision.files),
            None => self.unedited.link(shader, &Files::new()),
        };
        module.source
    }

    /// Notes which kernels a plan uses.
    pub(crate) fn watch(&mut self, plan: &Plan) {
        let kernels = &mut self.status.kernels;
        for dispatch in plan.dispatches() {
            let kernel = Kernel::of(dispatch, plan, &self.unedited);
            let is_variant = |other: &Kernel| {
                other.shader.file == kernel.shader.file
                    && other.shader.entries == kernel.shader.entries
            };
            let known = kernels
                .iter()
                .position(|other| is_variant(other) && other.lanes == kernel.lanes);
            match (dispatch.stepping.is_some(), known) {
                (true, _) if kernels.first() == Some(&kernel) => {}
                (true, _) => {
                    kernels.retain(|other| !is_variant(other));
                    kernels.insert(0, kernel);
                }
                (false, Some(0)) => {}
                (false, Some(at)) => kernels[at] = kernel,
                (false, None) => kernels.push(kernel),
            }
        }
    }

    /// Returns false, and changes nothing, if the frame must wait for some of its kernels to be
    /// vetted. Even a kernel with no edited file must be, since its loops may now be given any
    /// data.
    pub(crate) fn apply(&mut self, frame: &mut Frame, elapsed: f64) -> bool {
        let Some(revision) = &self.revision else {
            return true;
        };
        let mut replacements = Vec::new();
        self.status.unvetted.clear();
        for plan in &frame.plans {
            for dispatch in plan.dispatches() {
                let kernel = Kernel::of(dispatch, plan, &self.unedited);
                match revision.vetted(&kernel) {
                    Some(vetted) => replacements.push(vetted),
                    None if self.status.unvetted.contains(&kernel) => {}
                    None => self.status.unvetted.push(kernel),
                }
            }
        }
        if !self.status.unvetted.is_empty() {
            return false;
        }

        frame.library = self.edited.clone();
        let fuel = FUEL.in_slot(revision.number);
        let usage = self
            .usage
            .get_or_insert_with(|| Usage::new(&revision.files));
        let mut replacements = replacements.into_iter();
        for (remaining, plan) in (0..frame.plans.len()).rev().zip(&mut frame.plans) {
            let ops = plan.work.iter_mut().chain(&mut plan.inspection);
            for (dispatch, vetted) in ops.filter_map(Op::dispatch_mut).zip(&mut replacements) {
                usage.note_kernel(vetted);
                swap_in(dispatch, vetted, fuel);
            }
            let mut spans = vec![fuel::refill(plan, fuel)];
            if remaining == 0
                && let Some((particles, record)) = damage::sample(plan, &self.edited)
            {
                spans.push(particles);
                self.sampled = Some(record);
            }
            if remaining < MOST_PLANS_PROBED {
                plan.probe(PROBE, revision.number, spans);
            }
        }
        if usage.note_time(elapsed) {
            self.review_usage();
        }
        true
    }

    /// Says which edits the frames since the last review have left out, if there have been any
    /// frames.
    pub(crate) fn review_usage(&mut self) {
        if let Some(usage) = self.usage.take() {
            self.status.idle = usage.idle();
        }
    }

    pub(crate) fn observe(&mut self, sample: &Sample) {
        if Some(sample.probe.tag) != self.status.revision {
            return;
        }
        let (fuel, particles) = sample.bytes.split_at(size_of::<LabFuel>());
        let LabFuel { stopped, .. } = bytemuck::pod_read_unaligned(fuel);
        if self.status.stopped.is_none() && stopped != 0 {
            self.status.stopped = Some(stopped);
        }
        if let Some(record) = &self.sampled
            && !particles.is_empty()
        {
            self.status.damaged =
                damage::is_damaged(&bytemuck::pod_collect_to_vec(particles), record);
        }
    }
}

fn swap_in(dispatch: &mut Dispatch, vetted: &Vetted, fuel: BufferId) {
    if vetted.lanes != dispatch.grid.lanes {
        let items = dispatch
            .stepping
            .unwrap_or(dispatch.grid.invocations() as u32);
        dispatch.grid = Grid::covering(items, vetted.lanes);
    }
    dispatch.shader = vetted.shader();
    dispatch.size_override = SizeOverride::Given(vetted.size_override);
    dispatch.wiring = std::mem::take(&mut dispatch.wiring).and(&FUEL.name, fuel);
}
