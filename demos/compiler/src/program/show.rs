//! Reads the header's `show`.

use analysis::{Finding, Source};
use lab::formula::Formula;
use lab::program::{Show, Storage, StorageKind, Subject};
use naga::TypeInner;
use text::Name;
use wgsl::layout::{Layout, Scalar};
use wgsl::reflect::Layouts;

use super::bindings::member_line;
use super::header::Node;
use super::kernels::KernelBuilder;

const KEYS: [&str; 5] = ["image", "particles", "count", "trails", "glow"];
/// What `true` stands for.
const USUAL_TRAILS: f64 = 0.9;
const USUAL_GLOW: f64 = 1.0;

pub fn read(
    show: Node,
    source: &Source,
    variables: &[Name],
    storage: &[Storage],
    kernels: &mut KernelBuilder,
) -> Result<Show, Finding> {
    show.allow("key of `show`", &KEYS)?;
    let subject = match (show.get("image"), show.get("particles")) {
        (Some(image), None) => {
            if let Some(stray) = show.get("count").or(show.get("trails")) {
                return Err(stray.mistake(format!(
                    "`{}` goes with `particles`, not with `image`",
                    stray.key
                )));
            }
            Subject::Image {
                storage: texture(image, storage)?,
            }
        }
        (None, Some(function)) => {
            let count = show
                .get("count")
                .ok_or_else(|| show.mistake("`particles` needs a `count` of them"))?;
            let name = checked_function(function, source)?;
            let code = include_str!("show.wgsl").replace("FUNCTION", name);
            Subject::Particles {
                kernel: kernels.add("lab_show", &code, function.line())?,
                count: count.count(variables, 1)?,
            }
        }
        _ => return Err(show.mistake("`show` needs exactly one of `image` and `particles`")),
    };
    Ok(Show {
        subject,
        trails: amount(show.get("trails"), variables, USUAL_TRAILS, 1.0)?,
        glow: amount(show.get("glow"), variables, USUAL_GLOW, 100.0)?,
    })
}

fn texture(name: Node, storage: &[Storage]) -> Result<usize, Finding> {
    let position = name.position("texture", storage.iter().map(|one| one.name.as_str()))?;
    match storage[position].kind {
        StorageKind::Texture(format) if format.scalar() == Scalar::F32 => Ok(position),
        StorageKind::Texture(_) => Err(name.mistake(
            "`image` shows a texture of floats, and this one holds integers. \
             Have a kernel colour an `rgba8unorm` from it",
        )),
        StorageKind::Buffer { .. } => {
            Err(name.mistake("`image` shows a texture, and this is a buffer"))
        }
    }
}

/// A switch, a number or a formula.
fn amount(
    node: Option<Node>,
    variables: &[Name],
    usual: f64,
    most: f64,
) -> Result<Option<Formula>, Finding> {
    let Some(node) = node else { return Ok(None) };
    if let Some(is_on) = node.value().as_bool() {
        return Ok(is_on.then_some(Formula::Number(usual)));
    }
    match node.count(variables, 1)?.axes.pop() {
        Some(Formula::Number(number)) if !(0.0..=most).contains(&number) => {
            Err(node.mistake(format!("`{}` runs from 0 to {most}", node.key)))
        }
        formula => Ok(formula),
    }
}

/// The name of a function that says how a particle looks.
fn checked_function<'a>(name: Node, source: &'a Source) -> Result<&'a str, Finding> {
    let module = source.module();
    let functions: Vec<_> = module.functions.iter().collect();
    let names = functions
        .iter()
        .map(|(_, function)| function.name.as_deref().unwrap_or_default());
    let (handle, function) = functions[name.position("function", names)?];
    let name = function.name.as_deref().unwrap_or_default();

    let index_type = TypeInner::Scalar(naga::Scalar::U32);
    let takes_index = match &function.arguments[..] {
        [index] => module.types[index.ty].inner == index_type,
        _ => false,
    };
    let result = function.result.as_ref().map(|result| result.ty);
    let layout = result.and_then(|ty| Layouts::new(module).of(ty));
    let (true, Some(ty), Some(Layout::Struct { members, .. })) =
        (takes_index, result, layout.as_deref())
    else {
        let message = format!(
            "`{name}` must take one `u32`, \
             and return a struct with `position`, `radius` and `colour`"
        );
        let line = source.line(module.functions.get_span(handle));
        return Err(Finding::compile(line, message));
    };

    let span = module.types.get_span(ty);
    for (wanted, type_name) in [
        ("position", "a `vec2f`"),
        ("radius", "an `f32`"),
        ("colour", "a `vec3f` or a `vec4f`"),
    ] {
        let Some(member) = members.iter().find(|member| member.name == wanted) else {
            let message =
                format!("what `{name}` returns needs a member `{wanted}`, which is {type_name}");
            return Err(Finding::compile(source.line(span), message));
        };
        let suits = matches!(
            (wanted, &*member.layout),
            ("position", Layout::Vector(2, Scalar::F32))
                | ("radius", Layout::Scalar(Scalar::F32))
                | ("colour", Layout::Vector(3.., Scalar::F32))
        );
        if !suits {
            let message = format!("`{wanted}` must be {type_name}");
            return Err(Finding::compile(member_line(source, span, wanted), message));
        }
    }
    Ok(name)
}
