//! The buffers of a check: those that the request gives, and those that must be invented.

use text::suggest;
use wgsl::layout::Scalar;

use super::contents::{Contents, Number, Pattern};
use super::request::{MOST_WORDS, Request, UsageError, at_most};
use crate::program::{Program, Variable};

pub struct Input<'a> {
    pub buffers: Vec<Buffer<'a>>,
}

pub struct Buffer<'a> {
    pub variable: &'a Variable,
    /// Its place among all the program's variables.
    pub number: usize,
    /// Whether its contents can hide a fault from a run.
    pub steers: bool,
    pub words: u32,
    /// The words that the request gives. Only a uniform can have some and not all.
    pub given: Vec<u32>,
}

impl<'a> Input<'a> {
    pub fn new(program: &'a Program, request: &Request) -> Result<Self, UsageError> {
        let names = program.buffers().map(|variable| variable.name.as_str());
        for (name, _) in &request.contents {
            suggest::position("buffer", name, names.clone())?;
        }
        let mut buffers = Vec::new();
        let mut total = 0;
        for (number, variable) in program.variables.iter().enumerate() {
            if !variable.is_buffer() {
                continue;
            }
            let contents = request
                .contents
                .iter()
                .rfind(|(name, _)| *name == variable.name);
            let contents = contents.map(|(_, contents)| contents);
            let words = size(variable, contents, request.words)?;
            total += u64::from(words);
            at_most("words in all buffers", total, MOST_WORDS)?;
            let given = match contents {
                None => Vec::new(),
                Some(Contents::Pattern(pattern)) => {
                    pattern.fill(&variable.layout, words, number as u64)
                }
                Some(Contents::List(list)) => encode(list, variable)?,
            };
            buffers.push(Buffer {
                variable,
                number,
                steers: program.steering[number],
                words,
                given,
            });
        }
        Ok(Self { buffers })
    }

    /// The contents of each buffer.
    pub fn words(&self, pattern: Pattern) -> Vec<Vec<u32>> {
        self.buffers
            .iter()
            .map(|buffer| buffer.contents(pattern))
            .collect()
    }

    /// The names of the buffers that a pattern is for.
    pub fn varied(&self) -> Vec<&str> {
        let varied = self
            .buffers
            .iter()
            .filter(|buffer| buffer.is_invented() && buffer.steers);
        varied.map(|buffer| buffer.variable.name.as_str()).collect()
    }
}

impl Buffer<'_> {
    /// An invented buffer that steers has this pattern, and any other invented one counts.
    pub fn contents(&self, pattern: Pattern) -> Vec<u32> {
        if self.is_invented() {
            let pattern = if self.steers {
                pattern
            } else {
                Pattern::Counting
            };
            return pattern.fill(&self.variable.layout, self.words, self.number as u64);
        }
        let mut words = self.given.clone();
        words.resize(self.words as usize, 0);
        words
    }

    fn is_invented(&self) -> bool {
        self.given.is_empty() && !self.variable.is_uniform()
    }
}

/// Gives each number the type of the word that it lands on.
fn encode(list: &[Number], buffer: &Variable) -> Result<Vec<u32>, UsageError> {
    let mut words = Vec::new();
    for (at, number) in (0..).zip(list) {
        let scalar = buffer.layout.scalar(at);
        let bits = number.bits(scalar).map_err(|value| UsageError::WrongType {
            value: format!("{value:?}").trim_end_matches(".0").to_owned(),
            element: buffer.element(at, 1),
            scalar: scalar.unwrap_or(Scalar::F32).name(),
        })?;
        words.push(bits);
    }
    Ok(words)
}

fn size(
    variable: &Variable,
    contents: Option<&Contents>,
    usual: Option<u32>,
) -> Result<u32, UsageError> {
    let name = variable.name.clone();
    let own = variable.least_words();
    match contents {
        Some(Contents::List(list)) if variable.is_uniform() && list.len() > own as usize => {
            Err(UsageError::TooLong {
                name,
                words: own,
                given: list.len(),
            })
        }
        // Nobody should have to type a uniform's trailing padding.
        _ if variable.is_uniform() => Ok(own),
        Some(Contents::List(list)) => Ok(u32::try_from(list.len()).unwrap_or(u32::MAX)),
        _ if variable.layout.fills_buffer() => usual.ok_or(UsageError::NoSize(name)),
        _ => Ok(usual.unwrap_or(own)),
    }
}
