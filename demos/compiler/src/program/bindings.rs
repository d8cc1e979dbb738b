//! Works out what each of a program's bindings needs: members to fill, or a size.

use analysis::{Finding, Source};
use lab::program::{
    Count, HEIGHT, Member, Storage, StorageKind, Uniform, Value, WIDTH, WORDS_READ,
};
use naga::{GlobalVariable, TypeInner};
use text::Name;
use text::suggest::{self, Unknown};
use wgsl::layout::{Layout, Scalar};
use wgsl::reflect::{self, Layouts};
use wgsl::{Binding, BindingKind, TexelFormat};

use super::controls::Written;
use super::header::{Node, listed};

/// The show's marks and the loops' fuel take the binding numbers from here on.
const FIRST_RESERVED_NUMBER: u32 = 62;
const MOST_UNIFORM_WORDS: u32 = 1024;

const BUILT_IN: [(&str, Value); 10] = [
    ("time", Value::Time),
    ("time_step", Value::TimeStep),
    ("frame", Value::Frame),
    ("seed", Value::Seed),
    ("round", Value::Round),
    ("width", Value::Variable(WIDTH)),
    ("height", Value::Variable(HEIGHT)),
    ("pointer", Value::Pointer),
    ("pressed", Value::Pressed),
    ("camera", Value::Camera),
];

struct Declared<'a> {
    binding: Binding,
    variable: &'a GlobalVariable,
    line: u32,
}

fn declared(source: &Source) -> Result<Vec<Declared<'_>>, Finding> {
    let variables = &source.module().global_variables;
    let mut all = Vec::new();
    for (handle, variable) in variables.iter() {
        let line = source.line(variables.get_span(handle));
        let binding = reflect::binding(source.module(), variable)
            .map_err(|message| Finding::compile(line, message))?;
        let Some(binding) = binding else { continue };
        if binding.number >= FIRST_RESERVED_NUMBER {
            let message = format!(
                "a binding's number must be below {FIRST_RESERVED_NUMBER}, \
                 since the lab uses the rest"
            );
            return Err(Finding::compile(line, message));
        }
        all.push(Declared {
            binding,
            variable,
            line,
        });
    }
    Ok(all)
}

pub fn uniforms(source: &Source, controls: &[Written]) -> Result<Vec<Uniform>, Finding> {
    let mut uniforms = Vec::new();
    for Declared {
        binding,
        variable,
        line,
    } in declared(source)?
    {
        let layout = Layouts::new(source.module()).of(variable.ty);
        let (BindingKind::Uniform, Some(layout)) = (binding.kind, layout) else {
            continue;
        };
        if layout.words() > MOST_UNIFORM_WORDS {
            let message = format!(
                "a uniform may take at most {} bytes",
                4 * MOST_UNIFORM_WORDS
            );
            return Err(Finding::compile(line, message));
        }
        let mut members = Vec::new();
        if let Layout::Struct { members: own, .. } = &*layout {
            let span = source.module().types.get_span(variable.ty);
            for one in own {
                let placed =
                    |message| Finding::compile(member_line(source, span, &one.name), message);
                members.push(member(&one.name, one.offset, &one.layout, controls).map_err(placed)?);
            }
        } else {
            let placed = |message| Finding::compile(line, message);
            members.push(member(&binding.name, 0, &layout, controls).map_err(placed)?);
        }
        uniforms.push(Uniform {
            name: binding.name,
            words: layout.words() as usize,
            members,
        });
    }
    Ok(uniforms)
}

/// naga keeps the span of a struct, but not of its members.
pub fn member_line(source: &Source, span: naga::Span, name: &str) -> u32 {
    let text = span
        .to_range()
        .and_then(|range| source.text().get(range))
        .unwrap_or_default();
    let tokens: Vec<_> = wgsl::token::tokens(text).collect();
    let found = tokens
        .windows(2)
        .find(|pair| pair[0].text == name && pair[1].text == ":");
    source.line(span) + found.map_or(0, |pair| pair[0].line - 1)
}

