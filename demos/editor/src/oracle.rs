//! Asks the interpreter. Each query has a worker to itself, so none waits for another.
//!
//! To cancel a query, drop its future. That ends its worker, as a hang or a crash does.

use std::cell::RefCell;

use coursework::query::Query;
use futures_channel::mpsc::{self, UnboundedReceiver};
use futures_util::StreamExt;
use futures_util::future::{Either, select};
use gloo_events::EventListener;
use gloo_timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use lab::wire;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

const PATIENCE_SECONDS: u32 = 20;

/// Why there is no answer, in words for the reader.
pub type Failure = String;

thread_local! {
    pub static SCRIPT: RefCell<String> = RefCell::default();
    /// Kept for the next query, since a worker takes a while to load.
    static SPARE: RefCell<Option<Checker>> = const { RefCell::new(None) };
}

/// `T` must be the type that [`Query`] gives for this query.
pub async fn ask<T: DeserializeOwned>(query: &Query) -> Result<T, Failure> {
    let checker = match SPARE.take() {
        Some(spare) => spare,
        None => Checker::spawn().ok_or("This browser would not start the checker.")?,
    };
    let mut loan = Loan(None);
    let answer = loan.0.insert(checker).answer(&wire::encode(query)).await?;
    Ok(wire::decode(&answer))
}

/// However a query ends, this makes its worker the spare or ends it.
struct Loan(Option<Checker>);

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(checker) = self
            .0
            .take()
            .filter(|checker| checker.state != State::Unusable)
        {
            SPARE.set(Some(checker));
        }
    }
}

#[derive(PartialEq)]
enum State {
    Loading,
    Idle,
    /// It has failed, or has yet to answer.
    Unusable,
}

struct Checker {
    worker: Worker,
    state: State,
    events: UnboundedReceiver<Event>,
    _listeners: [EventListener; 2],
}

impl Checker {
    fn spawn() -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = SCRIPT
            .with_borrow(|script| Worker::new_with_options(script, &options))
            .ok()?;
        let (sender, events) = mpsc::unbounded();
        let _listeners = ["message", "error"].map(|name| {
            let sender = sender.clone();
            EventListener::new(&worker, name, move |event| {
                sender.unbounded_send(event.clone()).unwrap_throw()
            })
        });
        Some(Self {
            worker,
            state: State::Loading,
            events,
            _listeners,
        })
    }

    async fn answer(&mut self, query: &[u8]) -> Result<Vec<u8>, Failure> {
        // The worker's first message says that it has loaded.
        let loaded = self.state == State::Idle || message(self.events.next().await).is_some();
        self.state = State::Unusable;
        if !loaded {
            return Err(
                "The checker did not load. Check the connection, or reload the page: your work is kept."
                    .to_owned(),
            );
        }
        self.worker
            .post_message(&Uint8Array::from(query))
            .unwrap_throw();
        let deadline = TimeoutFuture::new(PATIENCE_SECONDS * 1000);
        let Either::Left((event, _)) = select(self.events.next(), deadline).await else {
            return Err(format!(
                "The checker gave up on this code after {PATIENCE_SECONDS} seconds."
            ));
        };
        let answer = message(event).ok_or("The checker crashed on this code.")?;
        self.state = State::Idle;
        Ok(answer.data().unchecked_into::<Uint8Array>().to_vec())
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

/// `None` for an error.
fn message(event: Option<Event>) -> Option<MessageEvent> {
    event?.dyn_into().ok()
}
