//! Turns each chapter into what mdBook should render.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use coursework::exercise::Syllabus;
use maud::{Markup, html};
use wgsl::Library;

use crate::block::still_path;
use crate::edit::{Edit, Problem, apply};
use crate::exercise_block::ExerciseBlock;
use crate::fence::fences;
use crate::lab_block::LabBlock;
use crate::shaders::Download;
use crate::{card, directive, listing, maths, playground, prose_button, question, worksheet};

pub struct Expander {
    root: PathBuf,
    /// The chapters' folder, from the root.
    source: PathBuf,
    library: Arc<Library>,
    /// The folder of the wasm, from the site's root.
    bundle: String,
    /// The library, and then each program that a lab runs.
    downloads: Vec<Download>,
    /// Where each id was first used. The print page holds every block, so ids are unique across the
    /// book.
    ids: HashMap<String, PathBuf>,
    syllabus: Syllabus,
}

impl Expander {
    pub fn new(root: &Path, source: &Path, library: Arc<Library>, bundle: String) -> Self {
        Self {
            root: root.to_owned(),
            source: source.to_owned(),
            downloads: vec![Download::of(&library)],
            library,
            bundle,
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
                _ => listing::expand(fence, markdown, &folder, &self.root),
            };
            edits.push(expanded.map_err(|problem| problem.shifted(fence.body.start)));
        }
        let in_prose = |edit: &Edit| {
            let at = match edit {
                Ok((range, _)) => range.start,
                Err(problem) => problem.at,
            };
            !fences.iter().any(|fence| fence.whole.contains(&at))
        };
        for lab in &labs {
            let contents = self.syllabus.entry(address(chapter)).or_default();
            contents.labs.push(lab.id.clone());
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

    /// What ends an expanded chapter: where the page's code is, and what the table of contents
    /// counts. Call it once every chapter has been expanded.
    pub fn footer(&self, chapter: &Path, offline: bool) -> String {
        let has_work = self.syllabus.contains_key(&address(chapter));
        let syllabus = serde_json::to_string(&self.syllabus).expect("plain data");
        let markup = html! {
            particle-work data-bundle=(self.bundle) data-shaders=(self.downloads[0].path)
                data-syllabus=(syllabus) data-offline[offline] {
                @if has_work { (worksheet::export_bar()) }
                p.work-offline {}
            }
        };
        format!("\n\n{}", embedded(&markup))
    }

    /// What the chapters that have been expanded will fetch.
    pub fn downloads(&self) -> &[Download] {
        &self.downloads
    }

    fn claim(&mut self, id: &str, file: &Path) -> Result<(), Problem> {
        if let Some(first) = self.ids.insert(id.to_owned(), file.to_owned()) {
            let message = format!("the id `{id}` is already used in {}", first.display());
            return Err(Problem::new(0, message));
        }
        Ok(())
    }

    fn task(&mut self, chapter: &Path, kind: &str, body: &str) -> Result<Markup, Problem> {
        let (id, markup) = if kind == "question" {
            question::expand(body, &self.library)?
        } else {
            let block = ExerciseBlock::parse(body, &self.root, &self.library)?;
            (block.id.clone(), worksheet::exercise(&block))
        };
        self.claim(&id, &self.source.join(chapter))?;
        let contents = self.syllabus.entry(address(chapter)).or_default();
        contents.tasks.push(id);
        Ok(markup)
    }

    fn lab(&mut self, file: &Path, body: &str) -> Result<LabBlock, Problem> {
        let lab = LabBlock::parse(body, &self.library)?;
        self.claim(&lab.id, file)?;
        self.downloads
            .extend(lab.program.as_deref().map(Download::of));
        let still = self.root.join(&self.source).join(still_path(&lab.id));
        if !still.exists() {
            eprintln!(
                "warning: the lab `{0}` has no still picture yet; run `scripts/stills {0}`",
                lab.id
            );
        }
        Ok(lab)
    }
}

/// Markdown passes HTML through untouched only if it starts with an element that it knows, and has
/// no blank line.
fn embedded(markup: &Markup) -> String {
    let element = html! { div { (markup) } };
    element.into_string().replace('\n', "&#10;") + "\n"
}

/// A chapter's page, from the site's root.
pub fn address(chapter: &Path) -> String {
    chapter
        .with_extension("html")
        .to_string_lossy()
        .replace('\\', "/")
}
