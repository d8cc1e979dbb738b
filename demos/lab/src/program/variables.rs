//! What a program's formulas are worked out from, and the counts that they give.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use text::Name;
use text::number::grouped;

use crate::formula::Formula;
use crate::readings::Fault;
use crate::settings::Settings;

pub const WIDTH: Name = Name::new("width");
pub const HEIGHT: Name = Name::new("height");

/// A formula for each axis, and the line of the header that they are on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Count {
    pub axes: Vec<Formula>,
    pub line: u32,
}

#[derive(Clone, Copy)]
pub struct Variables<'a> {
    pub settings: &'a Settings,
    /// The canvas, in CSS pixels.
    pub size: Vec2,
}

impl Variables<'_> {
    pub fn get(&self, name: Name) -> f64 {
        let controls = self.settings.controls();
        match controls.iter().find(|control| control.name == name) {
            Some(control) => self.settings.number(control),
            None if name == WIDTH => self.size.x.round().into(),
            None => self.size.y.round().into(),
        }
    }

    pub fn evaluate(&self, formula: &Formula) -> f64 {
        formula.evaluate(&|name| self.get(name))
    }
}

impl Count {
    /// Along x, y and z, each rounded up. An axis with no formula has 1.
    pub fn evaluate(&self, settings: &Settings, size: Vec2) -> Result<[u32; 3], Fault> {
        let mut counts = [1; 3];
        for (count, formula) in counts.iter_mut().zip(&self.axes) {
            let value = Variables { settings, size }.evaluate(formula);
            if !(0.0..=f64::from(u32::MAX)).contains(&value) {
                let most = grouped(u32::MAX.into());
                let message =
                    format!("a formula gives {value:.0}, and a count runs from 0 to {most}");
                return Err(self.fault(message));
            }
            // The margin keeps 0.1 * 30 from becoming 4.
            *count = (value - 1e-6).ceil() as u32;
        }
        Ok(counts)
    }

    pub(super) fn fault(&self, message: String) -> Fault {
        Fault::new(self.line, message)
    }
}
