//! Which edits a lab's editor shows: the reader's own, or those of a link.

use coursework::entry::Entry;
use coursework::share;
use web_sys::Element;
use wgsl::Files;

use crate::{library, store};

#[derive(Clone)]
pub struct Draft {
    /// Where it is stored. Changes to a link's code are kept apart from the reader's own.
    pub id: String,
    /// What the reader started from, where that is not the book.
    pub linked: Files,
}

impl Draft {
    pub fn own(lab: &Element) -> Self {
        Self {
            id: lab.id(),
            linked: Files::new(),
        }
    }

    /// The code in the page's address, if there is some and it is meant for this lab.
    pub fn linked(lab: &Element) -> Option<Result<Self, String>> {
        let address = dom::address();
        let code = address.hash().strip_prefix("#code=")?.to_owned();
        let first = dom::part(&dom::page(), "particle-lab").id();
        let meant_for = address.search_params().get("lab").unwrap_or(first);
        (meant_for == lab.id()).then(|| Self::from_code(&lab.id(), &code))
    }

    fn from_code(lab: &str, code: &str) -> Result<Self, String> {
        let link = share::unpack(code, library::book()).map_err(|error| error.to_string())?;
        for path in link.files.keys() {
            if library::book()
                .get(path)
                .is_none_or(|file| file.is_read_only)
            {
                return Err(format!(
                    "This link edits `{path:.60}`, which is not a file that this book can edit."
                ));
            }
        }
        Ok(Self {
            id: link.entry_id(lab),
            linked: link.files,
        })
    }

    pub fn entry(&self) -> Entry {
        store::read(&self.id)
    }

    /// Every file that differs from the book's.
    pub fn files(&self) -> Files {
        let mut files = self.linked.clone();
        files.extend(self.entry().draft);
        files.retain(|path, text| library::text(path) != text);
        files
    }

    pub fn original<'a>(&'a self, path: &str) -> &'a str {
        self.linked
            .get(path)
            .map_or(library::text(path), String::as_str)
    }

    pub fn text(&self, path: &str) -> String {
        self.entry()
            .draft
            .remove(path)
            .unwrap_or_else(|| self.original(path).to_owned())
    }

    /// Puts a file's new text into the stored files.
    /// A link's other files go in too, so that the draft is whole without the link.
    pub fn write(&self, stored: &mut Files, path: &str, text: String) {
        for (path, text) in &self.linked {
            stored.entry(path.clone()).or_insert_with(|| text.clone());
        }
        stored.insert(path.to_owned(), text);
        stored.retain(|path, text| library::text(path) != text || self.linked.contains_key(path));
    }

    /// The draft after this one, among the reader's own and each link whose code they have changed.
    pub fn next(&self, lab: &Element) -> Self {
        let prefix = format!("{}@", lab.id());
        let ids = store::STORE.with_borrow(|store| store.ids());
        let later = ids
            .into_iter()
            .find(|id| id.starts_with(&prefix) && *id > self.id);
        Self {
            id: later.unwrap_or_else(|| lab.id()),
            linked: Files::new(),
        }
    }
}
