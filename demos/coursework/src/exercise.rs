//! An exercise as the grader needs it, and the grader's verdict.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use wgsl::listing::{Listing, Remark};

/// What remarks call the reader's text, and the text that is appended to it.
pub const YOURS: &str = "your code";
pub const GIVEN: &str = "the given code";
/// In a budget, stands for all workgroup variables together, since the reader names those.
pub const WORKGROUP_MEMORY: &str = "workgroup";

/// What each page holds, by its address.
pub type Syllabus = BTreeMap<String, Contents>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    /// The ids of its exercises and questions.
    pub tasks: Vec<String>,
    pub labs: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exercise {
    /// The buffers, and whatever else the reader does not have to write.
    pub given: String,
    /// Has a `fn setup(n: u32)`, which fills the buffers.
    pub setup: String,
    /// Running this gives the expected output.
    pub answer: String,
    /// Smallest first.
    pub cases: Vec<Case>,
    pub compare: BTreeMap<String, Comparison>,
    /// How far a float may be from the expected one, as a share of it or of 1, whichever is larger.
    pub tolerance: f32,
}

impl Exercise {
    pub fn listing(&self, answer: &str) -> Listing {
        Listing::new([(YOURS, answer), (GIVEN, self.given.as_str())])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    /// The same records, in any order.
    Unordered,
    Ignored,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    pub n: u32,
    /// Each entry point to run, in order, with its workgroups.
    pub dispatches: Vec<(String, [u32; 3])>,
    /// In records. An array that is not named has `n`.
    pub lengths: BTreeMap<String, u32>,
    /// The most words of a variable that all invocations together may read and write.
    pub budget: BTreeMap<String, u32>,
    /// The same for any one invocation.
    pub budget_each: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Verdict {
    Passed {
        sizes: Vec<u32>,
        runs: u32,
    },
    /// It cannot be run at all.
    Refused(Vec<Remark>),
    Failed(Box<Counterexample>),
}

/// The smallest case that an answer gets wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    /// What is wrong, in one sentence.
    pub headline: String,
    /// The size, the workgroups and the schedule.
    pub circumstances: String,
    /// What particular invocations did.
    pub remarks: Vec<Remark>,
    /// A few records of each buffer before the run.
    pub input: Vec<Excerpt>,
    /// A few records of the output, round the first difference if there is one.
    pub output: Option<Outcome>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub buffer: String,
    /// The index of the first record, or `None` if the buffer is not an array.
    pub first: Option<u32>,
    pub length: u32,
    /// Each field's name, and its value in each record.
    pub fields: Vec<(String, Vec<String>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub expected: Excerpt,
    pub got: Excerpt,
    /// For each field, whether each record differs.
    pub wrong: Vec<Vec<bool>>,
}
