//! Colours WGSL with the class names that mdBook's themes already style.

use std::sync::LazyLock;

use maud::html;
use regex::Regex;

/// Each group's name is the highlight.js class of what it matches.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?<comment> //.* | /\*(?s:.*?)\*/ )
        | (?<meta> @\w+ )
        | \b(?<keyword> alias | break | case | const | const_assert | continue | continuing | default | discard | else
            | enable | fn | for | if | let | loop | override | requires | return | struct | switch | var | while
            | function | private | workgroup | uniform | storage | read | write | read_write )\b
        | \b(?<type> bool | [fiu]32 | f16 | array | atomic | ptr | vec[2-4][fiuh]? | mat[2-4]x[2-4][fh]? | sampler
            | texture_\w+ | [A-Z][a-z]\w* )\b
        | \b(?<number> true | false | 0x[[:xdigit:]]+[iu]? | \d+ (?:\.\d*)? (?:e[+-]?\d+)? [fiuh]? )
        | \b(?<title> [a-z_]\w* )\(
        | \w+";
    Regex::new(pattern).expect("valid")
});

pub fn wgsl(code: &str) -> String {
    let mut pieces = Vec::new();
    let mut copied = 0;
    for found in TOKEN.captures_iter(code) {
        if let Some((class, token)) =
            TOKEN.capture_names().flatten().find_map(|class| Some((class, found.name(class)?)))
        {
            pieces.push((&code[copied..token.start()], class, token.as_str()));
            copied = token.end();
        }
    }
    let markup = html! {
        @for (before, class, token) in pieces { (before) span class={ "hljs-" (class) } { (token) } }
        (code[copied..])
    };
    markup.into_string()
}
