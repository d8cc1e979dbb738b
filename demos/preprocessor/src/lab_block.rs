//! Reads and checks the TOML of a `lab` block against its demo's declaration.

use std::collections::BTreeMap;

use scenes::control::{Control, Kind};
use scenes::demo::{Figure, MATRIX, Readout};
use scenes::suggest;
use scenes::{Demo, Settings};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::Problem;

type Name = Spanned<String>;

const KEYS: [&str; 9] =
    ["id", "demo", "description", "controls", "start", "ranges", "readouts", "diagram", "destroy-button"];

#[derive(Deserialize)]
struct Written {
    id: Name,
    demo: Name,
    description: String,
    controls: Spanned<Vec<Name>>,
    #[serde(default)]
    start: BTreeMap<Name, Value>,
    #[serde(default)]
    ranges: BTreeMap<Name, [f64; 2]>,
    #[serde(default)]
    readouts: Vec<Name>,
    diagram: Option<Name>,
    #[serde(default, rename = "destroy-button")]
    destroy_button: bool,
}

pub struct LabBlock {
    pub id: String,
    /// What the picture shows, for readers who cannot see it.
    pub description: String,
    pub settings: Settings,
    /// Each as `name=MIN..MAX`.
    pub ranges: Vec<String>,
    pub controls: Vec<&'static Control>,
    pub has_matrix: bool,
    pub destroy_button: bool,
    pub readouts: Vec<&'static Readout>,
    pub diagram: Option<&'static Figure>,
}

/// Places an error at the name that caused it.
fn at<T, E: ToString>(name: &Name, outcome: Result<T, E>) -> Result<T, Problem> {
    outcome.map_err(|error| Problem::new(name.span().start, error))
}

fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    toml::from_str(text)
        .map_err(|error| Problem::new(error.span().map_or(0, |span| span.start), error.message()))
}

impl LabBlock {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        for key in read::<BTreeMap<Name, Value>>(text)?.keys() {
            at(key, suggest::position("lab key", key.get_ref(), KEYS.into_iter()))?;
        }
        let written: Written = read(text)?;
        let id = written.id.get_ref();
        if id.is_empty() || !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            at(&written.id, Err("a lab's id is made of lower-case letters, digits and hyphens"))?;
        }
        let demo = at(&written.demo, Demo::named(written.demo.get_ref()))?;

        let mut settings = Settings::new(demo);
        let mut ranges = Vec::new();
        for (name, [min, max]) in &written.ranges {
            at(name, settings.narrow(name.get_ref(), &format!("{min:e}..{max:e}")))?;
            ranges.push(format!("{name}={min:e}..{max:e}"));
        }
        for (name, value) in &written.start {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            at(name, settings.set(name.get_ref(), &text))?;
        }

        let is_matrix = |name: &&Name| name.get_ref() == MATRIX && demo.cells().next().is_some();
        let controls = written
            .controls
            .get_ref()
            .iter()
            .filter(|name| !is_matrix(name))
            .map(|name| at(name, demo.control(name.get_ref())));
        let controls: Vec<&Control> = controls.collect::<Result<_, _>>()?;
        if !controls.iter().any(|control| matches!(control.kind, Kind::Number { .. })) {
            return Err(Problem::new(
                written.controls.span().start,
                "a lab needs at least one slider, such as `count`",
            ));
        }
        Ok(Self {
            id: id.clone(),
            description: written.description,
            settings,
            ranges,
            controls,
            has_matrix: written.controls.get_ref().iter().any(|name| is_matrix(&name)),
            destroy_button: written.destroy_button,
            readouts: written
                .readouts
                .iter()
                .map(|name| at(name, demo.readout(name.get_ref())))
                .collect::<Result<_, _>>()?,
            diagram: written.diagram.map(|name| at(&name, demo.diagram(name.get_ref()))).transpose()?,
        })
    }

    /// The starting values that differ from the demo's, as a query.
    pub fn start(&self) -> String {
        self.settings.query_from(&Settings::new(self.settings.demo()))
    }

    /// Every sound lab block in a chapter.
    pub fn all_in(markdown: &str) -> Result<Vec<Self>, Problem> {
        let labs = crate::fences(markdown).into_iter().filter(|fence| fence.language == "lab");
        labs.map(|fence| Self::parse(&markdown[fence.body])).collect()
    }
}
