//! Errors for misspelt names.

/// A name that is not among those allowed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("there is no {kind} `{given}`{}", self.suggestion())]
pub struct Unknown {
    pub kind: String,
    pub given: String,
    pub nearest: Option<String>,
}

impl Unknown {
    fn suggestion(&self) -> String {
        match &self.nearest {
            Some(name) => format!("; the nearest is `{name}`"),
            None => String::new(),
        }
    }

    pub fn among<'a>(kind: &str, given: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        // No real name is this long, and a link may hold anything.
        let given: String = given.chars().take(80).collect();
        let likeness = |name: &str| {
            strsim::normalized_levenshtein(&given.to_ascii_lowercase(), &name.to_ascii_lowercase())
        };
        let nearest = names
            .into_iter()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Self {
            kind: kind.to_owned(),
            nearest: nearest.map(str::to_owned),
            given,
        }
    }
}

/// The position of the item called `given`.
pub fn position<'a>(
    kind: &str,
    given: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Unknown> {
    names
        .clone()
        .position(|name| name == given)
        .ok_or_else(|| Unknown::among(kind, given, names))
}
