//! What a reader can change. Sliders, links, flags and the build's checks all derive from these.

use text::Name;
use text::number::{self, NumberError};
use text::suggest::{self, Unknown};

#[derive(Clone, Copy, Debug)]
pub struct Control {
    pub name: Name,
    pub label: Name,
    pub kind: Kind,
    /// A choice is stored as its position, and a switch as 0 or 1.
    pub default: f64,
    /// The seconds that a lab must run for a change to show. It is 0 if a redraw is enough.
    pub delay: f64,
    /// Other tiers keep to its first option.
    pub needs_webgpu: bool,
    pub cell: Option<Cell>,
}

/// A control's place in a square matrix of them.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// Both are counted from 0.
    pub row: usize,
    pub column: usize,
    /// The control that says how many rows and columns are in use.
    pub sized_by: &'static Control,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A `step` of 1 allows only whole numbers; a smaller one only guides the slider.
    Number {
        range: Range,
        step: f64,
        unit: Name,
    },
    Choice(&'static [&'static str]),
    /// A `bug` switch runs faulty code on purpose.
    Switch {
        bug: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    /// Three decades or more are laid out by ratio, or a slider's low end would be unreachable.
    pub fn is_logarithmic(self) -> bool {
        self.min > 0.0 && self.max / self.min >= 1000.0
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("the matrix has no row {row}, column {column}")]
    NoSuchCell { row: usize, column: usize },
    #[error("{control}: `{text}` {problem}")]
    Unreadable {
        control: Name,
        text: String,
        problem: NumberError,
    },
    #[error(
        "{control}: {value} is out of range ({} to {}); the nearest is {nearest}",
        range.min,
        range.max
    )]
    OutOfRange {
        control: Name,
        value: f64,
        range: Range,
        nearest: f64,
    },
}

impl Control {
    const fn new(name: &str, label: &str, kind: Kind) -> Self {
        Self {
            name: Name::new(name),
            label: Name::new(label),
            kind,
            default: 0.0,
            delay: 0.0,
            needs_webgpu: false,
            cell: None,
        }
    }

    pub const fn number(
        name: &str,
        label: &str,
        [min, max]: [f64; 2],
        step: f64,
        default: f64,
    ) -> Self {
        Self::new(
            name,
            label,
            Kind::Number {
                range: Range { min, max },
                step,
                unit: Name::new(""),
            },
        )
        .starting_at(default)
    }

    /// The first option is the default.
    pub const fn choice(name: &str, label: &str, options: &'static [&'static str]) -> Self {
        Self::new(name, label, Kind::Choice(options))
    }

    pub const fn switch(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::Switch { bug: false })
    }

    pub const fn bug(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::Switch { bug: true })
    }

    pub const fn in_units(mut self, name: &str) -> Self {
        if let Kind::Number { unit, .. } = &mut self.kind {
            *unit = Name::new(name);
        }
        self
    }

    pub const fn starting_at(mut self, default: f64) -> Self {
        self.default = default;
        self
    }

    /// For a control that acts through the motion.
    /// A paused lab runs ahead by this long when it changes.
    pub const fn showing_after(mut self, seconds: f64) -> Self {
        self.delay = seconds;
        self
    }

    pub const fn only_on_webgpu(mut self) -> Self {
        self.needs_webgpu = true;
        self
    }

    pub const fn in_matrix(mut self, cell: Cell) -> Self {
        self.cell = Some(cell);
        self
    }

    pub fn range(&self) -> Range {
        match self.kind {
            Kind::Number { range, .. } => range,
            Kind::Choice(options) => Range {
                min: 0.0,
                max: (options.len() - 1) as f64,
            },
            Kind::Switch { .. } => Range { min: 0.0, max: 1.0 },
        }
    }

    pub fn is_whole(&self) -> bool {
        !matches!(self.kind, Kind::Number { step, .. } if step < 1.0)
    }

    /// Reads a value, without checking its range.
    pub fn parse(&self, text: &str) -> Result<f64, ValueError> {
        let word = text.trim().to_ascii_lowercase();
        match self.kind {
            Kind::Number { .. } => {
                number::parse(text, self.is_whole()).map_err(|problem| ValueError::Unreadable {
                    control: self.name,
                    text: text.chars().take(40).collect(),
                    problem,
                })
            }
            Kind::Choice(options) => {
                Ok(suggest::position(&self.name, &word, options.iter().copied())? as f64)
            }
            Kind::Switch { .. } => {
                let words = ["off", "on", "false", "true", "0", "1", "no", "yes"];
                Ok((suggest::position("switch position", &word, words.into_iter())? % 2) as f64)
            }
        }
    }

    /// The text that [`Self::parse`] reads back as `value`.
    pub fn print(&self, value: f64) -> String {
        match self.kind {
            Kind::Number { .. } => value.to_string(),
            Kind::Choice(options) => options[value as usize].to_owned(),
            Kind::Switch { .. } if value == 0.0 => "off".to_owned(),
            Kind::Switch { .. } => "on".to_owned(),
        }
    }
}

/// How a slider's positions map to values.
#[derive(Clone, Copy, Debug)]
pub struct Slider {
    pub range: Range,
    pub step: f64,
}

impl Slider {
    const NOTCHES_A_DECADE: f64 = 40.0;

    /// Positions are whole numbers from 0 to this.
    pub fn last_notch(self) -> f64 {
        self.notch(self.range.max)
    }

    pub fn notch(self, value: f64) -> f64 {
        if self.range.is_logarithmic() {
            ((value / self.range.min).log10() * Self::NOTCHES_A_DECADE).round()
        } else {
            ((value - self.range.min) / self.step).round()
        }
    }

    pub fn value(self, notch: f64) -> f64 {
        let value = if notch >= self.last_notch() {
            self.range.max
        } else if self.range.is_logarithmic() {
            let exact = self.range.min * 10f64.powf(notch / Self::NOTCHES_A_DECADE);
            let second_digit = 10f64.powf(exact.log10().floor() - 1.0).max(self.step);
            (exact / second_digit).round() * second_digit
        } else {
            self.range.min + notch * self.step
        };
        // Without this, three steps of 0.1 would show as 0.30000000000000004.
        let decimals = (2.0 - self.step.log10().floor()).clamp(6.0, 60.0);
        let scale = 10f64.powi(decimals as i32);
        ((value * scale).round() / scale).clamp(self.range.min, self.range.max)
    }
}
