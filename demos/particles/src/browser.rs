//! What asking a browser for a GPU takes, beyond what wgpu does.

use std::pin::pin;

use futures_util::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Function, Object, Proxy, Reflect};
use wasm_bindgen::prelude::*;

use crate::error::Error;

/// Time enough for a sleeping GPU to wake.
const TIMEOUT_MS: u32 = 8_000;

/// A browser whose GPU process is stuck neither grants a request nor refuses it.
pub async fn in_time<T>(request: impl Future<Output = T>) -> Result<T, Error> {
    match select(pin!(request), TimeoutFuture::new(TIMEOUT_MS)).await {
        Either::Left((answer, _)) => Ok(answer),
        Either::Right(_) => Err(Error::NoAnswer),
    }
}

/// Makes a request for a device, without the limits that this browser has never heard of.
///
/// wgpu names every limit that it knows, and a browser must refuse a name that it does not. wgpu
/// offers no way to leave one out, so `GPUAdapter.requestDevice` is wrapped for the length of this
/// call.
pub fn with_known_limits<T>(request_device: impl FnOnce() -> T) -> T {
    let trap: Closure<dyn Fn(Function, JsValue, Array) -> Result<JsValue, JsValue>> =
        Closure::new(|original: Function, adapter: JsValue, arguments: Array| {
            remove_unknown_limits(&adapter, &arguments.get(0));
            original.apply(&adapter, &arguments)
        });
    let handler = Object::new();
    set(&handler, "apply", trap.as_ref());

    let prototype = get(&get(&js_sys::global(), "GPUAdapter"), "prototype");
    let original = get(&prototype, "requestDevice");
    set(
        &prototype,
        "requestDevice",
        &Proxy::new(&original, &handler),
    );
    let request = request_device();
    set(&prototype, "requestDevice", &original);
    request
}

fn remove_unknown_limits(adapter: &JsValue, descriptor: &JsValue) {
    let known = get(adapter, "limits");
    let required: Object = get(descriptor, "requiredLimits").unchecked_into();
    for name in Object::keys(&required) {
        if Reflect::get(&known, &name).unwrap_throw().is_undefined() {
            Reflect::delete_property(&required, &name).unwrap_throw();
        }
    }
}

fn get(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_throw()
}

fn set(object: &JsValue, name: &str, value: &JsValue) {
    Reflect::set(object, &name.into(), value).unwrap_throw();
}
