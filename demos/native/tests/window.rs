//! Opens `particle-lab run` on a virtual X display.

#![cfg(target_os = "linux")]

mod common;

use std::fs;

use common::{Display, Running, eventually};

const PARTICLE_LAB: &str = env!("CARGO_BIN_EXE_particle-lab");

/// Waits for a window whose title matches, and gives its id.
fn titled(display: &Display, title: &str) -> String {
    eventually(title, || {
        let mut search = display.command("xdotool", &["search", "--name", title]);
        let found = search.output().expect("install xdotool");
        let id = String::from_utf8(found.stdout).unwrap().trim().to_owned();
        found.status.success().then_some(id)
    })
}

fn xdotool(display: &Display, arguments: &[&str]) {
    display.command("xdotool", arguments).status().unwrap();
}

#[test]
fn the_window_runs_takes_keys_and_quits() {
    let display = Display::start(&[]);
    let arguments = ["run", "workgroups", "--size", "320x180"];
    let mut lab = Running(display.command(PARTICLE_LAB, &arguments).spawn().unwrap());
    let window = titled(&display, "4 workgroups, 256 invocations, 56 idle.* fps");
    xdotool(&display, &["windowfocus", "--sync", &window, "key", "2"]);
    titled(&display, "5 workgroups, 320 invocations, 63 idle");
    xdotool(&display, &["key", "Escape"]);
    assert!(eventually("the window to close", || lab.0.try_wait().unwrap()).success());
}

#[test]
fn a_program_is_reloaded_when_it_is_saved_and_outlives_a_mistake() {
    let boids = include_str!("../../../shaders/programs/boids.wgsl");
    let folder = tempfile::tempdir().unwrap();
    let (file, log) = (folder.path().join("own.wgsl"), folder.path().join("log"));
    let save = |start: &str| fs::write(&file, boids.replace("start = 2500", start)).unwrap();
    save("start = 100");

    let display = Display::start(&[]);
    let arguments = ["run", file.to_str().unwrap(), "--size", "320x180"];
    let mut command = display.command(PARTICLE_LAB, &arguments);
    let _lab = Running(
        command
            .stderr(fs::File::create(&log).unwrap())
            .spawn()
            .unwrap(),
    );
    titled(
        &display,
        "own.wgsl: 2 workgroups, 128 invocations, 28 idle.* fps",
    );

    save("strat = 100");
    eventually("the mistake", || {
        let printed = fs::read_to_string(&log).unwrap();
        printed.contains("own.wgsl:2: compile:").then_some(())
    });
    titled(&display, "2 workgroups, 128 invocations");

    save("start = 200");
    titled(&display, "4 workgroups, 256 invocations, 56 idle");
}
