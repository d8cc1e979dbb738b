//! Runs the frames that one lab sends, on the interpreter, and sends back their pictures.
//! It also answers the editor's queries, and runs single kernels for the benchmark.

#![cfg(target_arch = "wasm32")]

mod consult;
mod frames;
mod glsl;
mod kernel;
mod webgl;

use std::cell::RefCell;

use js_sys::Array;
use lab::wire::{self, Reply, Request};
use plan::Frame;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, ImageBitmap};

use frames::Frames;

thread_local! {
    static FRAMES: RefCell<Frames> = RefCell::default();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

#[wasm_bindgen]
pub fn receive(message: &[u8]) -> Result<(), JsValue> {
    console_error_panic_hook::set_once();
    FRAMES.with_borrow_mut(|frames| match wire::decode(message) {
        Request::Start { try_webgl2 } => {
            frames.start(try_webgl2);
            Ok(())
        }
        Request::Library(library) => {
            frames.library = library;
            Ok(())
        }
        Request::Measure => {
            let comfortable_count = frames.measure();
            send(
                &Reply::Measured {
                    tier: frames.tier(),
                    comfortable_count,
                },
                &JsValue::NULL,
            )
        }
        Request::Run(frame) => match frames.run(&Frame {
            library: frames.library.clone(),
            ..frame
        }) {
            Ok((samples, picture)) => send(
                &Reply::Ran {
                    tier: frames.tier(),
                    samples,
                },
                &picture,
            ),
            Err(finding) => send(&Reply::Failed(finding.to_string()), &JsValue::NULL),
        },
        Request::Trace(request) => send(
            &Reply::Traced(Box::new(interpreter::executor::trace(*request))),
            &JsValue::NULL,
        ),
        Request::LoseContext => {
            frames.lose_context();
            Ok(())
        }
    })
}

fn send(reply: &Reply, picture: &JsValue) -> Result<(), JsValue> {
    let message = Array::of2(&js_sys::Uint8Array::from(&wire::encode(reply)[..]), picture);
    let moved: Array = picture.dyn_ref::<ImageBitmap>().into_iter().collect();
    scope().post_message_with_transfer(&message, &moved)
}
