//! The readouts that every demo has. They are read off the plan that runs.

use crate::board::{Board, Value};
use crate::demo::Readout;
use crate::number::grouped;
use crate::picture::{Paint, Shape};
use crate::plan::{Dispatch, Plan};

/// The readouts that every lab shows.
pub const ALWAYS: [&str; 3] = ["workgroups", "invocations", "idle"];

pub static READOUTS: &[Readout] = &[
    Readout { name: "workgroups", label: "workgroups" },
    Readout { name: "invocations", label: "invocations" },
    Readout { name: "idle", label: "idle" },
    Readout { name: "grid", label: "dispatched" },
    Readout { name: "resident", label: "resident" },
    Readout { name: "stepped", label: "stepped" },
    Readout { name: "drawn", label: "drawn" },
    Readout { name: "method", label: "drawing" },
    Readout { name: "uploaded", label: "bytes uploaded" },
    Readout { name: "memory", label: "bytes in buffers" },
    Readout { name: "fps", label: "fps" },
];

pub fn report(plan: &Plan, board: &mut Board) {
    let steps: Vec<(&Dispatch, u64)> =
        plan.dispatches().filter_map(|dispatch| Some((dispatch, dispatch.stepping?.into()))).collect();
    let total = |amount: fn(&Dispatch, u64) -> u64| {
        Value::Count(steps.iter().map(|&(step, work)| amount(step, work)).sum())
    };
    board.report("workgroups", total(|step, _| step.grid.workgroups().into()));
    board.report("invocations", total(|step, _| step.grid.invocations()));
    board.report("idle", total(|step, work| step.grid.invocations().saturating_sub(work)));
    board.report("stepped", total(|step, work| step.grid.invocations().min(work)));
    let grids =
        steps.iter().map(|(step, _)| format!("{} × {}", grouped(step.grid.columns.into()), step.grid.rows));
    board.report("grid", Value::Text(grids.collect::<Vec<_>>().join(" + ")));

    board.report("resident", plan.resident);
    board.report("uploaded", Value::Count(plan.uploads.iter().map(|upload| upload.bytes.len() as u64).sum()));
    board.report("memory", Value::Count(plan.buffers.iter().map(|buffer| buffer.size).sum()));

    let (method, drawn) = match plan.picture.as_ref().map(|picture| &picture.paint) {
        None | Some(Paint::Keep) => return,
        Some(Paint::Splat { drawn }) => ("splat", *drawn),
        Some(Paint::Raster { batches, .. }) => {
            let name = match batches.first().map(|batch| batch.shape) {
                Some(Shape::Sprites) => "sprite",
                Some(Shape::Triangles) => "triangle",
                Some(Shape::Points) => "point",
                None => "no",
            };
            (name, batches.iter().map(|batch| batch.particles.len() as u32).sum())
        }
    };
    board.report("method", Value::Text(method.to_owned()));
    board.report("drawn", drawn);
}
