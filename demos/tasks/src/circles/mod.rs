//! No crate has a circle of imports among its modules, bar a parent and its own children.
//!
//! A module answers for what its children import. So if `a::x` imports `b`, and `b` imports
//! `a::y`, then `a` and `b` are a circle.

mod modules;

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::Path;

use crate::shell::root;
use modules::{Crate, Segments};

/// For each module, the siblings that it imports, and a place where it does.
type Graph = BTreeMap<Segments, BTreeMap<Segments, String>>;

fn imports_among_siblings(whole: &Crate) -> Graph {
    let mut graph = Graph::new();
    for (user, module) in &whole.modules {
        for path in &module.paths {
            for used in whole.route(user, path).modules {
                // The two never differ if one is inside the other.
                let Some(depth) = user.iter().zip(&used).position(|(a, b)| a != b) else {
                    continue;
                };
                let written = path.join("::").replace("::self", "");
                let place = format!("{} uses {} ({written})", user.join("::"), used.join("::"));
                graph
                    .entry(user[..=depth].to_vec())
                    .or_default()
                    .entry(used[..=depth].to_vec())
                    .or_insert(place);
            }
        }
    }
    graph
}

/// The imports on the shortest way from a module back to itself, through no module that sorts
/// before it. That finds each circle only once.
fn circle_from(graph: &Graph, start: &Segments) -> Option<Vec<String>> {
    let mut reached = vec![start];
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((module, way)) = queue.pop_front() {
        for (next, place) in graph.get(module).into_iter().flatten() {
            let mut way = way.clone();
            way.push(place.clone());
            if next == start {
                return Some(way);
            }
            if next > start && !reached.contains(&next) {
                reached.push(next);
                queue.push_back((next, way));
            }
        }
    }
    None
}

fn circles(source: &str, folder: &Path) -> Vec<String> {
    let graph = imports_among_siblings(&Crate::read(source, folder));
    graph
        .keys()
        .filter_map(|start| circle_from(&graph, start))
        .map(|way| way.join("; "))
        .collect()
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let mut found = Vec::new();
    for entry in fs::read_dir(root().join("demos")).unwrap() {
        let package = entry.unwrap().path();
        let folder = package.join("src");
        let sources: Vec<String> = ["lib.rs", "main.rs"]
            .iter()
            .filter_map(|file| fs::read_to_string(folder.join(file)).ok())
            .collect();
        let is_crate = package.join("Cargo.toml").exists();
        assert_eq!(!sources.is_empty(), is_crate, "{}", package.display());
        for source in sources {
            for circle in circles(&source, &folder) {
                found.push(format!("{}: {circle}", package.display()));
            }
        }
    }
    assert!(found.is_empty(), "circles:\n{}", found.join("\n"));
}

/// The circles of a crate in which `b` imports `a`, and `a` has this text.
fn circles_with(a: &str) -> Vec<String> {
    let source = format!(
        "mod a {{ pub struct A; {a} }}
         mod b {{ use crate::a::A; pub struct B; pub fn run() {{}} }}
         mod c {{ pub struct C(crate::b::B); }}
         pub use b::B as Renamed;
         pub use c::*;
         pub use wgpu;
         pub struct Root(a::A);"
    );
    circles(&source, Path::new(""))
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    assert_eq!(
        circles_with("use crate::c::C;"),
        ["a uses c (crate::c::C); c uses b (crate::b::B); b uses a (crate::a::A)"]
    );
    for a in [
        "use crate::b;",
        "use crate::{Root, b::{self as other}};",
        "use super::b::*;",
        "fn f() { use crate::b::B; }",
        "fn f() -> Vec<super::b::B> { Vec::new() }",
        "fn f() { println!(\"{:?}\", (1, crate::b::run())); }",
        "macro_rules! m { () => { $crate::b::run() } }",
        "use crate::Renamed;",
        "use crate::C;",
        "use super::*; fn f(_: Renamed) {}",
        "mod child { use super::super::b::B; }",
    ] {
        assert_eq!(circles_with(a).len(), 1, "{a}");
    }
    assert_eq!(
        circles_with("mod x { use super::y; } mod y { use crate::a::x; }"),
        ["a::x uses a::y (super::y); a::y uses a::x (crate::a::x)"]
    );
}

#[test]
fn a_parent_and_its_children_are_no_circle() {
    for a in [
        "use crate::Root;",
        "use crate::wgpu::Device;",
        "use super::*; fn f(b: Root) -> Root { b }",
        "use child::X; mod child { use super::*; pub struct X(A); }",
    ] {
        assert_eq!(circles_with(a), [""; 0], "{a}");
    }
}
