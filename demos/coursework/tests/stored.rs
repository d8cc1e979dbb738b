//! What a reader stored with any release must open in every later one.
//! So never change a fixture: add one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use coursework::entry::{Entry, Grade, Unreadable, VERSION};
use coursework::migration::new_path;
use coursework::share::{self, BadCode};
use coursework::store::{LARGEST_IMPORT, Storage, Store, StoreError};
use wgsl::Files;

const EXPORT_1: &str = include_str!("fixtures/export-1.json");
const EXPORT_2: &str = include_str!("fixtures/export-2.json");
/// These three were made in a browser, by the last release before the shader files were merged.
const LABS_EXPORT_2: &str = include_str!("fixtures/export-2-labs.json");
const STORAGE_2: &str = include_str!("fixtures/storage-2.json");
const LINKS_1: &str = include_str!("fixtures/links-1.json");
const STORED_1: &str = r#"{"version":1,"draft":{"answer":"x"},"others":[{"answer":"y"}],
    "solved":true,"hints":1,"choice":3}"#;
const LINK_1: &str = "1eJyrVkrMKy5PLVKyUtLXVzi8UqkWADqsBjU";

#[derive(Default)]
struct Browser {
    items: RefCell<BTreeMap<String, String>>,
    full: Cell<bool>,
}

