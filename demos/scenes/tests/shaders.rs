//! Holds every shader against naga, and every shared struct against Rust's layout.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, ScalarKind, TypeInner, VectorSize};
use scenes::demos::{flow, layout};
use scenes::layout::{FieldType, Layout};
use scenes::shader::Shader;
use scenes::shaders;

fn parse(shader: &Shader) -> Module {
    let source = shader.source();
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{shader:?}\n{}", error.emit_to_string(&source)))
}

#[test]
fn every_file_is_valid_with_its_defaults() {
    for file in shaders::ALL {
        let shader = Shader::new(file, &[]);
        let outcome = Validator::new(ValidationFlags::all(), Capabilities::default())
            .validate(&parse(&shader));
        assert!(
            outcome.is_ok(),
            "{}",
            outcome.unwrap_err().emit_to_string(&shader.source())
        );
    }
}

#[test]
fn a_part_replaces_its_file_wherever_that_is_used() {
    let shader = Shader::new(
        &shaders::FLOW_STEP,
        &[&shaders::FLOW_BUGS_SNAP, &shaders::ATTRACTOR_MARK],
    );
    assert!(shader.source().starts_with(shaders::FLOW_STEP.text));
    assert!(shader.files().contains(&&shaders::FLOW_BUGS_SNAP));
    assert!(
        !shader.files().contains(&&shaders::FLOW_EDGES_WRAP)
            && !shader.files().contains(&&shaders::ATTRACTOR_MARK)
    );
}

fn field_type(inner: &TypeInner) -> FieldType {
    match (inner, inner.scalar_kind()) {
        (TypeInner::Atomic(_), _) | (TypeInner::Scalar(_), Some(ScalarKind::Uint)) => {
            FieldType::U32
        }
        (TypeInner::Scalar(_), Some(ScalarKind::Float)) => FieldType::F32,
        (
            TypeInner::Vector {
                size: VectorSize::Bi,
                ..
            },
            Some(ScalarKind::Float),
        ) => FieldType::Vec2f,
        (
            TypeInner::Vector {
                size: VectorSize::Bi,
                ..
            },
            Some(ScalarKind::Uint),
        ) => FieldType::Vec2u,
        (
            TypeInner::Vector {
                size: VectorSize::Tri,
                ..
            },
            Some(ScalarKind::Float),
        ) => FieldType::Vec3f,
        _ => panic!("{inner:?} has no Rust twin"),
    }
}

fn agrees(layout: &Layout, module: &Module, wgsl: &TypeInner) -> bool {
    let TypeInner::Struct { members, span } = wgsl else {
        return false;
    };
    let theirs = members.iter().map(|member| {
        (
            member.name.as_deref().unwrap(),
            member.offset as usize,
            field_type(&module.types[member.ty].inner),
        )
    });
    *span as usize == layout.size
        && theirs.eq(layout
            .data_fields()
            .map(|field| (field.name, field.offset, field.kind)))
}

#[test]
fn every_struct_in_a_buffer_has_a_rust_twin_with_the_same_layout() {
    let mut met = Vec::new();
    for file in shaders::ALL {
        let module = parse(&Shader::new(file, &[]));
        for (_, variable) in module
            .global_variables
            .iter()
            .filter(|(_, variable)| variable.binding.is_some())
        {
            let ty = match module.types[variable.ty].inner {
                TypeInner::Array { base, .. } => &module.types[base],
                _ => &module.types[variable.ty],
            };
            if let (Some(name), TypeInner::Struct { .. }) = (&ty.name, &ty.inner) {
                let layout = inventory::iter::<Layout>()
                    .find(|layout| layout.name == name)
                    .unwrap_or_else(|| panic!("no `gpu_struct!` is called {name}"));
                assert!(
                    agrees(layout, &module, &ty.inner),
                    "{name} in {file:?} differs from {layout:?}"
                );
                met.push(layout.name);
            }
        }
    }
    let names = inventory::iter::<Layout>().map(|layout| layout.name);
    // This one is wrong on purpose.
    assert_eq!(
        names.filter(|name| !met.contains(name)).collect::<Vec<_>>(),
        ["PackedAnchor"]
    );
    assert_eq!(flow::command::Command::LAYOUT.size, 64);
}

#[test]
fn the_comparison_notices_missing_padding() {
    let module = parse(&Shader::new(&shaders::LAYOUT_ANCHOR, &[]));
    let (_, anchor) = module
        .types
        .iter()
        .find(|(_, ty)| ty.name.as_deref() == Some("Anchor"))
        .unwrap();
    assert!(!agrees(
        &layout::PackedAnchor::LAYOUT,
        &module,
        &anchor.inner
    ));
}
