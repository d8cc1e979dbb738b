//! Holds every shader against naga, and every shared struct against Rust's layout.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, TypeInner};
use plan::twin::{Twin, inventory};
use scenes::{flow, layout};
use wgsl::layout::Record;
use wgsl::{File, reflect};

fn parse(file: &File) -> Module {
    naga::front::wgsl::parse_str(&library::book().link_whole(file).source).unwrap()
}

#[test]
fn every_file_is_valid_with_what_it_uses() {
    for file in library::book().files() {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        if let Err(error) = validator.validate(&parse(file)) {
            panic!("{}: {error:?}", file.path);
        }
    }
}

/// The name and layout of each struct that a buffer of the demos holds.
fn structs_in_buffers() -> Vec<(String, Record)> {
    let mut found = Vec::new();
    // A program's uniforms are filled by name, so it needs no twins.
    for file in library::book()
        .files()
        .iter()
        .filter(|file| !file.text.starts_with("//!"))
    {
        let module = parse(file);
        for (_, variable) in module.global_variables.iter() {
            let ty = match module.types[variable.ty].inner {
                TypeInner::Array { base, .. } => &module.types[base],
                _ => &module.types[variable.ty],
            };
            if variable.binding.is_some() && matches!(ty.inner, TypeInner::Struct { .. }) {
                found.push((
                    ty.name.clone().unwrap(),
                    reflect::record(&module, variable.ty).unwrap(),
                ));
            }
        }
    }
    found
}

#[test]
fn every_struct_in_a_buffer_has_a_rust_twin_with_the_same_layout() {
    let structs = structs_in_buffers();
    for (name, record) in &structs {
        let twin = inventory::iter::<Twin>().find(|twin| twin.name == name);
        assert_eq!(twin.map(Twin::record).as_ref(), Some(record), "{name}");
    }
    let mut unused: Vec<_> = inventory::iter::<Twin>().map(|twin| twin.name).collect();
    unused.retain(|twin| structs.iter().all(|(name, _)| name != twin));
    // This one is wrong on purpose.
    assert_eq!(unused, ["PackedAnchor"]);
    assert_eq!(flow::command::Command::TWIN.size, 64);
}

#[test]
fn the_comparison_notices_missing_padding() {
    let (_, anchor) = structs_in_buffers()
        .into_iter()
        .find(|(name, _)| name == "Anchor")
        .unwrap();
    assert_ne!(layout::PackedAnchor::TWIN.record(), anchor);
}
