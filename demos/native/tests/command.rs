use std::process::{Command, Output};

fn particle_lab(arguments: &str, folder: &std::path::Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_particle-lab"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap()
}

#[test]
fn list_names_the_demos_and_their_controls() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        |arguments| String::from_utf8(particle_lab(arguments, folder.path()).stdout).unwrap();
    assert_eq!(text("list").lines().count(), scenes::catalogue().len());
    assert!(text("list flow").contains("Speed: 0.5 to 8 × (default 2.5)"));
}

#[test]
fn shot_draws_every_demo_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    for demo in scenes::catalogue() {
        let name = demo.name;
        let arguments =
            format!("shot {name} --set count=1,000 --size 201x99 --frames 9 --out a.png");
        let output = particle_lab(&arguments, folder.path());
        // The fountain's count is births a second: its last frame steps eight frames' from three
        // emitters.
        let stepped = if demo.name == "fountain" {
            " 400 stepped"
        } else {
            " 1,000 stepped"
        };
        assert!(
            String::from_utf8_lossy(&output.stdout).contains(stepped),
            "{output:?}"
        );
        let picture = image::open(folder.path().join("a.png"))
            .unwrap()
            .into_rgb8();
        assert_eq!(picture.dimensions(), (201, 99));
        let lit = picture
            .pixels()
            .filter(|pixel| pixel.0.iter().any(|&level| level > 70));
        assert!(lit.count() > 100, "{name}");
    }
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, words) in [
        ("shot flwo --out a.png", "the nearest is `flow`"),
        (
            "shot flow --set sped=2 --out a.png",
            "the nearest is `speed`",
        ),
        (
            "shot flow --set speed=80 --out a.png",
            "out of range (0.5 to 8)",
        ),
        ("shot flow --set speed --out a.png", "NAME=VALUE"),
        (
            "shot flow --preset slik --out a.png",
            "the nearest is `Silk`",
        ),
        ("shot flow --size 0x10 --out a.png", "from 16 to 4096"),
        ("shot flow --out a.gif", ".png or .jpg"),
        (
            "shot flow --out nowhere/a.png",
            "there is no folder nowhere",
        ),
        ("run flwo", "the nearest is `flow`"),
    ] {
        let output = particle_lab(arguments, folder.path());
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(words),
            "{output:?}"
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn bench_checks_its_cases_and_writes_their_rows() {
    let folder = tempfile::tempdir().unwrap();
    let output = particle_lab(
        "bench --quick --json rows.json flow-f collapse life-step survey",
        folder.path(),
    );
    assert!(output.status.success(), "{output:?}");
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("rows.json")).unwrap()).unwrap();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 4);
    for row in rows {
        assert!(row["ms"].as_f64() > Some(0.0), "{row}");
        assert!(row["baseline_ms"].as_f64() > Some(0.0), "{row}");
    }

    let output = particle_lab("bench colapse", folder.path());
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("`collapse`")
    );
}
