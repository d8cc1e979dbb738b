//! What becomes of the things that a reader may have done to an old shader file.

use std::collections::BTreeSet;

use coursework::migration::{migrate, new_path};
use wgsl::Files;
use wgsl::declaration::declarations;

const FLOW: &str = "flow/step.wgsl";

fn migrated(files: &[(&str, &str)]) -> Files {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into()));
    migrate(&files.collect(), &library::book())
}

fn book(path: &str) -> String {
    library::book().named(path).unwrap().text.clone()
}

fn names(text: &str) -> BTreeSet<&str> {
    declarations(text)
        .iter()
        .filter_map(|one| one.name)
        .collect()
}

/// The one declaration of that name, with the comments above it.
#[track_caller]
fn declaration<'a>(text: &'a str, name: &str) -> &'a str {
    let mut found = declarations(text);
    found.retain(|one| one.name == Some(name));
    assert_eq!(found.len(), 1, "`{name}` in:\n{text}");
    found[0].text
}

/// If this fails, a shader has moved or lost a declaration, and the table must say where it went.
#[test]
fn the_table_of_old_files_agrees_with_the_book() {
    let table = include_str!("../src/migration/old-files.json");
    let table: serde_json::Value = serde_json::from_str(table).unwrap();
    let library = library::book();
    for path in table["paths"].as_object().unwrap().keys() {
        library.named(new_path(path)).unwrap();
    }
    for (path, old) in table["editable"].as_object().unwrap() {
        let mut text = String::new();
        for name in old["names"].as_array().unwrap() {
            text += &format!("const {} = 0;\n", name.as_str().unwrap());
        }
        for (new_path, text) in migrated(&[(path, &text)]) {
            assert!(
                !library.named(&new_path).unwrap().is_read_only,
                "{new_path}"
            );
            // A file may now leave a binding, say, to one that it uses or changes.
            let original = book(&new_path);
            for name in &names(&text) - &names(&original) {
                let mut files = library.files().iter();
                let is_elsewhere = files.any(|file| names(&file.text).contains(name));
                assert!(
                    name != "main" && is_elsewhere,
                    "`{name}` of {path} has gone"
                );
            }
        }
    }
}

#[test]
fn what_is_no_old_shader_is_left_alone() {
    let files = [
        ("answer", "// uses: common/hash.wgsl\nconst A = film.x;"),
        ("never/was.wgsl", "fn main() {}"),
        ("common/hash.wgsl", "// This took no edits."),
    ];
    let expected = files.map(|(path, text)| (path.to_owned(), text.to_owned()));
    assert_eq!(migrated(&files), expected.into());
}

#[test]
fn a_file_that_kept_its_path_gains_the_rest_of_the_merged_file() {
    let text = &migrated(&[(FLOW, "fn main() { /* mine */ }")])[FLOW];
    assert!(declaration(text, "main").contains("/* mine */"));
    assert_eq!(names(text), names(&book(FLOW)));
}

#[test]
fn a_deleted_declaration_stays_for_the_others_that_need_it() {
    let text = &migrated(&[("flow/damping.wgsl", "// I took it all out.")])[FLOW];
    assert!(text.contains("// I took it all out.\n"));
    assert_eq!(names(text), names(&book(FLOW)));
}

#[test]
fn a_declaration_that_the_reader_moved_is_still_the_books() {
    let files = migrated(&[
        ("flow/damping.wgsl", ""),
        ("flow/command.wgsl", "fn damping() { /* moved */ }"),
    ]);
    assert!(declaration(&files[FLOW], "damping").contains("moved"));
    assert_eq!(files["flow/uniforms.wgsl"], book("flow/uniforms.wgsl"));
}

#[test]
fn a_new_name_does_not_displace_the_books() {
    let text = &migrated(&[
        ("flow/damping.wgsl", "const hue = 1; const my_hue = 2;"),
        ("flow/current.wgsl", "fn current() { f(hue, a.hue); }"),
    ])[FLOW];
    assert!(text.contains("// Your `hue` is now `my_my_hue`"));
    assert!(text.contains("const my_my_hue = 1;") && text.contains("const my_hue = 2;"));
    assert!(text.contains("f(my_my_hue, a.hue)"));
}

