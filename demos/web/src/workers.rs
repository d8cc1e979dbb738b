//! Starts a lab's workers. Each has one job, so heavy work holds up nothing else. Every reply wakes
//! the page.

use protocol::to_worker::StartDrawing;
use protocol::worker::{Failure, Worker};

use crate::animation;

pub fn spawn_for_tracing() -> Worker {
    Worker::spawn("tracer", animation::wake)
}

pub fn spawn_for_drawing(try_webgl2: bool) -> Worker {
    let worker = Worker::spawn("frames", animation::wake);
    worker.ask(&StartDrawing { try_webgl2 });
    worker
}

/// In words that can follow "because".
pub fn explain(failure: Failure) -> &'static str {
    match failure {
        Failure::Refused => "this browser would not start a worker",
        Failure::Stopped => "the interpreter failed to load or run",
    }
}
