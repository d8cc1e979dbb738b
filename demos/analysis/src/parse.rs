//! Runs naga's parser and validator, and works round the places where they differ from WGSL.

use naga::Module;
use naga::front::wgsl::parse_str;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::explain::{self, Fault};
use crate::{exits, pointer_parameters};

pub fn module(text: &str) -> Result<(Module, ModuleInfo), Fault> {
    let (module, info) = validated(text, ValidationFlags::all())?;
    match explain::overlooked(text, &module, &info) {
        Some(fault) => Err(fault),
        None => Ok((module, info)),
    }
}

fn validated(text: &str, checks: ValidationFlags) -> Result<(Module, ModuleInfo), Fault> {
    // An explanation may try part of the source, whose functions have lost their `return`.
    let partial = checks - ValidationFlags::BLOCKS;
    let fault_in = |part: &str| validated(part, partial).err();
    let mut module =
        parse_str(text).map_err(|error| explain::parse_error(text, &error, fault_in))?;
    exits::drop_unreachable_returns(&mut module);
    // The validator cannot count the arguments that are hidden from it.
    if let Some(fault) = explain::miscounted_call(text, &module) {
        return Err(fault);
    }

    let error_in = |part: &str| {
        let module = parse_str(part).ok()?;
        let outcome = validator(partial).validate(&pointer_parameters::hide(&module));
        Some(outcome.err()?.into_inner())
    };
    let copy = pointer_parameters::hide(&module);
    let info = validator(checks)
        .validate(&copy)
        .map_err(|error| explain::validation_error(text, &copy, &error, error_in))?;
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
