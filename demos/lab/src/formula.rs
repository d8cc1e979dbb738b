//! Arithmetic written as text, such as `ceil(count / 64)`: in a program's header, an exercise or a
//! chapter.

use serde::{Deserialize, Serialize};
use text::Name;
use text::suggest::{self, Unknown};

/// Parsing and evaluating recurse, so this also bounds how deep they go.
const MOST_BYTES: usize = 400;

type Function = (&'static str, usize, fn(&[f64]) -> f64);

/// Each one's name, how many arguments it takes, and what it does.
const FUNCTIONS: [Function; 19] = [
    ("+", 2, |x| x[0] + x[1]),
    ("-", 2, |x| x[0] - x[1]),
    ("*", 2, |x| x[0] * x[1]),
    ("/", 2, |x| x[0] / x[1]),
    ("^", 2, |x| x[0].powf(x[1])),
    ("min", 2, |x| x[0].min(x[1])),
    ("max", 2, |x| x[0].max(x[1])),
    ("abs", 1, |x| x[0].abs()),
    ("ceil", 1, |x| x[0].ceil()),
    ("floor", 1, |x| x[0].floor()),
    ("round", 1, |x| x[0].round()),
    ("sqrt", 1, |x| x[0].sqrt()),
    ("exp", 1, |x| x[0].exp()),
    ("ln", 1, |x| x[0].ln()),
    ("log2", 1, |x| x[0].log2()),
    ("log10", 1, |x| x[0].log10()),
    ("sin", 1, |x| x[0].sin()),
    ("cos", 1, |x| x[0].cos()),
    ("tan", 1, |x| x[0].tan()),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Formula {
    Number(f64),
    Variable(Name),
    /// A function or an operator, by its position in the table of them.
    Call(usize, Vec<Formula>),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FormulaError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("expected {wanted} in `{formula}`, but {found}")]
    Syntax {
        formula: String,
        wanted: &'static str,
        found: String,
    },
    #[error("`{name}` takes {wanted} in its brackets, and is given {given}")]
    Arguments {
        name: &'static str,
        wanted: usize,
        given: usize,
    },
    #[error("the formula is over the limit of {MOST_BYTES} characters")]
    TooLong,
}

impl Formula {
    /// `variables` are the names that it may use.
    pub fn parse(text: &str, variables: &[Name]) -> Result<Self, FormulaError> {
        let mut parser = Parser::new(text, variables)?;
        let formula = parser.sum()?;
        parser.end("an operator")?;
        Ok(formula)
    }

    /// One or more, with commas between them.
    pub fn parse_list(text: &str, variables: &[Name]) -> Result<Vec<Self>, FormulaError> {
        let mut parser = Parser::new(text, variables)?;
        let formulas = parser.list()?;
        parser.end("an operator or a comma")?;
        Ok(formulas)
    }

    pub fn evaluate(&self, variable: &impl Fn(Name) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(name) => variable(*name),
            Self::Call(position, arguments) => {
                let (_, _, function) = FUNCTIONS[*position];
                let values: Vec<f64> = arguments.iter().map(|one| one.evaluate(variable)).collect();
                function(&values)
            }
        }
    }

    pub fn mentions(&self, wanted: Name) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Variable(name) => *name == wanted,
            Self::Call(_, arguments) => arguments.iter().any(|one| one.mentions(wanted)),
        }
    }

    fn call(name: &str, arguments: Vec<Self>) -> Result<Self, FormulaError> {
        let position = suggest::position("function", name, FUNCTIONS.iter().map(|(own, ..)| *own))?;
        let (name, wanted, _) = FUNCTIONS[position];
        if arguments.len() != wanted {
            return Err(FormulaError::Arguments {
                name,
                wanted,
                given: arguments.len(),
            });
        }
        Ok(Self::Call(position, arguments))
    }
}

/// The bytes in the name or number that starts `text`.
fn word_length(text: &str) -> usize {
    let is_number = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    for (at, next) in text.char_indices() {
        let signs_exponent = is_number && "+-".contains(next) && text[..at].ends_with(['e', 'E']);
        if !(next.is_alphanumeric() || "_.".contains(next) || signs_exponent) {
            return at;
        }
    }
    text.len()
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    variables: &'a [Name],
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, variables: &'a [Name]) -> Result<Self, FormulaError> {
        if text.len() > MOST_BYTES {
            return Err(FormulaError::TooLong);
        }
        Ok(Self {
            text,
            rest: text.trim(),
            variables,
        })
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start();
        taken
    }

    /// Takes the next character, if it is one of these.
    fn mark(&mut self, marks: &[char]) -> Option<&'a str> {
        self.rest.starts_with(marks).then(|| self.take(1))
    }

    fn expected(&self, wanted: &'static str) -> FormulaError {
        let found = match self.rest {
            "" => "it ends".to_owned(),
            rest => format!("found `{rest:.20}`"),
        };
        FormulaError::Syntax {
            formula: self.text.trim().to_owned(),
            wanted,
            found,
        }
    }

    fn end(&self, wanted: &'static str) -> Result<(), FormulaError> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(self.expected(wanted))
        }
    }

    fn close_bracket(&mut self) -> Result<(), FormulaError> {
        match self.mark(&[')']) {
            Some(_) => Ok(()),
            None => Err(self.expected("`)`")),
        }
    }

    fn list(&mut self) -> Result<Vec<Formula>, FormulaError> {
        let mut formulas = vec![self.sum()?];
        while self.mark(&[',']).is_some() {
            // `100,000` would otherwise be read as two axes, of 100 and 0.
            if self.rest.starts_with('0')
                && self.rest[1..].starts_with(|next: char| next.is_ascii_digit())
            {
                return Err(self.expected("a number with no thousands separator"));
            }
            formulas.push(self.sum()?);
        }
        Ok(formulas)
    }

    fn sum(&mut self) -> Result<Formula, FormulaError> {
        let mut sum = self.product()?;
        while let Some(operator) = self.mark(&['+', '-']) {
            sum = Formula::call(operator, vec![sum, self.product()?])?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Formula, FormulaError> {
        let mut product = self.power()?;
        while let Some(operator) = self.mark(&['*', '/']) {
            product = Formula::call(operator, vec![product, self.power()?])?;
        }
        Ok(product)
    }

    fn power(&mut self) -> Result<Formula, FormulaError> {
        if let Some(sign) = self.mark(&['+', '-']) {
            return Formula::call(sign, vec![Formula::Number(0.0), self.power()?]);
        }
        let base = self.operand()?;
        match self.mark(&['^']) {
            Some(operator) => Formula::call(operator, vec![base, self.power()?]),
            None => Ok(base),
        }
    }

    fn operand(&mut self) -> Result<Formula, FormulaError> {
        if self.mark(&['(']).is_some() {
            let inner = self.sum()?;
            self.close_bracket()?;
            return Ok(inner);
        }
        let length = word_length(self.rest);
        let word = &self.rest[..length];
        if !word.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            let number = word
                .replace('_', "")
                .parse()
                .map_err(|_| self.expected("a number or a name"))?;
            self.take(length);
            return Ok(Formula::Number(number));
        }
        self.take(length);
        if self.mark(&['(']).is_some() {
            let arguments = self.list()?;
            self.close_bracket()?;
            return Formula::call(word, arguments);
        }
        if word == "PI" {
            return Ok(Formula::Number(std::f64::consts::PI));
        }
        let position =
            suggest::position("variable", word, self.variables.iter().map(Name::as_str))?;
        Ok(Formula::Variable(self.variables[position]))
    }
}
