//! What an author says that a button leads to: `[text](?lab=ID&radius=60 "tested = 3 to 5 times;
//! idle = 72")`.

use anyhow::{Context, Result, ensure};
use lab::readings::Value;
use lab::tally;
use text::{number, suggest};

use crate::lab_block::LabBlock;

#[derive(Debug)]
pub struct Promise {
    pub readout: &'static str,
    expected: Expected,
    /// As the author wrote it.
    pub text: String,
}

#[derive(Debug)]
enum Expected {
    /// What the reader sees, to the letter.
    Exactly(String),
    Within([f64; 2]),
    /// As a multiple of the figure before the press.
    Times([f64; 2]),
}

impl Promise {
    /// Reads promises separated by semicolons, about readouts that the lab shows.
    pub fn parse_all(title: &str, lab: &LabBlock) -> Result<Vec<Self>> {
        let clauses = title
            .split(';')
            .map(str::trim)
            .filter(|clause| !clause.is_empty());
        clauses.map(|clause| Self::parse(clause, lab)).collect()
    }

    fn parse(text: &str, lab: &LabBlock) -> Result<Self> {
        let (name, value) = text
            .split_once('=')
            .with_context(|| format!("expected `readout = value`, not `{text}`"))?;
        let name = name.trim();
        let value = value.trim();
        let shown = lab.readout_names();
        let readout =
            shown[suggest::position("readout in this lab called", name, shown.iter().copied())?];
        ensure!(
            !tally::TIMED.contains(&readout),
            "`{readout}` depends on the reader's device"
        );
        ensure!(!value.is_empty(), "`{text}` gives no value");
        let expected = match value.strip_suffix("times") {
            Some(factors) => Expected::Times(range(factors)?),
            None if value.contains(" to ") => Expected::Within(range(value)?),
            None => Expected::Exactly(value.to_owned()),
        };
        Ok(Self {
            readout,
            expected,
            text: text.to_owned(),
        })
    }

    /// Takes the readout before the press, and once the lab has settled after it.
    pub fn is_kept(&self, before: Option<&Value>, after: Option<&Value>) -> bool {
        let number = |value: Option<&Value>| value.and_then(Value::number).unwrap_or(f64::NAN);
        match self.expected {
            Expected::Exactly(ref text) => after.is_some_and(|value| value.to_string() == *text),
            Expected::Within([low, high]) => (low..=high).contains(&number(after)),
            Expected::Times([low, high]) => {
                (low..=high).contains(&(number(after) / number(before)))
            }
        }
    }
}

/// `LOW to HIGH`, or one number for both.
fn range(text: &str) -> Result<[f64; 2]> {
    let read = |text: &str| {
        // A whole number may have its thousands grouped.
        number::parse(text, !text.contains('.')).with_context(|| format!("`{}`", text.trim()))
    };
    let (low, high) = text.split_once(" to ").unwrap_or((text, text));
    let low = read(low)?;
    let high = read(high)?;
    ensure!(low <= high, "the range `{}` runs backwards", text.trim());
    Ok([low, high])
}
