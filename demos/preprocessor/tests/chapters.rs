use std::fs;
use std::path::Path;

use preprocessor::{Expander, stills};

const LAB: &str = "```lab\nid = \"one\"\ndemo = \"attractor\"\ndescription = \"A <field>\"\n\
    controls = [\"count\"]\n```\n";

fn expand(markdown: &str) -> Result<String, Vec<String>> {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("book")).unwrap();
    let kernel = "\u{feff}fn outer() {\r\n    // ANCHOR: guard\r\n    if a < 1u { return; }\r\n    \
        // ANCHOR_END: guard\r\n}\r\n// ANCHOR: open\r\n";
    fs::write(root.path().join("step.wgsl"), kernel).unwrap();
    let exercise = root.path().join("shaders/exercises/sum");
    fs::create_dir_all(&exercise).unwrap();
    for name in ["given", "starter", "answer", "setup"] {
        fs::write(
            exercise.join(format!("{name}.wgsl")),
            "var<storage, read> values: array<u32>;\n\n",
        )
        .unwrap();
    }
    Expander::new(
        root.path(),
        Path::new("book"),
        library::book(),
        "bundle".to_owned(),
    )
    .expand(Path::new("page.md"), markdown)
}

#[track_caller]
fn assert_refused(markdown: &str, line: usize, words: &str) {
    for text in [markdown.to_owned(), markdown.replace('\n', "\r\n")] {
        let problems = expand(&text).unwrap_err();
        let place = format!("{}:{line}: ", Path::new("book").join("page.md").display());
        assert!(
            problems.len() == 1 && problems[0].starts_with(&place) && problems[0].contains(words),
            "{problems:?}"
        );
    }
}

fn lab_with(line: &str) -> String {
    LAB.replace("]\n```", &format!("]\n{line}\n```"))
}

#[test]
fn a_lab_block_becomes_a_card() {
    let markdown = lab_with("start = { count = 5000, drawing = \"splat\", big-step = true }");
    let html = expand(&markdown).unwrap();
    for part in [
        "<particle-lab id=\"one\" demo=\"attractor\"",
        "count=5000&amp;drawing=splat&amp;big-step=on",
        "name=\"count\" value=\"5000\"",
        "<output name=\"idle\"",
        "A &lt;field&gt;",
    ] {
        assert!(html.contains(part), "{part} is not in {html}");
    }
    assert_eq!(
        expand(&markdown.replace('\n', "\r\n")).unwrap().trim_end(),
        html.trim_end()
    );
}

#[test]
fn mistakes_in_a_lab_name_the_line_and_the_nearest_name() {
    assert_refused(
        &format!("# Title\n\n{}", LAB.replace("attractor", "atractor")),
        5,
        "no demo `atractor`; the nearest is `attractor`",
    );
    assert_refused(
        &LAB.replace("count", "cuont"),
        5,
        "no control `cuont`; the nearest is `count`",
    );
    assert_refused(&LAB.replace("count", "big-step"), 5, "at least one slider");
    assert_refused(&LAB.replace("\"one\"", "\"One Two\""), 2, "lower-case");
    assert_refused(
        &lab_with("start = { swirl = 9 }"),
        6,
        "9 is out of range (-2 to 2); the nearest is 2",
    );
    assert_refused(
        &lab_with("start = { drawing = \"sprite\" }"),
        6,
        "the nearest is `sprites`",
    );
    assert_refused(
        &lab_with("ranges = { count = [1, 100] }\nstart = { count = 101 }"),
        7,
        "(1 to 100)",
    );
    assert_refused(
        &lab_with("readouts = [\"uploded\"]"),
        6,
        "the nearest is `uploaded`",
    );
    assert_refused(&lab_with("diagram = \"byte\""), 6, "the nearest is `bytes`");
    assert_refused(&lab_with("readout = []"), 6, "the nearest is `readouts`");
    assert_refused(&lab_with("start = {"), 6, "");
    assert_refused(&format!("{LAB}\n{LAB}"), 9, "already used");
}

