//! Expands a chapter's lab blocks, listings, figures and maths, and refuses any that are wrong.

pub mod bundle;
mod card;
mod directive;
mod highlight;
mod include;
pub mod lab_block;
mod maths;
mod prose_button;
pub mod stills;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use lab_block::LabBlock;

/// A mistake, at a byte offset in the text being read.
#[derive(Debug)]
pub struct Problem {
    pub at: usize,
    pub message: String,
}

impl Problem {
    fn new(at: usize, message: impl ToString) -> Self {
        Self { at, message: message.to_string() }
    }

    fn shifted(self, by: usize) -> Self {
        Self { at: self.at + by, ..self }
    }
}

/// Text to put in place of a range of the chapter.
type Edit = Result<(Range<usize>, String), Problem>;

/// A fenced code block.
struct Fence {
    language: String,
    whole: Range<usize>,
    body: Range<usize>,
}

fn fences(markdown: &str) -> Vec<Fence> {
    let mut fences: Vec<Fence> = Vec::new();
    let mut open = false;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, fences.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                let language = info.split([',', ' ']).next().unwrap_or_default().to_owned();
                fences.push(Fence { language, body: range.start..range.start, whole: range });
                open = true;
            }
            (Event::Text(_), Some(fence)) if open => {
                fence.body = if fence.body.is_empty() { range } else { fence.body.start..range.end };
            }
            (Event::End(TagEnd::CodeBlock), _) => open = false,
            _ => {}
        }
    }
    fences
}

pub struct Expander {
    root: PathBuf,
    /// The chapters' folder, from the root.
    source: PathBuf,
    bundle: String,
    /// Where each lab id was first used. The print page holds every lab, so ids are unique across the book.
    ids: HashMap<String, PathBuf>,
}

impl Expander {
    /// `bundle` is the folder of the wasm bundle, from the site's root.
    pub fn new(root: &Path, source: &Path, bundle: &str) -> Self {
        Self {
            root: root.to_owned(),
            source: source.to_owned(),
            bundle: bundle.to_owned(),
            ids: HashMap::new(),
        }
    }

    /// The chapter as mdBook should render it, or every mistake as `file:line: message`.
    pub fn expand(&mut self, chapter: &Path, markdown: &str) -> Result<String, Vec<String>> {
        let file = self.source.join(chapter);
        let folder = self.root.join(file.parent().unwrap_or(Path::new("")));
        let to_root = "../".repeat(chapter.components().count() - 1);
        let mut edits: Vec<Edit> = Vec::new();
        let mut labs = Vec::new();

        let fences = fences(markdown);
        for fence in &fences {
            let body = &markdown[fence.body.clone()];
            let expanded = match fence.language.as_str() {
                "lab" => self.lab(&file, body).map(|lab| {
                    let html = card::markup(&lab, &self.bundle, &to_root).into_string();
                    labs.push(lab);
                    (fence.whole.clone(), format!("{html}\n"))
                }),
                _ => include::listing(fence, markdown, &folder, &self.root),
            };
            edits.push(expanded.map_err(|problem| problem.shifted(fence.body.start)));
        }
        let in_prose = |edit: &Edit| {
            let at = edit.as_ref().map_or_else(|problem| problem.at, |(range, _)| range.start);
            !fences.iter().any(|fence| fence.whole.contains(&at))
        };
        let labs_are_sound = edits.iter().all(Result::is_ok);
        edits.extend(directive::expand_all(markdown, &folder).filter(in_prose));
        edits.extend(maths::typeset_all(markdown).into_iter().filter(in_prose));
        if labs_are_sound {
            edits.extend(prose_button::expand_all(markdown, &labs));
        }
        apply(markdown, edits).map_err(|problems| {
            let line = |at: usize| markdown[..at].matches('\n').count() + 1;
            problems
                .iter()
                .map(|problem| format!("{}:{}: {}", file.display(), line(problem.at), problem.message))
                .collect()
        })
    }

    fn lab(&mut self, file: &Path, body: &str) -> Result<LabBlock, Problem> {
        let lab = LabBlock::parse(body)?;
        if let Some(first) = self.ids.insert(lab.id.clone(), file.to_owned()) {
            return Err(Problem::new(
                0,
                format!("the lab id `{}` is already used in {}", lab.id, first.display()),
            ));
        }
        if !self.root.join(&self.source).join(stills::path(&lab.id)).exists() {
            eprintln!("warning: the lab `{0}` has no still picture yet; run `scripts/stills {0}`", lab.id);
        }
        Ok(lab)
    }
}

fn apply(markdown: &str, edits: Vec<Edit>) -> Result<String, Vec<Problem>> {
    let (mut changes, mut problems) = (Vec::new(), Vec::new());
    for edit in edits {
        match edit {
            Ok(change) => changes.push(change),
            Err(problem) => problems.push(problem),
        }
    }
    changes.sort_by_key(|(range, _)| range.start);
    let (mut expanded, mut copied) = (String::new(), 0);
    for (range, text) in changes {
        match markdown.get(copied..range.start) {
            Some(between) => expanded.extend([between, &text]),
            None => problems.push(Problem::new(range.start, "a figure or button cannot go inside maths")),
        }
        copied = copied.max(range.end);
    }
    problems.sort_by_key(|problem| problem.at);
    if problems.is_empty() { Ok(expanded + &markdown[copied..]) } else { Err(problems) }
}
