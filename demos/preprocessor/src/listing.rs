//! A fenced block of code, which may include files.

use std::path::Path;

use maud::html;

use crate::directive::Directive;
use crate::edit::{Edit, Problem};
use crate::fence::Fence;
use crate::{highlight, include};

/// Fills in a block's includes, names their file above it, and highlights it if it is WGSL.
pub fn expand(fence: &Fence, markdown: &str, folder: &Path, root: &Path) -> Edit {
    let body = &markdown[fence.body.clone()];
    let mut code = String::new();
    let mut copied = 0;
    let mut files = Vec::new();
    for directive in Directive::all_in(body).filter(|directive| directive.name == "include") {
        code += &body[copied..directive.range.start];
        code += &include::read(directive.argument, folder)
            .map_err(|error| Problem::new(directive.range.start, format!("{error:#}")))?;
        copied = directive.range.end;
        let written = directive.argument.split(':').next().unwrap_or_default();
        files.push(from_root(&folder.join(written), root).unwrap_or_else(|| written.to_owned()));
    }
    code += &body[copied..];
    files.dedup();

    let block = if fence.language == "wgsl" {
        highlight::block(&code).into_string() + "\n"
    } else {
        let opening = &markdown[fence.whole.start..fence.body.start];
        let closing = &markdown[fence.body.end..fence.whole.end];
        format!("{opening}{code}{closing}")
    };
    let caption = html! {
        @if !files.is_empty() { div.listing-source { (files.join(", ")) } "\n\n" }
    };
    Ok((fence.whole.clone(), caption.into_string() + &block))
}

/// A file's path within the project, if that is where it is.
fn from_root(file: &Path, root: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    let relative = file.strip_prefix(root.canonicalize().ok()?).ok()?;
    Some(relative.to_string_lossy().replace('\\', "/"))
}