impl Browser {
    /// As a page that has just loaded has it.
    fn store(&self) -> Store<&Self> {
        Store::new(self, library::book())
    }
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

fn unpack(code: &str) -> Result<Files, BadCode> {
    share::unpack(code, &library::book()).map(|link| link.files)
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
    assert_eq!(holding(STORED_1).store().read("drift"), expected);
    assert_eq!(unpack(LINK_1), Ok(answer("// é")));

    for file in [
        EXPORT_1.to_owned(),
        format!("\u{feff}{}", EXPORT_1.replace('\n', "\r\n")),
    ] {
        let browser = Browser::default();
        let mut store = browser.store();
        for _ in 0..2 {
            assert_eq!(store.import(&file), Ok(3));
            let (now, then) = (json(&store.export()), json(EXPORT_1));
            assert_eq!(now["unreadable"], then["unreadable"]);
            for (id, entry) in then["entries"].as_object().unwrap() {
                for field in ["draft", "others", "solved", "hints", "choice"] {
                    if (id.as_str(), field) != ("hero", "draft") {
                        assert_eq!(now["entries"][id][field], entry[field], "{id} {field}");
                    }
                }
            }
            let damping = then["entries"]["hero"]["draft"]["flow/damping.wgsl"].as_str();
            assert!(store.read("hero").draft["flow/step.wgsl"].contains(damping.unwrap()));
        }
    }
}

#[test]
fn version_2_opens_whole() {
    let browser = Browser::default();
    let mut store = browser.store();
    for _ in 0..2 {
        assert_eq!(store.import(EXPORT_2), Ok(2));
        let upgraded = EXPORT_2.replace("\"version\": 2", "\"version\": 3");
        assert_eq!(json(&store.export()), json(&upgraded));
    }
}

fn before_the_merge() -> Browser {
    Browser {
        items: RefCell::new(serde_json::from_str(STORAGE_2).unwrap()),
        ..Browser::default()
    }
}

fn old_link(name: &str) -> share::Link {
    let links = json(LINKS_1);
    let (_, code) = links[name].as_str().unwrap().split_once("#code=").unwrap();
    share::unpack(code, &library::book()).unwrap()
}

#[test]
fn old_lab_drafts_open_in_todays_files_with_every_line() {
    let browser = before_the_merge();
    let old_entries = json(LABS_EXPORT_2)["entries"].take();
    let old_entries: BTreeMap<String, Entry> = serde_json::from_value(old_entries).unwrap();
    for (id, old) in old_entries {
        let new = browser.store().read(&id);
        assert_eq!(old.others.len(), new.others.len());
        let mut pairs = vec![(&old.draft, &new.draft), (&old.removed, &new.removed)];
        pairs.extend(old.others.iter().zip(&new.others));
        for (old, new) in pairs {
            for (path, text) in old {
                let merged = &new[new_path(path)];
                assert!(path == "answer" || library::book().get(new_path(path)).is_some());
                for line in text.replace("fn main", "").lines() {
                    let is_header = line.starts_with("// uses:") || line.contains("// replaces:");
                    assert!(is_header || merged.contains(line), "{id} lost `{line}`");
                }
            }
        }
        if old.solved {
            assert!(new.draft == old.draft && new.draft_has_passed());
        }
    }
    assert_eq!(browser.items, before_the_merge().items);
}

#[test]
fn an_old_export_imports_as_the_same_work_and_is_migrated_only_once() {
    let expected = before_the_merge().store().export();
    for browser in [Browser::default(), before_the_merge()] {
        for file in [LABS_EXPORT_2, LABS_EXPORT_2, &expected] {
            assert_eq!(browser.store().import(file), Ok(8));
            assert_eq!(browser.store().export(), expected);
        }
    }
}

#[test]
fn an_old_export_still_counts_as_one() {
    let browser = before_the_merge();
    let mut store = browser.store();
    assert!(store.ids().iter().all(|id| store.unexported(id).is_empty()));
    store.update("play-flow", |entry| entry.draft = answer("new"));
    assert_eq!(store.unexported("play-flow"), [answer("new")]);
}

#[test]
fn what_reset_took_out_of_an_old_file_comes_back_beside_the_other_edits() {
    let mut entry = before_the_merge().store().read("play-flow");
    assert!(!entry.draft["flow/step.wgsl"].contains("in pairs"));
    entry.restore();
    let text = &entry.draft["flow/step.wgsl"];
    assert!(text.contains("in pairs") && text.contains("treacle"));
}

#[test]
fn an_old_link_opens_as_its_author_had_it_and_finds_the_changes_made_to_it() {
    let browser = before_the_merge();
    for (name, lab) in [
        ("helper", "play-attractor"),
        ("twins", "play-races"),
        ("merged", "play-flow"),
        ("bug", "play-rates"),
        ("half-typed", "play-fountain"),
        ("flow-twins", "play-millions"),
    ] {
        let files = old_link(name).files;
        assert_eq!(files, browser.store().read(lab).draft);
        assert_eq!(unpack(&share::pack(&files)), Ok(files));
    }
    let changed = browser
        .store()
        .read(&old_link("merged").entry_id("play-flow"));
    assert!(changed.draft["flow/step.wgsl"].contains("thicker than the link"));
}

#[test]
fn two_tabs_keep_each_others_work() {
    let browser = Browser::default();
    let (mut one, mut other) = (browser.store(), browser.store());
    one.update("drift", |entry| entry.solved = true);
    other.update("drift", |entry| entry.draft = answer("b"));
    let entry = one.read("drift");
    assert!(entry.solved && entry.draft == answer("b"));
}

#[test]
fn an_import_keeps_the_draft_that_it_displaces() {
    let browser = holding(STORED_1);
    let mut store = browser.store();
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
    let mut store = browser.store();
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
    let mut store = browser.store();
    store.update("drift", |entry| entry.draft = answer("unsaved"));
    assert_eq!(store.error("drift"), Some(StoreError::Full));
    assert_eq!((&browser).get("particle-lab:drift").unwrap(), STORED_1);
    assert!(store.export().contains("unsaved"));
    browser.full.set(false);
    browser
        .store()
        .update("drift", |entry| entry.draft = answer("another tab"));
    store.update("drift", |entry| entry.hints = 2);
    let entry = browser.store().read("drift");
    assert!(entry.draft == answer("unsaved") && entry.others.contains(&answer("another tab")));
}

#[test]
fn leaving_loses_only_code_that_is_neither_stored_nor_exported() {
    let browser = holding(STORED_1);
    browser.full.set(true);
    let mut store = browser.store();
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
    assert_eq!(browser.store().read("drift").draft, answer("later"));
}

#[test]
fn a_later_page_knows_what_an_export_or_an_imported_file_holds() {
    let browser = holding(STORED_1);
    let unexported = || browser.store().unexported("drift");
    browser.store().import(EXPORT_1).unwrap();
    assert!(unexported().contains(&answer("x")) && !unexported().contains(&answer("// older\n")));
    browser.store().export();
    browser.store().update("drift", Entry::rotate);
    assert_eq!(unexported(), []);
    browser
        .store()
        .update("drift", |entry| entry.draft = answer("new"));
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
        let mut store = browser.store();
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
    assert_eq!(unpack(&format!("{code}).")), Ok(files));
    assert_eq!(unpack(&format!("3{}", &code[1..])), Err(BadCode::Version));
    assert!((0..code.len()).all(|length| unpack(&code[..length]).is_err()));
    assert!(unpack(&share::pack(&answer(&" ".repeat(2 << 20)))).is_err());
}
