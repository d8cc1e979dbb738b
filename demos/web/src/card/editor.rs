//! The lab's end of the channel to its editor, which loads later, or not at all.

use lab::edit::Status;
use protocol::Request;
use protocol::channel::Channel;
use protocol::to_editor::{Kind, StatusChanged};

#[derive(Default)]
pub struct EditorConnection {
    channel: Option<Channel<Kind>>,
    /// The status that the editor was last told of.
    reported: Status,
}

impl EditorConnection {
    pub fn connect(&mut self, channel: Channel<Kind>) {
        self.channel = Some(channel);
    }

    /// `None` if the editor has not loaded, or has crashed. The lab runs on without it.
    pub fn ask<R: Request<Kind = Kind>>(&self, request: &R) -> Option<R::Reply> {
        self.channel.as_ref()?.ask(request).ok()
    }

    /// Tells the editor if this is news.
    pub fn report(&mut self, status: &Status) {
        if self.reported != *status {
            self.reported = status.clone();
            self.ask(&StatusChanged);
        }
    }
}
