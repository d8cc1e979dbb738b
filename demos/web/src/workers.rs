//! Starts a lab's workers. Each has one job, so heavy work holds up nothing else.

use protocol::to_worker::StartDrawing;
use protocol::worker::{Failure, Worker};

use crate::animation;

/// Each of its replies wakes the page.
pub fn spawn() -> Worker {
    Worker::spawn(animation::wake)
}

pub fn spawn_for_drawing(try_webgl2: bool) -> Worker {
    let worker = spawn();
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
