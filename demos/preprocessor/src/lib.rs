//! Expands a chapter's labs, exercises, questions, listings, figures and maths, and refuses any that are wrong.

pub mod audit;
mod block;
pub mod bundle;
mod card;
mod directive;
pub mod exercise_block;
mod highlight;
mod include;
pub mod lab_block;
mod maths;
pub mod offline;
pub mod package;
mod playground;
pub mod promise;
mod prose;
pub mod prose_button;
mod question;
pub mod shaders;
pub mod stills;
mod worksheet;

use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use coursework::exercise::Syllabus;
use maud::{Markup, html};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use wgsl::Library;

use exercise_block::ExerciseBlock;
use lab_block::LabBlock;

/// A mistake, at a byte offset in the text being read.
#[derive(Debug)]
pub struct Problem {
    pub at: usize,
    pub message: String,
}

impl Problem {
    fn new(at: usize, message: impl ToString) -> Self {
        Self {
            at,
            message: message.to_string(),
        }
    }

    fn shifted(self, by: usize) -> Self {
        Self {
            at: self.at + by,
            ..self
        }
    }

    fn in_file(&self, file: &Path, markdown: &str) -> String {
        let line = markdown[..markdown.floor_char_boundary(self.at)]
            .matches('\n')
            .count()
            + 1;
        format!("{}:{line}: {}", file.display(), self.message)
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
                fences.push(Fence {
                    language,
                    body: range.start..range.start,
                    whole: range,
                });
                open = true;
            }
            (Event::Text(_), Some(fence)) if open => {
                fence.body = if fence.body.is_empty() {
                    range
                } else {
                    fence.body.start..range.end
                };
            }
            (Event::End(TagEnd::CodeBlock), _) => open = false,
            _ => {}
        }
    }
    fences
}

/// Every block of one kind in the chapters under `folder`.
fn blocks_in<T>(
    folder: &Path,
    kind: &str,
    parse: &dyn Fn(&str) -> Result<T, Problem>,
) -> anyhow::Result<Vec<T>> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "md") {
            let markdown = playground::expand(&fs::read_to_string(&path)?);
            for fence in fences(&markdown)
                .into_iter()
                .filter(|fence| fence.language == kind)
            {
                let placed =
                    |problem: Problem| problem.shifted(fence.body.start).in_file(&path, &markdown);
                found.push(
                    parse(&markdown[fence.body.clone()])
                        .map_err(placed)
                        .map_err(anyhow::Error::msg)?,
                );
            }
        }
    }
    Ok(found)
}

/// The labs of one chapter, in order.
pub fn labs_in(markdown: &str, library: &Arc<Library>) -> Result<Vec<LabBlock>, Problem> {
    let markdown = playground::expand(markdown);
    let labs = fences(&markdown)
        .into_iter()
        .filter(|fence| fence.language == "lab");
    labs.map(|fence| LabBlock::parse(&markdown[fence.body], library))
        .collect()
}

/// Markdown passes HTML through untouched only if it starts with an element that it knows, and has no blank line.
fn embedded(markup: &Markup) -> String {
    html! { div { (markup) } }
        .into_string()
        .replace('\n', "&#10;")
        + "\n"
}

pub fn address(chapter: &Path) -> String {
    chapter
        .with_extension("html")
        .to_string_lossy()
        .replace('\\', "/")
}

/// What the pages load, by its path from the site's root.
pub struct Assets {
    /// The folder of the wasm.
    pub bundle: String,
    pub shaders: String,
}

pub struct Expander {
    root: PathBuf,
    /// The chapters' folder, from the root.
    source: PathBuf,
    library: Arc<Library>,
    assets: Assets,
    /// Where each id was first used. The print page holds every block, so ids are unique across the book.
    ids: HashMap<String, PathBuf>,
    syllabus: Syllabus,
}

impl Expander {
    pub fn new(root: &Path, source: &Path, library: Arc<Library>, assets: Assets) -> Self {
        Self {
            root: root.to_owned(),
            source: source.to_owned(),
            library,
            assets,
            ids: HashMap::new(),
            syllabus: Syllabus::new(),
        }
    }

