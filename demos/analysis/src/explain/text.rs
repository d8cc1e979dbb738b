//! A source as a row of tokens, and ways to find the parts of one that may not parse.

use std::cell::Cell;
use std::ops::Range;

use naga::Span;
use wgsl::token;

use super::Fault;

/// Positions in the row of tokens.
pub type Tokens = Range<usize>;

const LONGEST_QUOTE: usize = 60;
const WIDEST_MARGIN: usize = 200;
/// With those of other languages, so that they can be named.
const LONG_MARKS: &str =
    "++ -- && || << >> <= >= == != += -= *= /= %= &= |= ^= <<= >>= -> => :: === !==";
pub const KEYWORDS: &str = "alias break case const const_assert continue continuing default \
                            discard else enable fn for if let loop override return struct switch \
                            var while";
/// From the loosest to the tightest.
const OPERATORS: [&str; 10] = [
    "= += -= *= /= %= &= |= ^= <<= >>=",
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== != < > <= >=",
    "<< >>",
    "+ -",
    "* / %",
];

/// Whether a word is in a list that is written with spaces.
pub fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

struct Token<'a> {
    word: &'a str,
    start: usize,
    line: u32,
    /// The other bracket of a pair.
    partner: Option<usize>,
}

impl Token<'_> {
    fn end(&self) -> usize {
        self.start + self.word.len()
    }

    /// Whether `joined`, which is this and what touches it, is one token.
    fn grows_into(&self, joined: &str) -> bool {
        let is_decimal =
            self.word.starts_with(|first: char| first.is_ascii_digit()) && !joined.contains('x');
        let in_exponent = ["e-", "e+"]
            .iter()
            .any(|sign| joined.ends_with(sign) || self.word.ends_with(sign));
        (is_decimal && in_exponent) || (self.partner.is_none() && among(joined, LONG_MARKS))
    }
}

