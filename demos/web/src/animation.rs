//! The one animation loop that a page's labs share. It stops when none has anything to do.

use std::cell::{Cell, RefCell};

use gloo_render::AnimationFrame;

/// Takes the time in seconds, and returns whether it needs another frame.
type Tick = fn(f64) -> bool;

thread_local! {
    static TICK: Cell<Option<Tick>> = const { Cell::new(None) };
    static NEXT_FRAME: RefCell<Option<AnimationFrame>> = const { RefCell::new(None) };
}

pub fn start(tick: Tick) {
    TICK.set(Some(tick));
    wake();
}

/// Asks for a frame, unless one is coming already.
pub fn wake() {
    NEXT_FRAME.with_borrow_mut(|next| {
        next.get_or_insert_with(|| gloo_render::request_animation_frame(run_frame));
    });
}

fn run_frame(milliseconds: f64) {
    NEXT_FRAME.set(None);
    if let Some(tick) = TICK.get()
        && tick(milliseconds / 1000.0)
    {
        wake();
    }
}
