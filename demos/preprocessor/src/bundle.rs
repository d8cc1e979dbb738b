//! Builds what the pages load, into `generated/` beside the chapters.
//! Nothing is written unless it changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

pub const TARGET: &str = "wasm32-unknown-unknown";
/// These are copied as they are.
const SCRIPTS: [&str; 1] = ["demos/worker/js/start.js"];
/// The first is bundled with CodeMirror, and depends on the rest.
const EDITOR_INPUTS: [&str; 4] = [
    "demos/editor/js/codemirror.js",
    "demos/editor/js/wgsl.js",
    "demos/preprocessor/src/wgsl-tokens.json",
    "package-lock.json",
];

/// Returns the bundle's folder, from the site's root.
/// A `quick` one is larger, and has no benchmark.
pub fn build(root: &Path, source: &Path, quick: bool) -> Result<String> {
    let generated = source.join("generated");
    tasks::install_npm_packages(root)?;
    copy_katex(root, &generated.join("katex"))?;

    // Both kinds of bundle start with the same command. Another set of crates would give their
    // dependencies other features, and so `serve` and `build` would each compile them all.
    let mut modules = compile(root, "web", &["web", "editor", "worker"])?;
    if !quick {
        modules.retain(|module| !module.ends_with("web.wasm"));
        modules.extend(compile(root, "ship", &["web", "bench"])?);
    }
    let mut inputs = Vec::new();
    for path in SCRIPTS.iter().chain(&EDITOR_INPUTS) {
        inputs.push(fs::read(root.join(path))?);
    }
    for module in &modules {
        inputs.push(fs::read(module)?);
    }
    // The folder is named after its contents, so that no page meets a stale bundle in a cache.
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    include_str!("bundle.rs").hash(&mut hasher);
    let name = format!("{:016x}", hasher.finish());
    let bundles = generated.join("labs");
    let folder = bundles.join(&name);
    let written_last = folder.join("codemirror.js");
    if !written_last.exists() {
        if bundles.exists() {
            fs::remove_dir_all(&bundles)?;
        }
        for module in modules {
            Bindgen::new()
                .input_path(module)
                .web(true)?
                .typescript(false)
                .omit_default_module_path(false)
                .remove_name_section(true)
                .remove_producers_section(true)
                .generate(&folder)?;
        }
        for script in SCRIPTS.map(Path::new) {
            let file_name = script.file_name().unwrap_or_default();
            fs::copy(root.join(script), folder.join(file_name))?;
        }
        if !quick {
            let script = folder.join("web.js");
            minify(root, &script, &script)?;
        }
        minify(root, &root.join(EDITOR_INPUTS[0]), &written_last)?;
    }
    Ok(format!("generated/labs/{name}"))
}

/// Does what the last chapter has a reader do with the `wasm-bindgen` command.
pub fn build_starter(root: &Path, folder: &Path) -> Result<()> {
    let module = compile(root, "dev", &["starter"])?.remove(0);
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(false)
        .generate(folder.join("pkg"))?;
    fs::copy(
        root.join("demos/starter/index.html"),
        folder.join("index.html"),
    )?;
    Ok(())
}

/// Also takes in whatever the script imports.
fn minify(root: &Path, script: &Path, to: &Path) -> Result<()> {
    let esbuild = which::which_in("esbuild", Some(root.join("node_modules/.bin")), root)?;
    let mut command = Command::new(esbuild);
    command
        .args(["--bundle", "--minify", "--format=esm"])
        .args(["--allow-overwrite", "--log-level=warning"])
        .arg(script)
        .arg(format!("--outfile={}", to.display()));
    run(&mut command)
}

pub fn cargo(root: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root);
    command
}

/// Standard output belongs to mdBook, so a tool's goes to standard error.
fn run(command: &mut Command) -> Result<()> {
    let status = command.stdin(Stdio::null()).stdout(io::stderr()).status();
    let status = status.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn copy_katex(root: &Path, to: &Path) -> Result<()> {
    let from = root.join("node_modules/katex/dist");
    let mut files = vec![PathBuf::from("katex.min.css")];
    for font in fs::read_dir(from.join("fonts"))? {
        let font = Path::new("fonts").join(font?.file_name());
        // Every browser that can run the labs reads WOFF2, and so never asks for the other formats.
        if font.extension().is_some_and(|kind| kind == "woff2") {
            files.push(font);
        }
    }
    fs::create_dir_all(to.join("fonts"))?;
    for file in &files {
        let bytes = fs::read(from.join(file))?;
        if fs::read(to.join(file)).ok().as_ref() != Some(&bytes) {
            fs::write(to.join(file), bytes)?;
        }
    }
    Ok(())
}

/// Returns the paths of the crates' wasm files, wherever cargo was told to put them.
fn compile(root: &Path, profile: &str, crates: &[&str]) -> Result<Vec<PathBuf>> {
    let libraries = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .current_dir(root)
        .output()?;
    ensure!(
        Path::new(String::from_utf8(libraries.stdout)?.trim()).exists(),
        "Rust's WebAssembly target is missing; run `rustup target add {TARGET}`"
    );
    let built = cargo(root)
        // These would replace the flags in `.cargo/config.toml`, which the interpreter needs.
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .args([
            "build",
            "--locked",
            "--profile",
            profile,
            "--target",
            TARGET,
        ])
        .args(crates.iter().flat_map(|name| ["--package", name]))
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(built.status.success(), "the labs did not compile");
    let is_wanted = |file: &PathBuf| {
        crates
            .iter()
            .any(|name| file.ends_with(format!("{name}.wasm")))
    };
    let messages = serde_json::Deserializer::from_slice(&built.stdout);
    let mut modules = Vec::new();
    for mut message in messages.into_iter::<serde_json::Value>().flatten() {
        if let Ok(files) = serde_json::from_value::<Vec<PathBuf>>(message["filenames"].take()) {
            modules.extend(files.into_iter().filter(is_wanted));
        }
    }
    modules.sort();
    ensure!(
        modules.len() == crates.len(),
        "cargo did not report every wasm file"
    );
    Ok(modules)
}
