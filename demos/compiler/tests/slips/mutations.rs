//! Slips that nobody chose: one token of a shipped kernel or answer is deleted, moved or retyped,
//! or the file ends there. `PARTICLE_LAB_SEEDS=FIRST..END` chooses the cases, for a long run.

use std::fs;
use std::ops::Range;

use compiler::proofread;
use coursework::exercise::{GIVEN, YOURS};
use wgsl::listing::{Listing, Remark, RemarkKind};

use crate::flaw;

const STRAYS: &str = "0 1u 2i 0.5 1e40 true ( ) [ ] { } < > , ; : . = == + * & ! << && -> @ _ u32 \
                      i32 f32 bool vec2f vec3u vec4 mat2x2f array atomic ptr let var const fn if \
                      else for return break workgroup uniform min select dot atomicAdd \
                      arrayLength";

/// Files in the order that they are joined, and which of them the reader edits.
struct Program {
    edited: usize,
    files: Vec<(String, String)>,
}

fn programs() -> Vec<Program> {
    let mut programs = Vec::new();
    let library = library::book();
    for entry in library
        .files()
        .iter()
        .filter(|file| file.text.contains("@compute"))
    {
        let module = library.link_whole(entry);
        let files: Vec<_> = module.listing.files().to_vec();
        let editable =
            (0..files.len()).filter(|&at| !library.named(&files[at].0).unwrap().is_read_only);
        for edited in editable {
            programs.push(Program {
                edited,
                files: files.clone(),
            });
        }
    }
    let folders = fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../shaders/exercises"
    ))
    .unwrap();
    let mut folders: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    folders.sort();
    for folder in folders {
        let read = |(name, file): (&str, &str)| {
            (
                name.to_owned(),
                fs::read_to_string(folder.join(file)).unwrap(),
            )
        };
        programs.push(Program {
            edited: 0,
            files: [(YOURS, "answer.wgsl"), (GIVEN, "given.wgsl")]
                .map(read)
                .into(),
        });
    }
    // A few files stand in for others, and need whatever those would have used.
    programs.retain(|program| program.remark(&program.files[program.edited].1).is_none());
    programs
}

impl Program {
    fn remark(&self, text: &str) -> Option<Remark> {
        let files = (0..)
            .zip(&self.files)
            .map(|(at, (path, own))| (path.as_str(), if at == self.edited { text } else { own }));
        proofread(&Listing::new(files))
            .into_iter()
            .find(|remark| remark.kind == RemarkKind::Compile)
    }
}

/// Where each word, number and mark is, outside comments.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let in_word = |next: char| {
            next.is_alphanumeric() || next == '_' || (next == '.' && first.is_numeric())
        };
        let length = match rest.starts_with("//") {
            true => rest.find('\n').unwrap_or(rest.len()),
            false => rest
                .find(|next| !in_word(next))
                .unwrap_or(rest.len())
                .max(first.len_utf8()),
        };
        if !first.is_whitespace() && !rest.starts_with("//") {
            tokens.push(at..at + length);
        }
        at += length;
    }
    tokens
}

/// Gives the damaged text, and where the damage starts.
fn mutate(text: &str, random: &mut fastrand::Rng) -> (String, usize) {
    let tokens = tokens(text);
    let at = random.usize(..tokens.len() - 1);
    let own = tokens[at].clone();
    let next = tokens[at + 1].clone();
    let word = &text[own.clone()];
    let stray = random
        .choice(STRAYS.split(' ').collect::<Vec<_>>())
        .unwrap();
    // Like for like gets past the parser, to the types.
    let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
    let alike = tokens
        .iter()
        .map(|token| &text[token.clone()])
        .filter(|other| is_word(other) == is_word(word));
    let (range, replacement) = match random.u8(..7) {
        0 => (own, String::new()),
        1 => (
            own.start..next.end,
            [&text[next.clone()], &text[own.end..next.start], word].concat(),
        ),
        2 => (own, format!("{stray} {word}")),
        3 => (own, stray.to_owned()),
        // The reader has typed only this far.
        4 => (own.start..text.len(), word.to_owned()),
        _ => (
            own,
            random.choice(alike.collect::<Vec<_>>()).unwrap().to_owned(),
        ),
    };
    (
        [&text[..range.start], &replacement, &text[range.end..]].concat(),
        range.start,
    )
}

fn seeds() -> Range<u64> {
    std::env::var("PARTICLE_LAB_SEEDS").map_or(0..2000, |range| {
        let (first, end) = range
            .split_once("..")
            .expect("PARTICLE_LAB_SEEDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    })
}

/// Whether a remark could lead the reader to damage on this line, whose text was `original`.
fn is_placed_well(remark: &Remark, path: &str, line: u32, original: &str) -> bool {
    let says = |words: &str| remark.message.contains(words);
    if remark.file != path {
        // Another file can only use the module's names, parameters and members, or be part of a
        // recursion.
        let is_seen = !original.starts_with(' ') || original.contains(": ");
        return (is_seen && !says("missing") && !says("closed")) || says("uses itself");
    }
    // A changed declaration may be sound in itself, and break only the code that uses it.
    let declares = ["let ", "var", "const ", "override ", "fn ", "struct ", ": "]
        .iter()
        .any(|word| original.contains(word));
    declares
        || remark.line.abs_diff(line) <= 3
        || says(&format!("on line {line}"))
        || says("never closed")
        || says("on every path")
}

#[test]
fn a_damaged_kernel_gets_a_plain_sentence_about_the_damage() {
    let programs = programs();
    let mut refused = 0;
    let mut on_the_line = 0;
    let mut general = 0;
    let mut failures = Vec::new();
    for seed in seeds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let program = random.choice(&programs).unwrap();
        let (path, original) = &program.files[program.edited];
        let (text, at) = mutate(original, &mut random);
        let Some(remark) = program.remark(&text) else {
            continue;
        };
        let line = text[..at].split('\n').count() as u32;
        let [before, after] =
            [original, &text].map(|text| text.lines().nth(line as usize - 1).unwrap_or_default());
        let is_far = !is_placed_well(&remark, path, line, before);
        if let Some(flaw) = flaw(&remark.message).or(is_far.then_some("it is far from the damage"))
        {
            failures.push(format!(
                "seed {seed}: {flaw}\n  {path}:{line}: {after}\n  {remark:?}"
            ));
        }
        refused += 1;
        on_the_line += usize::from((&remark.file, remark.line) == (path, line));
        general += usize::from(remark.message.contains("is not valid here"));
    }
    let tally = format!(
        "{refused} refused, {on_the_line} on the damaged line, {general} with only a general \
         sentence"
    );
    println!("{tally}");
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures.join("\n")
    );
    assert!(
        refused > seeds().count() / 2 && on_the_line * 10 > refused * 9 && general * 100 < refused,
        "{tally}"
    );
}
