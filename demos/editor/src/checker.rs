//! Asks the interpreter about code. Each request has a worker to itself, so none waits for another.
//!
//! To cancel a request, drop its future. That ends its worker, as a hang or a crash does.

use std::cell::RefCell;
use std::pin::pin;

use futures_util::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use protocol::Request;
use protocol::to_worker::{Kind, Ping};
use protocol::worker::{Failure, Worker};

const TIME_LIMIT_SECONDS: u32 = 20;

thread_local! {
    /// Kept for the next request, since a worker takes a while to load.
    static SPARE: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

/// An error says why there is no reply, in words for the reader.
pub async fn ask<R: Request<Kind = Kind>>(request: &R) -> Result<R::Reply, String> {
    let worker = loaded_worker().await?;
    let reply = pin!(worker.ask(request).wait());
    let deadline = TimeoutFuture::new(TIME_LIMIT_SECONDS * 1000);
    match select(reply, deadline).await {
        Either::Left((Ok(reply), _)) => {
            SPARE.set(Some(worker));
            Ok(reply.value)
        }
        Either::Left((Err(_), _)) => Err("The checker crashed on this code.".to_owned()),
        Either::Right(_) => Err(format!(
            "The checker gave up on this code after {TIME_LIMIT_SECONDS} seconds."
        )),
    }
}

/// The download does not count towards the time limit.
async fn loaded_worker() -> Result<Worker, &'static str> {
    let worker = SPARE
        .take()
        .filter(|spare| !spare.has_failed())
        .unwrap_or_else(|| Worker::spawn("checker", || ()));
    let ping = worker.ask(&Ping);
    let mut loading = Loading(Some(worker));
    match ping.wait().await {
        Ok(_) => Ok(loading.0.take().expect("it was put there above")),
        Err(Failure::Refused) => Err("This browser would not start the checker."),
        Err(Failure::Stopped) => Err("The checker did not load. \
            Check the connection, or reload the page: your work is kept."),
    }
}

/// Makes a worker the spare if its request is cancelled as it loads, so the download is not wasted.
struct Loading(Option<Worker>);

impl Drop for Loading {
    fn drop(&mut self) {
        if let Some(worker) = self.0.take() {
            SPARE.set(Some(worker));
        }
    }
}
