//! The interpreter, in a web worker. One worker runs and draws the frames of one lab, records its
//! traces, or answers an editor. The benchmark also runs single kernels through this bundle.

#![cfg(target_arch = "wasm32")]

mod frames;
mod glsl;
mod kernel;
mod program;
mod webgl;

use std::cell::RefCell;

use interpreter::executor::trace;
use js_sys::{Array, Uint8Array};
use lab::edit::Checked;
use protocol::Incoming;
use protocol::to_worker::{
    Check, Grade, Kind, LoseContext, Measure, Ping, Proofread, RecordTrace, RunFrame, StartDrawing,
    UseLibrary, Vet,
};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, ImageBitmap};

use frames::Frames;

thread_local! {
    static FRAMES: RefCell<Frames> = RefCell::default();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Answers one request, by posting `[bytes, picture]` to the page.
#[wasm_bindgen]
pub fn receive(request: &[u8]) -> Result<(), JsValue> {
    console_error_panic_hook::set_once();
    let (reply, picture) = FRAMES.with_borrow_mut(|frames| {
        let reply = answer(&Incoming::new(request), frames);
        (reply, frames.take_picture())
    });
    let transferred = Array::new();
    if picture.has_type::<ImageBitmap>() {
        transferred.push(&picture);
    }
    let message = Array::of2(&Uint8Array::from(&reply[..]), &picture);
    scope().post_message_with_transfer(&message, &transferred)
}

fn answer(message: &Incoming<Kind>, frames: &mut Frames) -> Vec<u8> {
    match message.kind {
        Kind::StartDrawing => {
            message.answer(|StartDrawing { try_webgl2 }| frames.start(try_webgl2))
        }
        Kind::Measure => message.answer(|Measure(library)| frames.measure(library)),
        Kind::UseLibrary => message.answer(|UseLibrary(library)| frames.library = library),
        Kind::RunFrame => message.answer(|RunFrame(frame)| frames.run(frame)),
        Kind::LoseContext => message.answer(|LoseContext| frames.lose_context()),
        Kind::RecordTrace => message.answer(|RecordTrace(request)| trace(request)),
        Kind::Ping => message.answer(|Ping| ()),
        Kind::Proofread => message.answer(|Proofread(listing)| compiler::proofread(&listing)),
        Kind::Vet => message
            .answer(|vet: Vet| compiler::vet(&vet.kernel, &vet.library, &vet.files, vet.software)),
        Kind::Check => message.answer(check),
        Kind::CompileProgram => message.answer(program::compile),
        Kind::CheckProgram => message.answer(program::check),
        Kind::Grade => message.answer(|Grade { exercise, text }| {
            grader::grade(&exercise, &text).map_err(|error| error.to_string())
        }),
    }
}

fn check(request: Check) -> Result<Checked, String> {
    let demo = scenes::named(&request.demo).map_err(|unknown| unknown.to_string())?;
    let mut settings = demo.settings();
    settings.set_query(&request.settings);
    Ok(compiler::check_lab(
        demo,
        settings,
        request.library,
        &request.status,
        &request.files,
    ))
}