#[test]
fn a_link_to_a_lab_becomes_a_checked_button() {
    let html = expand(&format!(
        "{LAB}\nTry [*{{{{#calc 2 ^ 10}}}}*](?lab=one&count=1024)."
    ))
    .unwrap();
    assert!(
        html.ends_with("data-lab=\"one\" data-set=\"count=1024\">*1,024*</button>."),
        "{html}"
    );
    assert_refused(
        &format!("{LAB}\n[x](?lab=on&count=1)"),
        8,
        "the nearest is `one`",
    );
    assert_refused(&format!("{LAB}\n[x](?lab=one&count=0)"), 8, "out of range");
}

#[test]
fn a_button_s_promises_are_checked_and_not_shown() {
    let button = |title: &str| format!("{LAB}\n[x](?lab=one&count=100 \"{title}\")");
    let html = expand(&button(
        "idle = 28; workgroups = 1 to 2; invocations = 0.1 to 0.2 times",
    ))
    .unwrap();
    assert!(
        html.ends_with("data-set=\"count=100\">x</button>"),
        "{html}"
    );
    assert_refused(&button("idel = 28"), 8, "the nearest is `idle`");
    assert_refused(
        &button("uploaded = 32"),
        8,
        "no readout in this lab called `uploaded`",
    );
    assert_refused(&button("idle"), 8, "expected `readout = value`");
    assert_refused(&button("idle = 3 to 2"), 8, "runs backwards");
    assert_refused(&button("idle = many times"), 8, "`many`: is not a number");
    assert_refused(
        &format!(
            "{}\n[x](?lab=one \"fps = 60\")",
            lab_with("readouts = [\"fps\"]")
        ),
        9,
        "device",
    );
}

#[test]
fn a_listing_is_included_dedented_and_highlighted() {
    let html = expand("```wgsl\n{{#include ../step.wgsl:guard}}\n```\n").unwrap();
    assert!(
        html.starts_with("<div class=\"listing-source\">step.wgsl</div>"),
        "{html}"
    );
    assert!(
        html.contains(
            "\"><span class=\"hljs-keyword\">if</span> a &lt; <span class=\"hljs-number\">1u</span>"
        ),
        "{html}"
    );
    assert!(
        expand("```rust\n{{#include ../step.wgsl:1}}\n```\n")
            .unwrap()
            .contains("```rust\nfn outer() {\n```")
    );
}

#[test]
fn a_missing_include_is_refused() {
    let listing = |argument: &str| format!("Text\n\n```wgsl\n{{{{#include {argument}}}}}\n```\n");
    assert_refused(&listing("../stepp.wgsl"), 4, "the nearest is `step.wgsl`");
    assert_refused(
        &listing("../step.wgsl:gaurd"),
        4,
        "no anchor `gaurd`; the nearest is `guard`",
    );
    assert_refused(&listing("../step.wgsl:open"), 4, "no ANCHOR_END");
    assert_refused(&listing("../step.wgsl:2:90"), 4, "the file has 6");
    assert_refused("{{#inclde x}}", 1, "the nearest is `include`");
}

#[test]
fn numbers_are_computed() {
    let text = "{{#calc ceil(100000 / 64)}} {{#calc 100 * 0.8 ^ 15 : 1}} \
        {{#readout attractor idle count=100000}} \\{{#calc 1}}";
    assert_eq!(expand(text).unwrap(), "1,563 3.5 32 \\{{#calc 1}}");
    assert_refused("\n{{#calc 1 / 3}}", 2, "say how to round");
    assert_refused("{{#readout flow error}}", 1, "measured on a GPU");
}

#[test]
fn maths_is_typeset_and_bad_tex_is_refused() {
    let html = expand("Let $a_i * b_j$ cost \\$5, not `$x$`.\n\n```sh\necho $HOME\n```\n").unwrap();
    assert!(
        html.contains("<math")
            && !html.contains("a_i")
            && html.contains("cost \\$5, not `$x$`")
            && html.contains("$HOME"),
        "{html}"
    );
    assert_refused(
        "One\n\n$$\\fracc{1}{2}$$\n",
        3,
        "Undefined control sequence",
    );
}

