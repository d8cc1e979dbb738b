//! A parsed and validated WGSL module.

use naga::front::wgsl::parse_str;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, ArraySize, Module, Span, StorageAccess, TypeInner};
use text::normalised;
use wgsl::layout::Record;
use wgsl::token::{Token, tokens};
use wgsl::{Binding, reflect};

use crate::explain::{self, Fault};
use crate::finding::Finding;
use crate::lower::{self, Options};
use crate::program::Program;
use crate::{exits, limits, pointer_parameters, uniformity};

pub struct Source {
    pub(crate) module: Module,
    pub(crate) info: ModuleInfo,
    pub(crate) text: String,
    lines: Lines,
}

/// A resource that a module declares.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub name: String,
    /// Its group and its binding.
    pub place: [u32; 2],
    pub uniform: bool,
    pub writable: bool,
    pub is_array: bool,
    /// Whether it is an array with no length of its own.
    pub fills_buffer: bool,
    /// The least that a buffer for it must have.
    pub bytes: u32,
    /// `None` if it would be very long.
    pub record: Option<Record>,
    pub(crate) span: Span,
}

/// The offset at which each line starts.
struct Lines(Vec<usize>);

impl Lines {
    fn of(&self, span: Span) -> u32 {
        self.0
            .partition_point(|&start| start <= span.to_range().map_or(0, |range| range.start))
            as u32
    }

    /// A `compile` finding, narrowed to the part of its line that is at fault.
    fn finding(&self, Fault { span, message }: Fault) -> Finding {
        let line = self.of(span);
        let start = self.0[line as usize - 1];
        let bytes = span
            .to_range()
            .map(|range| [range.start, range.end].map(|at| (at - start) as u32));
        Finding {
            bytes,
            ..Finding::compile(line, message)
        }
    }
}

fn analyse(text: &str, checks: ValidationFlags) -> Result<(Module, ModuleInfo), Fault> {
    // An explanation may try part of the source, whose functions have lost their `return`.
    let partial = checks - ValidationFlags::BLOCKS;
    let mut module = parse_str(text)
        .map_err(|error| explain::parse_error(text, &error, |part| analyse(part, partial).err()))?;
    exits::drop_unreachable_returns(&mut module);
    // The validator cannot count the arguments that are hidden from it.
    if let Some(fault) = explain::miscounted_call(text, &module) {
        return Err(fault);
    }
    let copy = pointer_parameters::hide(&module);
    let info = validator(checks).validate(&copy).map_err(|error| {
        explain::validation_error(text, &copy, &error, |part| {
            let module = parse_str(part).ok()?;
            Some(
                validator(partial)
                    .validate(&pointer_parameters::hide(&module))
                    .err()?
                    .into_inner(),
            )
        })
    })?;
    Ok((module, info))
}

fn validator(checks: ValidationFlags) -> Validator {
    // Subgroups pass here so that lowering can refuse them by name.
    let capabilities =
        Capabilities::default() | Capabilities::SUBGROUP | Capabilities::SUBGROUP_BARRIER;
    Validator::new(
        checks - ValidationFlags::CONTROL_FLOW_UNIFORMITY,
        capabilities,
    )
}

impl Source {
    pub fn parse(text: &str) -> Result<Self, Finding> {
        let text = &normalised(text);
        limits::screen(text)?;
        // naga is not written for hostile input, and a reader's half-typed kernel can be as strange.
        std::panic::catch_unwind(|| Self::parse_screened(text)).unwrap_or_else(|_| {
            Err(Finding::compile(
                1,
                "the WGSL parser failed on this source, without saying where",
            ))
        })
    }

    fn parse_screened(text: &str) -> Result<Self, Finding> {
        let lines = Lines(
            [0].into_iter()
                .chain(text.match_indices('\n').map(|(at, _)| at + 1))
                .collect(),
        );
        let (module, info) =
            analyse(text, ValidationFlags::all()).map_err(|fault| lines.finding(fault))?;
        if let Some(fault) = explain::overlooked(text, &module, &info) {
            return Err(lines.finding(fault));
        }
        Ok(Self {
            module,
            info,
            text: text.to_owned(),
            lines,
        })
    }

    /// The names of the compute entry points.
    pub fn entry_points(&self) -> Vec<&str> {
        let compute = self
            .module
            .entry_points
            .iter()
            .filter(|entry| entry.stage == naga::ShaderStage::Compute);
        compute.map(|entry| entry.name.as_str()).collect()
    }

