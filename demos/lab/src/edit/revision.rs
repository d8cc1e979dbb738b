//! What a lab, its editor and the compiler tell one another about the reader's edits.

use plan::{Dispatch, Plan};
use serde::{Deserialize, Serialize};
use text::Name;
use wgsl::listing::Remark;
use wgsl::{File, Files, Library, Module, Shader};

/// A shader, as the book has it and as a plan dispatches it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub shader: Shader,
    pub lanes: u32,
    /// Its workgroups are counted on the GPU, for this many lanes.
    pub indirect: bool,
    /// See [`Dispatch::locked`].
    pub locked: bool,
    /// The bindings that its files declare and the plan has a buffer for.
    /// An edit may use any of them.
    pub supplied: Vec<Name>,
}

impl Kernel {
    pub(super) fn of(dispatch: &Dispatch, plan: &Plan, library: &Library) -> Self {
        let exists = |id| plan.declares(id);
        let mut supplied = library.module(&dispatch.shader).declared_bindings.clone();
        supplied.retain(|&name| exists(dispatch.wiring.buffer(name, exists)));
        Self {
            shader: dispatch.shader.clone(),
            lanes: dispatch.grid.lanes,
            indirect: dispatch.indirect.is_some(),
            locked: dispatch.locked,
            supplied,
        }
    }

    /// With the edits that it takes, and nothing done to make them safe.
    pub fn link(&self, library: &Library, edits: &Files) -> Module {
        let none = Files::new();
        library.link(&self.shader, if self.locked { &none } else { edits })
    }
}

/// A kernel with the reader's edits in it, which has been found safe to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vetted {
    /// All of its code, which uses no other file.
    pub file: File,
    pub entry: Name,
    /// The invocations in its workgroup, when `WORKGROUP_SIZE` is `size_override`.
    pub lanes: u32,
    pub size_override: u32,
    /// The edited files whose changes it really runs.
    pub edits_in_use: Vec<Name>,
}

impl Vetted {
    pub fn shader(&self) -> Shader {
        Shader::new(&self.file.path, &[]).entry(&self.entry)
    }

    /// Line for line, this is the source of [`Kernel::link`].
    pub fn module(&self) -> Module {
        Library::new([self.file.clone()]).link(&self.shader(), &Files::new())
    }
}

/// One version of the reader's edits, and each kernel that has been vetted with them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Revision {
    /// Differs from every earlier one's.
    pub number: u32,
    pub files: Files,
    pub kernels: Vec<(Kernel, Vetted)>,
}

impl Revision {
    pub(super) fn vetted(&self, kernel: &Kernel) -> Option<&Vetted> {
        let (_, vetted) = self.kernels.iter().find(|(known, _)| known == kernel)?;
        Some(vetted)
    }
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
    /// The loop that had to be stopped, as a [`Site`](super::Site).
    pub stopped: Option<u32>,
    /// The revision's files that no kernel has used lately.
    pub idle: Vec<String>,
    /// Some particles hold a NaN or an infinity.
    pub damaged: bool,
    pub software: bool,
}

/// What the checker found in a few frames of a small copy of a lab.
#[derive(Debug, Serialize, Deserialize)]
pub struct Checked {
    pub count: u32,
    pub frames: u32,
    pub remarks: Vec<Remark>,
}
