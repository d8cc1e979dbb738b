//! Turns what the reader does into changes to a card.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;
use gloo_events::{EventListener, EventListenerOptions};
use lab::View;
use lab::standard::COUNT;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, EventTarget, HtmlSelectElement, IntersectionObserver,
    IntersectionObserverEntry, PointerEvent, ResizeObserver, ResizeObserverEntry,
};

use crate::card::Card;
use crate::{controls, inspector, link, page, panels};

/// Dropping this stops all listening.
pub struct Listeners {
    _events: Vec<EventListener>,
    in_view: IntersectionObserver,
    resized: ResizeObserver,
    _callbacks: [Closure<dyn Fn(js_sys::Array)>; 2],
}

impl Drop for Listeners {
    fn drop(&mut self) {
        self.in_view.disconnect();
        self.resized.disconnect();
    }
}

pub fn listen(card: &Rc<RefCell<Card>>) -> Listeners {
    let (root, document) = (card.borrow().root.clone(), dom::document());
    // The canvas is replaced when the device is, so its holder takes the events.
    let stage = dom::part(&root, ".lab-stage");
    let on_with =
        |target: &EventTarget, name: &'static str, options, handle: fn(&mut Card, &Event)| {
            let card = card.clone();
            EventListener::new_with_options(target, name, options, move |event| {
                handle(&mut card.borrow_mut(), event);
                page::wake();
            })
        };
    let on = |target: &EventTarget, name, handle| {
        on_with(target, name, EventListenerOptions::default(), handle)
    };
    let events = vec![
        on(&root, "input", slide),
        on(&root, "input", choose_count),
        on(&root, "change", commit),
        on(&root, "click", press_tool),
        on(&root, "click", inspect),
        on(&root, "change", inspect),
        on(&root, "pointerover", describe_cell),
        on(&stage, "pointerdown", point),
        on(&stage, "pointermove", point),
        on(&stage, "pointerleave", |card, _| card.pointer = None),
        on(&stage, "click", |card, event| {
            point(card, event);
            card.pointer.into_iter().for_each(|at| card.lab.click(at));
            // A finger has already lifted.
            card.pointer.take_if(|_| {
                event
                    .dyn_ref::<PointerEvent>()
                    .is_some_and(|event| event.pointer_type() == "touch")
            });
            card.playback.stale = true;
        }),
        on(&stage, "blur", |card, _| card.pointer = None),
        on_with(
            &stage,
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            steer,
        ),
        on(&document, "click", press_in_prose),
        on_with(
            &document,
            "keydown",
            EventListenerOptions::run_in_capture_phase(),
            project_keys,
        ),
        on(&document, "visibilitychange", |card, _| card.rest()),
        // mdBook turns the page on arrow keys, opens search on S, and opens its sidebar on a swipe.
        EventListener::new(&root, "keydown", Event::stop_propagation),
        EventListener::new(&root, "touchstart", Event::stop_propagation),
        EventListener::new(&root, "touchmove", Event::stop_propagation),
    ];

    let observer = |handle: fn(&mut Card, JsValue)| {
        let card = card.clone();
        Closure::<dyn Fn(js_sys::Array)>::new(move |entries: js_sys::Array| {
            handle(&mut card.borrow_mut(), entries.at(-1));
            page::wake();
        })
    };
    let on_scroll = observer(|card, entry| {
        card.visible = entry
            .unchecked_into::<IntersectionObserverEntry>()
            .is_intersecting()
    });
    let on_resize = observer(|card, entry| {
        let area = entry.unchecked_into::<ResizeObserverEntry>().content_rect();
        card.size = Vec2::new(area.width() as f32, area.height() as f32).round();
        card.playback.stale = true;
    });
    let in_view = IntersectionObserver::new(on_scroll.as_ref().unchecked_ref()).unwrap_throw();
    let resized = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw();
    in_view.observe(&root);
    resized.observe(&stage);
    Listeners {
        _events: events,
        in_view,
        resized,
        _callbacks: [on_scroll, on_resize],
    }
}

fn slide(card: &mut Card, event: &Event) {
    if let Some((slider, name)) = dom::target_with(event, "data-slider") {
        controls::read_slider(&slider, &name, &mut card.lab.settings);
        card.changed(&[], Some(&slider));
    }
}

/// Typing the number that was already there changes nothing, and is still a choice.
fn choose_count(card: &mut Card, event: &Event) {
    let control =
        dom::target_with(event, "data-slider").or_else(|| dom::target_with(event, "name"));
    card.count_is_chosen |= control.is_some_and(|(_, name)| COUNT.name == name.as_str());
}

