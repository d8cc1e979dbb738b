//! Reads and checks the TOML of a `lab` block against its demo's declaration.

use std::collections::BTreeMap;
use std::sync::Arc;

use coursework::migration::new_path;
use lab::control::{Control, Kind};
use lab::instrument::{Figure, Readout};
use lab::pace::COMPARISON;
use lab::program::{BUFFERS, Program};
use lab::standard::MATRIX;
use lab::{Demo, Lab, Settings, tally};
use plan::Device;
use serde::Deserialize;
use text::Name;
use toml::{Spanned, Value};
use wgsl::Library;
use wgsl::declaration::line_of;

use crate::Problem;
use crate::block::{self, Text, at};

const KEYS: &[&str] = &[
    "id",
    "demo",
    "program",
    "description",
    "controls",
    "start",
    "ranges",
    "readouts",
    "diagram",
    "tall",
    "destroy-button",
    "opens",
    "opens-at",
    "compare",
];

#[derive(Deserialize)]
struct Written {
    id: Text,
    demo: Option<Text>,
    program: Option<Text>,
    description: String,
    controls: Option<Spanned<Vec<Text>>>,
    #[serde(default)]
    start: BTreeMap<Text, Value>,
    #[serde(default)]
    ranges: BTreeMap<Text, [f64; 2]>,
    #[serde(default)]
    readouts: Vec<Text>,
    diagram: Option<Text>,
    #[serde(default)]
    tall: bool,
    #[serde(default, rename = "destroy-button")]
    destroy_button: bool,
    opens: Option<Text>,
    #[serde(rename = "opens-at")]
    opens_at: Option<Text>,
    #[serde(default)]
    compare: Vec<(String, Text)>,
}

pub struct LabBlock {
    pub id: String,
    /// What the picture shows, for readers who cannot see it.
    pub description: String,
    pub demo: Arc<Demo>,
    /// What the demo was made from, if it is not one of the catalogue's.
    pub program: Option<Arc<Program>>,
    pub library: Arc<Library>,
    pub settings: Settings,
    /// Each as `name=MIN..MAX`.
    pub ranges: Vec<String>,
    pub controls: Vec<Control>,
    pub has_matrix: bool,
    pub destroy_button: bool,
    pub readouts: Vec<&'static Readout>,
    pub diagram: Option<&'static Figure>,
    /// The picture keeps its full height, even above a diagram.
    pub is_tall: bool,
    /// The settings to time against one another: each one's label, and its query.
    pub compare: Vec<(String, String)>,
    /// The file that the editor shows first.
    pub opens: Name,
    /// The declaration in it that the editor is scrolled to.
    pub opens_at: Option<String>,
}

impl Written {
    fn demo(&self, library: &Library) -> Result<(Arc<Demo>, Option<Arc<Program>>), Problem> {
        match (&self.demo, &self.program) {
            (Some(name), None) => Ok((at(name, scenes::named(name.get_ref()))?, None)),
            (None, Some(path)) => {
                let program = at(path, compile(path.get_ref(), library))?;
                Ok((Arc::new(program.demo()), Some(program)))
            }
            _ => Err(Problem::new(0, "a lab needs either `demo` or `program`")),
        }
    }

