//! The demos. A new one is a shader, a file here and a line in the catalogue.

pub mod attractor;
pub mod flow;
pub mod layout;
pub mod rates;
pub mod workgroups;

use crate::demo::Demo;

pub static CATALOGUE: &[&Demo] =
    &[&attractor::DEMO, &flow::DEMO, &workgroups::DEMO, &layout::DEMO, &rates::DEMO];
