//! Does what the book's last chapter tells a reader to do with `demos/starter`.
//! Like a reader's, the copy gets our crates from the last commit, not from the working tree.

#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Display, Running, eventually};

const WIDTH: usize = 800;
const HEIGHT: usize = 600;

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}

fn build_a_copy(copy: &Path) -> PathBuf {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .canonicalize()
        .unwrap();
    succeed(
        Command::new("cp")
            .arg("-r")
            .arg(repository.join("demos/starter"))
            .arg(copy),
    );
    fs::copy(repository.join("Cargo.lock"), copy.join("Cargo.lock")).unwrap();
    let mut manifest = fs::read_to_string(copy.join("Cargo.toml")).unwrap();
    let git = format!("git = {:?}", format!("file://{}", repository.display()));
    for name in ["compiler", "lab", "library", "particles"] {
        manifest = manifest.replace(&format!(r#"path = "../{name}""#), &git);
    }
    fs::write(copy.join("Cargo.toml"), manifest).unwrap();

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter");
    succeed(
        Command::new(env!("CARGO"))
            .args([
                "build",
                "--config",
                "profile.dev.debug=false",
                "--target-dir",
            ])
            .arg(&target)
            .current_dir(copy),
    );
    target.join("debug/starter")
}

/// Counts the reddish and the bluish pixels. Xvfb's file ends with four bytes for each, blue first.
fn warm_and_cool(screen: &[u8]) -> [usize; 2] {
    let pixels = screen[screen.len() - WIDTH * HEIGHT * 4..].chunks(4);
    [(2, 0), (0, 2)].map(|(more, less)| {
        pixels
            .clone()
            .filter(|pixel| pixel[more] > pixel[less].saturating_add(60))
            .count()
    })
}

#[test]
fn a_copy_of_the_starter_builds_from_git_and_its_sand_settles() {
    let scratch = tempfile::tempdir().unwrap();
    let program = build_a_copy(&scratch.path().join("sand"));

    let size = format!("{WIDTH}x{HEIGHT}x24");
    let display = Display::start(&[
        "-screen",
        "0",
        &size,
        "-fbdir",
        scratch.path().to_str().unwrap(),
    ]);
    let mut starter = Running(display.command(program, &[]).spawn().unwrap());
    eventually("more sand at rest than in the air", || {
        assert_eq!(starter.0.try_wait().unwrap(), None, "the starter stopped");
        let [warm, cool] = warm_and_cool(&fs::read(scratch.path().join("Xvfb_screen0")).unwrap());
        (warm > cool && cool > 2_000).then_some(())
    });
}