    /// Also returns the ranges, each as `name=MIN..MAX`.
    fn settings(&self, demo: &Demo) -> Result<(Settings, Vec<String>), Problem> {
        let mut settings = demo.settings();
        let mut ranges = Vec::new();
        for (name, [min, max]) in &self.ranges {
            let range = format!("{min:e}..{max:e}");
            at(name, settings.narrow(name.get_ref(), &range))?;
            ranges.push(format!("{name}={range}"));
        }
        for (name, value) in &self.start {
            let text = match value {
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            at(name, settings.set(name.get_ref(), &text))?;
        }
        Ok((settings, ranges))
    }

    /// The controls to show, and whether the matrix is among them.
    fn controls(
        &self,
        settings: &Settings,
        program: Option<&Program>,
    ) -> Result<(Vec<Control>, bool), Problem> {
        let Some(names) = &self.controls else {
            return match program {
                Some(program) => Ok((program.controls(), false)),
                None => Err(Problem::new(0, "missing field `controls`")),
            };
        };
        let mut controls = Vec::new();
        let mut has_matrix = false;
        for name in names.get_ref() {
            if name.get_ref() == MATRIX && settings.has_matrix() {
                has_matrix = true;
            } else {
                controls.push(at(name, settings.control(name.get_ref()))?);
            }
        }
        if !controls
            .iter()
            .any(|control| matches!(control.kind, Kind::Number { .. }))
        {
            let advice = "a lab needs at least one slider, such as `count`";
            return Err(Problem::new(names.span().start, advice));
        }
        Ok((controls, has_matrix))
    }

    fn comparison(
        &self,
        settings: &Settings,
        diagram: Option<&Figure>,
    ) -> Result<Vec<(String, String)>, Problem> {
        let mut contenders = Vec::new();
        for (label, query) in &self.compare {
            if let Some(error) = settings.clone().set_query(query.get_ref()).pop() {
                return Err(Problem::new(query.span().start, error));
            }
            contenders.push((label.clone(), query.get_ref().clone()));
        }
        if diagram.is_some_and(|figure| figure.name == COMPARISON.name) != (contenders.len() > 1) {
            let rule = "`compare` needs two or more entries, and goes with \
                        `diagram = \"comparison\"`";
            return Err(Problem::new(0, rule));
        }
        Ok(contenders)
    }
}

fn compile(path: &str, library: &Library) -> anyhow::Result<Arc<Program>> {
    let file = library.named(path)?;
    compiler::program::compile(file.path, &file.text, library).map_err(|findings| {
        let findings: Vec<String> = findings.iter().map(ToString::to_string).collect();
        anyhow::anyhow!("in shaders/{path}, {}", findings.join("; "))
    })
}

impl LabBlock {
    pub fn parse(text: &str, library: &Arc<Library>) -> Result<Self, Problem> {
        let written: Written = block::read(text, "lab key", KEYS)?;
        let id = block::id(&written.id)?;
        let (demo, program) = written.demo(library)?;
        let (settings, ranges) = written.settings(&demo)?;
        let (controls, has_matrix) = written.controls(&settings, program.as_deref())?;
        let diagram = match &written.diagram {
            Some(name) => Some(at(name, demo.diagram(name.get_ref()))?),
            // A plot of the buffers needs their names and values beside it.
            None if program
                .as_ref()
                .is_some_and(|program| program.show.is_none()) =>
            {
                Some(&BUFFERS)
            }
            None => None,
        };
        let compare = written.comparison(&settings, diagram)?;
        let mut readouts = Vec::new();
        for name in &written.readouts {
            readouts.push(at(name, demo.readout(name.get_ref()))?);
        }
        let opens = match (&written.opens, &program) {
            (None, _) => demo.opens,
            (Some(path), None) => at(path, library.named(new_path(path.get_ref())))?.path,
            (Some(path), Some(_)) => {
                let rule = "a program is one file, so its lab takes no `opens`";
                return Err(Problem::new(path.span().start, rule));
            }
        };
        if let Some(name) = &written.opens_at {
            let file = at(name, library.named(&opens))?;
            at(name, line_of(&file.text, name.get_ref()))?;
        }
        Ok(Self {
            id,
            description: written.description,
            library: match &program {
                Some(program) => program.library(library),
                None => library.clone(),
            },
            demo,
            program,
            settings,
            ranges,
            controls,
            has_matrix,
            destroy_button: written.destroy_button,
            readouts,
            diagram,
            is_tall: written.tall,
            compare,
            opens,
            opens_at: written.opens_at.map(Text::into_inner),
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
