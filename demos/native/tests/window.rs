//! Opens `particle-lab run` on a virtual X display.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let found = (0..600).find_map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        attempt()
    });
    found.unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

#[test]
fn the_window_runs_takes_keys_and_quits() {
    let mut server = Running(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .spawn()
            .expect("install Xvfb"),
    );
    let display =
        format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let on_display = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
        command
    };
    let titled = |title: &str| {
        let found = on_display("xdotool", &["search", "--name", title]).output().expect("install xdotool");
        found.status.success().then(|| String::from_utf8(found.stdout).unwrap().trim().to_owned())
    };

    let mut lab = Running(
        on_display(env!("CARGO_BIN_EXE_particle-lab"), &["run", "workgroups", "--size", "320x180"])
            .spawn()
            .unwrap(),
    );
    let window = eventually("frames", || titled("4 workgroups, 256 invocations, 56 idle.* fps"));
    on_display("xdotool", &["windowfocus", "--sync", &window, "key", "2"]).status().unwrap();
    eventually("the second preset", || titled("5 workgroups, 320 invocations, 63 idle"));
    on_display("xdotool", &["key", "Escape"]).status().unwrap();
    assert!(eventually("the window to close", || lab.0.try_wait().unwrap()).success());
}
