//! The page's side of a worker. It answers its requests one at a time, in order.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::rc::Rc;

use futures_channel::oneshot;
use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{MessageEvent, WorkerOptions, WorkerType};

use crate::message::{Request, decode, encode_request};
use crate::to_worker::Kind;

thread_local! {
    static SCRIPT: RefCell<String> = RefCell::default();
}

/// Gives the address of the script that every worker starts from.
pub fn set_script(address: String) {
    SCRIPT.set(address);
}

/// Why a request has no reply. The worker is of no more use.
#[derive(Clone, Copy, PartialEq)]
pub enum Failure {
    /// The browser would not start a worker.
    Refused,
    /// It did not load, or it crashed.
    Stopped,
}

pub struct Reply<T> {
    pub value: T,
    /// An `ImageBitmap` or `ImageData`, which travels beside the bytes; or null.
    pub picture: JsValue,
}

/// The worker posts each reply as `[bytes, picture]`.
type Posted = Result<Array, Failure>;

/// Where the replies go.
#[derive(Default)]
struct Waiting {
    /// Oldest first.
    senders: VecDeque<oneshot::Sender<Posted>>,
    failure: Option<Failure>,
}

impl Waiting {
    fn deliver(&mut self, posted: Posted) {
        if let Some(sender) = self.senders.pop_front() {
            // Whoever asked may have lost interest.
            let _ = sender.send(posted);
        }
    }

    fn fail(&mut self, failure: Failure) {
        self.failure = Some(failure);
        while !self.senders.is_empty() {
            self.deliver(Err(failure));
        }
    }
}

/// Dropping it ends whatever it is doing.
pub struct Worker {
    handle: Option<web_sys::Worker>,
    waiting: Rc<RefCell<Waiting>>,
    _listeners: Vec<EventListener>,
}

impl Worker {
    /// `name` is its label in a debugger. `notify` is called after each reply or failure, for an
    /// owner that polls.
    pub fn spawn(name: &str, notify: fn()) -> Self {
        let options = WorkerOptions::new();
        options.set_name(name);
        options.set_type(WorkerType::Module);
        let handle = SCRIPT
            .with_borrow(|script| web_sys::Worker::new_with_options(script, &options))
            .ok();
        let waiting = Rc::new(RefCell::new(Waiting::default()));
        let mut listeners = Vec::new();
        if let Some(handle) = &handle {
            for event_type in ["message", "error"] {
                let waiting = waiting.clone();
                listeners.push(EventListener::new(handle, event_type, move |event| {
                    match event.dyn_ref::<MessageEvent>() {
                        Some(message) => {
                            let posted = message.data().unchecked_into();
                            waiting.borrow_mut().deliver(Ok(posted));
                        }
                        None => waiting.borrow_mut().fail(Failure::Stopped),
                    }
                    notify();
                }));
            }
        } else {
            waiting.borrow_mut().fail(Failure::Refused);
            notify();
        }
        Self {
            handle,
            waiting,
            _listeners: listeners,
        }
    }

    /// The request is sent at once, whether or not its reply is ever taken.
    pub fn ask<R: Request<Kind = Kind>>(&self, request: &R) -> Pending<R::Reply> {
        Pending {
            receiver: self.post(&encode_request(request)),
            reply: PhantomData,
        }
    }

    fn post(&self, bytes: &[u8]) -> oneshot::Receiver<Posted> {
        let (sender, receiver) = oneshot::channel();
        let mut waiting = self.waiting.borrow_mut();
        waiting.senders.push_back(sender);
        if let Some(failure) = waiting.failure {
            waiting.fail(failure);
        } else if let Some(handle) = &self.handle {
            handle.post_message(&Uint8Array::from(bytes)).unwrap_throw();
        }
        receiver
    }

    pub fn has_failed(&self) -> bool {
        self.waiting.borrow().failure.is_some()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(handle) = &self.handle {
            handle.terminate();
        }
    }
}

/// A reply that is on its way.
pub struct Pending<T> {
    receiver: oneshot::Receiver<Posted>,
    reply: PhantomData<T>,
}

impl<T: DeserializeOwned> Pending<T> {
    pub async fn wait(self) -> Result<Reply<T>, Failure> {
        read(self.receiver.await.unwrap_or(Err(Failure::Stopped)))
    }

    /// `None` until it has come.
    pub fn try_take(&mut self) -> Option<Result<Reply<T>, Failure>> {
        match self.receiver.try_recv() {
            Ok(posted) => posted.map(read),
            Err(oneshot::Canceled) => Some(Err(Failure::Stopped)),
        }
    }
}

fn read<T: DeserializeOwned>(posted: Posted) -> Result<Reply<T>, Failure> {
    let posted = posted?;
    let bytes: Uint8Array = posted.get(0).unchecked_into();
    Ok(Reply {
        value: decode(&bytes.to_vec()),
        picture: posted.get(1),
    })
}