#[test]
fn twins_keep_their_own_helpers() {
    let text = &migrated(&[
        (
            "flow/step-and-splat.wgsl",
            "fn main() { f(K, hue); }\nconst K = 1;",
        ),
        (
            FLOW,
            "fn main() { f(K, hue); }\nconst K = 2; const hue = 3;",
        ),
    ])[FLOW];
    assert!(declaration(text, "step_and_splat").contains("f(K, hue)"));
    assert!(declaration(text, "main").contains("f(my_K, my_hue)"));
    assert!(text.contains("const K = 1;") && text.contains("const my_K = 2;"));
}

#[test]
fn the_books_renamings_spare_comments_members_locals_and_the_readers_own_names() {
    let files = migrated(&[
        (
            "life/pairs.wgsl",
            "fn main() { f(team, a.team); let team = 1; f(team); } // team",
        ),
        (FLOW, "const film = 1;\nfn main() { f(film); }"),
    ]);
    let expected = "f(lanes_per_particle, a.team); let team = 1; f(team); } // team";
    assert!(files["life/lines.wgsl"].contains(expected));
    assert!(files[FLOW].contains("f(film)"));
}

#[test]
fn of_two_versions_of_a_declaration_one_runs_and_both_are_seen() {
    let path = "attractor/step.wgsl";
    let unchanged = declaration(&book(path), "params").to_owned();
    let text = &migrated(&[
        ("attractor/state.wgsl", "var params: A;"),
        (path, &unchanged),
    ])[path];
    assert!(declaration(text, "params").ends_with("var params: A;"));

    let text = &migrated(&[
        ("attractor/state.wgsl", "var params: A;"),
        (path, "var params: B;"),
    ])[path];
    assert!(declaration(text, "params").ends_with("var params: B;"));
    assert!(text.contains("declared elsewhere:\n// var params: A;\n"));
}

#[test]
fn an_unclosed_brace_does_not_double_what_follows_it() {
    let half_typed = "fn advance() {\n    if a {\n}\n\nfn pointer_pull() {\n    mine();\n}\n";
    let text = &migrated(&[("flow/physics.wgsl", half_typed)])[FLOW];
    let mended = text.replace("    if a {\n", "    if a {}\n");
    assert!(declaration(&mended, "pointer_pull").contains("mine();"));
    assert_eq!(names(&mended), names(&book(FLOW)));
}

#[test]
fn a_uses_line_names_todays_files_and_keeps_what_it_does_not_know() {
    let text = "// uses: common/hash.wgsl billboards/screen.wgsl half/typ";
    let text = &migrated(&[("flow/damping.wgsl", text)])[FLOW];
    assert!(text.contains("// uses: billboards/sweep.wgsl half/typ\n"));

    // This one now has its own copy of all that the old file declared.
    let path = "races/count.wgsl";
    assert_eq!(
        migrated(&[(path, "// uses: parallel/extent.wgsl")])[path],
        book(path)
    );
}

#[test]
fn no_word_is_lost_wherever_the_text_is_damaged() {
    let whole = "// w1 é\nconst w2 = w3; // w4\n/* w5\n\n} w6 */\nfn damping(w7: f32) {\n    \
                 if w8 { w9; }\n} // w10\nstruct w11 { w12: u32 };\n// w13";
    for (at, character) in whole.char_indices() {
        let rest = &whole[at + character.len_utf8()..];
        for text in [whole[..at].to_owned(), format!("{}{rest}", &whole[..at])] {
            let merged = &migrated(&[("flow/damping.wgsl", &text)])[FLOW];
            for word in text.split(|next: char| !next.is_alphanumeric()) {
                assert!(merged.contains(word), "`{word}` of:\n{text}");
            }
        }
    }
}
