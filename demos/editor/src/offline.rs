//! Starts the service worker that keeps the book for use offline, and says what it reports.

use gloo_events::EventListener;
use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MessageEvent, ServiceWorkerContainer, ServiceWorkerRegistration, Url};

const SCRIPT: &str = "offline.js";
const FAILED: &str = "This browser could not keep a copy of the book for use offline.";
const INSECURE: &str = "This page came over plain HTTP, \
    so the browser allows neither WebGPU nor a copy for use offline.";

/// `root` is the address of the book's first folder.
pub async fn keep(footer: Element, root: String) {
    if start(&footer, &root).await.is_err() {
        say(&footer, FAILED);
    }
}

fn say(footer: &Element, message: &str) {
    dom::part(footer, ".work-offline").set_text_content(Some(message));
}

async fn start(footer: &Element, root: &str) -> Result<(), JsValue> {
    let navigator = dom::window().navigator();
    if !dom::window().is_secure_context() {
        say(footer, INSECURE);
        return Ok(());
    }
    if !Reflect::has(&navigator, &"serviceWorker".into())? {
        return Err(JsValue::NULL);
    }
    let workers = navigator.service_worker();
    if !footer.has_attribute("data-offline") {
        // `mdbook serve` may be at an address where a built book once was.
        return unregister(&workers, root).await;
    }
    // One lab in someone else's page is no reason to download the book.
    if dom::address().search_params().get("mode").as_deref() == Some("embed") {
        return Ok(());
    }
    say(footer, "The book is not yet saved for use offline.");
    show_reports(&workers, footer.clone());
    let registration: ServiceWorkerRegistration = workers
        .register(&Url::new_with_base(SCRIPT, root)?.href())
        .await?
        .unchecked_into();
    ask_for_report(&registration);
    // A worker takes over once it has saved its version.
    EventListener::new(&workers, "controllerchange", move |_| {
        ask_for_report(&registration)
    })
    .forget();
    Ok(())
}

fn ask_for_report(registration: &ServiceWorkerRegistration) {
    if let Some(active) = registration.active() {
        active.post_message(&"report".into()).unwrap_throw();
    }
}

fn show_reports(workers: &ServiceWorkerContainer, footer: Element) {
    EventListener::new(workers, "message", move |event| {
        let report = event.unchecked_ref::<MessageEvent>().data().as_string();
        let message = match report.as_deref() {
            Some("saved") => "The whole book is saved for use offline.",
            Some("outdated") => {
                "The book has changed, and the new version is not yet saved for use offline."
            }
            Some("failed") => FAILED,
            _ => return,
        };
        say(&footer, message);
    })
    .forget();
}

async fn unregister(workers: &ServiceWorkerContainer, root: &str) -> Result<(), JsValue> {
    let all: Array = workers.get_registrations().await?.unchecked_into();
    for registration in all.iter().map(ServiceWorkerRegistration::unchecked_from_js) {
        if registration.scope() == root {
            registration.unregister()?.await?;
        }
    }
    Ok(())
}
