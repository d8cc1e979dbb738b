//! A lab's readout as one line of text.

use lab::Lab;

/// Those of the named figures that the lab has measured.
pub fn line(lab: &Lab, names: &[&str]) -> String {
    let mut figures = Vec::new();
    for readout in lab.demo().all_readouts() {
        if let Some(value) = lab.readings().reading(readout.name)
            && names.contains(&readout.name)
        {
            figures.push(format!("{value} {}", readout.label).trim_end().to_owned());
        }
    }
    figures.join(", ")
}
