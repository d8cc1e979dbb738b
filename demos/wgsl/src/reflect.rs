//! Asks naga what a file's bindings are, and how their types lie in memory.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use naga::{
    AddressSpace, ArraySize, GlobalVariable, Handle, ImageClass, ImageDimension, ScalarKind,
    StorageAccess, StorageFormat, Type, TypeInner,
};
use text::normalised;

use crate::binding::{Binding, BindingKind, TexelFormat};
use crate::declaration::declarations;
use crate::file::File;
use crate::layout::{Layout, Member, Record, Scalar};
use crate::library::Library;

/// A longer record would make a table too wide to read.
pub const MOST_RECORD_BYTES: u32 = 4096;
/// These go into their chapters, and some are meant not to compile.
const EXERCISES: &str = "exercises/";

/// What is wrong with one of the files in `shaders/`.
#[derive(Debug, thiserror::Error)]
#[error("shaders/{path}: {message}")]
pub struct LibraryError {
    path: String,
    message: String,
}

impl LibraryError {
    fn new(path: &str, message: impl ToString) -> Self {
        Self {
            path: path.to_owned(),
            message: message.to_string(),
        }
    }
}

impl Library {
    /// Reads the `shaders/` folder.
    pub fn read(folder: &Path) -> Result<Self, LibraryError> {
        let mut sources = Vec::new();
        for entry in walkdir::WalkDir::new(folder) {
            let file = entry
                .map_err(|error| LibraryError::new("", error))?
                .into_path();
            if file
                .extension()
                .is_some_and(|extension| extension == "wgsl")
            {
                let path = file.strip_prefix(folder).unwrap_or(&file).to_string_lossy();
                let text = std::fs::read_to_string(&file);
                let text = text.map_err(|error| LibraryError::new(&path, error))?;
                sources.push((path.into_owned(), text));
            }
        }
        Self::reflect(sources)
    }

    /// Takes each file's path below `shaders/`, and its text.
    pub fn reflect(mut sources: Vec<(String, String)>) -> Result<Self, LibraryError> {
        sources.sort();
        let mut files = Vec::new();
        for (path, text) in sources {
            let path = path.replace('\\', "/");
            if path.ends_with(".wgsl") && !path.starts_with(EXERCISES) {
                let name = path
                    .parse()
                    .map_err(|error| LibraryError::new(&path, error))?;
                files.push(File::new(name, &without_anchors(&text)));
            }
        }
        let unreflected = Self::new(files.clone());
        for file in &mut files {
            file.bindings = unreflected.bindings_of(file)?;
        }
        Ok(Self::new(files))
    }

    fn bindings_of(&self, file: &File) -> Result<Vec<Binding>, LibraryError> {
        for used in &file.uses {
            self.named(used)
                .map_err(|error| LibraryError::new(&file.path, error))?;
        }
        let linked = self.link_whole(file);
        let module = naga::front::wgsl::parse_str(&linked.source).map_err(|error| {
            let line = error
                .location(&linked.source)
                .map_or(1, |at| at.line_number);
            let (path, line) = linked.listing.place(line);
            LibraryError::new(&format!("{path}:{line}"), error.message())
        })?;
        let mut bindings =
            bindings(&module).map_err(|error| LibraryError::new(&file.path, error))?;
        let own = declarations(&file.text);
        bindings.retain(|binding| own.iter().any(|one| one.name == Some(&binding.name)));
        Ok(bindings)
    }
}

