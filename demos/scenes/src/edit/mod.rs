//! Swaps the reader's edits into a lab's plans. They are vetted elsewhere, since this crate cannot parse WGSL.

mod damage;
mod usage;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::Grid;
use crate::layout::gpu_struct;
use crate::plan::{BufferId, Dispatch, Frame, Op, Plan, Sample};
use crate::record::Record;
use crate::shader::{File, Rewrite, Shader};
use usage::Usage;

/// What a lab's element sends when its [`Status`] has changed, or its editor has been opened or closed.
pub const STATUS_EVENT: &str = "lab-status";
pub const PROBE: &str = "fuel";
const FUEL: BufferId = BufferId::named("lab_fuel");
const NO_FUEL_SPENT: BufferId = BufferId::named("no_fuel_spent");

gpu_struct! {
    pub struct LabFuel {
        pub spent: u32,
        pub stopped: u32,
    }
}

/// The reader's text for each file that they have changed, by path.
pub type Files = BTreeMap<String, String>;

/// A shader, as the book has it and as a plan dispatches it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub shader: Shader,
    pub lanes: u32,
    /// Its workgroups are counted on the GPU, for this many lanes.
    pub indirect: bool,
    /// It writes the counts of an indirect dispatch or draw. Wrong ones could hang the device, so it takes no edits.
    pub locked: bool,
}

/// One version of the reader's edits, and each kernel that has been vetted with them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Revision {
    /// Differs from every earlier one's.
    pub number: u32,
    pub files: Files,
    pub kernels: Vec<(Kernel, Shader)>,
}

/// What the editor needs to know of a lab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The latest of each that the lab has dispatched, with the one that steps first.
    pub kernels: Vec<Kernel>,
    /// The number of the revision that is running.
    pub revision: Option<u32>,
    /// A frame is waiting for these to be vetted.
    pub unvetted: Vec<Kernel>,
    /// The loop that had to be stopped, as [`File::site`] names it.
    pub stopped: Option<u32>,
    /// The revision's files that no kernel has used lately.
    pub idle: Vec<String>,
    /// Some particles hold a NaN or an infinity.
    pub damaged: bool,
    pub software: bool,
}

#[derive(Default)]
pub struct Edits {
    revision: Option<Revision>,
    /// The file that an open editor shows.
    pub(crate) open: Option<String>,
    usage: Option<Usage>,
    /// The layout of the particles that are read back with the fuel.
    sampled: Option<Record<'static>>,
    pub status: Status,
}

impl Kernel {
    fn of(dispatch: &Dispatch) -> Self {
        Self {
            shader: dispatch.shader.clone(),
            lanes: dispatch.grid.lanes,
            indirect: dispatch.indirect.is_some(),
            locked: dispatch
                .shader
                .bindings()
                .any(|binding| matches!(binding.name, "dispatch_counts" | "draw_counts")),
        }
    }

    /// Each file's path and text, with the edits that it takes. Those may name more files on a `// uses:` line.
    pub fn texts<'a>(
        &self,
        edits: &'a Files,
    ) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let edit = |file: &'static File| {
            edits
                .get(file.path)
                .filter(|_| !self.locked && file.is_editable())
        };
        let mut files = self.shader.files().to_vec();
        let named = self
            .shader
            .files()
            .iter()
            .filter_map(|file| edit(file))
            .flat_map(|text| crate::shader::used_paths(text));
        for used in named.filter_map(|path| File::named(path).ok()) {
            if !files.iter().any(|file| file.role() == used.role()) {
                let needed = Shader::new(used, &files);
                files.extend(
                    needed
                        .files()
                        .iter()
                        .filter(|file| !files.contains(file))
                        .collect::<Vec<_>>(),
                );
            }
        }
        let texts = files
            .into_iter()
            .map(|file| (file.path, edit(file).map_or(file.text, String::as_str)));
        texts.collect::<Vec<_>>().into_iter()
    }

    /// With the edits, and nothing done to make them safe.
    pub fn edited(&self, edits: &Files) -> Shader {
        let source = self
            .texts(edits)
            .flat_map(|(_, text)| text.lines())
            .flat_map(|line| [line, "\n"])
            .collect();
        let rewrite = Rewrite {
            source,
            lanes: self.lanes,
            size_override: self.lanes,
        };
        self.shader.rewritten(Arc::new(rewrite), None)
    }
}

impl Edits {
    /// `None` goes back to the book's kernels.
    pub fn install(&mut self, revision: Option<Revision>) {
        let number = revision.as_ref().map(|revision| revision.number);
        if std::mem::replace(&mut self.status.revision, number) != number {
            self.status.stopped = None;
            self.status.idle.clear();
            self.status.damaged &= number.is_some();
            self.usage = None;
        }
        self.status.unvetted.clear();
        self.revision = revision;
    }

    /// Of kernels that do one job, the one that the reader is working on. A scene that is free to choose must run that.
    pub fn wanted_among<const N: usize>(
        &self,
        entries: [&'static File; N],
    ) -> Option<&'static File> {
        let claim = |file: &&File| {
            let is_edited = self
                .revision
                .as_ref()
                .is_some_and(|revision| revision.files.contains_key(file.path));
            (is_edited, self.open.as_deref() == Some(file.path))
        };
        entries
            .into_iter()
            .filter(|file| claim(file) != (false, false))
            .max_by_key(claim)
    }

    pub fn are_running(&self) -> bool {
        self.revision
            .as_ref()
            .is_some_and(|revision| !revision.files.is_empty())
    }

