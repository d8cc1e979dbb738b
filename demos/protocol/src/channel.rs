//! Carries requests between a lab and its editor. They are in separate wasm bundles on one thread,
//! so each calls a JavaScript function of the other's, which takes bytes and returns bytes.

use std::marker::PhantomData;

use js_sys::{Function, Promise, Uint8Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

use crate::message::{Incoming, Request, decode, encode, encode_request};

/// The sending end, for one receiver's requests. An error is what the other bundle threw.
pub struct Channel<Kind> {
    receive: Function,
    kind: PhantomData<Kind>,
}

impl<Kind> Channel<Kind> {
    pub fn new(receive: Function) -> Self {
        Self {
            receive,
            kind: PhantomData,
        }
    }

    pub fn ask<R: Request<Kind = Kind>>(&self, request: &R) -> Result<R::Reply, JsValue> {
        read_reply(self.call(&encode_request(request))?)
    }

    /// For a request that is answered with [`answer_async`].
    pub async fn ask_async<R>(&self, request: &R) -> Result<R::Reply, JsValue>
    where
        R: Request<Kind = Kind>,
    {
        let promise: Promise = self.call(&encode_request(request))?.dyn_into()?;
        read_reply(promise.await?)
    }

    fn call(&self, bytes: &[u8]) -> Result<JsValue, JsValue> {
        self.receive.call1(&JsValue::NULL, &Uint8Array::from(bytes))
    }
}

fn read_reply<T: DeserializeOwned>(reply: JsValue) -> Result<T, JsValue> {
    Ok(decode(&reply.dyn_into::<Uint8Array>()?.to_vec()))
}

/// Like [`Incoming::answer`], for a reply that takes time. Gives a promise of its bytes.
pub fn answer_async<R>(
    message: &Incoming<R::Kind>,
    handle: impl AsyncFnOnce(R) -> R::Reply + 'static,
) -> Promise
where
    R: Request<Kind: DeserializeOwned + PartialEq> + 'static,
{
    let request = message.read();
    wasm_bindgen_futures::future_to_promise(async move {
        let reply = handle(request).await;
        Ok(encode(&reply).into())
    })
}