    /// The chapter as mdBook should render it, or every mistake as `file:line: message`.
    pub fn expand(&mut self, chapter: &Path, markdown: &str) -> Result<String, Vec<String>> {
        let markdown = &playground::expand(markdown);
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
                    let html = embedded(&card::markup(&lab, &to_root));
                    labs.push(lab);
                    (fence.whole.clone(), html)
                }),
                kind @ ("exercise" | "question") => self
                    .task(chapter, kind, body)
                    .map(|markup| (fence.whole.clone(), embedded(&markup))),
                _ => include::listing(fence, markdown, &folder, &self.root),
            };
            edits.push(expanded.map_err(|problem| problem.shifted(fence.body.start)));
        }
        let in_prose = |edit: &Edit| {
            let at = edit
                .as_ref()
                .map_or_else(|problem| problem.at, |(range, _)| range.start);
            !fences.iter().any(|fence| fence.whole.contains(&at))
        };
        for lab in &labs {
            self.syllabus
                .entry(address(chapter))
                .or_default()
                .labs
                .push(lab.id.clone());
        }
        let labs_are_sound = edits.iter().all(Result::is_ok);
        edits.extend(directive::expand_all(markdown, &folder, &self.library).filter(in_prose));
        edits.extend(maths::typeset_all(markdown).into_iter().filter(in_prose));
        if labs_are_sound {
            edits.extend(prose_button::expand_all(markdown, &labs));
        }
        apply(markdown, edits).map_err(|problems| {
            problems
                .iter()
                .map(|problem| problem.in_file(&file, markdown))
                .collect()
        })
    }

    /// What ends an expanded chapter: where the page's code is, and what the table of contents counts.
    /// Call it once every chapter has been expanded.
    pub fn footer(&self, chapter: &Path, offline: bool) -> String {
        let has_work = self.syllabus.contains_key(&address(chapter));
        let syllabus = serde_json::to_string(&self.syllabus).expect("plain data");
        let markup = html! {
            particle-work data-bundle=(self.assets.bundle) data-shaders=(self.assets.shaders)
                data-syllabus=(syllabus) data-offline[offline] {
                @if has_work { (worksheet::export_bar()) }
                p.work-offline {}
            }
        };
        format!("\n\n{}", embedded(&markup))
    }

    fn claim(&mut self, id: &str, file: &Path) -> Result<(), Problem> {
        let first = self.ids.insert(id.to_owned(), file.to_owned());
        first.map_or(Ok(()), |first| {
            Err(Problem::new(
                0,
                format!("the id `{id}` is already used in {}", first.display()),
            ))
        })
    }

    fn task(&mut self, chapter: &Path, kind: &str, body: &str) -> Result<Markup, Problem> {
        let (id, markup) = if kind == "question" {
            question::expand(body, &self.library)?
        } else {
            let block = ExerciseBlock::parse(body, &self.root, &self.library)?;
            (block.id.clone(), worksheet::exercise(&block))
        };
        self.claim(&id, &self.source.join(chapter))?;
        self.syllabus
            .entry(address(chapter))
            .or_default()
            .tasks
            .push(id);
        Ok(markup)
    }

    fn lab(&mut self, file: &Path, body: &str) -> Result<LabBlock, Problem> {
        let lab = LabBlock::parse(body, &self.library)?;
        self.claim(&lab.id, file)?;
        if !self
            .root
            .join(&self.source)
            .join(stills::path(&lab.id))
            .exists()
        {
            eprintln!(
                "warning: the lab `{0}` has no still picture yet; run `scripts/stills {0}`",
                lab.id
            );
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
            None => problems.push(Problem::new(
                range.start,
                "a figure or button cannot go inside maths",
            )),
        }
        copied = copied.max(range.end);
    }
    problems.sort_by_key(|problem| problem.at);
    if problems.is_empty() {
        Ok(expanded + &markdown[copied..])
    } else {
        Err(problems)
    }
}
