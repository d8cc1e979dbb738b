//! What a reader stored with any release must open in every later one, so never change a fixture: add one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use coursework::entry::{Entry, Grade, Unreadable, VERSION};
use coursework::share;
use coursework::shelf::{LARGEST_IMPORT, Shelf, Storage, Trouble};
use wgsl::Files;

const EXPORT_1: &str = include_str!("fixtures/export-1.json");
const EXPORT_2: &str = include_str!("fixtures/export-2.json");
const STORED_1: &str = r#"{"version":1,"draft":{"answer":"x"},"others":[{"answer":"y"}],"solved":true,"hints":1,"choice":3}"#;
const LINK_1: &str = "1eJyrVkrMKy5PLVKyUtLXVzi8UqkWADqsBjU";

#[derive(Default)]
struct Browser {
    items: RefCell<BTreeMap<String, String>>,
    full: Cell<bool>,
}

impl Storage for &Browser {
    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Trouble> {
        (!self.full.get())
            .then(|| drop(self.items.borrow_mut().insert(key.into(), value.into())))
            .ok_or(Trouble::Full)
    }
}

fn holding(text: &str) -> Browser {
    Browser {
        items: RefCell::new([("particle-lab:drift".to_owned(), text.to_owned())].into()),
        ..Browser::default()
    }
}

