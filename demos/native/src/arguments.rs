//! Reads the values that several commands' options take.

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub fn count(text: &str) -> Result<u32, String> {
    let value = text::number::parse(text, true).map_err(|problem| format!("`{text}` {problem}"))?;
    match u32::try_from(value as i64) {
        Ok(count) if count > 0 => Ok(count),
        _ => Err(format!("`{text}` is out of range")),
    }
}

pub fn size<const LEAST: u32>(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| {
        let side = text.trim().parse().ok()?;
        (LEAST..=4096).contains(&side).then_some(side)
    };
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| format!("expected WIDTHxHEIGHT, each from {LEAST} to 4096"))
}