pub struct Text<'a> {
    pub source: &'a str,
    tokens: Vec<Token<'a>>,
    /// How many times it has been given to naga again.
    pub parses: Cell<usize>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut text = Self {
            source,
            tokens: Vec::new(),
            parses: Cell::new(0),
        };
        let mut open = Vec::new();
        for token in token::tokens(source) {
            let word = token.text;
            let start = word.as_ptr().addr() - source.as_ptr().addr();
            if let Some(last) = text.tokens.last_mut()
                && last.end() == start
                && last.grows_into(&source[last.start..start + word.len()])
            {
                last.word = &source[last.start..start + word.len()];
            } else {
                text.tokens.push(Token {
                    word,
                    start,
                    line: token.line,
                    partner: None,
                });
                text.pair_last(&mut open);
            }
        }
        text
    }

    fn pair_last(&mut self, open: &mut Vec<usize>) {
        let at = self.len() - 1;
        if matches!(self.word(at), "(" | "[" | "{") || self.opens_template(at) {
            open.push(at);
            return;
        }
        // What this closes, and the openers that it shows will never be closed.
        let (opener, abandoned) = match self.word(at) {
            ">" => ("<", ""),
            ";" => ("", "<"),
            ")" => ("(", "<"),
            "]" => ("[", "<"),
            "}" => ("{", "< ( ["),
            _ => return,
        };
        while open
            .last()
            .is_some_and(|&last| among(self.word(last), abandoned))
        {
            open.pop();
        }
        if let Some(first) = open.pop_if(|last| self.word(*last) == opener) {
            self.tokens[first].partner = Some(at);
            self.tokens[at].partner = Some(first);
        }
    }

    /// Whether this is the `<` of `array<f32>` or its like.
    pub fn opens_template(&self, at: usize) -> bool {
        let name = self.before(at);
        let is_generic = among(name, "var array atomic ptr bitcast vec2 vec3 vec4")
            || name.starts_with("texture_")
            || matches!(name.as_bytes(), [b'm', b'a', b't', _, b'x', _]);
        self.word(at) == "<" && is_generic
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Empty past either end.
    pub fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.word)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        self.tokens.get(at)?.partner
    }

    pub fn line(&self, at: usize) -> u32 {
        self.tokens
            .get(at)
            .or(self.tokens.last())
            .map_or(1, |token| token.line)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        at == 0 || at >= self.len() || self.line(at - 1) < self.line(at)
    }

    /// Of the line that a token is on.
    pub fn indentation(&self, at: usize) -> usize {
        let line_start = self
            .tokens
            .partition_point(|token| token.line < self.line(at));
        let margin = self.source[..self.bytes(line_start..line_start).start]
            .chars()
            .rev();
        margin
            .take(WIDEST_MARGIN)
            .take_while(|&space| space != '\n')
            .map(|space| if space == '\t' { 4 } else { 1 })
            .sum()
    }

    pub fn is_name(&self, at: usize) -> bool {
        let word = self.word(at);
        word.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && !among(word, KEYWORDS)
    }

    pub fn is_number(&self, at: usize) -> bool {
        self.word(at)
            .starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn ends_value(&self, at: usize) -> bool {
        self.is_name(at) || self.is_number(at) || among(self.word(at), ") ]")
    }

    pub fn bytes(&self, tokens: Tokens) -> Range<usize> {
        let start = self
            .tokens
            .get(tokens.start)
            .map_or(self.source.len(), |token| token.start);
        let end = self.tokens[..tokens.end.min(self.len())]
            .last()
            .map_or(start, Token::end);
        start..end.max(start)
    }

    /// Those that a span touches, or else the next.
    pub fn tokens(&self, span: Span) -> Tokens {
        let bytes = span.to_range().unwrap_or_default();
        let first = self
            .tokens
            .partition_point(|token| token.end() <= bytes.start);
        let end = self.tokens.partition_point(|token| token.start < bytes.end);
        first..end.max(first + 1)
    }

    pub fn fault(&self, tokens: Tokens, message: impl Into<String>) -> Fault {
        let first = tokens.start.min(self.len().saturating_sub(1));
        Fault {
            span: self.bytes(first..tokens.end.max(first + 1)).into(),
            message: message.into(),
        }
    }

    pub fn fault_at(&self, at: usize, message: impl Into<String>) -> Fault {
        self.fault(at..at + 1, message)
    }

    /// On one line, without comments, and cut short if need be.
    pub fn quote(&self, tokens: Tokens) -> String {
        let mut quote = String::new();
        for at in tokens.start..tokens.end.min(self.len()) {
            if at > tokens.start && self.tokens[at - 1].end() < self.tokens[at].start {
                quote.push(' ');
            }
            quote.push_str(self.word(at));
            if quote.len() > LONGEST_QUOTE {
                quote.truncate(quote.floor_char_boundary(LONGEST_QUOTE));
                return quote + "…";
            }
        }
        quote
    }

    /// Without any round brackets that enclose it all.
    pub fn bare(&self, mut tokens: Tokens) -> Tokens {
        while self.word(tokens.start) == "("
            && self.past(tokens.start) == tokens.end
            && tokens.len() > 2
        {
            tokens = tokens.start + 1..tokens.end - 1;
        }
        tokens
    }

    /// The first of these tokens that is one of `words`.
    pub fn find(&self, mut tokens: Tokens, words: &str) -> Option<usize> {
        tokens.find(|&at| among(self.word(at), words))
    }

    /// The positions in a range, less whatever is inside brackets. A pair is given by its opener.
    pub fn outermost(&self, tokens: Tokens) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| Some(self.past(at));
        std::iter::successors(Some(tokens.start), next).take_while(move |&at| at < tokens.end)
    }

    /// The position after a token, or after the pair of brackets that it opens.
    pub fn past(&self, at: usize) -> usize {
        self.partner(at).unwrap_or(at).max(at) + 1
    }

    /// What lies between the semicolons or braces round a token. One of those belongs to what it
    /// ends.
    pub fn statement(&self, at: usize) -> Tokens {
        let is_end = |at: &usize| among(self.word(*at), "; { }");
        let start = (0..at).rfind(is_end).map_or(0, |end| end + 1);
        let end = (at..self.len()).find(is_end).unwrap_or(self.len());
        start..end
    }

    /// The module's own declarations, each with its attributes.
    pub fn declarations(&self) -> impl Iterator<Item = Tokens> {
        let mut start = 0;
        let ends = self
            .outermost(0..self.len())
            .filter(|&at| among(self.word(at), "; {"));
        ends.map(move |at| {
            let declaration = start..self.past(at);
            start = declaration.end;
            declaration
        })
    }

    pub fn enclosing_declaration(&self, at: usize) -> Tokens {
        self.declarations()
            .find(|declaration| declaration.contains(&at))
            .unwrap_or(0..self.len())
    }

    /// The position of the name of the function that a token is in.
    pub fn enclosing_function(&self, at: usize) -> Option<usize> {
        Some(self.find(self.enclosing_declaration(at), "fn")? + 1)
    }

    /// The opener of the innermost pair of brackets round a token.
    pub fn enclosing_bracket(&self, at: usize) -> Option<usize> {
        (0..at).rfind(|&opener| self.partner(opener).is_some_and(|closer| closer >= at))
    }

    /// The arguments of the call whose name is here.
    pub fn arguments(&self, name: usize) -> Vec<Tokens> {
        let opener = if self.word(name + 1) == "<" {
            self.past(name + 1)
        } else {
            name + 1
        };
        let Some(closer) = self.partner(opener).filter(|_| self.word(opener) == "(") else {
            return Vec::new();
        };
        let mut arguments = Vec::new();
        let mut start = opener + 1;
        let commas = self
            .outermost(start..closer)
            .filter(|&at| self.word(at) == ",");
        for end in commas.chain([closer]) {
            if start < end {
                arguments.push(start..end);
            }
            start = end + 1;
        }
        arguments
    }

    /// How tightly this binds, if it is an assignment (0) or an operator between two values.
    pub fn precedence(&self, at: usize) -> Option<usize> {
        let level = OPERATORS
            .iter()
            .position(|level| among(self.word(at), level));
        level.filter(|_| self.ends_value(at.wrapping_sub(1)) && self.partner(at).is_none())
    }

    /// What an operator, a `.` or a `[` applies to on its left.
    pub fn left_operand(&self, operator: usize) -> Tokens {
        let level = self.precedence(operator);
        let mut start = operator;
        while let Some(last) = start.checked_sub(1) {
            match self.partner(last) {
                Some(opener) if opener < last && self.word(last) != "}" => start = opener,
                None if self.continues_operand(last, level) => start = last,
                _ => break,
            }
        }
        start..operator
    }

    pub fn right_operand(&self, operator: usize) -> Tokens {
        let level = self.precedence(operator).map(|level| level + 1);
        let opens = |at| self.past(at) > at + 1 && self.word(at) != "{";
        let mut rest = self.outermost(operator + 1..self.len());
        let end = rest.find(|&at| !opens(at) && !self.continues_operand(at, level));
        operator + 1..end.unwrap_or(self.len())
    }

    /// An operand holds operators of level `loosest` and tighter, or none at all.
    fn continues_operand(&self, at: usize, loosest: Option<usize>) -> bool {
        match (self.precedence(at), loosest) {
            (Some(level), Some(loosest)) => level >= loosest,
            (None, Some(_)) if among(self.word(at), "- ! ~ * &") => true,
            _ => self.is_name(at) || self.is_number(at) || self.word(at) == ".",
        }
    }
}
