//! The chapters, as the build reads them.

use std::fs;
use std::path::Path;

use preprocessor::lab_block::LabBlock;
use preprocessor::prose_button::Button;

pub struct Chapter {
    pub name: String,
    pub markdown: String,
    pub labs: Vec<LabBlock>,
    pub buttons: Vec<Button>,
}

impl Chapter {
    /// As `file:line`.
    pub fn place(&self, at: usize) -> String {
        format!(
            "{}:{}",
            self.name,
            self.markdown[..at].matches('\n').count() + 1
        )
    }
}

pub fn chapters() -> Vec<Chapter> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../book");
    let mut paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    paths.iter().map(|path| read(path)).collect()
}

fn read(path: &Path) -> Chapter {
    let name = path.file_name().unwrap().to_string_lossy().into_owned();
    let markdown = fs::read_to_string(path).unwrap();
    let labs = preprocessor::labs_in(&markdown, &library::book()).expect(&name);
    let buttons = Button::all_in(&markdown, &labs)
        .into_iter()
        .collect::<Result<_, _>>()
        .expect(&name);
    Chapter {
        name,
        markdown,
        labs,
        buttons,
    }
}

pub fn labs() -> impl Iterator<Item = LabBlock> {
    chapters().into_iter().flat_map(|chapter| chapter.labs)
}

pub fn lab(id: &str) -> LabBlock {
    labs().find(|lab| lab.id == id).expect(id)
}
