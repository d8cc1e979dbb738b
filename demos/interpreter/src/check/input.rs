//! The buffers of a check: those that the request gives, and those that must be invented.

use text::suggest;

use super::contents::{Contents, Pattern};
use super::{MOST_WORDS, Request, UsageError, at_most};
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
        for (name, _) in &request.contents {
            suggest::position(
                "buffer",
                name,
                program.buffers().map(|variable| variable.name.as_str()),
            )?;
        }
        let (mut buffers, mut total) = (Vec::new(), 0);
        for (number, variable) in program
            .variables
            .iter()
            .enumerate()
            .filter(|(_, one)| one.is_buffer())
        {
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
                Some(Contents::List(list)) => (0..)
                    .zip(list)
                    .map(|(at, item)| item.bits(variable, at))
                    .collect::<Result<_, _>>()?,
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

    /// The words of each buffer. An invented one that steers has this pattern, and any other counts.
    pub fn words(&self, pattern: Pattern) -> Vec<Vec<u32>> {
        let fill = |buffer: &Buffer| {
            if buffer.is_invented() {
                let pattern = if buffer.steers {
                    pattern
                } else {
                    Pattern::Counting
                };
                return pattern.fill(&buffer.variable.layout, buffer.words, buffer.number as u64);
            }
            let mut words = buffer.given.clone();
            words.resize(buffer.words as usize, 0);
            words
        };
        self.buffers.iter().map(fill).collect()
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
    fn is_invented(&self) -> bool {
        self.given.is_empty() && !self.variable.is_uniform()
    }
}

fn size(
    variable: &Variable,
    contents: Option<&Contents>,
    usual: Option<u32>,
) -> Result<u32, UsageError> {
    let (name, own) = (variable.name.clone(), variable.least_words());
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
