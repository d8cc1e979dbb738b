//! A virtual X display, for the tests that open windows.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..600 {
        std::thread::sleep(Duration::from_millis(100));
        if let Some(found) = attempt() {
            return found;
        }
    }
    panic!("gave up waiting for {what}")
}

pub struct Display {
    name: String,
    _server: Running,
}

impl Display {
    pub fn start(xvfb_arguments: &[&str]) -> Self {
        let mut server = Running(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp"])
                .args(xvfb_arguments)
                .stdout(Stdio::piped())
                .spawn()
                .expect("install Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            name: format!(":{number}"),
            _server: server,
        }
    }

    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY");
        command
    }
}
