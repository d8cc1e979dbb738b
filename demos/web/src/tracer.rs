//! Has the interpreter record the traces that a lab shows as a replay, on any tier.

use std::collections::VecDeque;

use lab::Lab;
use particles::Gpu;
use plan::trace::{Trace, TraceRequest};
use protocol::to_worker::RecordTrace;
use protocol::worker::{Pending, Worker};
use web_sys::Element;
use wgsl::Library;

use crate::{notices, workers};

#[derive(Default)]
pub struct Tracer {
    /// It is started, and so downloaded, only when first needed.
    worker: Option<Worker>,
    /// Oldest first.
    pending: VecDeque<Pending<Trace>>,
}

impl Tracer {
    /// Gives the lab the traces that have come back, and sends for any other that it wants.
    pub fn update(&mut self, lab: &mut Lab, gpu: Option<&Gpu>, root: &Element) {
        while let Some(trace) = self.receive(root) {
            // With a GPU, it is the browser's own refusal that is shown.
            if trace.of.refused
                && gpu.is_none()
                && let Some(finding) = trace.findings.first()
            {
                notices::say(root, &format!("The checker refuses this kernel: {finding}"));
            }
            lab.traced(trace);
        }

        if let Some(request) = lab.take_trace_request() {
            if request.refused
                && let Some(gpu) = gpu
            {
                show_browser_refusal(root, gpu, lab.library(), &request);
            }
            let worker = self.worker.get_or_insert_with(workers::spawn_for_tracing);
            self.pending.push_back(worker.ask(&RecordTrace(request)));
        }
    }

    fn receive(&mut self, root: &Element) -> Option<Trace> {
        match self.pending.front_mut()?.try_take()? {
            Ok(reply) => {
                self.pending.pop_front();
                Some(reply.value)
            }
            Err(failure) => {
                *self = Self::default();
                let reason = workers::explain(failure);
                notices::say(root, &format!("There is no replay, because {reason}."));
                None
            }
        }
    }
}

fn show_browser_refusal(root: &Element, gpu: &Gpu, library: &Library, request: &TraceRequest) {
    let root = root.clone();
    let gpu = gpu.clone();
    let module = library.module(&request.dispatch.shader);
    let lanes = request.dispatch.grid.lanes;
    wasm_bindgen_futures::spawn_local(async move {
        if let Some(reason) = gpu.refusal(module, Some(lanes)).await {
            let reason = reason.lines().next().unwrap_or_default();
            notices::say(&root, &format!("This browser refuses the kernel: {reason}"));
        } else {
            let message = "This browser compiled the kernel, though WGSL forbids it. \
                It has not been run on the GPU.";
            notices::say(&root, message);
        }
    });
}