fn answer(text: &str) -> Files {
    [("answer".to_owned(), text.to_owned())].into()
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn version_1_opens_whole() {
    let expected = Entry {
        version: VERSION,
        draft: answer("x"),
        others: vec![answer("y")],
        removed: Files::new(),
        grades: vec![Grade {
            draft: answer("x"),
            passed: true,
        }],
        solved: true,
        hints: 1,
        choice: Some(3),
    };
    assert_eq!(Shelf::new(&holding(STORED_1)).read("drift"), expected);
    assert_eq!(share::unpack(LINK_1), Ok(answer("// é")));

    for file in [
        EXPORT_1.to_owned(),
        format!("\u{feff}{}", EXPORT_1.replace('\n', "\r\n")),
    ] {
        let browser = Browser::default();
        let mut shelf = Shelf::new(&browser);
        for _ in 0..2 {
            assert_eq!(shelf.import(&file), Ok(3));
            let (now, then) = (json(&shelf.export()), json(EXPORT_1));
            assert_eq!(now["unreadable"], then["unreadable"]);
            for (id, entry) in then["entries"].as_object().unwrap() {
                for field in ["draft", "others", "solved", "hints", "choice"] {
                    assert_eq!(now["entries"][id][field], entry[field], "{id} {field}");
                }
            }
        }
    }
}

#[test]
fn version_2_opens_whole() {
    let browser = Browser::default();
    let mut shelf = Shelf::new(&browser);
    for _ in 0..2 {
        assert_eq!(shelf.import(EXPORT_2), Ok(2));
        assert_eq!(json(&shelf.export()), json(EXPORT_2));
    }
}

#[test]
fn two_tabs_keep_each_others_work() {
    let browser = Browser::default();
    let (mut one, mut other) = (Shelf::new(&browser), Shelf::new(&browser));
    one.update("drift", |entry| entry.solved = true);
    other.update("drift", |entry| entry.draft = answer("b"));
    let entry = one.read("drift");
    assert!(entry.solved && entry.draft == answer("b"));
}

#[test]
fn an_import_keeps_the_draft_that_it_displaces() {
    let browser = holding(STORED_1);
    let mut shelf = Shelf::new(&browser);
    shelf.import(EXPORT_1).unwrap();
    let mut entry = shelf.read("drift");
    for text in ["// café 😀\n", "x", "y", "// older\n", "// café 😀\n"] {
        assert_eq!(entry.draft, answer(text));
        entry.rotate();
    }
}

#[test]
fn a_bad_import_says_why_and_changes_nothing() {
    let browser = holding(STORED_1);
    let mut shelf = Shelf::new(&browser);
    let before = shelf.export();
    assert_eq!(shelf.import("<html>"), Err(Trouble::Foreign));
    assert_eq!(
        shelf.import(&" ".repeat(LARGEST_IMPORT + 1)),
        Err(Trouble::TooLarge)
    );
    assert_eq!(
        shelf.import(&EXPORT_1.replacen("1,", "9,", 1)),
        Err(Trouble::Import(Unreadable::Newer))
    );
    for damaged in [
        &EXPORT_1[..400],
        &EXPORT_1.replace("\"choice\": 2", "\"choice\": -2"),
    ] {
        assert!(matches!(
            shelf.import(damaged),
            Err(Trouble::Import(Unreadable::Damaged(_)))
        ));
    }
    assert_eq!(shelf.export(), before);
}

#[test]
fn a_full_store_keeps_the_old_and_exports_the_new() {
    let browser = holding(STORED_1);
    browser.full.set(true);
    let mut shelf = Shelf::new(&browser);
    shelf.update("drift", |entry| entry.draft = answer("unsaved"));
    assert_eq!(shelf.trouble("drift"), Some(Trouble::Full));
    assert_eq!((&browser).get("particle-lab:drift").unwrap(), STORED_1);
    assert!(shelf.export().contains("unsaved"));
    browser.full.set(false);
    Shelf::new(&browser).update("drift", |entry| entry.draft = answer("another tab"));
    shelf.update("drift", |entry| entry.hints = 2);
    let entry = Shelf::new(&browser).read("drift");
    assert!(entry.draft == answer("unsaved") && entry.others.contains(&answer("another tab")));
}

#[test]
fn leaving_loses_only_code_that_is_neither_stored_nor_exported() {
    let browser = holding(STORED_1);
    browser.full.set(true);
    let mut shelf = Shelf::new(&browser);
    shelf.update("drift", |entry| entry.hints = 2);
    assert!(!shelf.would_lose_code());
    shelf.update("drift", |entry| entry.draft = answer("unsaved"));
    assert!(shelf.would_lose_code());
    shelf.export();
    assert!(!shelf.would_lose_code());

    shelf.update("drift", |entry| entry.draft = answer("later"));
    shelf.retry();
    assert!(shelf.would_lose_code());
    browser.full.set(false);
    shelf.retry();
    assert!(!shelf.would_lose_code());
    assert_eq!(Shelf::new(&browser).read("drift").draft, answer("later"));
}

#[test]
fn a_later_page_knows_what_an_export_or_an_imported_file_holds() {
    let browser = holding(STORED_1);
    let unexported = || Shelf::new(&browser).unexported("drift");
    Shelf::new(&browser).import(EXPORT_1).unwrap();
    assert!(unexported().contains(&answer("x")) && !unexported().contains(&answer("// older\n")));
    Shelf::new(&browser).export();
    Shelf::new(&browser).update("drift", Entry::rotate);
    assert_eq!(unexported(), []);
    Shelf::new(&browser).update("drift", |entry| entry.draft = answer("new"));
    assert_eq!(unexported(), [answer("new")]);
}

#[test]
fn what_cannot_be_read_is_never_destroyed() {
    for (text, full) in [
        ("{\"version\":1,\"draft\":{\"answer\":\"precious", false),
        ("precious", true),
        ("{\"version\":9,\"precious\":1}", false),
    ] {
        let browser = holding(text);
        browser.full.set(full);
        let mut shelf = Shelf::new(&browser);
        assert!(matches!(shelf.trouble("drift"), Some(Trouble::Stored(_))));
        shelf.update("drift", |entry| entry.draft = answer("new"));
        assert_eq!(
            shelf.trouble("drift").is_none(),
            !full && !text.contains('9')
        );
        assert!(browser.items.borrow().values().any(|held| held == text));
        assert!(shelf.export().contains("precious") && shelf.export().contains("new"));
    }
}

#[test]
fn a_link_is_whole_or_refused() {
    let files = answer(&"fn f() {} // ü\n".repeat(200));
    let code = share::pack(&files);
    assert_eq!(share::unpack(&format!("{code}).")), Ok(files));
    assert!((0..code.len()).all(|length| share::unpack(&code[..length]).is_err()));
    assert!(share::unpack(&share::pack(&answer(&" ".repeat(2 << 20)))).is_err());
}
