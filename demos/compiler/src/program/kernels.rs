//! Cuts each kernel out of a program, holds it to the limits, and guards its loops.

use analysis::{Finding, Source};
use lab::program::{Kernel, Storage, StorageKind};
use naga::{Block, Function, Statement};
use text::Name;
use wgsl::declaration::declarations;
use wgsl::{Binding, BindingKind, File, Library, Shader};

use super::header::Node;
use crate::edit::{self, standalone};
use crate::guards;

/// What the lab's own declarations start with, in any case.
const RESERVED_PREFIXES: [&str; 4] = ["lab_", "LAB_", "LabFuel", "LabSpot"];
const MOST_KERNELS: usize = 64;

/// The checker finds endless loops by itself, and must see exactly what the reader wrote.
#[derive(Clone, Copy, PartialEq)]
pub enum Guards {
    On,
    Off,
}

pub struct KernelBuilder<'a> {
    source: &'a Source,
    book: &'a Library,
    guards: Guards,
    /// Each with the line that a mistake in it as a whole is reported on.
    found: Vec<(Kernel, u32)>,
}

impl<'a> KernelBuilder<'a> {
    pub fn new(source: &'a Source, book: &'a Library, guards: Guards) -> Self {
        Self {
            source,
            book,
            guards,
            found: Vec::new(),
        }
    }

    /// The position of the kernel that a step names.
    pub fn named(&mut self, name: Node) -> Result<usize, Finding> {
        let entries = self.source.entry_points();
        let entry = entries[name.position("`@compute` function", entries.iter().copied())?];
        let is_same = |(kernel, _): &(Kernel, u32)| kernel.entry == entry;
        match self.found.iter().position(is_same) {
            Some(position) => Ok(position),
            None => self.add(entry, "", self.source.entry_line(entry)),
        }
    }

    /// `appended` is code of the lab's that the kernel needs.
    pub fn add(&mut self, entry: &str, appended: &str, line: u32) -> Result<usize, Finding> {
        if self.found.is_empty() {
            refuse_reserved_names(self.source)?;
        }
        if self.found.len() == MOST_KERNELS {
            let message = format!("there are more kernels than the limit of {MOST_KERNELS}");
            return Err(Finding::compile(line, message));
        }
        let entry: Name = entry
            .parse()
            .map_err(|error| Finding::compile(line, format!("{error}")))?;
        let own_lines = self.source.text().lines().count() as u32;
        let kernel = self.build(entry, appended).map_err(|mut finding| {
            // The reader cannot see the lines that have been appended.
            if finding.line > own_lines {
                finding = Finding::new(finding.kind, line, finding.message);
            }
            finding
        })?;
        self.found.push((kernel, line));
        Ok(self.found.len() - 1)
    }

    fn build(&self, entry: Name, appended: &str) -> Result<Kernel, Finding> {
        let whole = File {
            text: format!("{}\n{appended}", self.source.text()),
            ..File::default()
        };
        let shader = Shader::new(&whole.path, &[]).entry(&entry);
        let source = Source::parse(&Library::new([whole]).module(&shader).source)?;
        let plain = standalone(&source)?;
        let (workgroup_size, instructions) = measure(&source, &entry, &plain.bindings)?;
        if self.guards == Guards::Off {
            return Ok(Kernel {
                entry,
                workgroup_size,
                has_loops: false,
                in_software: plain.clone(),
                on_gpu: plain,
            });
        }
        let guarded = |software| {
            let guarded = guards::add(&source, self.book, instructions, software, |line| line)?;
            Ok::<_, Finding>(File {
                is_guarded: true,
                ..standalone(&guarded)?
            })
        };
        let on_gpu = guarded(false)?;
        Ok(Kernel {
            entry,
            workgroup_size,
            has_loops: on_gpu.text != plain.text,
            in_software: guarded(true)?,
            on_gpu,
        })
    }

    /// Textures have their formats by now, so the kernels' bindings can be held to WebGPU's rules.
    pub fn finish(self, storage: &[Storage]) -> Result<Vec<Kernel>, Finding> {
        for (kernel, line) in &self.found {
            check_bindings(kernel, storage).map_err(|message| Finding::compile(*line, message))?;
        }
        Ok(self.found.into_iter().map(|(kernel, _)| kernel).collect())
    }
}

