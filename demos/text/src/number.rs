//! Numbers as people type and read them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("is not a number")]
    NotANumber,
    #[error("is not a whole number")]
    NotWhole,
    #[error(
        "could mean thousands or a decimal; write it without the separator, \
         or with another number of decimals"
    )]
    Ambiguous,
}

/// Reads `100000`, `100,000`, `100 000`, `1e5`, `100k`, `1.5M` and `0,5`, and refuses what could be
/// misread.
pub fn parse(text: &str, whole: bool) -> Result<f64, NumberError> {
    let text = text.trim().replace('−', "-");
    let (digits, scale) = match text.char_indices().last() {
        Some((at, 'k' | 'K')) => (text[..at].trim_end(), 1e3),
        Some((at, 'm' | 'M')) if whole => (text[..at].trim_end(), 1e6),
        _ => (text.as_str(), 1.0),
    };
    let counts_things = whole && scale == 1.0;
    let plain = match thousands_separator(digits) {
        Some((',', 1)) if !counts_things => return Err(NumberError::Ambiguous),
        Some(('.', 1)) if counts_things => return Err(NumberError::Ambiguous),
        Some(('.', 1)) | None => digits.replacen(',', ".", 1),
        Some((separator, _)) => digits.replace(separator, ""),
    };

    let value = plain.parse::<f64>().map_err(|_| NumberError::NotANumber)? * scale;
    if !value.is_finite() {
        Err(NumberError::NotANumber)
    } else if !whole {
        Ok(value)
    } else if (value - value.round()).abs() > 1e-6 {
        Err(NumberError::NotWhole)
    } else {
        Ok(value.round())
    }
}

/// The character that splits `text` into groups of three digits, and how often it occurs.
fn thousands_separator(text: &str) -> Option<(char, usize)> {
    let text = text.trim_start_matches(['-', '+']);
    let separator = text.chars().find(|character| !character.is_ascii_digit())?;
    let groups: Vec<&str> = text.split(separator).collect();
    let grouped = ",. _'’\u{a0}\u{202f}".contains(separator)
        && (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..]
            .iter()
            .all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    grouped.then_some((separator, groups.len() - 1))
}

/// `1563` as `1,563`.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// A number with `decimals` places and grouped thousands.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let sign = if value < 0.0 && text.bytes().any(|digit| matches!(digit, b'1'..=b'9')) {
        "−"
    } else {
        ""
    };
    match whole.parse() {
        Ok(whole) => format!("{sign}{}{fraction}", grouped(whole)),
        Err(_) => format!("{value:e}"),
    }
}
