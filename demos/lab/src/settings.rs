//! The values of one demo's controls.

use std::mem::discriminant;
use std::sync::Arc;

use text::Name;
use text::suggest::{self, Unknown};

use crate::control::{Cell, Control, Kind, Range, Slider, ValueError};
use crate::standard::{BEYOND, COUNT, MATRIX, USUAL_MOST};

#[derive(Clone, Debug)]
pub struct Settings {
    controls: Arc<[Control]>,
    /// In the order of the controls.
    values: Vec<f64>,
    /// A lab may offer less than a control's whole range.
    ranges: Vec<Range>,
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Settings {
    pub fn new(controls: &[Control]) -> Self {
        Self {
            controls: controls.into(),
            values: controls.iter().map(|control| control.default).collect(),
            ranges: controls.iter().map(Control::range).collect(),
        }
    }

    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    pub fn control(&self, name: &str) -> Result<Control, Unknown> {
        Ok(self.controls[self.position(name)?])
    }

    pub fn has(&self, control: &Control) -> bool {
        self.find(control).is_some()
    }

    /// The controls that are the cells of a matrix, row by row.
    pub fn cells(&self) -> impl Iterator<Item = &Control> {
        self.controls
            .iter()
            .filter(|control| control.cell.is_some())
    }

    pub fn has_matrix(&self) -> bool {
        self.cells().next().is_some()
    }

    fn position(&self, name: &str) -> Result<usize, Unknown> {
        suggest::position(
            "control",
            name,
            self.controls.iter().map(|control| control.name.as_str()),
        )
    }

    fn find(&self, control: &Control) -> Option<usize> {
        // A program's slider may happen to be called `palette`, and is not the demos' choice of
        // one.
        let is_same = |own: &Control| {
            own.name == control.name && discriminant(&own.kind) == discriminant(&control.kind)
        };
        self.controls.iter().position(is_same)
    }

    /// A control that the demo does not offer stays at its default.
    pub fn number(&self, control: &Control) -> f64 {
        self.find(control)
            .map_or(control.default, |at| self.values[at])
    }

    pub fn float(&self, control: &Control) -> f32 {
        self.number(control) as f32
    }

    pub fn uses_cell(&self, cell: Cell) -> bool {
        cell.row.max(cell.column) < self.whole(cell.sized_by) as usize
    }

    pub fn whole(&self, control: &Control) -> u32 {
        self.number(control) as u32
    }

    pub fn is_on(&self, control: &Control) -> bool {
        self.number(control) != 0.0
    }

    /// The name of the chosen option.
    pub fn chosen(&self, control: &Control) -> &'static str {
        match control.kind {
            Kind::Choice(options) => options[self.number(control) as usize],
            _ => panic!("`{}` is not a choice", control.name),
        }
    }

    /// Panics if the control has no such option, so that renaming one cannot go unnoticed.
    pub fn is_chosen(&self, control: &Control, option: &str) -> bool {
        assert!(
            matches!(control.kind, Kind::Choice(options) if options.contains(&option)),
            "`{}` has no option `{option}`",
            control.name
        );
        self.chosen(control) == option
    }