fn member(
    name: &str,
    offset: u32,
    layout: &Layout,
    controls: &[Written],
) -> Result<Member, String> {
    let names = controls.iter().map(|control| &control.slider.name);
    let controls = names.map(|name| (name.as_str(), Value::Variable(*name)));
    let mut values = controls.chain(BUILT_IN);
    // Of two that are equally near, the last is suggested, and that should be a control.
    let names = values.clone().map(|(name, _)| name).rev();
    let Some((_, value)) = values.find(|(own, _)| *own == name) else {
        let unknown = Unknown::among("control or built-in value", name, names);
        let built_in = listed(BUILT_IN.map(|(name, _)| name));
        return Err(format!(
            "a uniform is filled by name, and {unknown}. Those built in are {built_in}"
        ));
    };
    let is_mat4x4 = match layout {
        Layout::Array {
            element,
            length: Some(4),
            ..
        } => matches!(**element, Layout::Vector(4, Scalar::F32)),
        _ => false,
    };
    let scalar = match (value, layout) {
        (Value::Pointer, Layout::Vector(2, Scalar::F32)) => Ok(Scalar::F32),
        (Value::Pointer, _) => Err("a `vec2f`"),
        (Value::Camera, _) if is_mat4x4 => Ok(Scalar::F32),
        (Value::Camera, _) => Err("a `mat4x4f`"),
        (Value::Time | Value::TimeStep, Layout::Scalar(Scalar::F32)) => Ok(Scalar::F32),
        (Value::Time | Value::TimeStep, _) => Err("an `f32`"),
        (_, Layout::Scalar(scalar)) => Ok(*scalar),
        _ => Err("an `f32`, a `u32` or an `i32`"),
    };
    let scalar = scalar.map_err(|wanted| format!("`{name}` must be {wanted}"))?;
    Ok(Member {
        offset: offset as usize,
        scalar,
        value,
    })
}

/// In the order of a program's list of storage.
fn declared_storage(source: &Source) -> Result<Vec<Declared<'_>>, Finding> {
    let is_storage = |kind| !matches!(kind, BindingKind::Uniform | BindingKind::Sampler);
    let mut declared = declared(source)?;
    declared.retain(|one| is_storage(one.binding.kind));
    Ok(declared)
}

/// Every storage buffer and texture.
pub fn storage(
    source: &Source,
    sizes: Option<Node>,
    variables: &[Name],
) -> Result<Vec<Storage>, Finding> {
    let declared = declared_storage(source)?;
    let sizes = sizes.map_or(Ok(Vec::new()), Node::entries)?;
    for size in &sizes {
        let names = declared.iter().map(|one| one.binding.name.as_str());
        suggest::position("storage buffer or texture", size.key, names)
            .map_err(|error| size.mistake(error))?;
    }

    let mut storage = Vec::new();
    for Declared {
        binding,
        variable,
        line,
    } in declared
    {
        let name = binding.name;
        let kind =
            kind(source, binding, variable).map_err(|message| Finding::compile(line, message))?;
        let (axes, wanted) = match kind {
            StorageKind::Buffer { stride: 0, .. } => {
                (0, "has a size of its own, so `sizes` cannot give it one")
            }
            StorageKind::Buffer { .. } => (
                1,
                "needs one formula in the header's `sizes`, for its length, \
                 as in `\"width * height\"`",
            ),
            StorageKind::Texture(_) => (
                2,
                "needs two formulas in the header's `sizes`, as in `\"width, height\"`",
            ),
        };
        let size = match sizes.iter().find(|size| name == size.key) {
            Some(size) => Count {
                axes: size.formulas(variables)?,
                line: size.line(),
            },
            None => Count {
                axes: Vec::new(),
                line,
            },
        };
        if size.axes.len() != axes {
            return Err(Finding::compile(size.line, format!("`{name}` {wanted}")));
        }
        storage.push(Storage { name, kind, size });
    }
    Ok(storage)
}

