//! The menu of a lab's files.

use maud::{Markup, html};
use scenes::edit::{Files, Kernel};
use scenes::shader::File;

/// The first kernel that has this file in it.
pub fn user<'a>(kernels: &'a [Kernel], path: &str) -> Option<&'a Kernel> {
    kernels
        .iter()
        .find(|kernel| kernel.shader.files().iter().any(|file| file.path == path))
}

pub fn is_editable(kernels: &[Kernel], path: &str) -> bool {
    let only_locked =
        user(kernels, path).is_some_and(|kernel| kernel.locked && kernel.shader.name() == path);
    File::named(path).ok().is_none_or(File::is_editable) && !only_locked
}

/// That file if it is in use, or else the one that a switch has put in its place.
pub fn in_use(kernels: &[Kernel], path: &str) -> Option<&'static str> {
    let wanted = File::named(path).ok()?.role();
    let mut files = kernels.iter().flat_map(|kernel| kernel.shader.files());
    files
        .find(|file| file.role() == wanted)
        .map(|file| file.path)
}

/// Each file once, under the first kernel that uses it.
pub fn options(kernels: &[Kernel], edits: &Files, shown: &str) -> Markup {
    let option = |path: &str| {
        html! {
            option value=(path) selected[path == shown] {
                (path) @if edits.contains_key(path) { " (edited)" } @else if !is_editable(kernels, path) { " (read only)" }
            }
        }
    };
    let mut unused: Vec<&str> = edits
        .keys()
        .map(String::as_str)
        .filter(|&path| path != shown)
        .chain([shown])
        .collect();
    unused.retain(|path| user(kernels, path).is_none());
    html! {
        @for kernel in kernels {
            @let own = kernel.shader.files().iter().filter(|file| user(kernels, file.path).is_some_and(|first| std::ptr::eq(first, kernel)));
            @let mut paths = own.map(|file| file.path).collect::<Vec<_>>();
            @let () = paths.sort_by_key(|path| !is_editable(kernels, path));
            @if !paths.is_empty() {
                optgroup label={ "Kernel " (kernel.shader.name()) } { @for path in paths { (option(path)) } }
            }
        }
        @if !unused.is_empty() { optgroup label="Not in use at these settings" { @for path in unused { (option(path)) } } }
    }
}
