//! Turns the reader's edit of a lab's kernel into one that is safe to run, or says what is wrong with it.

mod bound;
mod trial;

use std::sync::Arc;

use coursework::listing::{Listing, Remark};
use naga::Override;
use scenes::edit::{Files, Kernel};
use scenes::shader::{File, Rewrite, Shader};
use scenes::shaders;

use crate::finding::Finding;
use crate::limits::SizeLimits;
use crate::lower::Options;
use crate::program::Program;
use crate::source::Source;
pub use trial::check_lab;

/// The instructions that all the loops of one frame may run: under a second's work for a modest device.
const GPU_ALLOWANCE: f64 = 1e12;
const SOFTWARE_ALLOWANCE: f64 = 1e10;
/// `LAB_ALLOWANCE` in `edit/fuel.wgsl`.
const FUEL_UNITS: f64 = (1 << 30) as f64;

/// What a compiler would say of this source.
pub fn proofread(listing: &Listing) -> Vec<Remark> {
    let parsed = Source::parse(&listing.source());
    Finding::remarks(
        &parsed.map_or_else(
            |finding| vec![finding],
            |source| source.divergent_barriers(),
        ),
        listing,
    )
}

/// `software` is for a device on which a CPU does the work.
pub fn vet(kernel: &Kernel, files: &Files, software: bool) -> Result<Shader, Vec<Remark>> {
    let listing = Listing::new(kernel.texts(files));
    let placed = |finding| Finding::remarks(&[finding], &listing);
    let source = Source::parse(&listing.source()).map_err(placed)?;
    let divergent = source.divergent_barriers();
    if !divergent.is_empty() {
        return Err(Finding::remarks(&divergent, &listing));
    }
    let (mut rewrite, instructions) = fit(kernel, &source).map_err(placed)?;

    let allowance = if software {
        SOFTWARE_ALLOWANCE
    } else {
        GPU_ALLOWANCE
    };
    let site = |line| {
        let (path, line) = listing.place(line);
        File::named(path).map_or(line, |file| file.site(line))
    };
    let bounded = bound::loops(&source, instructions as f64 * FUEL_UNITS / allowance, site)
        .map_err(placed)?;
    if let Some(text) = &bounded {
        // The guards are the driver's to compile too.
        let size = Some(rewrite.size_override).filter(|&size| size > 0);
        Source::parse(text)
            .and_then(|source| compile(&source, size))
            .map_err(placed)?;
    }
    let added = bounded.is_some().then_some(&shaders::EDIT_FUEL);
    rewrite.source = bounded.unwrap_or(rewrite.source);
    Ok(kernel.shader.rewritten(Arc::new(rewrite), added))
}

/// An edit is held to the same limits on every tier, so that a link to it works on all or on none.
fn compile(source: &Source, size: Option<u32>) -> Result<Program, Finding> {
    source.compile(&Options {
        limits: SizeLimits::GPU,
        ..Options::sized(size)
    })
}

/// Checks that the lab's buffers and dispatch suit the edit. Also returns its length in instructions.
fn fit(kernel: &Kernel, source: &Source) -> Result<(Rewrite, usize), Finding> {
    let original = Source::parse(&kernel.shader.source())?;
    source.unsupplied_binding(&original).map_or(Ok(()), Err)?;
    let lanes_with = |source: &Source, size| Ok::<_, Finding>(compile(source, size)?.lanes());

    // The lab sets the override, so a new default would do nothing unless it were noticed here.
    let is_size = |value: &Override| value.name.as_deref() == Some("WORKGROUP_SIZE");
    let has_default = source
        .module
        .overrides
        .iter()
        .all(|(_, value)| !is_size(value) || value.init.is_some());
    let by_default = has_default.then(|| lanes_with(source, None)).transpose()?;
    let by_default = by_default.filter(|&lanes| Ok(lanes) != lanes_with(&original, None));
    let wanted = by_default.map_or_else(|| lanes_with(source, Some(kernel.lanes)), Ok)?;
    // Indices are worked out from the override, so it should agree with a size that is written as a number.
    let size = if lanes_with(source, Some(wanted)) == Ok(wanted) {
        wanted
    } else {
        kernel.lanes
    };
    let program = compile(source, Some(size))?;
    if kernel.indirect && program.lanes() != kernel.lanes {
        let message = format!(
            "this kernel is dispatched indirectly, with workgroups that are counted on the GPU for {0} lanes, so its size must stay {0}",
            kernel.lanes
        );
        return Err(Finding::compile(source.entry_line("main"), message));
    }
    // A kernel with a size of its own ignores the plan's, and its grid already allows for that.
    let unchanged = lanes_with(&original, Some(kernel.lanes)) == Ok(program.lanes());
    let lanes = if unchanged {
        kernel.lanes
    } else {
        program.lanes()
    };
    let size_override = if source.overrides().contains(&"WORKGROUP_SIZE") {
        size
    } else {
        0
    };
    Ok((
        Rewrite {
            source: source.text.clone(),
            lanes,
            size_override,
        },
        program.body.len(),
    ))
}
