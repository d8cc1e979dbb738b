//! Turns the reader's edit of a lab's kernel into one that is safe to run, or says what is wrong
//! with it.

use std::hash::{DefaultHasher, Hash, Hasher};

use analysis::{Finding, Source};
use interpreter::{Options, Program, SizeLimits};
use lab::edit::{Kernel, Site, Vetted};
use text::Name;
use wgsl::listing::{Listing, Remark};
use wgsl::{File, Files, Library, Module};

use crate::guards;

/// What a compiler would say of this source.
pub fn proofread(listing: &Listing) -> Vec<Remark> {
    let findings = match Source::parse(&listing.source()) {
        Ok(source) => source.divergent_barriers(),
        Err(finding) => vec![finding],
    };
    Finding::remarks(&findings, listing)
}

/// `software` is for a device on which a CPU does the work.
pub fn vet(
    kernel: &Kernel,
    library: &Library,
    files: &Files,
    software: bool,
) -> Result<Vetted, Vec<Remark>> {
    let linked = kernel.link(library, files);
    let placed = |finding| Finding::remarks(&[finding], &linked.listing);
    let source = Source::parse(&linked.source).map_err(placed)?;
    let divergent = source.divergent_barriers();
    if !divergent.is_empty() {
        return Err(Finding::remarks(&divergent, &linked.listing));
    }
    let fit = Fit::new(kernel, library, &linked, &source).map_err(placed)?;
    let site = |line| {
        let (path, line) = linked.listing.place(line);
        Site::word(library, path, line)
    };
    let guarded =
        guards::add(&source, library, fit.instructions, software, site).map_err(placed)?;
    // The guards are the driver's to compile too.
    compile(&guarded, &kernel.shader.entries[0], Some(fit.size_override)).map_err(placed)?;
    let mut vetted = fit.vetted(&linked, &guarded).map_err(placed)?;
    vetted.file.is_guarded = true;
    Ok(vetted)
}

/// The checker finds endless loops by itself, and must see exactly what the reader wrote.
pub(crate) fn unguarded(
    kernel: &Kernel,
    library: &Library,
    linked: &Module,
) -> Result<Vetted, Finding> {
    let source = Source::parse(&linked.source)?;
    Fit::new(kernel, library, linked, &source)?.vetted(linked, &source)
}

/// An edit is held to the same limits on every tier, so that a link to it works on all or on none.
pub(crate) fn compile(source: &Source, entry: &str, size: Option<u32>) -> Result<Program, Finding> {
    let options = Options {
        limits: SizeLimits::GPU,
        ..Options::sized(entry, size)
    };
    Program::compile(source, &options)
}

/// How an edited kernel must be dispatched.
struct Fit {
    lanes: u32,
    size_override: u32,
    instructions: usize,
}

impl Fit {
    /// Checks that the lab's buffers and dispatch suit the edit.
    fn new(
        kernel: &Kernel,
        library: &Library,
        linked: &Module,
        source: &Source,
    ) -> Result<Self, Finding> {
        // Naming the bindings keeps even those that the book's kernel makes no use of.
        let mut with_bindings = kernel.shader.clone();
        with_bindings.entries.extend(&kernel.supplied);
        with_bindings.entries.extend(&linked.idle_bindings);
        let original = Source::parse(&library.module(&with_bindings).source)?;
        if let Some(finding) = source.unsupplied_binding(&original) {
            return Err(finding);
        }
        let entry = &kernel.shader.entries[0];
        let lanes_with =
            |source: &Source, size| Ok::<_, Finding>(compile(source, entry, size)?.lanes());

        // The lab sets the override, so a new default would do nothing unless it were noticed here.
        let mut wanted = None;
        if !source.lacks_default("WORKGROUP_SIZE") {
            let by_default = lanes_with(source, None)?;
            wanted = (Ok(by_default) != lanes_with(&original, None)).then_some(by_default);
        }
        let wanted = match wanted {
            Some(lanes) => lanes,
            None => lanes_with(source, Some(kernel.lanes))?,
        };
        // Indices are worked out from the override, so it should agree with a size that is written
        // as a number.
        let size_override = if lanes_with(source, Some(wanted)) == Ok(wanted) {
            wanted
        } else {
            kernel.lanes
        };
        let program = compile(source, entry, Some(size_override))?;
        if kernel.indirect && program.lanes() != kernel.lanes {
            let message = format!(
                "this kernel is dispatched indirectly, with workgroups that are counted on the GPU \
                 for {0} lanes, so its size must stay {0}",
                kernel.lanes
            );
            return Err(Finding::compile(source.entry_line(entry), message));
        }
        // A kernel with a size of its own ignores the plan's, and its grid already allows for that.
        let unchanged = lanes_with(&original, Some(kernel.lanes)) == Ok(program.lanes());
        let lanes = if unchanged {
            kernel.lanes
        } else {
            program.lanes()
        };
        Ok(Self {
            lanes,
            size_override,
            instructions: program.instructions(),
        })
    }

    fn vetted(&self, linked: &Module, source: &Source) -> Result<Vetted, Finding> {
        let file = File {
            is_bug: linked.is_bug,
            ..standalone(source)?
        };
        Ok(Vetted {
            file,
            entry: linked.shader.entries[0],
            lanes: self.lanes,
            size_override: self.size_override,
            edits_in_use: linked.edits_in_use.clone(),
        })
    }
}

/// A file that uses no other, under a path that no different text has.
pub(crate) fn standalone(source: &Source) -> Result<File, Finding> {
    let mut hasher = DefaultHasher::new();
    source.text().hash(&mut hasher);
    Ok(File {
        path: Name::new(&format!("compiled/{:016x}", hasher.finish())),
        text: source.text().to_owned(),
        bindings: source.reflect()?,
        ..File::default()
    })
}
