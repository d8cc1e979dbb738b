//! The readouts that every demo has. They are read off the plan that runs.

use plan::picture::{Paint, Shape};
use plan::{Dispatch, Grid, Plan};
use text::number::grouped;

use crate::instrument::Readout;
use crate::readings::{Readings, Value};

/// The readouts that every lab shows.
pub const ALWAYS: [&str; 3] = ["workgroups", "invocations", "idle"];

/// The readouts that come from a clock, and so only from a lab that is running.
pub const TIMED: [&str; 3] = ["fps", "time", "cpu-time"];

pub static READOUTS: &[Readout] = &[
    Readout {
        name: "workgroups",
        label: "workgroups",
    },
    Readout {
        name: "invocations",
        label: "invocations",
    },
    Readout {
        name: "idle",
        label: "idle",
    },
    Readout {
        name: "grid",
        label: "dispatched",
    },
    Readout {
        name: "resident",
        label: "resident",
    },
    Readout {
        name: "stepped",
        label: "stepped",
    },
    Readout {
        name: "drawn",
        label: "drawn",
    },
    Readout {
        name: "method",
        label: "drawing",
    },
    Readout {
        name: "uploaded",
        label: "bytes uploaded",
    },
    Readout {
        name: "memory",
        label: "bytes in buffers",
    },
    Readout {
        name: "fps",
        label: "fps",
    },
    Readout {
        name: "time",
        label: "",
    },
    Readout {
        name: "cpu-time",
        label: "to plan and submit",
    },
    Readout {
        name: "governor",
        label: "",
    },
];

pub fn report(plan: &Plan, readings: &mut Readings) {
    report_steps(plan, readings);
    readings.report("resident", plan.resident);
    readings.report(
        "uploaded",
        Value::Count(
            plan.uploads
                .iter()
                .map(|upload| upload.bytes.len() as u64)
                .sum(),
        ),
    );
    readings.report(
        "memory",
        Value::Count(plan.buffers.iter().map(|buffer| buffer.size).sum()),
    );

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
            (
                name,
                own()
                    .map(|batch| {
                        batch
                            .indirect
                            .is_none()
                            .then_some(batch.particles.len() as u32)
                    })
                    .sum(),
            )
        }
    };
    readings.report("method", Value::Text(method.to_owned()));
    if let Some(drawn) = drawn {
        readings.report("drawn", drawn);
    }
}

/// Only the GPU knows the size of an indirect dispatch, so its scene reports that when it has read it back.
fn report_steps(plan: &Plan, readings: &mut Readings) {
    let steps: Vec<&Dispatch> = plan
        .dispatches()
        .filter(|dispatch| dispatch.stepping.is_some())
        .collect();
    if !steps.is_empty() && steps.iter().all(|step| step.indirect.is_none()) {
        report_grids(
            &steps
                .iter()
                .map(|step| (step.grid, step.stepping.unwrap_or(0)))
                .collect::<Vec<_>>(),
            readings,
        );
    }
}

/// Takes each dispatch's grid, and how many particles it had to step.
pub fn report_grids(steps: &[(Grid, u32)], readings: &mut Readings) {
    let total = |amount: fn(Grid, u64) -> u64| {
        Value::Count(
            steps
                .iter()
                .map(|&(grid, work)| amount(grid, work.into()))
                .sum(),
        )
    };
    readings.report("workgroups", total(|grid, _| grid.workgroups().into()));
    readings.report("invocations", total(|grid, _| grid.invocations()));
    readings.report(
        "idle",
        total(|grid, work| grid.invocations().saturating_sub(work)),
    );
    readings.report("stepped", total(|grid, work| grid.invocations().min(work)));
    let grids = steps
        .iter()
        .map(|(grid, _)| format!("{} × {}", grouped(grid.columns.into()), grid.rows));
    readings.report("grid", Value::Text(grids.collect::<Vec<_>>().join(" + ")));
}