fn kind(
    source: &Source,
    binding: Binding,
    variable: &GlobalVariable,
) -> Result<StorageKind, String> {
    let format = match binding.kind {
        BindingKind::StorageTexture {
            format: TexelFormat::Bgra8Unorm,
            ..
        } => {
            return Err(
                "not every device can store to `bgra8unorm`, so use `rgba8unorm`".to_owned(),
            );
        }
        BindingKind::StorageTexture {
            format,
            reads: true,
            writes: true,
        } if format.channels() > 1 => {
            return Err("only `r32float`, `r32uint` and `r32sint` can be `read_write`".to_owned());
        }
        BindingKind::StorageTexture { format, .. } => format,
        // These stand until a swap pairs the texture with one that says its format.
        BindingKind::Texture(Scalar::F32) => TexelFormat::Rgba16Float,
        BindingKind::Texture(Scalar::U32) => TexelFormat::R32Uint,
        BindingKind::Texture(Scalar::I32) => TexelFormat::R32Sint,
        _ => {
            let module = source.module();
            let inner = &module.types[variable.ty].inner;
            let (fixed_bytes, stride) = buffer_bytes(module, inner);
            return Ok(StorageKind::Buffer {
                fixed_bytes,
                stride,
                least_bytes: inner.size(module.to_ctx()).into(),
                scalars: first_scalars(source.module(), variable),
            });
        }
    };
    Ok(StorageKind::Texture(format))
}

fn first_scalars(module: &naga::Module, variable: &GlobalVariable) -> Vec<Option<Scalar>> {
    let layout = Layouts::new(module).of(variable.ty);
    let scalar = |offset| layout.as_ref()?.scalar(offset);
    (0..WORDS_READ as u32).map(scalar).collect()
}

/// The bytes before an array with no length and that array's stride, or else the whole size and 0.
fn buffer_bytes(module: &naga::Module, inner: &TypeInner) -> (u64, u64) {
    match inner {
        TypeInner::Array {
            size: naga::ArraySize::Dynamic,
            stride,
            ..
        } => (0, u64::from(*stride)),
        TypeInner::Struct { members, .. } if inner.is_dynamically_sized(&module.types) => {
            let last = &members[members.len() - 1];
            let (_, stride) = buffer_bytes(module, &module.types[last.ty].inner);
            (last.offset.into(), stride)
        }
        _ => (inner.size(module.to_ctx()).into(), 0),
    }
}

/// Textures that swap must have one format, which a `texture_2d` takes from its partner.
/// Each swap is a pair of positions in `storage`, and its line.
pub fn share_formats(
    source: &Source,
    storage: &mut [Storage],
    swaps: &[([usize; 2], u32)],
) -> Result<(), Finding> {
    let declared = declared_storage(source)?;
    let kinds: Vec<_> = declared.iter().map(|one| one.binding.kind).collect();
    let mut is_settled: Vec<bool> = kinds
        .iter()
        .map(|kind| !matches!(kind, BindingKind::Texture(_)))
        .collect();
    // A format may have to pass along a chain of swaps.
    for _ in 0..storage.len() {
        for [from, to] in swaps.iter().flat_map(|&([a, b], _)| [[a, b], [b, a]]) {
            if let StorageKind::Texture(format) = storage[from].kind
                && is_settled[from]
                && kinds[to] == BindingKind::Texture(format.scalar())
                && !is_settled[to]
            {
                storage[to].kind = StorageKind::Texture(format);
                is_settled[to] = true;
            }
        }
    }
    for &([a, b], line) in swaps {
        let are_alike = match (&storage[a].kind, &storage[b].kind) {
            (StorageKind::Buffer { .. }, StorageKind::Buffer { .. }) => true,
            (first, second) => first == second,
        };
        if !are_alike {
            let (a, b) = (storage[a].name, storage[b].name);
            let message = format!(
                "`{a}` and `{b}` cannot swap: \
                 they must be two buffers, or two textures of one format"
            );
            return Err(Finding::compile(line, message));
        }
    }
    Ok(())
}
