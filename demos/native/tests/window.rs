//! Opens `particle-lab run` on a virtual X display.

#![cfg(target_os = "linux")]

mod common;

use common::{Display, Running, eventually};

#[test]
fn the_window_runs_takes_keys_and_quits() {
    let display = Display::start(&[]);
    let titled = |title: &str| {
        let found = display
            .command("xdotool", &["search", "--name", title])
            .output()
            .expect("install xdotool");
        found
            .status
            .success()
            .then(|| String::from_utf8(found.stdout).unwrap().trim().to_owned())
    };

    let mut lab = Running(
        display
            .command(
                env!("CARGO_BIN_EXE_particle-lab"),
                &["run", "workgroups", "--size", "320x180"],
            )
            .spawn()
            .unwrap(),
    );
    let window = eventually("frames", || {
        titled("4 workgroups, 256 invocations, 56 idle.* fps")
    });
    display
        .command("xdotool", &["windowfocus", "--sync", &window, "key", "2"])
        .status()
        .unwrap();
    eventually("the second preset", || {
        titled("5 workgroups, 320 invocations, 63 idle")
    });
    display
        .command("xdotool", &["key", "Escape"])
        .status()
        .unwrap();
    assert!(eventually("the window to close", || lab.0.try_wait().unwrap()).success());
}
