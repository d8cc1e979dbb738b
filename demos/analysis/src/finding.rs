//! What the checker reports.

use wgsl::listing::{Listing, Remark, RemarkKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Compile,
    DivergentBarrier,
    Race,
    Order,
    OutOfBounds,
    Budget,
    Untested,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Compile => "compile",
            Self::DivergentBarrier => "divergent-barrier",
            Self::Race => "race",
            Self::Order => "order",
            Self::OutOfBounds => "out-of-bounds",
            Self::Budget => "budget",
            Self::Untested => "untested",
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
    /// The guilty bytes of that line, where they are known.
    #[serde(skip)]
    pub bytes: Option<[u32; 2]>,
}

impl Finding {
    pub fn compile(line: u32, message: impl Into<String>) -> Self {
        Self::new(Kind::Compile, line, message)
    }

    pub fn new(kind: Kind, line: u32, message: impl Into<String>) -> Self {
        Self {
            kind,
            line,
            message: message.into(),
            bytes: None,
        }
    }

    /// Places findings about a listing's source in its files.
    pub fn remarks(findings: &[Self], listing: &Listing) -> Vec<Remark> {
        let place = |finding: &Self| {
            let kind = match finding.kind {
                Kind::Compile => RemarkKind::Compile,
                Kind::Budget => RemarkKind::labelled("endless loop"),
                other => RemarkKind::Labelled(other.name().replace('-', " ")),
            };
            listing.remark(kind, finding.line, finding.bytes, &finding.message)
        };
        findings.iter().map(place).collect()
    }

    pub fn unsupported(line: u32, feature: &str) -> Self {
        Self::compile(line, format!("the interpreter does not support {feature}"))
    }
}
