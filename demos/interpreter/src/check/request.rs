//! What a check is asked to do, and the mistakes that can be made in asking.

use text::number::grouped;
use text::suggest::Unknown;

use super::contents::Contents;
use crate::run::{DEFAULT_BUDGET, Schedule};

/// In all buffers together. Finding races takes some 70 bytes for each.
pub const MOST_WORDS: u64 = 1 << 22;
pub const MOST_INVOCATIONS: u64 = 1 << 24;

#[derive(Clone, Debug)]
pub struct Request {
    pub workgroups: [u32; 3],
    /// A buffer whose first three words give the workgroups instead.
    pub indirect: Option<String>,
    /// The size of each storage buffer that is given no list. One whose type has a size can do
    /// without.
    pub words: Option<u32>,
    /// For storage buffers, whose contents are otherwise invented, and uniforms, which otherwise
    /// hold zeros.
    pub contents: Vec<(String, Contents)>,
    /// Needed only if there are several, and none is `main`.
    pub entry_point: Option<String>,
    pub overrides: Vec<(String, f64)>,
    pub schedule: Schedule,
    /// The instructions that a wave may run.
    pub budget: u64,
}

impl Request {
    pub fn new(workgroups: [u32; 3], words: u32) -> Self {
        Self {
            workgroups,
            indirect: None,
            words: Some(words),
            contents: Vec::new(),
            entry_point: None,
            overrides: Vec::new(),
            schedule: Schedule::from_seed(0),
            budget: DEFAULT_BUDGET,
        }
    }
}

/// A mistake in the request, rather than in the kernel.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UsageError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("there are several entry points, so choose one of: {0}")]
    WhichEntryPoint(String),
    #[error("{} {what} is over the limit of {}", grouped(*.asked), grouped(*.limit))]
    TooMany {
        what: &'static str,
        asked: u64,
        limit: u64,
    },
    #[error("the buffer `{name}` needs at least {needed} words, and has {given}")]
    TooSmall {
        name: String,
        needed: u32,
        given: usize,
    },
    #[error("{given} values are too many for the uniform `{name}`, which holds {words}")]
    TooLong {
        name: String,
        words: u32,
        given: usize,
    },
    #[error("`{0}` has no length of its own, so give `--words N`, or list its contents")]
    NoSize(String),
    #[error(
        "`{element}` has type {scalar}, which cannot hold {value}. Padding counts in a list, and \
         `0x…` gives bits"
    )]
    WrongType {
        value: String,
        element: String,
        scalar: &'static str,
    },
}

pub fn at_most(what: &'static str, asked: u64, limit: u64) -> Result<(), UsageError> {
    if asked <= limit {
        Ok(())
    } else {
        Err(UsageError::TooMany { what, asked, limit })
    }
}
