//! What the checker reports.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Compile,
    DivergentBarrier,
    Race,
    OutOfBounds,
    Budget,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Compile => "compile",
            Self::DivergentBarrier => "divergent-barrier",
            Self::Race => "race",
            Self::OutOfBounds => "out-of-bounds",
            Self::Budget => "budget",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[error("line {line}: {}: {message}", kind.name())]
pub struct Finding {
    pub kind: Kind,
    /// Counted from 1.
    pub line: u32,
    pub message: String,
}

impl Finding {
    pub fn compile(line: u32, message: impl Into<String>) -> Self {
        Self { kind: Kind::Compile, line, message: message.into() }
    }

    pub fn unsupported(line: u32, feature: &str) -> Self {
        Self::compile(line, format!("the interpreter does not support {feature}"))
    }
}
