//! What a reader stored with any release must open in every later one.
//! So never change a fixture: add one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use coursework::entry::{Entry, Grade, Unreadable, VERSION};
use coursework::share;
use coursework::store::{LARGEST_IMPORT, Storage, Store, StoreError};
use wgsl::Files;

const EXPORT_1: &str = include_str!("fixtures/export-1.json");
const EXPORT_2: &str = include_str!("fixtures/export-2.json");
const STORED_1: &str = r#"{"version":1,"draft":{"answer":"x"},"others":[{"answer":"y"}],
    "solved":true,"hints":1,"choice":3}"#;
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

    fn set(&mut self, key: &str, value: &str) -> Result<(), StoreError> {
        if self.full.get() {
            return Err(StoreError::Full);
        }
        self.items.borrow_mut().insert(key.into(), value.into());
        Ok(())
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
    assert_eq!(Store::new(&holding(STORED_1)).read("drift"), expected);
    assert_eq!(share::unpack(LINK_1), Ok(answer("// é")));

    for file in [
        EXPORT_1.to_owned(),
        format!("\u{feff}{}", EXPORT_1.replace('\n', "\r\n")),
    ] {
        let browser = Browser::default();
        let mut store = Store::new(&browser);
        for _ in 0..2 {
            assert_eq!(store.import(&file), Ok(3));
            let (now, then) = (json(&store.export()), json(EXPORT_1));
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
    let mut store = Store::new(&browser);
    for _ in 0..2 {
        assert_eq!(store.import(EXPORT_2), Ok(2));
        assert_eq!(json(&store.export()), json(EXPORT_2));
    }
}

#[test]
fn two_tabs_keep_each_others_work() {
    let browser = Browser::default();
    let (mut one, mut other) = (Store::new(&browser), Store::new(&browser));
    one.update("drift", |entry| entry.solved = true);
    other.update("drift", |entry| entry.draft = answer("b"));
    let entry = one.read("drift");
    assert!(entry.solved && entry.draft == answer("b"));
}

#[test]
fn an_import_keeps_the_draft_that_it_displaces() {
    let browser = holding(STORED_1);
    let mut store = Store::new(&browser);
    store.import(EXPORT_1).unwrap();
    let mut entry = store.read("drift");
    for text in ["// café 😀\n", "x", "y", "// older\n", "// café 😀\n"] {
        assert_eq!(entry.draft, answer(text));
        entry.rotate();
    }
}

#[test]
fn a_bad_import_says_why_and_changes_nothing() {
    let browser = holding(STORED_1);
    let mut store = Store::new(&browser);
    let before = store.export();
    assert_eq!(store.import("<html>"), Err(StoreError::Foreign));
    assert_eq!(
        store.import(&" ".repeat(LARGEST_IMPORT + 1)),
        Err(StoreError::TooLarge)
    );
    assert_eq!(
        store.import(&EXPORT_1.replacen("1,", "9,", 1)),
        Err(StoreError::Import(Unreadable::Newer))
    );
    for damaged in [
        &EXPORT_1[..400],
        &EXPORT_1.replace("\"choice\": 2", "\"choice\": -2"),
    ] {
        assert!(matches!(
            store.import(damaged),
            Err(StoreError::Import(Unreadable::Damaged(_)))
        ));
    }
    assert_eq!(store.export(), before);
}

#[test]
fn a_full_store_keeps_the_old_and_exports_the_new() {
    let browser = holding(STORED_1);
    browser.full.set(true);
    let mut store = Store::new(&browser);
    store.update("drift", |entry| entry.draft = answer("unsaved"));
    assert_eq!(store.error("drift"), Some(StoreError::Full));
    assert_eq!((&browser).get("particle-lab:drift").unwrap(), STORED_1);
    assert!(store.export().contains("unsaved"));
    browser.full.set(false);
    Store::new(&browser).update("drift", |entry| entry.draft = answer("another tab"));
    store.update("drift", |entry| entry.hints = 2);
    let entry = Store::new(&browser).read("drift");
    assert!(entry.draft == answer("unsaved") && entry.others.contains(&answer("another tab")));
}

#[test]
fn leaving_loses_only_code_that_is_neither_stored_nor_exported() {
    let browser = holding(STORED_1);
    browser.full.set(true);
    let mut store = Store::new(&browser);
    store.update("drift", |entry| entry.hints = 2);
    assert!(!store.would_lose_code());
    store.update("drift", |entry| entry.draft = answer("unsaved"));
    assert!(store.would_lose_code());
    store.export();
    assert!(!store.would_lose_code());

    store.update("drift", |entry| entry.draft = answer("later"));
    store.retry();
    assert!(store.would_lose_code());
    browser.full.set(false);
    store.retry();
    assert!(!store.would_lose_code());
    assert_eq!(Store::new(&browser).read("drift").draft, answer("later"));
}

#[test]
fn a_later_page_knows_what_an_export_or_an_imported_file_holds() {
    let browser = holding(STORED_1);
    let unexported = || Store::new(&browser).unexported("drift");
    Store::new(&browser).import(EXPORT_1).unwrap();
    assert!(unexported().contains(&answer("x")) && !unexported().contains(&answer("// older\n")));
    Store::new(&browser).export();
    Store::new(&browser).update("drift", Entry::rotate);
    assert_eq!(unexported(), []);
    Store::new(&browser).update("drift", |entry| entry.draft = answer("new"));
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
        let mut store = Store::new(&browser);
        assert!(matches!(store.error("drift"), Some(StoreError::Stored(_))));
        store.update("drift", |entry| entry.draft = answer("new"));
        assert_eq!(store.error("drift").is_none(), !full && !text.contains('9'));
        assert!(browser.items.borrow().values().any(|held| held == text));
        assert!(store.export().contains("precious") && store.export().contains("new"));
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
