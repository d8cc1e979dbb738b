//! The book's demos that need Rust. A new one is a file here and a line in the catalogue.

pub mod attractor;
pub mod billboards;
pub mod flow;
pub mod fountain;
pub mod layout;
pub mod life;
pub mod millions;
pub mod parallel;
pub mod races;
pub mod rates;
pub mod reduction;
pub mod workgroups;

use std::sync::{Arc, LazyLock};

use lab::Demo;
use text::suggest::{self, Unknown};

static CATALOGUE: LazyLock<Vec<Arc<Demo>>> = LazyLock::new(|| {
    let demos = [
        attractor::demo(),
        flow::demo(),
        billboards::demo(),
        life::demo(),
        fountain::demo(),
        workgroups::demo(),
        layout::demo(),
        rates::demo(),
        races::demo(),
        reduction::demo(),
        millions::demo(),
    ];
    demos.map(Arc::new).to_vec()
});

pub fn catalogue() -> &'static [Arc<Demo>] {
    &CATALOGUE
}

pub fn named(name: &str) -> Result<Arc<Demo>, Unknown> {
    let names = CATALOGUE.iter().map(|demo| demo.name.as_str());
    let position = suggest::position("demo", name, names)?;
    Ok(CATALOGUE[position].clone())
}
