//! The menu of a lab's files.

use lab::edit::Kernel;
use maud::{Markup, html};
use text::Name;
use wgsl::Files;

use crate::library;

fn files(kernel: &Kernel) -> Vec<Name> {
    library::book().module(&kernel.shader).files.clone()
}

/// The first kernel that has this file in it.
pub fn user<'a>(kernels: &'a [Kernel], path: &str) -> Option<&'a Kernel> {
    kernels
        .iter()
        .find(|kernel| files(kernel).iter().any(|file| *file == path))
}

pub fn is_editable(kernels: &[Kernel], path: &str) -> bool {
    let only_locked =
        user(kernels, path).is_some_and(|kernel| kernel.locked && kernel.shader.file == path);
    let read_only = library::book()
        .get(path)
        .is_some_and(|file| file.is_read_only);
    !read_only && !only_locked
}

/// The bug that a switch has put into that file, or else the file itself if it is in use.
pub fn in_use(kernels: &[Kernel], path: &str) -> Option<String> {
    for kernel in kernels {
        let module = library::book().module(&kernel.shader);
        if let Some((_, bug)) = module.bugs.iter().find(|(file, _)| *file == path) {
            return Some(bug.to_string());
        }
    }
    user(kernels, path).map(|_| path.to_owned())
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
    let own_files = |kernel: &Kernel| {
        let mut paths = files(kernel);
        paths.retain(|path| user(kernels, path).is_some_and(|first| std::ptr::eq(first, kernel)));
        paths.sort_by_key(|path| !is_editable(kernels, path));
        paths
    };
    html! {
        @for kernel in kernels {
            @let paths = own_files(kernel);
            @if !paths.is_empty() {
                optgroup label={ "Kernel " (kernel.shader.file) } {
                    @for path in paths { (option(&path)) }
                }
            }
        }
        @if !unused.is_empty() { optgroup label="Not in use at these settings" { @for path in unused { (option(path)) } } }
    }
}
