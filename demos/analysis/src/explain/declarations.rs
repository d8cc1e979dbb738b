//! Types, global variables and entry points that naga's validator refuses.

use naga::common::wgsl::{TryToWgsl, TypeContext};
use naga::valid::{
    Disalignment, EntryPointError, GlobalVariableError, TypeError, TypeFlags, VaryingError,
    WidthError,
};
use naga::{AddressSpace, BuiltIn, GlobalVariable, ImageClass, Module, TypeInner};

use super::sentences::NO_WIDE_NUMBERS;
use super::text::{Text, among};
use super::types::Type;
use super::{Fault, scope, textures};

const DERIVATIVES: &str =
    "dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine";

pub fn bad_type(error: &TypeError) -> Option<String> {
    Some(match error {
        TypeError::InvalidAtomicWidth(..) | TypeError::MissingCapability(_) => {
            "an atomic holds a `u32` or an `i32`. Use one of those, and scale a float to a whole \
             number."
                .to_owned()
        }
        TypeError::WidthError(WidthError::MissingCapability { .. }) => NO_WIDE_NUMBERS.to_owned(),
        TypeError::InvalidArrayBaseType(_) => "an array's elements need a fixed size. Give the \
                                               inner array a length, as in `array<f32, 4>`."
            .to_owned(),
        TypeError::InvalidDynamicArray(member, _) => {
            format!(
                "`{member}` is an array with no length, which only the last member can be. Give \
                 it one, or move it."
            )
        }
        TypeError::InvalidPointerToUnsized { .. } => {
            "only a storage buffer can hold an array with no length. Give it one, or point into \
             `storage`."
                .to_owned()
        }
        TypeError::EmptyStruct => "a struct cannot be empty. Give it a member.".to_owned(),
        _ => return None,
    })
}

pub fn bad_global(
    text: &Text,
    module: &Module,
    variable: &GlobalVariable,
    error: &GlobalVariableError,
) -> Option<String> {
    let name = variable.name.as_deref()?;
    let ty = Type::new(&module.to_ctx().type_to_string(variable.ty), text);
    let is_buffer = matches!(
        variable.space,
        AddressSpace::Uniform | AddressSpace::Storage { .. }
    );
    let unshareable =
        format!("`{name}` is {ty}, and a buffer cannot hold a `bool` or a pointer. Use a `u32`.");
    Some(match error {
        GlobalVariableError::InvalidType(_) | GlobalVariableError::InvalidUsage(_) => format!(
            "`{name}` is outside a function, so it must say where it lives. Write `var<private>`, \
             `var<workgroup>`, `var<uniform>` or `var<storage>`."
        ),
        GlobalVariableError::InvalidBinding if is_buffer => {
            format!(
                "`{name}` is a buffer, so it must say where it is bound. Put `@group(0) \
                 @binding(0)` before it, with the right numbers."
            )
        }
        GlobalVariableError::InvalidBinding => {
            format!(
                "only a buffer or a texture is bound, and needs both attributes. Check the \
                 `@group` and `@binding` of `{name}`."
            )
        }
        GlobalVariableError::InitializerNotAllowed(_) => {
            format!(
                "`{name}` cannot be given a first value here. Remove the `=`, and assign to it in \
                 a function."
            )
        }
        GlobalVariableError::StorageAddressSpaceWriteOnlyNotSupported => {
            "a buffer cannot be write-only. Write `read_write`.".to_owned()
        }
        GlobalVariableError::Alignment(_, _, Disalignment::NonHostShareable) => unshareable,
        GlobalVariableError::Alignment(_, _, Disalignment::ArrayStride { stride, alignment }) => {
            format!(
                "the elements of an array in `{name}` are {stride} bytes apart, and a uniform \
                 needs a multiple of {alignment}. Use `var<storage>`, or elements such as `vec4f`."
            )
        }
        GlobalVariableError::Alignment(_, _, Disalignment::UnsizedMember { .. }) => {
            unsized_global(name, &ty)
        }
        GlobalVariableError::Alignment(..) => {
            format!(
                "a struct or an array in `{name}` is not aligned as a uniform needs. Give it, and \
                 the member after it, `@align(16)`."
            )
        }
        GlobalVariableError::MissingTypeFlags { required, seen } => {
            match required.difference(*seen) {
                missing if missing.contains(TypeFlags::HOST_SHAREABLE) => unshareable,
                _ if !seen.contains(TypeFlags::SIZED) => unsized_global(name, &ty),
                missing if missing.contains(TypeFlags::CREATION_RESOLVED) => {
                    format!(
                        "only a `var<workgroup>` can take its length from an `override`. Use a \
                         `const` for `{name}`."
                    )
                }
                _ => format!(
                    "`{name}` is {ty}, which cannot live here. Keep atomics in `var<storage, \
                     read_write>` or `var<workgroup>`."
                ),
            }
        }
        _ => return None,
    })
}

fn unsized_global(name: &str, ty: &Type) -> String {
    format!(
        "`{name}` is {ty}, and only a storage buffer can hold an array with no length. Give it \
         one, as in `array<f32, 64>`."
    )
}

