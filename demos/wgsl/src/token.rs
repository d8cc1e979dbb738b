//! Splits WGSL into words, numbers and single marks. It never fails, so half-typed code is fine.

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub line: u32,
    /// The offset of the byte after it.
    pub end: usize,
}

impl Token<'_> {
    pub fn is_line_comment(&self) -> bool {
        self.text.starts_with("//")
    }

    pub fn is_word(&self) -> bool {
        self.text
            .starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

/// Comments are left out.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    tokens_and_line_comments(source).filter(|token| !token.is_line_comment())
}

pub fn tokens_and_line_comments(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    let mut line = 1;
    let mut open_comments = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &source[end..];
            let first = rest.chars().next()?;
            let in_word = |next: char| {
                next.is_alphanumeric() || next == '_' || (next == '.' && first.is_ascii_digit())
            };
            let length = match rest.get(..2) {
                Some("/*") => 2,
                Some("*/") if open_comments > 0 => 2,
                Some("//") if open_comments == 0 => rest.find(is_line_break).unwrap_or(rest.len()),
                _ if in_word(first) => rest.find(|next| !in_word(next)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            let text = &rest[..length];
            end += length;
            match text {
                "/*" => open_comments += 1,
                "*/" => open_comments -= 1,
                "\n" => line += 1,
                _ if open_comments > 0 || first.is_whitespace() => {}
                _ => return Some(Token { text, line, end }),
            }
        }
    })
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