fn refuse_reserved_names(source: &Source) -> Result<(), Finding> {
    let mut line = 1;
    for declaration in declarations(source.text()) {
        let is_reserved = |name: &&str| {
            RESERVED_PREFIXES
                .iter()
                .any(|prefix| name.starts_with(prefix))
        };
        if let Some(name) = declaration.name.filter(is_reserved) {
            let within = wgsl::token::tokens(declaration.text)
                .next()
                .map_or(1, |first| first.line);
            let message = format!("names like `{name}` are kept for the code that the lab adds");
            return Err(Finding::compile(line + within - 1, message));
        }
        line += declaration.text.matches('\n').count() as u32;
    }
    Ok(())
}

/// WebGPU's default limits on what one kernel binds.
fn check_bindings(kernel: &Kernel, storage: &[Storage]) -> Result<(), String> {
    let entry = kernel.entry;
    let bindings = &kernel.on_gpu.bindings;
    let count =
        |is: fn(BindingKind) -> bool| bindings.iter().filter(|binding| is(binding.kind)).count();
    let buffers = count(|kind| matches!(kind, BindingKind::Read | BindingKind::ReadWrite));
    let limits = [
        ("storage buffers, counting one for any loops", buffers, 8),
        ("samplers", count(|kind| kind == BindingKind::Sampler), 16),
        ("uniforms", count(|kind| kind == BindingKind::Uniform), 12),
        (
            "storage textures",
            count(|kind| matches!(kind, BindingKind::StorageTexture { .. })),
            4,
        ),
        (
            "textures",
            count(|kind| matches!(kind, BindingKind::Texture(_))),
            16,
        ),
    ];
    for (what, used, most) in limits {
        if used > most {
            return Err(format!(
                "`{entry}` uses {used} {what}, over WebGPU's limit of {most}"
            ));
        }
    }
    if count(|kind| kind == BindingKind::Sampler) == 0 {
        return Ok(());
    }
    for binding in bindings {
        if binding.kind != BindingKind::Texture(wgsl::layout::Scalar::F32) {
            continue;
        }
        let cannot_filter = |one: &Storage| {
            one.name == binding.name
                && matches!(one.kind, StorageKind::Texture(format) if !format.is_filterable())
        };
        if storage.iter().any(cannot_filter) {
            let name = binding.name;
            return Err(format!(
                "`{entry}` has a sampler, so `{name}` must be `rgba16float` or `rgba8unorm`"
            ));
        }
    }
    Ok(())
}

/// A kernel's workgroup size, and its length with every call written out.
fn measure(
    source: &Source,
    entry: &str,
    bindings: &[Binding],
) -> Result<([u32; 3], usize), Finding> {
    let is_buffer = |binding: &Binding| {
        matches!(
            binding.kind,
            BindingKind::Uniform | BindingKind::Read | BindingKind::ReadWrite
        )
    };
    if bindings.iter().all(is_buffer) {
        let program = edit::compile(source, entry, None)?;
        return Ok((program.workgroup_size, program.instructions()));
    }
    // The interpreter cannot compile a kernel that has textures, so count its expressions instead.
    let module = source.module();
    let own = &module.entry_points[source.find_entry_point(entry)?];
    let refuse = |message: &str| Err(Finding::compile(source.entry_line(entry), message));
    if !module.overrides.is_empty() {
        return refuse(
            "a kernel that has textures cannot use an `override` yet. Make it a `const`",
        );
    }
    let [x, y, z] = own.workgroup_size.map(u64::from);
    if x * y * z > 256 || z > 64 {
        return refuse("a workgroup may have at most 256 invocations, and 64 along z");
    }
    // naga puts each function before its callers.
    let mut lengths = Vec::new();
    for (_, function) in module.functions.iter() {
        lengths.push(length(function, &lengths));
    }
    let length = length(&own.function, &lengths);
    let most = interpreter::SizeLimits::GPU.instructions;
    if length > most {
        return refuse(&format!(
            "with every call written out, this kernel is over the limit of {most} expressions"
        ));
    }
    Ok((own.workgroup_size, length))
}

fn length(function: &Function, lengths: &[usize]) -> usize {
    function
        .expressions
        .len()
        .saturating_add(length_of_calls(&function.body, lengths))
}

fn length_of_calls(block: &Block, lengths: &[usize]) -> usize {
    let mut total = 0usize;
    for statement in block {
        let inner: Vec<&Block> = match statement {
            Statement::Call { function, .. } => {
                total = total.saturating_add(lengths[function.index()]);
                continue;
            }
            Statement::Block(inner) => vec![inner],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Loop {
                body, continuing, ..
            } => vec![body, continuing],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            _ => continue,
        };
        for block in inner {
            total = total.saturating_add(length_of_calls(block, lengths));
        }
    }
    total
}