#[test]
fn every_lab_in_the_book_has_a_still_and_every_still_a_lab() {
    let book = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book");
    let mut wanted: Vec<_> = stills::labs(&book, &library::book())
        .unwrap()
        .iter()
        .map(|lab| book.join(preprocessor::still_path(&lab.id)))
        .collect();
    let mut present: Vec<_> = fs::read_dir(book.join("stills"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    wanted.sort();
    present.sort();
    assert_eq!(
        present, wanted,
        "run scripts/stills, and delete any still whose lab has gone"
    );
}

#[test]
fn exercise_and_question_blocks_are_checked() {
    let exercise = |line: &str| {
        format!(
            "```exercise\nid = \"sum\"\ntitle = \"A <sum>\"\ntask = \"One\\n\\n$x$\"\n\
                hints = [\"a\", \"b\"]\nexplanation = \"c\"\n{line}\n```\n"
        )
    };
    let html = expand(&exercise("budget = { values = \"2 * n\" }")).unwrap();
    assert!(
        html.contains("A &lt;sum&gt;")
            && html.contains("<math")
            && html.trim().lines().count() == 1,
        "{html}"
    );
    assert_refused(&exercise("budget = { valeus = \"n\" }"), 7, "`values`");
    assert_refused(&exercise("workgroups = \"n / 64\""), 7, "when n is 1");
    assert_refused(&exercise("hint = 1"), 7, "`hints`");
    assert_refused(
        &exercise("").replace("\"sum\"", "\"other\""),
        2,
        "shaders/exercises/other/given.wgsl",
    );

    let question = "```question\nid = \"q\"\nask = \"?\"\n\
        choices = [{ text = \"a\", why = \"b\" }, { text = \"c\", why = \"d\", right = true }]\n\
        ```\n";
    assert_eq!(
        expand(question).unwrap().matches("type=\"radio\"").count(),
        2
    );
    assert_refused(&question.replace(", right = true", ""), 2, "exactly one");
    assert_refused(&question.replace(", why = \"b\"", ""), 4, "`why`");
}

#[test]
fn every_link_to_a_lab_on_another_page_sets_what_it_says() {
    let book = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book");
    let (labs, link) = (
        stills::labs(&book, &library::book()).unwrap(),
        regex::Regex::new(r"\]\(([\w-]+)\.(?:html|md)\?lab=([\w-]+)([^)#]*)").unwrap(),
    );
    let texts = fs::read_dir(&book)
        .unwrap()
        .filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
    let mut links = 0;
    for text in texts {
        for (whole, [page, id, query]) in link.captures_iter(&text).map(|found| found.extract()) {
            let lab = labs
                .iter()
                .find(|lab| lab.id == id)
                .unwrap_or_else(|| panic!("{whole}"));
            assert_eq!(lab.settings.clone().set_query(query), [], "{whole}");
            let home = fs::read_to_string(book.join(format!("{page}.md"))).unwrap();
            assert!(
                page == "playground" || home.contains(&format!("id = \"{id}\"")),
                "{whole}"
            );
            links += 1;
        }
    }
    assert!(links > 25);
}

#[test]
fn a_lab_that_opens_an_old_file_opens_the_one_that_has_its_code() {
    let page = expand(&lab_with("opens = \"attractor/physics.wgsl\"")).unwrap();
    assert!(page.contains("attractor/step.wgsl") && !page.contains("physics.wgsl"));
}

#[test]
fn a_lab_can_open_its_editor_at_a_declaration() {
    let opening = |name| {
        lab_with(&format!(
            "opens = \"attractor/step.wgsl\"\nopens-at = \"{name}\""
        ))
    };
    let page = expand(&opening("wrap")).unwrap();
    assert!(page.contains("data-opens-at=\"wrap\""));
    assert!(expand(&opening("warp")).unwrap_err()[0].contains("the nearest is `wrap`"));
}