/// `name` is the position of the entry point's name. naga gives most of these errors no place.
pub fn bad_entry_point(
    text: &Text,
    module: &Module,
    name: usize,
    error: &EntryPointError,
) -> Option<Fault> {
    let function = text.word(name);
    let declaration = text.enclosing_declaration(name);
    Some(match error {
        EntryPointError::OutOfRangeWorkgroupSize => text.fault_at(
            text.find(declaration, "workgroup_size")?,
            "this workgroup size is out of range. Give it 1 to 256 invocations in all.",
        ),
        EntryPointError::UnexpectedComputeShaderEntryResult | EntryPointError::Result(_)
            if text.find(declaration.start..name, "compute").is_some() =>
        {
            let message = format!(
                "`{function}` is a kernel, which returns nothing. Remove its `->`, and write the \
                 result to a buffer."
            );
            text.fault_at(text.past(name + 1), message)
        }
        EntryPointError::ForbiddenStageOperations => {
            return declaration
                .chain(0..text.len())
                .find_map(|at| only_for_fragments(text, at));
        }
        EntryPointError::Argument(index, error) => {
            let parameter = text.arguments(name).into_iter().nth(*index as usize)?;
            let own_name = text.before(text.find(parameter.clone(), ":")?);
            text.fault(parameter, bad_parameter(own_name, error)?)
        }
        EntryPointError::BindingCollision(handle) => {
            let variables = &module.global_variables;
            let mut sharers = variables
                .iter()
                .filter(|(_, variable)| variable.binding == variables[*handle].binding);
            let mut places = [sharers.next()?, sharers.next()?]
                .map(|(handle, _)| text.tokens(variables.get_span(handle)).start);
            places.sort();
            let message = format!(
                "the buffer on line {} has this `@group` and `@binding` too. Give each its own.",
                text.line(places[1])
            );
            text.fault_at(places[0], message)
        }
        EntryPointError::InvalidGlobalUsage(handle, _) => {
            let variable = &module.global_variables[*handle];
            let own_name = variable.name.as_deref()?;
            if let TypeInner::Image {
                class: ImageClass::Storage { access, .. },
                ..
            } = module.types[variable.ty].inner
            {
                return textures::forbidden_access(text, own_name, access);
            }
            let is_lent = |at: usize| {
                text.word(at) == own_name
                    && text.before(at) == "&"
                    && text.before(at.saturating_sub(2)) != "arrayLength"
            };
            read_only(text, (0..text.len()).find(|&at| is_lent(at))?)
        }
        _ => return None,
    })
}

/// What a kernel can do in place of this token, if only a fragment shader may use it.
fn only_for_fragments(text: &Text, at: usize) -> Option<Fault> {
    let word = text.word(at);
    let advice = match word {
        "discard" => "Remove it: a kernel stops early with `return`.",
        _ if text.word(at + 1) != "(" => return None,
        "textureSample" | "textureSampleBias" => {
            "Write `textureSampleLevel(texture, sampler, coordinates, 0)`, which names the mip \
             level."
        }
        "textureSampleCompare" => "Write `textureSampleCompareLevel`.",
        _ if among(word, DERIVATIVES) => {
            "A kernel has no pixels to compare, so work out the value at two neighbouring places, \
             and subtract."
        }
        _ => return None,
    };
    let message = format!("`{word}` works only in a fragment shader. {advice}");
    Some(text.fault_at(at, message))
}

fn bad_parameter(name: &str, error: &VaryingError) -> Option<String> {
    Some(match error {
        VaryingError::InvalidBuiltInType(built_in, _) => {
            let ty = match built_in {
                BuiltIn::LocalInvocationIndex => "u32",
                BuiltIn::GlobalInvocationId
                | BuiltIn::LocalInvocationId
                | BuiltIn::WorkGroupId
                | BuiltIn::NumWorkGroups => "vec3u",
                _ => return None,
            };
            format!(
                "`{}` is a `{ty}`. Declare it with that type.",
                built_in.try_to_wgsl()?
            )
        }
        VaryingError::InvalidBuiltInStage(built_in) => {
            format!(
                "`{}` is not given to this kind of shader. Remove it: a kernel has \
                 `global_invocation_id`.",
                built_in.try_to_wgsl()?
            )
        }
        VaryingError::DuplicateBuiltIn(built_in) => {
            format!(
                "`{}` is asked for twice. Remove one.",
                built_in.try_to_wgsl()?
            )
        }
        VaryingError::MissingBinding
        | VaryingError::MemberMissingBinding(_)
        | VaryingError::InvalidAttributeInStage(..) => format!(
            "nothing can pass `{name}` to an entry point. Give it a `@builtin`, such as \
             `@builtin(global_invocation_id)`, or read it from a buffer."
        ),
        _ => return None,
    })
}

/// The name here is written to, or is a pointer that is written through.
pub fn read_only(text: &Text, at: usize) -> Fault {
    let name = text.word(at);
    let declared = scope::declaration(text, at);
    let message = match declared.filter(|&declared| text.before(declared) == ">") {
        Some(declared) => {
            let kind = if text.before(declared - 1) == "uniform" {
                "a uniform"
            } else {
                "a buffer without `read_write`"
            };
            format!(
                "`{name}` is declared on line {} as {kind}, so it cannot be written. Write to a \
                 `read_write` buffer, or copy it to a `var`.",
                text.line(declared)
            )
        }
        None => format!(
            "`{name}` points into a uniform, or a buffer without `read_write`, so it cannot be \
             written. Copy the value to a `var`."
        ),
    };
    text.fault_at(at, message)
}

/// The source has no `@compute` function of this name.
pub fn missing_entry_point(source: &str, name: &str) -> Fault {
    let text = Text::new(source);
    let other = text
        .find(0..text.len(), "compute")
        .and_then(|at| text.enclosing_function(at));
    match (scope::global(&text, name, "fn"), other) {
        (Some(at), _) => text.fault_at(
            at,
            format!(
                "`{name}` is not marked as a kernel. Put `@compute @workgroup_size(64)` before it."
            ),
        ),
        (None, Some(at)) => text.fault_at(
            at,
            format!("there is no `@compute` function called `{name}`. Rename this one, or add it."),
        ),
        (None, None) => Fault {
            span: naga::Span::UNDEFINED,
            message: format!("there is no `@compute` function called `{name}`. Add one."),
        },
    }
}
