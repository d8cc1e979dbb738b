//! Limits that must hold however a program comes at them.

use compiler::program::{self, CheckOptions};
use interpreter::executor::{Kernels, Memory};
use lab::View;
use lab::clock::NOMINAL_FRAME;
use lab::readings::Fault;
use plan::{Device, Op, Sample};
use text::Name;

use crate::{BOIDS, changed, mistakes};

/// Each round of its repeat, on line 4, launches 2²⁸ invocations.
const INDIRECT: &str = r#"//! controls.rounds = { start = 1, range = [0, 99] }
//! frame = [
//!     { run = "plan", over = 1 },
//!     { repeat = "rounds", steps = [{ run = "idle", indirect = "groups" }] },
//! ]
@group(0) @binding(0) var<storage, read_write> groups: array<u32, 3>;
@compute @workgroup_size(1)
fn plan() { groups = array(1024u, 1024u, 1u); }
@compute @workgroup_size(256)
fn idle() {}"#;

/// Runs a frame, all but its indirect dispatches. What it read arrives late, as it does in a page.
fn fault_after_a_frame(text: &str) -> Option<Fault> {
    let book = library::book();
    let program = program::compile(Name::new("test.wgsl"), text, &book).unwrap();
    let mut lab = program.open(&book, Device::default());
    let view = View::new(64.0, 64.0);
    let frame = lab.frame(NOMINAL_FRAME, view);
    let plan = &frame.plans[0];
    let mut kernels = Kernels::checking();
    kernels.library = frame.library.clone();
    let mut memory = Memory::default();
    memory.prepare(plan);
    for op in &plan.work {
        match op {
            Op::Dispatch(dispatch) if dispatch.indirect.is_some() => {}
            Op::Dispatch(dispatch) => kernels.dispatch(dispatch, &mut memory, &mut []).unwrap(),
            other => memory.transfer(other),
        }
    }
    lab.frame(NOMINAL_FRAME, view);
    for probe in &plan.probes {
        lab.observe(&Sample {
            pane: 0,
            bytes: memory.read(probe),
            probe: probe.clone(),
        });
    }
    lab.readings().fault.clone()
}

#[test]
fn indirect_steps_count_towards_a_frames_invocations() {
    let with_rounds = |start| fault_after_a_frame(&changed(INDIRECT, "start = 1", start));
    assert_eq!(with_rounds("start = 15"), None);
    let fault = with_rounds("start = 16").unwrap();
    assert_eq!(fault.line, 4);
    assert!(fault.message.contains("invocations"), "{fault}");
}

#[test]
fn an_indirect_step_that_is_refused_in_the_start_is_reported() {
    let text = changed(INDIRECT, "//! frame =", "//! start =");
    let fault = fault_after_a_frame(&changed(&text, "1024u, 1u", "1024u, 2u"));
    assert_eq!(fault.map(|fault| fault.line), Some(4));
}

#[test]
fn indirect_steps_count_towards_the_checkers_limit() {
    let text = changed(INDIRECT, "1024u, 1024u", "1024u, 65u");
    let options = CheckOptions {
        frames: 1,
        ..CheckOptions::default()
    };
    let refusal = program::check(&text, &library::book(), &options).unwrap_err();
    assert!(refusal.to_string().contains("the checker's limit"));
}

#[test]
fn a_kernel_is_held_to_webgpus_limit_on_samplers() {
    let mut text = "//! sizes = { image = \"1, 1\" }\n\
                    //! frame = [{ run = \"main\", over = 1 }]\n\
                    @group(0) @binding(0) var image: texture_2d<f32>;\n"
        .to_owned();
    let mut body = String::new();
    for number in 1..=17 {
        text += &format!("@group(0) @binding({number}) var sampler_{number}: sampler;\n");
        body += &format!("_ = textureSampleLevel(image, sampler_{number}, vec2f(), 0.0);");
    }
    text += &format!("@compute @workgroup_size(1) fn main() {{ {body} }}");
    let found = mistakes(&text);
    assert!(found[0].message.contains("17 samplers"), "{found:?}");
}

#[test]
fn the_particles_on_show_count_towards_a_programs_memory() {
    let shown = changed(
        BOIDS,
        r#""look", count = "count""#,
        r#""look", count = 30000000"#,
    );
    assert_eq!(mistakes(&shown), []);
    let sizes = r#"boids = "count", next_boids = "count""#;
    let found = mistakes(&changed(&shown, sizes, "boids = 1e7, next_boids = 1e7"));
    assert_eq!(found.len(), 1);
    assert!(found[0].message.contains("limit of 1,024 MiB"), "{found:?}");
}