/// The anchors are for the book's listings, and would only clutter the editor.
fn without_anchors(text: &str) -> String {
    let text = normalised(text);
    let lines = text.lines().filter(|line| !line.contains("// ANCHOR"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Every binding that a module declares, or why a plan could not supply one of them.
pub fn bindings(module: &naga::Module) -> Result<Vec<Binding>, String> {
    let variables = module.global_variables.iter();
    variables
        .filter_map(|(_, variable)| binding(module, variable).transpose())
        .collect()
}

/// `None` for a variable that is not a binding.
pub fn binding(
    module: &naga::Module,
    variable: &GlobalVariable,
) -> Result<Option<Binding>, String> {
    let (Some(name), Some(place)) = (&variable.name, &variable.binding) else {
        return Ok(None);
    };
    if place.group != 0 {
        return Err(format!("`{name}` must be in `@group(0)`"));
    }
    Ok(Some(Binding {
        name: name.parse().map_err(|error| format!("{error}"))?,
        number: place.binding,
        kind: kind(module, variable).map_err(|wanted| format!("`{name}` must be {wanted}"))?,
        record: repeated_record(module, variable.ty),
    }))
}

/// The error says what a lab could have supplied.
fn kind(module: &naga::Module, variable: &GlobalVariable) -> Result<BindingKind, &'static str> {
    match (variable.space, &module.types[variable.ty].inner) {
        (AddressSpace::Uniform, _) => Ok(BindingKind::Uniform),
        (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => {
            Ok(BindingKind::ReadWrite)
        }
        (AddressSpace::Storage { .. }, _) => Ok(BindingKind::Read),
        (_, TypeInner::Sampler { comparison: false }) => Ok(BindingKind::Sampler),
        (
            _,
            TypeInner::Image {
                dim: ImageDimension::D2,
                arrayed: false,
                class,
            },
        ) => texture_kind(*class),
        _ => Err("a buffer, a plain sampler, or a texture with two dimensions"),
    }
}

fn texture_kind(class: ImageClass) -> Result<BindingKind, &'static str> {
    match class {
        ImageClass::Sampled { kind, multi: false } => {
            let channel = naga::Scalar { kind, width: 4 };
            Ok(BindingKind::Texture(scalar(channel)))
        }
        ImageClass::Storage { format, access } => Ok(BindingKind::StorageTexture {
            format: texel_format(format)?,
            reads: access.contains(StorageAccess::LOAD),
            writes: access.contains(StorageAccess::STORE),
        }),
        _ => Err("a `texture_2d` or a `texture_storage_2d`"),
    }
}

fn texel_format(format: StorageFormat) -> Result<TexelFormat, &'static str> {
    match format {
        StorageFormat::Rgba8Unorm => Ok(TexelFormat::Rgba8Unorm),
        StorageFormat::Bgra8Unorm => Ok(TexelFormat::Bgra8Unorm),
        StorageFormat::Rgba16Float => Ok(TexelFormat::Rgba16Float),
        StorageFormat::Rgba32Float => Ok(TexelFormat::Rgba32Float),
        StorageFormat::R32Float => Ok(TexelFormat::R32Float),
        StorageFormat::R32Uint => Ok(TexelFormat::R32Uint),
        StorageFormat::R32Sint => Ok(TexelFormat::R32Sint),
        _ => Err("`rgba8unorm`, `rgba16float`, `rgba32float`, `r32float`, `r32uint` or `r32sint`"),
    }
}

/// As [`record`], but a struct that ends in an array with no length gives that array's element.
fn repeated_record(module: &naga::Module, ty: Handle<Type>) -> Option<Record> {
    let inner = &module.types[ty].inner;
    if let TypeInner::Struct { members, .. } = inner
        && let Some(last) = members.last()
        && inner.is_dynamically_sized(&module.types)
    {
        let whole = Layouts::new(module).of(ty)?;
        let header_words = last.offset.min(MOST_RECORD_BYTES) / 4;
        return Some(Record {
            start: last.offset as usize / 4,
            header: (header_words > 0).then(|| Arc::new(Record::new(&whole, header_words))),
            ..record(module, last.ty)?
        });
    }
    record(module, ty)
}

/// One element if the type is an array, and otherwise the whole of it.
/// `None` for a texture or a sampler, and past [`MOST_RECORD_BYTES`].
pub fn record(module: &naga::Module, ty: Handle<Type>) -> Option<Record> {
    let (element, bytes) = match module.types[ty].inner {
        TypeInner::Array { base, stride, .. } => (base, stride),
        ref whole => (ty, whole.size(module.to_ctx())),
    };
    let layout = Layouts::new(module).of(element)?;
    (bytes <= MOST_RECORD_BYTES).then(|| Record::new(&layout, bytes / 4))
}

fn scalar(scalar: naga::Scalar) -> Scalar {
    match scalar.kind {
        ScalarKind::Float => Scalar::F32,
        ScalarKind::Sint => Scalar::I32,
        _ => Scalar::U32,
    }
}

/// How the types of a module lie in a buffer, padding and all.
pub struct Layouts<'a> {
    module: &'a naga::Module,
    /// Without this, structs that each hold two of the one before would take exponential time.
    known: HashMap<Handle<Type>, Arc<Layout>>,
}

impl<'a> Layouts<'a> {
    pub fn new(module: &'a naga::Module) -> Self {
        Self {
            module,
            known: HashMap::new(),
        }
    }

    /// `None` for a type that no buffer can hold.
    pub fn of(&mut self, ty: Handle<Type>) -> Option<Arc<Layout>> {
        if let Some(layout) = self.known.get(&ty) {
            return Some(layout.clone());
        }
        let layout = self.of_inner(&self.module.types[ty].inner)?;
        self.known.insert(ty, layout.clone());
        Some(layout)
    }

    pub fn of_inner(&mut self, inner: &TypeInner) -> Option<Arc<Layout>> {
        let layout = match *inner {
            TypeInner::Scalar(own) => Layout::Scalar(scalar(own)),
            TypeInner::Atomic(own) => Layout::Atomic(scalar(own)),
            TypeInner::Vector { size, scalar: own } => Layout::Vector(size.into(), scalar(own)),
            TypeInner::Matrix { columns, rows, .. } => Layout::Array {
                element: Arc::new(Layout::Vector(rows.into(), Scalar::F32)),
                stride: u32::from(rows).next_power_of_two(),
                length: Some(columns.into()),
            },
            TypeInner::Array { base, size, stride } => Layout::Array {
                element: self.of(base)?,
                stride: stride / 4,
                length: match size {
                    ArraySize::Constant(length) => Some(length.get()),
                    ArraySize::Dynamic => None,
                    ArraySize::Pending(_) => return None,
                },
            },
            TypeInner::Struct {
                members: ref declared,
                span,
            } => {
                let mut members = Vec::new();
                for member in declared {
                    members.push(Member {
                        name: member.name.clone().unwrap_or_default(),
                        offset: member.offset / 4,
                        layout: self.of(member.ty)?,
                    });
                }
                Layout::Struct {
                    members,
                    words: span / 4,
                }
            }
            _ => return None,
        };
        Some(Arc::new(layout))
    }
}
