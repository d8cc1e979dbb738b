//! Colours WGSL with the class names that mdBook's themes already style.

use std::sync::LazyLock;

use maud::{Markup, html};
use regex::bytes::{Regex, RegexBuilder};

/// Each group's name is the highlight.js class of what it matches. The editor reads the same file.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let classes: Vec<[String; 2]> =
        serde_json::from_str(include_str!("wgsl-tokens.json")).expect("valid");
    let groups: String = classes
        .iter()
        .map(|[class, pattern]| format!("(?<{class}>{pattern})|"))
        .collect();
    // `\w` is ASCII in the editor's JavaScript too, and Unicode's takes long to compile.
    let pattern = groups + r"\w+";
    let regex = RegexBuilder::new(&pattern).unicode(false).build();
    regex.expect("valid")
});

pub fn block(code: &str) -> Markup {
    let mut pieces = Vec::new();
    let mut copied = 0;
    for found in TOKEN.captures_iter(code.as_bytes()) {
        if let Some((class, token)) = TOKEN
            .capture_names()
            .flatten()
            .find_map(|class| Some((class, found.name(class)?)))
        {
            // A function's name is known by the bracket after it, which is not part of it.
            let mut text = &code[token.range()];
            if class == "title" {
                text = text.trim_end_matches('(');
            }
            pieces.push((&code[copied..token.start()], class, text));
            copied = token.start() + text.len();
        }
    }
    // `nohighlight` keeps mdBook's own highlighter, which has no WGSL, from undoing ours.
    html! {
        pre { code.nohighlight.hljs data-language="wgsl" {
            @for (before, class, token) in pieces {
                (before) span class={ "hljs-" (class) } { (token) }
            }
            (code[copied..])
        } }
    }
}