    /// The names of the overrides.
    pub fn overrides(&self) -> Vec<&str> {
        self.module
            .overrides
            .iter()
            .filter_map(|(_, value)| value.name.as_deref())
            .collect()
    }

    /// Whether an override must be given a value.
    pub fn lacks_default(&self, name: &str) -> bool {
        let mut overrides = self.module.overrides.iter();
        overrides.any(|(_, value)| value.name.as_deref() == Some(name) && value.init.is_none())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its bindings as a plan must supply them.
    pub fn reflect(&self) -> Result<Vec<Binding>, Finding> {
        reflect::bindings(&self.module).map_err(|message| Finding::compile(1, message))
    }

    pub fn bindings(&self) -> Vec<Declared> {
        let variables = &self.module.global_variables;
        let declared = variables.iter().filter_map(|(handle, variable)| {
            let (binding, inner) = (variable.binding?, &self.module.types[variable.ty].inner);
            let bytes = inner.size(self.module.to_ctx());

            Some(Declared {
                name: variable.name.clone()?,
                place: [binding.group, binding.binding],
                uniform: variable.space == AddressSpace::Uniform,
                writable: variable.space.access().contains(StorageAccess::STORE),
                is_array: matches!(inner, TypeInner::Array { .. }),
                fills_buffer: matches!(
                    inner,
                    TypeInner::Array {
                        size: ArraySize::Dynamic,
                        ..
                    }
                ),
                bytes,
                record: reflect::record(&self.module, variable.ty),
                span: variables.get_span(handle),
            })
        });
        declared.collect()
    }

    /// The first binding that the buffers made for `original` cannot fill.
    pub fn unsupplied_binding(&self, original: &Self) -> Option<Finding> {
        let supplied = original.bindings();
        self.bindings().into_iter().find_map(
            |Declared { name, place, uniform, writable, bytes, span, .. }| {
                let message = match supplied.iter().find(|supplied| supplied.name == name) {
                    None => {
                        let names: Vec<&str> =
                            supplied.iter().map(|supplied| supplied.name.as_str()).collect();
                        format!("nothing is bound as `{name}`, since a kernel here cannot add a buffer. Use one of these: `{}`.", names.join("`, `"))
                    }
                    Some(&Declared { place: [group, number], .. }) if place != [group, number] => {
                        format!("the buffer for `{name}` is supplied at `@group({group}) @binding({number})`, so declare it there.")
                    }
                    Some(bound) if (bound.uniform, bound.writable) != (uniform, writable) => {
                        let storage = if bound.writable { "storage, read_write" } else { "storage, read" };
                        format!(
                            "the buffer for `{name}` is supplied as `var<{}>`, so declare it that way.",
                            if bound.uniform { "uniform" } else { storage }
                        )
                    }
                    Some(bound) if bytes > bound.bytes => {
                        format!("`{name}` now needs {bytes} bytes, and only {} are supplied. Keep its type as small as it was.", bound.bytes)
                    }
                    Some(_) => return None,
                };
                Some(self.lines.finding(Fault { span, message }))
            },
        )
    }

    /// The barriers that break WGSL's uniformity rules. A browser refuses the whole module for any of them.
    pub fn divergent_barriers(&self) -> Vec<Finding> {
        uniformity::analyse(self)
    }

    pub fn compile(&self, options: &Options) -> Result<Program, Finding> {
        let is_chosen = |entry: &naga::EntryPoint| {
            entry.name == options.entry_point && entry.stage == naga::ShaderStage::Compute
        };
        match self.module.entry_points.iter().position(is_chosen) {
            Some(position) => lower::lower(self, position, options),
            None => Err(self.lines.finding(explain::missing_entry_point(
                &self.text,
                &options.entry_point,
            ))),
        }
    }

    /// The line of an entry point's `@workgroup_size`, which naga does not record.
    pub fn entry_line(&self, name: &str) -> u32 {
        let (mut line, mut previous) = (1, "");
        for Token {
            line: at,
            text: token,
            ..
        } in tokens(&self.text)
        {
            match token {
                "workgroup_size" => line = at,
                _ if previous == "fn" && token == name => break,
                _ => {}
            }
            previous = token;
        }
        line
    }

    /// Whether a loop was written with `while`, which naga does not record.
    pub(crate) fn is_while(&self, span: Span) -> bool {
        span.to_range()
            .and_then(|range| self.text.get(range))
            .is_some_and(|text| text.starts_with("while"))
    }

    pub(crate) fn line(&self, span: Span) -> u32 {
        self.lines.of(span)
    }
}
