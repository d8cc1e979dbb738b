//! A lab's readout as one line of text.

use lab::{Lab, tally};

/// Those of the named figures that the lab has measured.
pub fn line(lab: &Lab, names: &[&str]) -> String {
    let mut figures = Vec::new();
    for readout in lab.demo().all_readouts() {
        if let Some(value) = lab.readings().reading(readout.name)
            && names.contains(&readout.name)
        {
            let is_one = value.number() == Some(1.0) && tally::ALWAYS.contains(&readout.name);
            let singular = readout.label.strip_suffix('s').filter(|_| is_one);
            let label = singular.unwrap_or(readout.label);
            figures.push(format!("{value} {label}").trim_end().to_owned());
        }
    }
    figures.join(", ")
}
