//! Installs what is missing, and never replaces what is there.

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, bail};

use crate::shell::{cargo, command, output, program, root, run, say};

pub const WASM: &str = "wasm32-unknown-unknown";
const MDBOOK_VERSION: &str = "0.5.4";
/// Where mdBook spends its time: in parsing HTML, and in making the search index.
const MDBOOK_HOT_CRATES: [&str; 5] = [
    "elasticlunr-rs",
    "html5ever",
    "mdbook-html",
    "regex-automata",
    "serde_json",
];
const TOOLS: &str = "target/tools";

/// Returns the mdbook to use.
pub fn for_book() -> Result<PathBuf> {
    command("npm").context("install Node.js 20 or later")?;
    if let Some(mdbook) = find_mdbook() {
        for_wasm_and_javascript()?;
        return Ok(mdbook);
    }
    // Side by side, so that one compiles while the other waits for a download.
    thread::scope(|scope| {
        let mdbook = scope.spawn(install_mdbook);
        for_wasm_and_javascript()?;
        run(&mut cargo("build --locked --package preprocessor"))?;
        mdbook.join().expect("installing does not panic")
    })
}

fn for_wasm_and_javascript() -> Result<()> {
    let libraries = output(&mut command(&format!(
        "rustc --print target-libdir --target {WASM}"
    ))?);
    if !libraries.is_some_and(|folder| Path::new(&folder).exists()) {
        say("Adding Rust's WebAssembly target");
        run(&mut command(&format!("rustup target add {WASM}"))
            .context(format!("install Rust's {WASM} target"))?)?;
    }
    tasks::install_npm_packages(&root())
}

fn own_mdbook() -> PathBuf {
    root()
        .join(TOOLS)
        .join("bin/mdbook")
        .with_extension(std::env::consts::EXE_EXTENSION)
}

fn find_mdbook() -> Option<PathBuf> {
    let suits = |path: &PathBuf| {
        output(program(path).arg("--version")).is_some_and(|version| version.contains(" v0.5."))
    };
    let on_path = which::which("mdbook").ok();
    on_path.filter(suits).or(Some(own_mdbook()).filter(suits))
}

fn install_mdbook() -> Result<PathBuf> {
    say(&format!(
        "Installing mdbook {MDBOOK_VERSION} into {TOOLS}, since there is no mdbook 0.5 on the PATH"
    ));
    let mut install = cargo(&format!(
        "install mdbook --quiet --locked --version {MDBOOK_VERSION} --root {TOOLS}"
    ));
    // Optimising all of it takes about twice as long, and saves less than half a second a build.
    install.arg("--config=profile.release.opt-level=0");
    for name in MDBOOK_HOT_CRATES {
        install.arg(format!(
            "--config=profile.release.package.{name}.opt-level=1"
        ));
    }
    run(&mut install)?;
    Ok(own_mdbook())
}

/// Mesa's Vulkan driver for the CPU.
pub fn lavapipe() -> Option<PathBuf> {
    let drivers = std::fs::read_dir("/usr/share/vulkan/icd.d")
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    let names = [
        format!("lvp_icd.{}.json", std::env::consts::ARCH),
        "lvp_icd.json".to_owned(),
    ];
    drivers
        .into_iter()
        .find(|path| names.iter().any(|name| path.ends_with(name)))
}

pub fn for_lint() -> Result<()> {
    for (component, subcommand) in [("rustfmt", "fmt"), ("clippy", "clippy")] {
        if output(&mut cargo(&format!("{subcommand} --version"))).is_none() {
            say(&format!("Adding {component}"));
            run(&mut command(&format!("rustup component add {component}"))?)?;
        }
    }
    for_wasm_and_javascript()
}

/// Debian's names for some packages, and whether what they provide is here.
type Need = (&'static str, bool);

fn on_path(names: &[&str]) -> bool {
    names.iter().any(|name| which::which(name).is_ok())
}

fn vulkan() -> Need {
    ("mesa-vulkan-drivers libvulkan1", lavapipe().is_some())
}

pub fn for_rust_tests() -> Result<()> {
    let libraries = output(program("/sbin/ldconfig").arg("-p")).unwrap_or_default();
    let has_x11 = ["libxkbcommon-x11.so", "libXcursor.so", "libXi.so"]
        .iter()
        .all(|name| libraries.contains(name));
    install_debian_packages(&[
        vulkan(),
        ("xvfb", on_path(&["Xvfb"])),
        ("xdotool", on_path(&["xdotool"])),
        ("libxkbcommon-x11-0 libxcursor1 libxi6", has_x11),
    ])
}

pub fn for_browser_tests() -> Result<()> {
    let has_chromium = std::env::var_os("CHROMIUM").is_some()
        || on_path(&["chromium", "chromium-browser", "google-chrome"]);
    let has_firefox = std::env::var_os("FIREFOX").is_some() || on_path(&["firefox-esr", "firefox"]);
    install_debian_packages(&[
        ("chromium", has_chromium),
        ("firefox-esr", has_firefox),
        // Firefox's WebGPU runs on it.
        vulkan(),
        ("python3", on_path(&["python3"])),
        ("openssl", on_path(&["openssl"])),
        ("unzip", on_path(&["unzip"])),
    ])
}

fn install_debian_packages(needs: &[Need]) -> Result<()> {
    let missing: Vec<&str> = needs
        .iter()
        .filter(|(_, present)| !present)
        .map(|(packages, _)| *packages)
        .collect();
    // Elsewhere the tests use the system's own GPU, display and Chrome.
    if missing.is_empty() || !cfg!(target_os = "linux") {
        return Ok(());
    }
    let packages = missing.join(" ");
    let succeeds = |line: &str| output(&mut command(line).ok()?);
    let prefix = match (succeeds("apt-get --version"), succeeds("id -u").as_deref()) {
        (Some(_), Some("0")) => "",
        (Some(_), _) if succeeds("sudo -n true").is_some() => "sudo ",
        _ => bail!(
            "the tests need these packages (by their Debian names); \
             install them and run again: {packages}"
        ),
    };
    say(&format!("Installing {packages}"));
    run(&mut command(&format!("{prefix}apt-get update -qq"))?)?;
    run(&mut command(&format!(
        "{prefix}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq {packages}"
    ))?)
}