    /// The workgroup size that a dispatch of this shader will really have.
    pub fn lanes(&self, shader: &Shader, planned: u32) -> u32 {
        let mut vetted = self.revision.iter().flat_map(|revision| &revision.kernels);
        let found = vetted.find(|(kernel, _)| (&kernel.shader, kernel.lanes) == (shader, planned));
        found
            .and_then(|(_, edited)| edited.rewrite())
            .map_or(planned, |rewrite| rewrite.lanes)
    }

    /// For the interpreter alone, which bounds loops by itself.
    pub fn unbounded(&self, dispatch: &Dispatch) -> Shader {
        let kernel = Kernel::of(dispatch);
        self.revision.as_ref().map_or_else(
            || dispatch.shader.clone(),
            |revision| kernel.edited(&revision.files),
        )
    }

    /// Notes which kernels a plan uses.
    pub(crate) fn watch(&mut self, plan: &Plan) {
        let kernels = &mut self.status.kernels;
        for dispatch in plan.dispatches().filter(|dispatch| takes_edits(dispatch)) {
            let kernel = Kernel::of(dispatch);
            let is_variant =
                |other: &Kernel| other.shader.files()[0].role() == kernel.shader.files()[0].role();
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

    /// Returns false, and changes nothing, if the frame must wait for some of its kernels to be vetted.
    pub(crate) fn apply(&mut self, frame: &mut Frame, elapsed: f64) -> bool {
        let Some(revision) = &self.revision else {
            return true;
        };
        let vetted = |kernel: &Kernel| revision.kernels.iter().find(|(known, _)| known == kernel);
        let mut known = Vec::new();
        self.status.unvetted.clear();
        for plan in &frame.plans {
            for kernel in plan
                .dispatches()
                .filter(|one| takes_edits(one))
                .map(Kernel::of)
            {
                match vetted(&kernel) {
                    Some(pair) => known.push(pair),
                    None if self.status.unvetted.contains(&kernel) => {}
                    None => self.status.unvetted.push(kernel),
                }
            }
        }
        if !self.status.unvetted.is_empty() {
            return false;
        }

        let usage = self
            .usage
            .get_or_insert_with(|| Usage::new(&revision.files));
        for (kernel, _) in &known {
            usage.note_kernel(kernel, &revision.files);
        }
        let is_due = usage.note_time(elapsed);

        let (mut shaders, fuel) = (
            known.into_iter().map(|(_, shader)| shader),
            FUEL.in_slot(revision.number),
        );
        let last = frame.plans.len();
        for (position, plan) in (1..).zip(&mut frame.plans) {
            let dispatches = plan
                .work
                .iter_mut()
                .chain(&mut plan.inspection)
                .filter_map(Op::dispatch_mut);
            for (dispatch, shader) in dispatches.filter(|one| takes_edits(one)).zip(&mut shaders) {
                swap_in(dispatch, shader, fuel);
            }
            plan.storage(fuel, size_of::<LabFuel>() as u64);
            plan.storage(NO_FUEL_SPENT, 4);
            plan.work.insert(
                0,
                Op::Copy {
                    from: NO_FUEL_SPENT.bytes(0, 4),
                    to: fuel,
                },
            );
            // A head start has more plans than probes can be in flight.
            if last - position < 16 {
                let mut spans = vec![fuel.bytes(0, size_of::<LabFuel>() as u64)];
                if let Some((particles, record)) = damage::sample(plan).filter(|_| position == last)
                {
                    spans.push(particles);
                    self.sampled = Some(record);
                }
                plan.probe(PROBE, revision.number, spans);
            }
        }
        if is_due {
            self.review_usage();
        }
        true
    }

    /// Says which edits the frames since the last review have left out, if there have been any frames.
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
        self.status.stopped = self
            .status
            .stopped
            .or(Some(stopped).filter(|&site| site != 0));
        if let Some(record) = self.sampled.filter(|_| !particles.is_empty()) {
            self.status.damaged =
                damage::is_damaged(&bytemuck::pod_collect_to_vec(particles), record);
        }
    }
}

/// Even a kernel with no edited file does, since its loops may now be given any data.
fn takes_edits(dispatch: &Dispatch) -> bool {
    !dispatch
        .shader
        .files()
        .iter()
        .any(|file| file.path.starts_with("inspect/"))
}

fn swap_in(dispatch: &mut Dispatch, shader: &Shader, fuel: BufferId) {
    if let Some(lanes) = shader
        .rewrite()
        .map(|rewrite| rewrite.lanes)
        .filter(|&lanes| lanes != dispatch.grid.lanes)
    {
        dispatch.grid = Grid::covering(
            dispatch
                .stepping
                .unwrap_or(dispatch.grid.invocations() as u32),
            lanes,
        );
    }
    dispatch.shader = shader.clone();
    dispatch.wiring = std::mem::take(&mut dispatch.wiring).and(FUEL.name, fuel);
}

impl File {
    /// The drawing passes and the page rely on the others, and edits reach only compute kernels.
    pub fn is_editable(&'static self) -> bool {
        !["draw/", "common/", "edit/"]
            .iter()
            .any(|folder| self.role().path.starts_with(folder))
    }

    /// The file that this one stands in for, or itself.
    pub fn role(&'static self) -> &'static Self {
        self.replaces.first().copied().unwrap_or(self)
    }

    /// Names one of its lines in one word, which is never 0.
    pub fn site(&self, line: u32) -> u32 {
        let number = crate::shaders::ALL
            .iter()
            .position(|&file| file == self)
            .unwrap_or(0);
        (number as u32) << 20 | line
    }

    pub fn at_site(site: u32) -> Option<(&'static Self, u32)> {
        Some((
            crate::shaders::ALL.get(site as usize >> 20)?,
            site & 0xf_ffff,
        ))
    }
}
