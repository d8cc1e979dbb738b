//! Reads and checks the TOML of a `lab` block against its demo's declaration.

use std::collections::BTreeMap;
use std::sync::Arc;

use coursework::migration::new_path;
use lab::control::{Control, Kind};
use lab::instrument::{Figure, Readout};
use lab::pace::COMPARISON;
use lab::standard::MATRIX;
use lab::{Demo, Lab, Settings, tally};
use plan::Device;
use serde::Deserialize;
use text::Name;
use toml::{Spanned, Value};
use wgsl::Library;

use crate::Problem;
use crate::block::{self, Text, at};

const KEYS: &[&str] = &[
    "id",
    "demo",
    "description",
    "controls",
    "start",
    "ranges",
    "readouts",
    "diagram",
    "destroy-button",
    "opens",
    "compare",
];

#[derive(Deserialize)]
struct Written {
    id: Text,
    demo: Text,
    description: String,
    controls: Spanned<Vec<Text>>,
    #[serde(default)]
    start: BTreeMap<Text, Value>,
    #[serde(default)]
    ranges: BTreeMap<Text, [f64; 2]>,
    #[serde(default)]
    readouts: Vec<Text>,
    diagram: Option<Text>,
    #[serde(default, rename = "destroy-button")]
    destroy_button: bool,
    opens: Option<Text>,
    #[serde(default)]
    compare: Vec<(String, Text)>,
}

pub struct LabBlock {
    pub id: String,
    /// What the picture shows, for readers who cannot see it.
    pub description: String,
    pub demo: Arc<Demo>,
    pub library: Arc<Library>,
    pub settings: Settings,
    /// Each as `name=MIN..MAX`.
    pub ranges: Vec<String>,
    pub controls: Vec<Control>,
    pub has_matrix: bool,
    pub destroy_button: bool,
    pub readouts: Vec<&'static Readout>,
    pub diagram: Option<&'static Figure>,
    /// The settings to time against one another: each one's label, and its query.
    pub compare: Vec<(String, String)>,
    /// The file that the editor shows first.
    pub opens: Name,
}

impl LabBlock {
    pub fn parse(text: &str, library: &Arc<Library>) -> Result<Self, Problem> {
        let written: Written = block::read(text, "lab key", KEYS)?;
        let id = block::id(&written.id)?;
        let demo = at(&written.demo, scenes::named(written.demo.get_ref()))?;

        let mut settings = demo.settings();
        let mut ranges = Vec::new();
        for (name, [min, max]) in &written.ranges {
            at(
                name,
                settings.narrow(name.get_ref(), &format!("{min:e}..{max:e}")),
            )?;
            ranges.push(format!("{name}={min:e}..{max:e}"));
        }
        for (name, value) in &written.start {
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            at(name, settings.set(name.get_ref(), &text))?;
        }

        let is_matrix = |name: &&Text| name.get_ref() == MATRIX && settings.has_matrix();
        let controls = written
            .controls
            .get_ref()
            .iter()
            .filter(|name| !is_matrix(name))
            .map(|name| at(name, settings.control(name.get_ref())));
        let controls: Vec<Control> = controls.collect::<Result<_, _>>()?;
        if !controls
            .iter()
            .any(|control| matches!(control.kind, Kind::Number { .. }))
        {
            return Err(Problem::new(
                written.controls.span().start,
                "a lab needs at least one slider, such as `count`",
            ));
        }
        for (_, query) in &written.compare {
            at(
                query,
                settings
                    .clone()
                    .set_query(query.get_ref())
                    .pop()
                    .map_or(Ok(()), Err),
            )?;
        }
        let diagram = written
            .diagram
            .map(|name| at(&name, demo.diagram(name.get_ref())))
            .transpose()?;
        if diagram.is_some_and(|figure| figure.name == COMPARISON.name)
            != (written.compare.len() > 1)
        {
            return Err(Problem::new(
                0,
                "`compare` needs two or more entries, and goes with `diagram = \"comparison\"`",
            ));
        }
        Ok(Self {
            compare: written
                .compare
                .into_iter()
                .map(|(label, query)| (label, query.into_inner()))
                .collect(),
            id,
            opens: written.opens.map_or(Ok(demo.opens), |path| {
                at(
                    &path,
                    library
                        .named(new_path(path.get_ref()))
                        .map(|file| file.path),
                )
            })?,
            description: written.description,
            library: library.clone(),
            ranges,
            controls,
            has_matrix: written
                .controls
                .get_ref()
                .iter()
                .any(|name| is_matrix(&name)),
            destroy_button: written.destroy_button,
            readouts: written
                .readouts
                .iter()
                .map(|name| at(name, demo.readout(name.get_ref())))
                .collect::<Result<_, _>>()?,
            diagram,
            settings,
            demo,
        })
    }

    /// The lab as a page would start it on this device.
    pub fn open(&self, device: Device) -> Lab {
        Lab::new(
            self.demo.clone(),
            self.settings.clone(),
            self.library.clone(),
            device,
        )
    }

    /// Every readout that it shows.
    pub fn readout_names(&self) -> Vec<&'static str> {
        tally::ALWAYS
            .into_iter()
            .chain(self.readouts.iter().map(|readout| readout.name))
            .collect()
    }

    /// The starting values that differ from the demo's, as a query.
    pub fn start(&self) -> String {
        self.settings.query_from(&self.demo.settings())
    }
}
