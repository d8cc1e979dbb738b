//! Turns every file in `shaders/` into a static in `scenes::shaders`, with the bindings it declares.
//! Reflecting here keeps naga out of the page's wasm.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use naga::{AddressSpace, ImageClass, StorageAccess, TypeInner};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// The text of each file, by its path below `shaders/`.
type Sources = BTreeMap<String, String>;

fn main() -> ExitCode {
    generate().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn generate() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../shaders");
    println!("cargo::rerun-if-changed={}", root.display());
    let sources = read_sources(&root)?;

    let (mut code, mut records) = (String::new(), Vec::new());
    for (path, text) in &sources {
        let bindings = bindings(path, &sources, &mut records)?.join(", ");
        let list = |key| {
            header(text, key)
                .map(reference)
                .collect::<Vec<_>>()
                .join(", ")
        };
        writeln!(
            code,
            "#[doc = \"`shaders/{path}`\"] pub static {}: File = File {{ path: {path:?}, text: {text:?}, \
             uses: &[{}], replaces: &[{}], bindings: &[{bindings}] }};",
            static_name(path),
            list("uses"),
            list("replaces"),
            text = embedded(path, text),
        )?;
    }
    let all: Vec<String> = sources.keys().map(|path| reference(path)).collect();
    writeln!(
        code,
        "/// Every file.\npub static ALL: &[&File] = &[{}];",
        all.join(", ")
    )?;
    writeln!(
        code,
        "/// Every buffer that a file declares.\npub static RECORDS: &[(&File, &str, Record)] = &[{}];",
        records.join(", ")
    )?;
    Ok(fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("shaders.rs"),
        code,
    )?)
}

/// The anchors are for the book's listings, and would only clutter the editor.
fn embedded(path: &str, text: &str) -> String {
    let lines = text.lines().filter(|line| !line.contains("// ANCHOR"));
    if !cfg!(feature = "terse") {
        return lines.flat_map(|line| [line, "\n"]).collect();
    }
    let is_run = !["primer/", "examples/", "fallback/"]
        .iter()
        .any(|folder| path.starts_with(folder));
    lines
        .filter(|_| is_run)
        .flat_map(|line| [line.split("//").next().unwrap_or(line).trim(), "\n"])
        .collect()
}

fn read_sources(root: &Path) -> Result<Sources> {
    let mut sources = Sources::new();
    // Exercises go into their chapters, and some are meant not to compile.
    for entry in walkdir::WalkDir::new(root)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "exercises")
    {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|extension| extension == "wgsl")
        {
            let name = path
                .strip_prefix(root)?
                .to_string_lossy()
                .replace('\\', "/");
            let text = fs::read_to_string(&path)?;
            let lines = text.trim_start_matches('\u{feff}').lines();
            sources.insert(name, lines.map(|line| format!("{line}\n")).collect());
        }
    }
    Ok(sources)
}

/// The paths on a file's `// uses:` or `// replaces:` lines.
fn header<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines()
        .filter_map(move |line| {
            line.strip_prefix("// ")?
                .strip_prefix(key)?
                .strip_prefix(':')
        })
        .flat_map(str::split_whitespace)
}

fn static_name(path: &str) -> String {
    path.trim_end_matches(".wgsl")
        .replace(['/', '-'], "_")
        .to_uppercase()
}

fn reference(path: &str) -> String {
    format!("&{}", static_name(path))
}

/// A file's text, followed by that of everything it needs.
fn with_dependencies(path: &str, sources: &Sources) -> Result<String> {
    let mut paths = vec![path];
    let mut text = String::new();
    let mut next = 0;
    while let Some(&user) = paths.get(next) {
        let own = &sources[user];
        if let Some(missing) = header(own, "uses")
            .chain(header(own, "replaces"))
            .find(|path| !sources.contains_key(*path))
        {
            return Err(
                format!("shaders/{user} names shaders/{missing}, which does not exist").into(),
            );
        }
        for used in header(own, "uses") {
            if !paths.contains(&used) {
                paths.push(used);
            }
        }
        text += own;
        next += 1;
    }
    Ok(text)
}

/// Rust expressions for the bindings that this file itself declares. Those for its buffers' records are added to `records`.
fn bindings(path: &str, sources: &Sources, records: &mut Vec<String>) -> Result<Vec<String>> {
    let text = with_dependencies(path, sources)?;
    let own_length = sources[path].len();
    let module = match naga::front::wgsl::parse_str(&text) {
        Ok(module) => module,
        // The fault lies in a file that this one uses, and is reported when that file's turn comes.
        Err(error)
            if error
                .location(&text)
                .is_some_and(|at| at.offset as usize >= own_length) =>
        {
            return Ok(Vec::new());
        }
        Err(error) => {
            return Err(error
                .emit_to_string_with_path(&text, &format!("shaders/{path}"))
                .into());
        }
    };

    let mut bindings = Vec::new();
    for (handle, variable) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle).to_range();
        let (Some(name), Some(binding)) = (&variable.name, &variable.binding) else {
            continue;
        };
        if span.is_none_or(|span| span.start >= own_length) {
            continue;
        }
        let kind = match (variable.space, &module.types[variable.ty].inner) {
            (AddressSpace::Uniform, _) => "Uniform",
            (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => {
                "ReadWrite"
            }
            (AddressSpace::Storage { .. }, _) => "Read",
            (
                _,
                TypeInner::Image {
                    class: ImageClass::Storage { .. },
                    ..
                },
            ) => "StorageTexture",
            (_, TypeInner::Image { .. }) => "Texture",
            (_, TypeInner::Sampler { .. }) => "Sampler",
            _ => {
                return Err(format!(
                    "shaders/{path}: `{name}` is not a kind of binding that plans can supply"
                )
                .into());
            }
        };
        if binding.group != 0 {
            return Err(format!("shaders/{path}: `{name}` must be in @group(0)").into());
        }
        let (number, record) = (binding.binding, reflect::record(&module, variable.ty));
        bindings.push(format!(
            "Binding {{ name: {name:?}, number: {number}, kind: BindingKind::{kind} }}"
        ));
        if !record.is_empty() {
            records.push(format!(
                "({}, {name:?}, Record({record:?}))",
                reference(path)
            ));
        }
    }
    Ok(bindings)
}
