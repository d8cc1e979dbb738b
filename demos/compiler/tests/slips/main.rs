//! What a reader is told of code that does not compile.

mod beginners;
mod mutations;

/// Why a message is not a plain sentence, if it is not.
fn flaw(message: &str) -> Option<&'static str> {
    let prose: Vec<&str> = message.split('`').step_by(2).collect();
    let code: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let is_name_in_rust = |word: &str| {
        word.chars().skip(1).any(char::is_uppercase)
            && !word.starts_with("WGSL")
            && !word.starts_with("U+")
    };
    if prose.len() == code.len() {
        Some("a quotation is left open")
    } else if code.iter().any(|code| code.trim().is_empty())
        || prose.iter().any(|part| part.contains("  "))
    {
        Some("it has a hole")
    } else if prose.iter().any(|part| {
        part.contains(['[', '{', '<', '$', '\n']) || part.split(' ').any(is_name_in_rust)
    }) || ["Abstract", "Sint", "Uint", "naga", "Naga", "{anonymous"]
        .iter()
        .any(|word| message.contains(word))
    {
        Some("it shows naga's insides")
    } else if !message.ends_with('.') || message.len() > 400 {
        Some("it is not a short sentence")
    } else {
        None
    }
}
