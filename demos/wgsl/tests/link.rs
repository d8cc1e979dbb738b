//! What linking keeps, replaces and leaves out.

use text::Name;
use wgsl::{Files, Library, Module, Shader};

const STEP: &str = "// uses: lib.wgsl
@group(0) @binding(0) var<storage, read_write> values: array<f32>;
@group(0) @binding(1) var<storage, read> light: array<f32>;

fn damping() -> f32 { return half(); }

@compute @workgroup_size(1)
fn main() {
    let light = damping();
    values[0] *= light;
}

@compute @workgroup_size(1)
fn shine() {
    for (var light = 0; light < 1; light++) {}
    values[0] = light[0];
}
";
const LIB: &str = "fn half() -> f32 { return 0.5; }\nfn spare() -> f32 { return 2.0; }\n";
const BUG: &str = "// flags: bug\nfn damping() -> f32 { return 0.25; }\n";

fn reflect(files: &[(&str, &str)]) -> Result<Library, String> {
    let sources = files
        .iter()
        .map(|&(path, text)| (path.to_owned(), text.to_owned()));
    Library::reflect(sources.collect()).map_err(|error| error.to_string())
}

fn link(shader: Shader, edits: &[(&str, &str)]) -> Module {
    let library = reflect(&[("step.wgsl", STEP), ("lib.wgsl", LIB), ("bug.wgsl", BUG)]).unwrap();
    let edits: Files = edits
        .iter()
        .map(|&(path, text)| (path.to_owned(), text.to_owned()))
        .collect();
    library.link(&shader, &edits)
}

fn step() -> Shader {
    Shader::new("step.wgsl", &[])
}

fn bindings(module: &Module) -> Vec<Name> {
    module.bindings.iter().map(|binding| binding.name).collect()
}

#[test]
fn a_module_has_only_what_its_entry_point_reaches() {
    let main = link(step(), &[]);
    assert_eq!(
        bindings(&main),
        ["values"],
        "a local is not the binding of the same name"
    );
    assert!(main.source.contains("fn half") && !main.source.contains("fn spare"));
    assert_eq!(
        bindings(&link(step().entry("shine"), &[])),
        ["values", "light"]
    );
}

#[test]
fn a_part_replaces_declarations_and_no_line_moves() {
    let module = link(Shader::new("step.wgsl", &["bug.wgsl"]), &[]);
    assert!(module.is_bug && module.source.contains("0.25") && !module.source.contains("half()"));
    assert_eq!(module.files, ["step.wgsl", "bug.wgsl"]);
    let line_of = |text: &str, words| text.lines().position(|line| line.contains(words)).unwrap();
    assert_eq!(line_of(&module.source, "fn main"), line_of(STEP, "fn main"));
    let line = line_of(&module.source, "0.25") as u32 + 1;
    assert_eq!(module.listing.place(line), ("bug.wgsl", 2));
}

#[test]
fn a_change_that_nothing_calls_is_compiled_and_not_said_to_run() {
    let idle = link(step(), &[("lib.wgsl", &LIB.replace("2.0", "oops"))]);
    assert!(idle.source.contains("oops") && idle.edits_in_use.is_empty());
    let running = link(step(), &[("lib.wgsl", &LIB.replace("0.5", "0.6"))]);
    assert_eq!(running.edits_in_use, ["lib.wgsl"]);
}

#[test]
fn a_change_to_another_kernel_of_the_file_needs_none_of_its_bindings() {
    let module = link(
        step(),
        &[("step.wgsl", &STEP.replace("light[0]", "light[1]"))],
    );
    assert_eq!(bindings(&module), ["values"]);
    assert_eq!(module.idle_bindings, ["light"]);
}

#[test]
fn a_kernel_that_only_reads_a_buffer_leaves_out_a_change_that_writes_it() {
    let reader = "// uses: step.wgsl
@group(0) @binding(0) var<storage, read> values: array<f32>;
@compute @workgroup_size(1) fn main() { _ = values[0] * damping(); }";
    let library = reflect(&[
        ("step.wgsl", STEP),
        ("lib.wgsl", LIB),
        ("read.wgsl", reader),
    ]);
    let edits = Files::from([("step.wgsl".to_owned(), STEP.replace("light[0]", "light[1]"))]);
    let module = library
        .unwrap()
        .link(&Shader::new("read.wgsl", &[]), &edits);
    assert!(module.source.contains("fn damping") && !module.source.contains("fn shine"));
}

#[test]
fn a_mistake_in_the_library_is_placed_in_its_own_file() {
    let broken = reflect(&[
        ("a.wgsl", "// uses: b.wgsl\nconst A = B;"),
        ("b.wgsl", "\n\nconst B = ;"),
    ]);
    assert!(broken.unwrap_err().starts_with("shaders/b.wgsl:3: "));
    let missing = reflect(&[("step.wgsl", STEP), ("lob.wgsl", LIB)]).unwrap_err();
    assert!(
        missing.contains("no shader `lib.wgsl`; the nearest is `lob.wgsl`"),
        "{missing}"
    );
}

#[test]
fn a_declaration_starts_at_the_comment_above_it() {
    let source = "const A = 1;\n\n// Why.\nfn wrap() {\n}\nconst B = 2;\n";
    let lines = ["A", "wrap", "B"].map(|name| wgsl::declaration::line_of(source, name).unwrap());
    assert_eq!(lines, [1, 3, 6]);
}
