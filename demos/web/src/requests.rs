//! Answers the editor, which is in another bundle.

use std::cell::RefCell;

use lab::edit::Status;
use protocol::channel::answer_async;
use protocol::to_lab::{
    GetState, Install, Kind, LabState, LoadProgram, OpenEditor, Restart, TryCompile, TryProgram,
};
use protocol::{Incoming, Request};
use wasm_bindgen::JsValue;

use crate::card::Card;
use crate::panels::Panel;
use crate::{animation, page};

/// There is no card once the lab has left the page.
pub fn answer(message: &Incoming<Kind>, card: Option<&RefCell<Card>>) -> JsValue {
    match message.kind {
        Kind::GetState => answer_with(message, card, |card, GetState| state(card)),
        Kind::Install => answer_with(message, card, install),
        Kind::TryCompile => answer_async(message, try_compile).into(),
        Kind::LoadProgram => answer_with(message, card, |card, LoadProgram(program)| {
            card.load_program(&program);
            animation::wake();
        }),
        Kind::TryProgram => answer_async(message, try_program).into(),
        Kind::OpenEditor => {
            answer_with(message, card, |card, OpenEditor| card.set_editor_open(true))
        }
        Kind::Restart => answer_with(message, card, |card, Restart| {
            card.restart();
            animation::wake();
        }),
    }
}

fn answer_with<R: Request<Kind = Kind, Reply: Default>>(
    message: &Incoming<Kind>,
    card: Option<&RefCell<Card>>,
    handle: fn(&mut Card, R) -> R::Reply,
) -> JsValue {
    let reply = message.answer(|request: R| match card {
        Some(card) => handle(&mut card.borrow_mut(), request),
        None => Default::default(),
    });
    reply.into()
}

fn state(card: &Card) -> LabState {
    let demo = card.lab.demo();
    LabState {
        demo: demo.name.to_string(),
        settings: card.lab.settings.query_from(&demo.settings()),
        status: match card.program {
            Some(_) => Status::default(),
            None => card.lab.edit_status().clone(),
        },
        program: card.program.as_ref().map(|slot| slot.state.clone()),
        opens: card.opens.clone(),
        has_failed: card.has_failed,
        editor_is_open: Panel::Editor.is_open(&card.root),
    }
}

fn install(card: &mut Card, Install(revision): Install) {
    if revision.is_none() {
        card.lab.restart();
    }
    card.lab.install(revision);
    card.playback.stale = true;
    animation::wake();
}

/// Without WebGPU there is no second compiler to refuse it.
async fn try_compile(TryCompile(kernel): TryCompile) -> Result<(), String> {
    if let Some(gpu) = page::gpu()
        && let Some(reason) = gpu
            .refusal(kernel.module().into(), Some(kernel.size_override))
            .await
    {
        return Err(reason);
    }
    Ok(())
}

async fn try_program(TryProgram(program): TryProgram) -> Result<(), String> {
    let Some(gpu) = page::gpu() else {
        return Ok(());
    };
    for (_, module) in program.modules(&gpu.description()) {
        if let Some(reason) = gpu.refusal(module, None).await {
            return Err(reason);
        }
    }
    Ok(())
}
