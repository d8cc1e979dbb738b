//! The buffers that a module declares, and whether those made for another module will do for it.

use naga::{AddressSpace, ArraySize, Span, StorageAccess, TypeInner};
use wgsl::layout::Record;
use wgsl::{Binding, reflect};

use crate::explain::Fault;
use crate::finding::Finding;
use crate::source::Source;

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
    /// Where it is declared.
    pub span: Span,
}

impl Source {
    /// Its bindings as a plan must supply them.
    pub fn reflect(&self) -> Result<Vec<Binding>, Finding> {
        reflect::bindings(self.module()).map_err(|message| Finding::compile(1, message))
    }

    pub fn bindings(&self) -> Vec<Declared> {
        let module = self.module();
        let mut declared = Vec::new();
        for (handle, variable) in module.global_variables.iter() {
            let (Some(binding), Some(name)) = (variable.binding, &variable.name) else {
                continue;
            };
            let inner = &module.types[variable.ty].inner;
            let length = match *inner {
                TypeInner::Array { size, .. } => Some(size),
                _ => None,
            };
            declared.push(Declared {
                name: name.clone(),
                place: [binding.group, binding.binding],
                uniform: variable.space == AddressSpace::Uniform,
                writable: variable.space.access().contains(StorageAccess::STORE),
                is_array: length.is_some(),
                fills_buffer: length == Some(ArraySize::Dynamic),
                bytes: inner.size(module.to_ctx()),
                record: reflect::record(module, variable.ty),
                span: module.global_variables.get_span(handle),
            });
        }
        declared
    }

    /// The first binding that the buffers made for `original` cannot fill.
    pub fn unsupplied_binding(&self, original: &Self) -> Option<Finding> {
        let supplied = original.bindings();
        self.bindings().iter().find_map(|wanted| {
            let message = mismatch(wanted, &supplied)?;
            let span = wanted.span;
            Some(self.finding(Fault { span, message }))
        })
    }
}

/// Why none of the supplied buffers will do, if none will.
fn mismatch(wanted: &Declared, supplied: &[Declared]) -> Option<String> {
    let name = &wanted.name;
    let Some(bound) = supplied.iter().find(|bound| bound.name == *name) else {
        let names: Vec<&str> = supplied.iter().map(|bound| bound.name.as_str()).collect();
        return Some(format!(
            "nothing is bound as `{name}`, since a kernel here cannot add a buffer. Use one of \
             these: `{}`.",
            names.join("`, `")
        ));
    };
    if bound.place != wanted.place {
        let [group, number] = bound.place;
        return Some(format!(
            "the buffer for `{name}` is supplied at `@group({group}) @binding({number})`, so \
             declare it there."
        ));
    }
    if bound.uniform != wanted.uniform || bound.writable != wanted.writable {
        let space = match (bound.uniform, bound.writable) {
            (true, _) => "uniform",
            (false, true) => "storage, read_write",
            (false, false) => "storage, read",
        };
        return Some(format!(
            "the buffer for `{name}` is supplied as `var<{space}>`, so declare it that way."
        ));
    }
    if wanted.bytes > bound.bytes {
        return Some(format!(
            "`{name}` now needs {} bytes, and only {} are supplied. Keep its type as small as it \
             was.",
            wanted.bytes, bound.bytes
        ));
    }
    None
}
