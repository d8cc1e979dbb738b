//! The page's side of a worker that holds the interpreter. Each has one job, so heavy work holds up nothing else.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use lab::wire::{self, Reply, Request};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{MessageEvent, WorkerOptions, WorkerType};

use crate::page;

thread_local! {
    pub static SCRIPT: RefCell<String> = RefCell::default();
}

/// Dropping it ends whatever it is doing.
pub struct Worker {
    handle: Option<web_sys::Worker>,
    /// Each reply, with its picture if it has one.
    inbox: Rc<RefCell<VecDeque<(Reply, JsValue)>>>,
    _listeners: Vec<EventListener>,
}

fn failure(reason: &str) -> (Reply, JsValue) {
    (Reply::Failed(reason.to_owned()), JsValue::NULL)
}

fn read(event: &MessageEvent) -> (Reply, JsValue) {
    let message: Array = event.data().unchecked_into();
    (
        wire::decode(&message.get(0).unchecked_into::<Uint8Array>().to_vec()),
        message.get(1),
    )
}

impl Worker {
    /// A worker that cannot start, or that stops, says so with a reply.
    pub fn spawn() -> Self {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let handle = SCRIPT
            .with_borrow(|script| web_sys::Worker::new_with_options(script, &options))
            .ok();
        let inbox = Rc::new(RefCell::new(VecDeque::new()));
        let mut listeners = Vec::new();
        if let Some(handle) = &handle {
            for name in ["message", "error"] {
                let inbox = inbox.clone();
                listeners.push(EventListener::new(handle, name, move |event| {
                    let reply = event
                        .dyn_ref()
                        .map_or_else(|| failure("the interpreter failed to load or run"), read);
                    inbox.borrow_mut().push_back(reply);
                    page::wake();
                }));
            }
        } else {
            inbox
                .borrow_mut()
                .push_back(failure("this browser would not start a worker"));
        }
        Self {
            handle,
            inbox,
            _listeners: listeners,
        }
    }

    pub fn for_drawing(try_webgl2: bool) -> Self {
        let worker = Self::spawn();
        worker.send(&Request::Start { try_webgl2 });
        worker
    }

    pub fn send(&self, request: &Request) {
        if let Some(handle) = &self.handle {
            handle
                .post_message(&Uint8Array::from(&wire::encode(request)[..]))
                .unwrap_throw();
        }
    }

    pub fn receive(&self) -> Option<(Reply, JsValue)> {
        self.inbox.borrow_mut().pop_front()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(handle) = &self.handle {
            handle.terminate();
        }
    }
}
