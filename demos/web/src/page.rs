//! The one device and the one animation loop that a page's labs share.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_render::AnimationFrame;
use particles::Gpu;

use crate::card::Card;
use crate::dom;

#[derive(Default)]
enum Graphics {
    #[default]
    NotAsked,
    Asking,
    Ready(wgpu::Instance, Gpu),
    /// Says why, in words for the reader.
    Missing(String),
}

#[derive(Default)]
struct Page {
    cards: Vec<Weak<RefCell<Card>>>,
    graphics: Graphics,
    next_frame: Option<AnimationFrame>,
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
}

pub fn add(card: &Rc<RefCell<Card>>) {
    PAGE.with_borrow_mut(|page| page.cards.push(Rc::downgrade(card)));
    wake();
}

/// Asks for a frame. The loop stops by itself when no lab has anything to do.
pub fn wake() {
    PAGE.with_borrow_mut(Page::request_frame);
}

impl Page {
    fn request_frame(&mut self) {
        self.next_frame.get_or_insert_with(|| {
            gloo_render::request_animation_frame(|milliseconds| {
                PAGE.with_borrow_mut(|page| page.tick(milliseconds / 1000.0))
            })
        });
    }

    fn tick(&mut self, now: f64) {
        self.next_frame = None;
        self.cards.retain(|card| card.strong_count() > 0);
        if let Graphics::Ready(_, gpu) = &self.graphics
            && let Err(error) = gpu.check()
        {
            web_sys::console::error_1(&error.to_string().into());
            self.graphics = Graphics::Missing(format!(
                "This lab has stopped: {error}. Reload the page to start it again."
            ));
        }

        let mut busy = false;
        for card in self.cards.iter().filter_map(Weak::upgrade) {
            let mut card = card.borrow_mut();
            match &self.graphics {
                Graphics::NotAsked => {
                    self.graphics = Graphics::Asking;
                    wasm_bindgen_futures::spawn_local(async {
                        let graphics = request_graphics().await;
                        PAGE.with_borrow_mut(|page| page.graphics = graphics);
                        wake();
                    });
                }
                Graphics::Asking => {}
                Graphics::Ready(instance, gpu) => busy |= card.tick(instance, gpu, now),
                Graphics::Missing(reason) => card.fail(reason),
            }
        }
        if busy {
            self.request_frame();
        }
    }
}

async fn request_graphics() -> Graphics {
    let still = |reason: &str| Graphics::Missing(format!("This is a still picture, because {reason}."));
    if !dom::window().is_secure_context() {
        return still("WebGPU needs HTTPS or localhost, and this page came over plain HTTP");
    }
    if !js_sys::Reflect::get(&dom::window().navigator(), &"gpu".into()).is_ok_and(|gpu| gpu.is_object()) {
        return still("this browser does not have WebGPU");
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    match Gpu::request(&instance, None).await {
        Ok(gpu) => Graphics::Ready(instance, gpu),
        Err(particles::Error::NoAdapter(_)) => {
            still("this browser's WebGPU found no adapter: it may be switched off, or not support this GPU")
        }
        Err(error) => still(&error.to_string()),
    }
}
