//! The editor's end of the channel to its lab.

use std::rc::Rc;

use protocol::Request;
use protocol::channel::Channel;
use protocol::to_lab::{GetState, Kind, LabState};
use wasm_bindgen::throw_val;

/// If the lab's bundle crashes, its exception is thrown on, for the page's loader to report.
#[derive(Clone)]
pub struct LabConnection(Rc<Channel<Kind>>);

impl LabConnection {
    pub fn new(channel: Channel<Kind>) -> Self {
        Self(Rc::new(channel))
    }

    pub fn ask<R: Request<Kind = Kind>>(&self, request: &R) -> R::Reply {
        self.0.ask(request).unwrap_or_else(|error| throw_val(error))
    }

    pub async fn ask_async<R: Request<Kind = Kind>>(&self, request: &R) -> R::Reply {
        let reply = self.0.ask_async(request).await;
        reply.unwrap_or_else(|error| throw_val(error))
    }

    pub fn state(&self) -> LabState {
        self.ask(&GetState)
    }
}
