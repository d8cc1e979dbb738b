//! What a module leaves to be chosen when it is compiled.

use crate::limits::SizeLimits;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub entry_point: String,
    /// Values for the module's `override`s, by name.
    pub overrides: Vec<(String, f64)>,
    pub limits: SizeLimits,
}

impl Options {
    /// For one of the book's shaders, with this value for `WORKGROUP_SIZE`.
    pub fn sized(entry_point: &str, lanes: Option<u32>) -> Self {
        let overrides = match lanes {
            Some(lanes) => vec![("WORKGROUP_SIZE".to_owned(), lanes.into())],
            None => Vec::new(),
        };
        Self {
            entry_point: entry_point.to_owned(),
            overrides,
            ..Self::default()
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            entry_point: "main".to_owned(),
            overrides: Vec::new(),
            limits: SizeLimits::INTERPRETER,
        }
    }
}