    /// The shader files whose switches are on.
    pub fn parts(&self, switched: &[(Control, &'static str)]) -> Vec<&'static str> {
        switched
            .iter()
            .filter(|(switch, _)| self.is_on(switch))
            .map(|&(_, file)| file)
            .collect()
    }

    pub fn without_bugs(&self) -> Self {
        let mut sound = self.clone();
        for control in self.controls() {
            if matches!(control.kind, Kind::Switch { bug: true }) {
                sound.set_nearest(control, 0.0);
            }
        }
        sound
    }

    /// The seconds that it takes for every change from `before` to show.
    pub fn delay_from(&self, before: &Self) -> f64 {
        let delays = self.changed_from(before).map(|control| control.delay);
        delays.fold(0.0, f64::max)
    }

    fn changed_from(&self, before: &Self) -> impl Iterator<Item = &Control> {
        let differs = |control: &&Control| self.number(control) != before.number(control);
        self.controls.iter().filter(differs)
    }

    pub fn range(&self, control: &Control) -> Range {
        let range = self
            .find(control)
            .map_or(control.range(), |at| self.ranges[at]);
        let most = if control.name == COUNT.name && self.has(&BEYOND) && !self.is_on(&BEYOND) {
            USUAL_MOST
        } else {
            f64::INFINITY
        };
        Range {
            min: range.min.min(most),
            max: range.max.min(most),
        }
    }

    pub fn slider(&self, control: &Control) -> Option<Slider> {
        match control.kind {
            Kind::Number { step, .. } => Some(Slider {
                range: self.range(control),
                step,
            }),
            _ => None,
        }
    }

    pub fn text(&self, control: &Control) -> String {
        control.print(self.number(control))
    }

    /// Sets a control to the nearest value that its range allows.
    pub fn set_nearest(&mut self, control: &Control, value: f64) {
        if let Some(at) = self.find(control) {
            let range = self.range(control);
            self.values[at] = value.clamp(range.min, range.max);
        }
        if control.name == BEYOND.name {
            self.set_nearest(&COUNT, self.number(&COUNT));
        }
    }

    /// Takes another's values and keeps these ranges.
    pub fn copy_values(&mut self, other: &Self) {
        for control in [&BEYOND].into_iter().chain(other.controls()) {
            self.set_nearest(control, other.number(control));
        }
    }

    /// For when a program has been edited. Each control that is declared as before keeps the range
    /// and the value that it had.
    pub fn carry_over(&mut self, before: &Self) {
        for (at, control) in self.controls.iter().enumerate() {
            if let Some(old) = before.find(control)
                && before.controls[old].default == control.default
                && before.controls[old].range() == control.range()
            {
                self.ranges[at] = before.ranges[old];
                self.values[at] = before.values[old];
            }
        }
    }

    /// Sets a control from typed text. An unreadable value changes nothing. One out of range sets
    /// the nearest and is still an error, so that a page can carry on and a build can stop.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), ValueError> {
        if name == MATRIX && self.has_matrix() {
            return self.set_matrix(text);
        }
        let control = &self.control(name)?;
        let value = control.parse(text)?;
        self.set_nearest(control, value);
        in_range(control, value, self.range(control))
    }

    /// Rows are separated by `/` and their cells by spaces. Cells that are left out become 0.
    fn set_matrix(&mut self, text: &str) -> Result<(), ValueError> {
        let mut changed = self.clone();
        for cell in self.cells() {
            changed.set_nearest(cell, 0.0);
        }
        for (row, values) in text.split('/').enumerate() {
            for (column, value) in values.split_whitespace().enumerate() {
                let is_here = |cell: Cell| (cell.row, cell.column) == (row, column);
                let control = self
                    .cells()
                    .find(|control| control.cell.is_some_and(is_here));
                let control = control.ok_or(ValueError::NoSuchCell {
                    row: row + 1,
                    column: column + 1,
                })?;
                changed.set(&control.name, value)?;
            }
        }
        *self = changed;
        Ok(())
    }

    /// Narrows a slider to `MIN..MAX`.
    pub fn narrow(&mut self, name: &str, text: &str) -> Result<(), RangeError> {
        let at = self.position(name).map_err(ValueError::from)?;
        let control = &self.controls[at].clone();
        let (Kind::Number { .. }, Some((min, max))) = (control.kind, text.split_once("..")) else {
            return Err(RangeError::Malformed(control.name));
        };
        let range = Range {
            min: control.parse(min)?,
            max: control.parse(max)?,
        };
        in_range(control, range.min, control.range())?;
        in_range(control, range.max, control.range())?;
        if range.min >= range.max {
            return Err(RangeError::Malformed(control.name));
        }
        self.ranges[at] = range;
        self.set_nearest(control, self.values[at]);
        Ok(())
    }

    /// Lowers the top of a slider to what a device can hold.
    pub fn limit(&mut self, control: &Control, most: f64) {
        if let Some(at) = self.find(control) {
            self.ranges[at] = Range {
                min: self.ranges[at].min.min(most),
                max: self.ranges[at].max.min(most),
            };
            self.set_nearest(control, self.values[at]);
        }
    }

    /// Whether a control has only one value left.
    pub fn is_fixed(&self, control: &Control) -> bool {
        let range = self.range(control);
        range.min == range.max
    }

    /// Applies every pair of a link's query that it can, and returns what was wrong with the rest.
    pub fn set_query(&mut self, query: &str) -> Vec<ValueError> {
        let pairs = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
        let is_ours = |name: &str| !is_for_others(name) || self.position(name).is_ok();
        self.set_all(&pairs.filter(|(name, _)| is_ours(name)).collect::<Vec<_>>())
    }

    /// Sets each named control from its text, and returns what was wrong with those that it could
    /// not.
    pub fn set_all(&mut self, pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<ValueError> {
        // That switch decides what a count may be, wherever it is written.
        let (switches, others): (Vec<_>, Vec<_>) = pairs
            .iter()
            .partition(|(name, _)| BEYOND.name == name.as_ref());
        let mut errors = Vec::new();
        for (name, text) in switches.into_iter().chain(others) {
            if let Err(error) = self.set(name.as_ref(), text.as_ref()) {
                errors.push(error);
            }
        }
        errors
    }

    /// The query that turns `base` into these settings.
    pub fn query_from(&self, base: &Self) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        for control in self.changed_from(base) {
            query.append_pair(&control.name, &self.text(control));
        }
        query.finish()
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RangeError {
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("{0}: a range is for a number, and is written MIN..MAX with MIN below MAX")]
    Malformed(Name),
}

/// A link also carries the lab's id and mode, mdBook's search, and whatever the site that it was
/// posted on added.
fn is_for_others(name: &str) -> bool {
    matches!(
        name,
        "lab" | "mode" | "search" | "highlight" | "fbclid" | "gclid" | "ref"
    ) || name.starts_with("utm_")
}

fn in_range(control: &Control, value: f64, range: Range) -> Result<(), ValueError> {
    let nearest = value.clamp(range.min, range.max);
    if nearest == value {
        Ok(())
    } else {
        Err(ValueError::OutOfRange {
            control: control.name,
            value,
            range,
            nearest,
        })
    }
}
