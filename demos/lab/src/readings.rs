//! The latest readings and diagrams of a lab.

use std::fmt;

use plan::Device;
use plan::trace::TraceRequest;
use text::number;

use crate::diagram::Diagram;
use crate::instrument::{DEVICE, device_diagram};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Count(u64),
    Measure {
        value: f64,
        decimals: usize,
        unit: &'static str,
    },
    Text(String),
}

impl Value {
    /// Shows as [`NO_READING`].
    pub const BLANK: Self = Self::Measure {
        value: f64::NAN,
        decimals: 0,
        unit: "",
    };

    pub fn measure(value: f64, decimals: usize, unit: &'static str) -> Self {
        Self::Measure {
            value,
            decimals,
            unit,
        }
    }

    pub fn ratio(numerator: f64, denominator: f64) -> Self {
        Self::measure(numerator / denominator, 2, "×")
    }

    pub fn percent(part: f64, whole: f64) -> Self {
        Self::measure(100.0 * part / whole, 1, "%")
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Measure { value, .. } => Some(value),
            Self::Text(_) => None,
        }
    }
}

impl From<u32> for Value {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => formatter.write_str(&number::grouped(*count)),
            Self::Measure { value, .. } if !value.is_finite() => formatter.write_str(NO_READING),
            Self::Measure {
                value,
                decimals,
                unit,
            } => {
                write!(formatter, "{}{unit}", number::fixed(*value, *decimals))
            }
            Self::Text(text) => formatter.write_str(text),
        }
    }
}

/// What a readout shows until something has been measured.
pub const NO_READING: &str = "–";

/// What is wrong with a program, and on which of its lines.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Fault {
    pub line: u32,
    pub message: String,
}

impl Fault {
    pub fn new(line: u32, message: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
        }
    }
}

#[derive(Default)]
pub struct Readings {
    /// Why the scene has stopped running.
    pub fault: Option<Fault>,
    readings: Vec<(&'static str, Value)>,
    diagrams: Vec<(&'static str, Diagram)>,
    /// The instruments that have not been refreshed since the lab last changed.
    outdated: Vec<&'static str>,
    /// What this tier cannot draw.
    pub left_out: Option<&'static str>,
    /// What the governor has given up.
    pub concessions: Option<String>,
    /// Waiting to be run on the interpreter.
    pub trace_request: Option<TraceRequest>,
}

impl Readings {
    /// Blank but for the device's own diagram.
    pub fn about(device: &Device) -> Self {
        Self {
            diagrams: vec![(DEVICE.name, device_diagram(device))],
            ..Self::default()
        }
    }

    pub fn report(&mut self, name: &'static str, value: impl Into<Value>) {
        self.outdated.retain(|own| *own != name);
        replace(&mut self.readings, name, value.into());
    }

    pub fn withdraw(&mut self, name: &str) {
        self.readings.retain(|(own, _)| *own != name);
    }

    pub fn show(&mut self, name: &'static str, diagram: Diagram) {
        self.outdated.retain(|own| *own != name);
        replace(&mut self.diagrams, name, diagram);
    }

    /// They stay on show, so that a running lab does not flicker while fresh data is on its way.
    pub fn outdate(&mut self, instruments: impl Iterator<Item = &'static str>) {
        self.outdated = instruments.collect();
    }

    pub fn drop_outdated(&mut self) {
        let outdated = std::mem::take(&mut self.outdated);
        self.readings.retain(|(name, _)| !outdated.contains(name));
        self.diagrams.retain(|(name, _)| !outdated.contains(name));
    }

    pub fn reading(&self, name: &str) -> Option<&Value> {
        self.readings
            .iter()
            .find(|(own, _)| *own == name)
            .map(|(_, value)| value)
    }

    pub fn diagram(&self, name: &str) -> Option<&Diagram> {
        self.diagrams
            .iter()
            .find(|(own, _)| *own == name)
            .map(|(_, diagram)| diagram)
    }
}

fn replace<T>(entries: &mut Vec<(&'static str, T)>, name: &'static str, value: T) {
    entries.retain(|(own, _)| *own != name);
    entries.push((name, value));
}
