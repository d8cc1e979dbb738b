//! Describes a buffer's words, in the notation that `scenes::record::Record` reads.

use naga::{ArraySize, Handle, Module, Scalar, ScalarKind, Type, TypeInner};

/// One element if the type is an array, and otherwise the whole of it.
pub fn record(module: &Module, ty: Handle<Type>) -> String {
    let (element, bytes) = match module.types[ty].inner {
        TypeInner::Array { base, stride, .. } => (base, stride),
        ref whole => (ty, whole.size(module.to_ctx())),
    };
    let mut words = vec!["_".to_owned(); bytes as usize / 4];
    describe(module, element, "", &mut words);
    words.join(" ")
}

fn describe(module: &Module, ty: Handle<Type>, path: &str, words: &mut [String]) {
    let components = |path: &str, count: usize, scalar, words: &mut [String]| {
        for (word, axis) in words.iter_mut().zip(["x", "y", "z", "w"]).take(count) {
            *word = name(&format!("{path}.{axis}"), scalar);
        }
    };
    match module.types[ty].inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => words[0] = name(path, scalar),
        TypeInner::Vector { size, scalar } => components(path, size as usize, scalar, words),
        TypeInner::Matrix {
            columns,
            rows,
            scalar,
        } => {
            let each = words
                .chunks_mut((rows as usize).next_power_of_two())
                .take(columns as usize);
            for (column, words) in each.enumerate() {
                components(&format!("{path}[{column}]"), rows as usize, scalar, words);
            }
        }
        TypeInner::Array { base, size, stride } => {
            let length = if let ArraySize::Constant(length) = size {
                length.get() as usize
            } else {
                1
            };
            for (index, words) in words
                .chunks_mut(stride as usize / 4)
                .take(length)
                .enumerate()
            {
                describe(module, base, &format!("{path}[{index}]"), words);
            }
        }
        TypeInner::Struct { ref members, .. } => {
            for member in members {
                let path = format!("{path}.{}", member.name.as_deref().unwrap_or_default());
                describe(
                    module,
                    member.ty,
                    &path,
                    &mut words[member.offset as usize / 4..],
                );
            }
        }
        _ => {}
    }
}

fn name(path: &str, scalar: Scalar) -> String {
    let kind = match scalar.kind {
        ScalarKind::Float => 'f',
        ScalarKind::Sint => 'i',
        _ => 'u',
    };
    format!("{}:{kind}", path.trim_start_matches('.'))
}
