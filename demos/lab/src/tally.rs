//! The readouts that every demo has. They are read off the plan that runs.

use plan::picture::{Paint, Shape};
use plan::{Grid, Plan};
use text::number::grouped;

use crate::instrument::Readout;
use crate::readings::{Readings, Value};

/// The readouts that every lab shows.
pub const ALWAYS: [&str; 3] = ["workgroups", "invocations", "idle"];

/// The readouts that come from a clock, and so only from a lab that is running.
pub const TIMED: [&str; 3] = ["fps", "time", "cpu-time"];

pub static READOUTS: &[Readout] = &[
    Readout::new("workgroups", "workgroups"),
    Readout::new("invocations", "invocations"),
    Readout::new("idle", "idle"),
    Readout::new("grid", "dispatched"),
    Readout::new("resident", "resident"),
    Readout::new("stepped", "stepped"),
    Readout::new("drawn", "drawn"),
    Readout::new("method", "drawing"),
    Readout::new("uploaded", "bytes uploaded"),
    Readout::new("memory", "bytes in buffers"),
    Readout::new("fps", "fps"),
    Readout::new("time", ""),
    Readout::new("cpu-time", "to plan and submit"),
    Readout::new("governor", ""),
];

pub fn report(plan: &Plan, readings: &mut Readings) {
    report_steps(plan, readings);
    readings.report("resident", plan.resident);
    let uploaded = plan.uploads.iter().map(|upload| upload.bytes.len() as u64);
    readings.report("uploaded", Value::Count(uploaded.sum()));
    let memory = plan.buffers.iter().map(|buffer| buffer.size);
    readings.report("memory", Value::Count(memory.sum()));

    let (method, drawn) = match plan.picture.as_ref().map(|picture| &picture.paint) {
        None | Some(Paint::Keep) => return,
        Some(Paint::Splat { drawn }) => ("splat", Some(*drawn)),
        Some(Paint::Stamp { drawn }) => ("stamp", Some(*drawn)),
        Some(Paint::Raster { batches, .. }) => {
            let own = || batches.iter().filter(|batch| !batch.is_decoration);
            let name = match own().next().map(|batch| batch.shape) {
                Some(Shape::Sprites) => "sprite",
                Some(Shape::Triangles) => "triangle",
                Some(Shape::Points) => "point",
                Some(Shape::Lines) => "line",
                Some(Shape::Billboards) => "billboard",
                None => "no",
            };
            // Only the GPU knows how many an indirect batch draws.
            let is_counted = own().all(|batch| batch.indirect.is_none());
            let lengths = own().map(|batch| batch.particles.len() as u32);
            (name, is_counted.then(|| lengths.sum()))
        }
    };
    readings.report("method", Value::Text(method.to_owned()));
    if let Some(drawn) = drawn {
        readings.report("drawn", drawn);
    }
}

/// Only the GPU knows the size of an indirect dispatch, so its scene reports that when it has read
/// it back.
fn report_steps(plan: &Plan, readings: &mut Readings) {
    let mut steps = Vec::new();
    for dispatch in plan.dispatches() {
        if let Some(particles) = dispatch.stepping {
            if dispatch.indirect.is_some() {
                return;
            }
            steps.push((dispatch.grid, particles));
        }
    }
    if !steps.is_empty() {
        report_grids(&steps, readings);
    }
}

/// Takes each dispatch's grid, and how many particles it had to step.
pub fn report_grids(steps: &[(Grid, u32)], readings: &mut Readings) {
    let mut workgroups = 0;
    let mut invocations = 0;
    let mut stepped = 0;
    let mut grids = Vec::new();
    for &(grid, particles) in steps {
        workgroups += u64::from(grid.workgroups());
        invocations += grid.invocations();
        stepped += grid.invocations().min(particles.into());
        grids.push(format!("{} × {}", grouped(grid.columns.into()), grid.rows));
    }
    readings.report("workgroups", Value::Count(workgroups));
    readings.report("invocations", Value::Count(invocations));
    readings.report("idle", Value::Count(invocations - stepped));
    readings.report("stepped", Value::Count(stepped));
    readings.report("grid", Value::Text(grids.join(" + ")));
}
