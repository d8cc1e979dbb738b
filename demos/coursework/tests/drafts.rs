//! No draft is lost unless the reader edits it away, and a pass belongs to the text that earned it.

use coursework::entry::{Entry, Grade};
use wgsl::Files;

fn answer(text: &str) -> Files {
    [("answer".to_owned(), text.to_owned())].into()
}

fn write(entry: &mut Entry, draft: Files) {
    entry.revise(&entry.draft.clone(), draft);
}

fn check(entry: &mut Entry, passed: bool) {
    entry.record(Grade {
        draft: entry.draft.clone(),
        passed,
    });
}

fn reset(entry: &mut Entry, path: &str) {
    let before = entry.draft.clone();
    let mut after = before.clone();
    after.remove(path);
    write(entry, after);
    entry.note_reset(before);
}

/// As version 1 has it, with no word of which text passed.
fn claiming(draft: &str) -> Entry {
    let json = format!(r#"{{"version":1,"draft":{draft},"solved":true}}"#);
    Entry::from_json(&json, &library::book()).unwrap()
}

#[test]
fn typing_over_a_change_that_has_not_been_seen_keeps_it() {
    let mut entry = Entry {
        draft: answer("another tab's"),
        ..Entry::default()
    };
    entry.revise(&answer("old"), answer("mine"));
    assert_eq!(
        (entry.draft, entry.others),
        (answer("mine"), vec![answer("another tab's")])
    );
}

#[test]
fn what_reset_took_out_of_each_file_comes_back() {
    let both = Files::from(["a", "b"].map(|path| (path.to_owned(), format!("my {path}"))));
    let mut entry = Entry {
        draft: both.clone(),
        ..Entry::default()
    };
    reset(&mut entry, "a");
    let mut partly = entry.clone();
    reset(&mut entry, "b");
    for entry in [&mut entry, &mut partly] {
        entry.restore();
        assert_eq!(
            *entry,
            Entry {
                draft: both.clone(),
                ..Entry::default()
            }
        );
    }
}

#[test]
fn it_comes_back_beside_an_import_but_not_once_the_reader_has_started_again() {
    let mut entry = Entry {
        draft: answer("mine"),
        ..Entry::default()
    };
    reset(&mut entry, "answer");
    let mut afresh = entry.clone();
    write(&mut afresh, answer("new"));
    assert!(afresh.removed.is_empty());

    entry.merge(Entry {
        draft: answer("imported"),
        ..Entry::default()
    });
    entry.restore();
    assert_eq!(
        (entry.draft, entry.others),
        (answer("mine"), vec![answer("imported")])
    );
}

#[test]
fn a_pass_follows_its_text_and_outlasts_a_failed_experiment() {
    let mut entry = Entry {
        draft: answer("right"),
        ..Entry::default()
    };
    check(&mut entry, true);
    entry.merge(Entry {
        draft: answer("imported"),
        ..Entry::default()
    });
    assert!(!entry.draft_has_passed());
    entry.rotate();
    assert!(entry.draft_has_passed() && entry.earlier_pass().is_none());

    write(&mut entry, answer("experiment"));
    check(&mut entry, false);
    assert!(entry.solved && !entry.draft_has_passed());
    assert_eq!(entry.earlier_pass(), Some(&answer("right")));
}

#[test]
fn a_late_pass_is_not_credited_to_what_was_typed_since() {
    let mut entry = Entry {
        draft: answer("typed since"),
        ..Entry::default()
    };
    entry.record(Grade {
        draft: answer("checked"),
        passed: true,
    });
    assert!(entry.solved && !entry.draft_has_passed());
}

#[test]
fn a_failed_check_ends_a_claim_and_importing_it_again_does_not_revive_it() {
    for draft in [r#"{"answer":"wrong"}"#, "{}"] {
        let mut entry = Entry::default();
        entry.merge(claiming(draft));
        assert!(entry.solved);
        assert_eq!(entry.draft_has_passed(), draft != "{}");
        check(&mut entry, false);
        entry.merge(claiming(draft));
        assert!(!entry.solved && !entry.draft_has_passed());
    }
}

#[test]
fn a_claim_with_no_text_is_not_credited_to_a_later_draft() {
    let mut entry = claiming("{}");
    write(&mut entry, answer("wrong"));
    let mut entry = Entry::from_json(&entry.to_json(), &library::book()).unwrap();
    assert!(entry.solved && !entry.draft_has_passed());
    check(&mut entry, false);
    assert!(!entry.solved);
}

#[test]
fn grades_do_not_pile_up() {
    let mut entry = Entry::default();
    for attempt in 0..50 {
        write(&mut entry, answer(&attempt.to_string()));
        check(&mut entry, attempt % 3 == 0);
    }
    assert_eq!(entry.grades.len(), 2);
}
