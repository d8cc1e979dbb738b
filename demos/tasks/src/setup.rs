//! Installs what is missing, and never replaces what is there.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::{cargo, command, output, program, root, run, say};

pub const WASM: &str = "wasm32-unknown-unknown";
const MDBOOK_VERSION: &str = "0.5.4";

/// Returns the mdbook to use. The preprocessor installs the npm packages itself.
pub fn for_book() -> Result<Command> {
    command("npm").context("install Node.js 20 or later")?;
    let libraries = output(&mut command(&format!(
        "rustc --print target-libdir --target {WASM}"
    ))?);
    if !libraries.is_some_and(|folder| Path::new(&folder).exists()) {
        say("Adding Rust's WebAssembly target");
        run(&mut command(&format!("rustup target add {WASM}"))
            .context(format!("install Rust's {WASM} target"))?)?;
    }
    mdbook().map(program)
}

pub fn mdbook() -> Result<PathBuf> {
    let tools = root().join("target/tools");
    let ours = tools
        .join("bin/mdbook")
        .with_extension(std::env::consts::EXE_EXTENSION);
    let suits = |path: &PathBuf| {
        output(program(path).arg("--version")).is_some_and(|version| version.contains(" v0.5."))
    };
    if let Some(found) = which::which("mdbook")
        .into_iter()
        .chain([ours.clone()])
        .find(suits)
    {
        return Ok(found);
    }
    say(&format!(
        "Installing mdbook {MDBOOK_VERSION} into target/tools, since there is no mdbook 0.5 on the PATH"
    ));
    run(cargo(&format!(
        "install mdbook --locked --version {MDBOOK_VERSION} --root"
    ))
    .arg(tools))?;
    Ok(ours)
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

pub fn for_tests() -> Result<()> {
    for (component, subcommand) in [("rustfmt", "fmt"), ("clippy", "clippy")] {
        if output(&mut cargo(&format!("{subcommand} --version"))).is_none() {
            say(&format!("Adding {component}"));
            run(&mut command(&format!("rustup component add {component}"))?)?;
        }
    }
    // Elsewhere the tests use the system's own GPU, display and Chrome.
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let has = |names: &[&str]| names.iter().any(|name| which::which(name).is_ok());
    let libraries = output(&mut command("/sbin/ldconfig -p")?).unwrap_or_default();
    let needs = [
        (
            "chromium",
            std::env::var_os("CHROMIUM").is_some()
                || has(&["chromium", "chromium-browser", "google-chrome"]),
        ),
        (
            "firefox-esr",
            std::env::var_os("FIREFOX").is_some() || has(&["firefox-esr", "firefox"]),
        ),
        ("python3 openssl", has(&["python3"]) && has(&["openssl"])),
        ("unzip", has(&["unzip"])),
        ("mesa-vulkan-drivers libvulkan1", lavapipe().is_some()),
        ("xvfb xdotool", has(&["Xvfb"]) && has(&["xdotool"])),
        (
            "libxkbcommon-x11-0 libxcursor1 libxi6",
            ["libxkbcommon-x11.so", "libXcursor.so", "libXi.so"]
                .iter()
                .all(|name| libraries.contains(name)),
        ),
    ];
    let missing: Vec<&str> = needs
        .into_iter()
        .filter(|(_, present)| !present)
        .map(|(packages, _)| packages)
        .collect();
    if missing.is_empty() {
        Ok(())
    } else {
        install_debian_packages(&missing.join(" "))
    }
}

fn install_debian_packages(packages: &str) -> Result<()> {
    let succeeds = |line: &str| {
        command(line)
            .ok()
            .and_then(|mut command| output(&mut command))
    };
    let prefix = match (succeeds("apt-get --version"), succeeds("id -u").as_deref()) {
        (Some(_), Some("0")) => "",
        (Some(_), _) if succeeds("sudo -n true").is_some() => "sudo ",
        _ => bail!(
            "the tests need these packages (by their Debian names); install them and run again: {packages}"
        ),
    };
    say(&format!("Installing {packages}"));
    run(&mut command(&format!("{prefix}apt-get update -qq"))?)?;
    run(&mut command(&format!(
        "{prefix}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq {packages}"
    ))?)
}
