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
pub fn kernel_using<'a>(kernels: &'a [Kernel], path: &str) -> Option<&'a Kernel> {
    kernels
        .iter()
        .find(|kernel| files(kernel).iter().any(|file| *file == path))
}

pub fn is_editable(kernels: &[Kernel], path: &str) -> bool {
    let is_locked = kernel_using(kernels, path)
        .is_some_and(|kernel| kernel.locked && kernel.shader.file == path);
    let is_read_only = library::book()
        .get(path)
        .is_some_and(|file| file.is_read_only);
    !is_read_only && !is_locked
}

/// The file that runs in place of that one's declaration of `name`, or the bug that a switch has
/// put anywhere in it. Otherwise the file itself, if it is in use.
pub fn in_use(kernels: &[Kernel], path: &str, name: &str) -> Option<String> {
    for kernel in kernels {
        for one in &library::book().module(&kernel.shader).replacements {
            if one.replaced == path && (one.is_bug || one.name == name) {
                return Some(one.by.to_string());
            }
        }
    }
    kernel_using(kernels, path).map(|_| path.to_owned())
}

/// Each file once, under the first kernel that uses it.
pub fn options(kernels: &[Kernel], edits: &Files, shown: &str) -> Markup {
    let option = |path: &str| {
        html! {
            option value=(path) selected[path == shown] {
                (path)
                @if edits.contains_key(path) {
                    " (edited)"
                } @else if !is_editable(kernels, path) {
                    " (read only)"
                }
            }
        }
    };
    let mut unused: Vec<&str> = edits.keys().map(String::as_str).collect();
    unused.retain(|&path| path != shown);
    unused.push(shown);
    unused.retain(|path| kernel_using(kernels, path).is_none());
    html! {
        @for (position, kernel) in kernels.iter().enumerate() {
            @let paths = files_first_used_by(kernels, position);
            @if !paths.is_empty() {
                optgroup label={ "Kernel " (kernel.shader.file) } {
                    @for path in paths { (option(&path)) }
                }
            }
        }
        @if !unused.is_empty() {
            optgroup label="Not in use at these settings" {
                @for path in unused { (option(path)) }
            }
        }
    }
}

/// Those that can be edited come first.
fn files_first_used_by(kernels: &[Kernel], position: usize) -> Vec<Name> {
    let mut paths = files(&kernels[position]);
    paths.retain(|path| kernel_using(&kernels[..position], path).is_none());
    paths.sort_by_key(|path| !is_editable(kernels, path));
    paths
}