/// A typed value counts only once it is finished: on Enter, or on leaving the field.
fn commit(card: &mut Card, event: &Event) {
    if let Some((menu, _)) = dom::target_with(event, "data-presets") {
        card.set_query(&menu.unchecked_ref::<HtmlSelectElement>().value());
    } else if let Some((field, name)) = dom::target_with(event, "name") {
        let error = controls::read_field(&field, &name, &mut card.lab.settings).err();
        card.changed(error.as_slice(), None);
    }
}

fn press_tool(card: &mut Card, event: &Event) {
    let Some((_, action)) = dom::target_with(event, "data-action") else {
        return;
    };
    match action.as_str() {
        "pause" => card.set_paused(!card.playback.is_paused()),
        "step" => {
            card.set_paused(true);
            card.playback.owe_step();
        }
        "reset" => card.reset(),
        "restart" => {
            card.lab.restart();
            card.changed(&[], None);
        }
        "reseed" => {
            card.lab.reseed();
            card.changed(&[], None);
        }
        "edit" => panels::set_open(&card.root, "edit", !panels::is_open(&card.root, "edit")),
        "projector" if panels::is_projecting(&card.root) => panels::stop_projecting(&card.root),
        "projector" => panels::enter(&card.root, "projector").unwrap_throw(),
        "inspect" => {
            panels::set_open(&card.root, "inspect", card.lab.inspector.is_none());
            inspector::toggle(&card.root, &mut card.lab);
            card.playback.stale = true;
        }
        "compare" => card.compare(),
        "save-picture" => (card.saving, card.playback.stale) = (true, true),
        "destroy-device" => card.destroying = true,
        "copy-link" => link::copy(card),
        "full-screen" if dom::document().fullscreen_element().is_some() => {
            dom::document().exit_fullscreen()
        }
        "full-screen" => card
            .root
            .request_fullscreen()
            .unwrap_or_else(|_| card.say("This browser cannot fill the screen with a lab.")),
        _ => {}
    }
}

fn inspect(card: &mut Card, event: &Event) {
    if let Some(inspector) = card
        .lab
        .inspector
        .as_mut()
        .filter(|_| dom::target_with(event, "data-inspect").is_some())
    {
        let problem = inspector::operate(event, inspector).err();
        card.say(&problem.unwrap_or_default());
        card.playback.stale = true;
    }
}

fn press_in_prose(card: &mut Card, event: &Event) {
    if let Some((button, _)) =
        dom::target_with(event, "data-lab").filter(|(_, id)| *id == card.root.id())
    {
        card.set_query(&dom::attribute(&button, "data-set"));
        link::bring_into_view(&card.root);
    }
}

fn point(card: &mut Card, event: &Event) {
    let event = event.unchecked_ref::<PointerEvent>();
    let over_canvas = event
        .target()
        .is_some_and(|target| target.has_type::<web_sys::HtmlCanvasElement>());
    card.pointer = over_canvas.then(|| Vec2::new(event.offset_x() as f32, event.offset_y() as f32));
}

/// The arrow keys move the pointer, Enter clicks, and Escape lets go.
fn steer(card: &mut Card, event: &Event) {
    let mut view = View {
        size: card.size,
        pixel_ratio: 1.0,
        pointer: card.pointer,
    };
    match event
        .unchecked_ref::<web_sys::KeyboardEvent>()
        .key()
        .as_str()
    {
        "ArrowLeft" => view.nudge_pointer(Vec2::NEG_X),
        "ArrowRight" => view.nudge_pointer(Vec2::X),
        "ArrowUp" => view.nudge_pointer(Vec2::NEG_Y),
        "ArrowDown" => view.nudge_pointer(Vec2::Y),
        "Enter" => card.lab.click(view.pointer.unwrap_or(view.size / 2.0)),
        "Escape" => view.pointer = None,
        _ => return,
    }
    (card.pointer, card.playback.stale) = (view.pointer, true);
    event.prevent_default();
}

/// On a projector, Escape leaves, and no key may turn the page that is hidden behind.
fn project_keys(card: &mut Card, event: &Event) {
    if panels::is_projecting(&card.root)
        && event.unchecked_ref::<web_sys::KeyboardEvent>().key() == "Escape"
    {
        panels::stop_projecting(&card.root);
    }
    let is_outside = !card
        .root
        .contains(event.target().as_ref().and_then(JsCast::dyn_ref));
    if is_outside && card.root.has_attribute("data-mode") {
        event.stop_propagation();
    }
}

fn describe_cell(card: &mut Card, event: &Event) {
    if let Some(caption) = dom::find::<Element>(&card.root, ".lab-detail") {
        let detail = dom::target_with(event, "data-detail").map(|(_, detail)| detail);
        caption.set_text_content(detail.as_deref());
    }
}
