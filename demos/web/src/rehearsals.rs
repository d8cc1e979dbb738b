//! Sends a lab's rehearsals to the interpreter, on any tier, and asks the browser about those it should refuse.

use lab::Lab;
use lab::wire::{Reply, Request};
use particles::Gpu;
use web_sys::Element;

use crate::notices;
use crate::worker::Worker;

#[derive(Default)]
pub struct Rehearsals {
    /// It is started, and so downloaded, only when first needed.
    worker: Option<Worker>,
}

impl Rehearsals {
    pub fn exchange(&mut self, lab: &mut Lab, gpu: Option<&Gpu>, root: &Element) {
        while let Some((reply, _)) = self.worker.as_ref().and_then(Worker::receive) {
            match reply {
                Reply::Traced(trace) => {
                    if let Some(finding) = trace
                        .findings
                        .first()
                        .filter(|_| trace.of.refused && gpu.is_none())
                    {
                        notices::say(root, &format!("The checker refuses this kernel: {finding}"));
                    }
                    lab.traced(*trace);
                }
                Reply::Failed(failure) => {
                    self.worker = None;
                    notices::say(root, &format!("There is no replay, because {failure}."));
                }
                Reply::Measured { .. } | Reply::Ran { .. } => {}
            }
        }
        let Some(rehearsal) = lab.take_trace_request() else {
            return;
        };
        if let Some(gpu) = gpu.filter(|_| rehearsal.refused).cloned() {
            let root = root.clone();
            let module = lab.library().module(&rehearsal.dispatch.shader);
            let lanes = rehearsal.dispatch.grid.lanes;
            wasm_bindgen_futures::spawn_local(async move {
                let message = match gpu.refusal(module, lanes).await {
                    Some(reason) => format!("This browser refuses the kernel: {}", reason.lines().next().unwrap_or_default()),
                    None => "This browser compiled the kernel, though WGSL forbids it. It has not been run on the GPU.".to_owned(),
                };
                notices::say(&root, &message);
            });
        }
        self.worker
            .get_or_insert_with(Worker::spawn)
            .send(&Request::Trace(Box::new(rehearsal)));
    }
}
