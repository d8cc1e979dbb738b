//! Reads a program: a WGSL file whose leading `//!` lines are TOML, and say how to run it.

mod bindings;
mod check;
mod controls;
mod header;
mod kernels;
mod show;
mod steps;

use std::sync::Arc;

use analysis::{Finding, Source};
use lab::View;
use lab::clock::NOMINAL_FRAME;
use lab::program::{HEIGHT, Program, WIDTH};
use lab::readings::Fault;
use plan::Device;
use text::Name;
use wgsl::{File, Library};

pub use check::{CheckOptions, Checked, OptionsError, check};
use header::Header;
pub use header::is_program;
use kernels::{Guards, KernelBuilder};
use steps::StepReader;

const KEYS: [&str; 6] = ["title", "controls", "sizes", "start", "frame", "show"];

/// `path` is what its lab's library will call the file, and `book` holds the book's shaders.
pub fn compile(path: Name, text: &str, book: &Library) -> Result<Arc<Program>, Vec<Finding>> {
    let source = Source::parse(text).map_err(|finding| vec![finding])?;
    let divergent = source.divergent_barriers();
    if !divergent.is_empty() {
        return Err(divergent);
    }
    let program = read(path, &source, book, Guards::On).map_err(|finding| vec![finding])?;
    plan_a_frame(&program, book).map_err(|fault| vec![finding(fault)])?;
    Ok(program)
}

fn read(
    path: Name,
    source: &Source,
    book: &Library,
    guards: Guards,
) -> Result<Arc<Program>, Finding> {
    let toml = header::toml(source.text())?;
    let header = Header::parse(&toml)?;
    let root = header.root();
    root.allow("key", &KEYS)?;

    let mut sliders = controls::read(root.get("controls"))?;
    let uniforms = bindings::uniforms(source, &sliders)?;
    controls::refuse_overrides(&sliders, source)?;
    controls::fit_to_members(&mut sliders, &uniforms)?;
    let sliders: Vec<_> = sliders.into_iter().map(|written| written.slider).collect();
    let mut variables: Vec<Name> = sliders.iter().map(|slider| slider.name).collect();
    variables.extend([WIDTH, HEIGHT]);

    let mut storage = bindings::storage(source, root.get("sizes"), &variables)?;
    let mut kernels = KernelBuilder::new(source, book, guards);
    let mut reader = StepReader {
        variables: &variables,
        storage: &storage,
        kernels: &mut kernels,
        swaps: Vec::new(),
        count: 0,
    };
    let start = reader.list(root.get("start"))?;
    let frame = reader.list(root.get("frame"))?;
    let swaps = reader.swaps;
    bindings::share_formats(source, &mut storage, &swaps)?;
    let show = match root.get("show") {
        Some(show) => Some(show::read(
            show,
            source,
            &variables,
            &storage,
            &mut kernels,
        )?),
        None => None,
    };
    let kernels = kernels.finish(&storage)?;
    if kernels.is_empty() {
        let advice = "the header runs nothing. Add a step, \
                      as in `//! frame = [{ run = \"main\", over = \"64\" }]`";
        return Err(Finding::compile(1, advice));
    }
    let title = match root.get("title") {
        Some(title) => title.text()?.to_owned(),
        None => path.to_string(),
    };
    let file = File {
        path,
        text: source.text().to_owned(),
        ..File::default()
    };
    Ok(Arc::new(Program {
        title,
        file,
        sliders,
        uniforms,
        storage,
        kernels,
        start,
        frame,
        show,
    }))
}

/// Planning allocates nothing, and finds any size or repeat that is past a limit from the start.
fn plan_a_frame(program: &Arc<Program>, book: &Library) -> Result<(), Fault> {
    let mut lab = program.open(book, Device::UNLIMITED);
    lab.frame(NOMINAL_FRAME, View::new(750.0, 420.0));
    match &lab.readings().fault {
        Some(fault) => Err(fault.clone()),
        None => Ok(()),
    }
}

fn finding(fault: Fault) -> Finding {
    Finding::compile(fault.line, fault.message)
}
