//! The TOML of a program's header, as values that know their lines.

use std::fmt::Display;

use analysis::Finding;
use lab::formula::{Formula, FormulaError};
use lab::program::Count;
use text::{Name, suggest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use wgsl::token::{Token, tokens_and_line_comments};

const MARK: &str = "//!";

/// The `//!` lines before the code. Other comments may be among them.
fn marked_lines(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens_and_line_comments(text.trim_start_matches('\u{feff}'))
        .take_while(Token::is_line_comment)
        .filter(|comment| comment.text.starts_with(MARK))
}

/// Whether a file has a header, and so is more than a kernel.
pub fn is_program(text: &str) -> bool {
    marked_lines(text).next().is_some()
}

pub struct Header<'a> {
    /// Its lines are those of the file.
    toml: &'a str,
    root: Spanned<DeValue<'a>>,
}

/// The header's TOML, with each line where it is in the file.
pub fn toml(text: &str) -> Result<String, Finding> {
    if !is_program(text) {
        let advice =
            "a program starts with `//!` lines that say how to run it, and this file has none";
        return Err(Finding::compile(1, advice));
    }
    let mut lines = Vec::new();
    for comment in marked_lines(text) {
        lines.resize(comment.line as usize - 1, "");
        lines.push(&comment.text[MARK.len()..]);
    }
    let mut code = tokens_and_line_comments(text).skip_while(Token::is_line_comment);
    let starts_line = |token: &Token| text[..token.end - token.text.len()].ends_with('\n');
    if let Some(Token { line, .. }) =
        code.find(|token| token.text.starts_with(MARK) && starts_line(token))
    {
        return Err(Finding::compile(
            line,
            "`//!` lines must come before all of the code",
        ));
    }
    Ok(lines.join("\n").trim_end().to_owned())
}

impl<'a> Header<'a> {
    pub fn parse(toml: &'a str) -> Result<Self, Finding> {
        let table = DeTable::parse(toml).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = line_at(toml, offset);
            let hint = likely_cause(toml, offset);
            let message = format!("the header is not valid TOML: {}{hint}", error.message());
            Finding::compile(line, message)
        })?;
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        Ok(Self { toml, root })
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            toml: self.toml,
            key: "the header",
            value: &self.root,
        }
    }
}

/// What usually lies behind a syntax error at this byte.
fn likely_cause(toml: &str, offset: usize) -> &'static str {
    let (before, after) = toml.split_at(toml.floor_char_boundary(offset));
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.lines().next().unwrap_or_default();
    let line = format!("{before}{after}");
    // A word processor or a web page leaves the first three, and they are hard to see.
    if line.contains(['“', '”', '‘', '’']) {
        ". The line has curly quotes, and TOML needs straight ones"
    } else if line.contains('\u{a0}') {
        ". The line has a no-break space, and TOML needs a plain one"
    } else if after.starts_with(['−', '–']) {
        ". A minus sign is a plain `-`"
    } else if after.starts_with(|first: char| first == '.' || first.is_ascii_digit()) {
        ". Write a number in full, as in `0.5` or `1000000`"
    } else if before.trim().is_empty() && after.contains('=') && !after.starts_with('{') {
        ". The line before may lack a `]` or a `}`"
    } else {
        ""
    }
}

/// As in "`a`, `b`, `c`".
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    quoted.join(", ")
}

fn line_at(text: &str, offset: usize) -> u32 {
    let breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n');
    1 + breaks.count() as u32
}

/// One value of the header.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    toml: &'a str,
    /// The key that it, or the list that it is in, stands under.
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn line(self) -> u32 {
        line_at(self.toml, self.value.span().start)
    }

    pub fn mistake(self, message: impl Display) -> Finding {
        Finding::compile(self.line(), message.to_string())
    }

    fn must_be(self, wanted: &str) -> Finding {
        self.mistake(format!("`{}` must be {wanted}", self.key))
    }

    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn entries(self) -> Result<Vec<Self>, Finding> {
        let Some(table) = self.value().as_table() else {
            return Err(self.must_be("a table, as in `{ key = value }`"));
        };
        let mut entries = Vec::new();
        for (key, value) in table {
            let key = key.get_ref();
            entries.push(Self { key, value, ..self });
        }
        Ok(entries)
    }

    /// Refuses anything but a table whose keys are among these.
    pub fn allow(self, kind: &str, keys: &[&str]) -> Result<(), Finding> {
        for entry in self.entries()? {
            if let Err(unknown) = suggest::position(kind, entry.key, keys.iter().copied()) {
                let keys = listed(keys.iter().copied());
                return Err(entry.mistake(format!("{unknown}. The keys here are {keys}")));
            }
        }
        Ok(())
    }

    pub fn get(self, key: &'a str) -> Option<Self> {
        let value = self.value().as_table()?.get(key)?;
        Some(Self { key, value, ..self })
    }

    pub fn items(self) -> Result<Vec<Self>, Finding> {
        let Some(items) = self.value().as_array() else {
            return Err(self.must_be("a list, in `[ ]`"));
        };
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn pair(self, wanted: &str) -> Result<[Self; 2], Finding> {
        let items = self.items().ok().and_then(|items| items.try_into().ok());
        items.ok_or_else(|| self.must_be(wanted))
    }

    pub fn text(self) -> Result<&'a str, Finding> {
        self.value()
            .as_str()
            .ok_or_else(|| self.must_be("text, in quotes"))
    }

    pub fn name(self) -> Result<Name, Finding> {
        self.text()?.parse().map_err(|error| self.mistake(error))
    }

    /// The position of its text among the names of some `kind` of thing.
    pub fn position<'b>(
        self,
        kind: &str,
        names: impl Iterator<Item = &'b str> + Clone,
    ) -> Result<usize, Finding> {
        suggest::position(kind, self.text()?.trim(), names).map_err(|error| self.mistake(error))
    }

    pub fn number(self) -> Result<f64, Finding> {
        let number = match self.value() {
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .ok()
                .map(|whole| whole as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        number
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| self.must_be("a number"))
    }

    /// A plain number is a formula too.
    pub fn formulas(self, variables: &[Name]) -> Result<Vec<Formula>, Finding> {
        match self.value() {
            DeValue::String(text) => {
                Formula::parse_list(text, variables).map_err(|error| match error {
                    FormulaError::Unknown(_) => {
                        let variables = listed(variables.iter().map(Name::as_str));
                        self.mistake(format!("{error}. The variables are {variables}"))
                    }
                    _ => self.mistake(error),
                })
            }
            DeValue::Integer(_) | DeValue::Float(_) => Ok(vec![Formula::Number(self.number()?)]),
            _ => Err(self.must_be("a formula in quotes, as in `\"count\"` or `\"width, height\"`")),
        }
    }

    pub fn count(self, variables: &[Name], most_axes: usize) -> Result<Count, Finding> {
        let axes = self.formulas(variables)?;
        if axes.len() > most_axes {
            let wanted = match most_axes {
                1 => "one formula",
                _ => "at most three formulas",
            };
            return Err(self.must_be(wanted));
        }
        Ok(Count {
            axes,
            line: self.line(),
        })
    }
}
