//! Turns what the reader does into changes to a card.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;
use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Array;
use lab::standard::COUNT;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, EventTarget, HtmlCanvasElement, HtmlSelectElement, IntersectionObserver,
    IntersectionObserverEntry, KeyboardEvent, PointerEvent, ResizeObserver, ResizeObserverEntry,
    ScrollIntoViewOptions, ScrollLogicalPosition,
};

use crate::card::Card;
use crate::modes::{self, Mode};
use crate::panels::Panel;
use crate::{animation, controls, inspector, link};

type Handler = fn(&mut Card, &Event);

/// Dropping this stops all listening.
pub struct Listeners {
    _events: Vec<EventListener>,
    in_view: IntersectionObserver,
    resized: ResizeObserver,
    _callbacks: [Closure<dyn Fn(Array)>; 2],
}

impl Drop for Listeners {
    fn drop(&mut self) {
        self.in_view.disconnect();
        self.resized.disconnect();
    }
}

pub fn listen(card: &Rc<RefCell<Card>>) -> Listeners {
    let root = card.borrow().root.clone();
    let document = dom::document();
    // The canvas is replaced when the device is, so its holder takes the events.
    let holder = dom::part(&root, ".lab-stage");
    let on_with = |target: &EventTarget, name: &'static str, options, handle: Handler| {
        let card = card.clone();
        EventListener::new_with_options(target, name, options, move |event| {
            handle(&mut card.borrow_mut(), event);
            animation::wake();
        })
    };
    let on = |target: &EventTarget, name, handle| {
        on_with(target, name, EventListenerOptions::default(), handle)
    };
    let cancelling = EventListenerOptions::enable_prevent_default();
    let capturing = EventListenerOptions::run_in_capture_phase();
    let mut events = vec![
        on(&root, "input", slide),
        on(&root, "input", choose_count),
        on(&root, "change", commit),
        on(&root, "click", press_tool),
        on(&root, "click", inspect),
        on(&root, "change", inspect),
        on(&root, "pointerover", describe_cell),
        on(&holder, "pointerdown", point),
        on(&holder, "pointermove", point),
        on(&holder, "pointerup", point),
        on(&holder, "pointerleave", stop_pointing),
        on(&holder, "blur", stop_pointing),
        on(&holder, "click", click_canvas),
        on_with(&holder, "keydown", cancelling, steer),
        on(&document, "click", press_in_prose),
        on_with(&document, "keydown", capturing, press_key_in_mode),
        on(&document, "visibilitychange", |card, _| card.rest()),
    ];
    for name in dom::MDBOOK_GESTURES {
        events.push(EventListener::new(&root, name, Event::stop_propagation));
    }

    let on_scroll = observer_callback(card, scroll);
    let on_resize = observer_callback(card, resize);
    let in_view = IntersectionObserver::new(on_scroll.as_ref().unchecked_ref()).unwrap_throw();
    let resized = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw();
    in_view.observe(&root);
    resized.observe(&holder);
    Listeners {
        _events: events,
        in_view,
        resized,
        _callbacks: [on_scroll, on_resize],
    }
}

/// An observer reports a list of entries, of which only the latest matters.
fn observer_callback<Entry: JsCast + 'static>(
    card: &Rc<RefCell<Card>>,
    handle: fn(&mut Card, Entry),
) -> Closure<dyn Fn(Array)> {
    let card = card.clone();
    Closure::new(move |entries: Array| {
        handle(&mut card.borrow_mut(), entries.at(-1).unchecked_into());
        animation::wake();
    })
}

fn scroll(card: &mut Card, entry: IntersectionObserverEntry) {
    card.viewport.is_visible = entry.is_intersecting();
}

fn resize(card: &mut Card, entry: ResizeObserverEntry) {
    let area = entry.content_rect();
    card.viewport.size = Vec2::new(area.width() as f32, area.height() as f32).round();
    card.playback.stale = true;
}

fn slide(card: &mut Card, event: &Event) {
    if let Some((slider, name)) = dom::target_with(event, "data-slider") {
        controls::read_slider(&slider, &name, &mut card.lab.settings);
        card.changed(&[], Some(&slider));
    }
}

/// Typing the number that was already there changes nothing, and is still a choice.
fn choose_count(card: &mut Card, event: &Event) {
    let slider = dom::target_with(event, "data-slider");
    if let Some((_, name)) = slider.or_else(|| dom::target_with(event, "name"))
        && COUNT.name == name.as_str()
    {
        card.defaults.count_is_chosen = true;
    }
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
        "step" => card.step(),
        "reset" => card.reset(),
        "reseed" => card.reseed(),
        "edit" => card.set_editor_open(!Panel::Editor.is_open(&card.root)),
        "inspect" => card.toggle_inspector(),
        "compare" => card.compare(),
        "save-picture" => card.save_picture(),
        "destroy-device" => card.destroy_device(),
        "copy-link" => link::copy(card),
        "projector" => toggle_projector(card),
        "full-screen" => toggle_full_screen(card),
        _ => {}
    }
}

fn toggle_projector(card: &Card) {
    if modes::current(&card.root) == Some(Mode::Projector) {
        modes::leave(&card.root);
    } else {
        modes::enter(card, Mode::Projector);
    }
}

fn toggle_full_screen(card: &Card) {
    if dom::document().fullscreen_element().is_some() {
        dom::document().exit_fullscreen();
    } else if card.root.request_fullscreen().is_err() {
        card.say("This browser cannot fill the screen with a lab.");
    }
}

fn inspect(card: &mut Card, event: &Event) {
    if let Some(inspector) = &mut card.lab.inspector
        && let Some((control, name)) = dom::target_with(event, "data-inspect")
    {
        let problem = inspector::operate(inspector, &event.type_(), &control, &name).err();
        card.say(&problem.unwrap_or_default());
        card.playback.stale = true;
    }
}

fn press_in_prose(card: &mut Card, event: &Event) {
    if let Some((button, id)) = dom::target_with(event, "data-lab")
        && id == card.root.id()
    {
        card.set_query(&dom::attribute(&button, "data-set"));
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        card.root
            .scroll_into_view_with_scroll_into_view_options(&options);
    }
}

fn point(card: &mut Card, event: &Event) {
    let event = event.unchecked_ref::<PointerEvent>();
    let is_over_canvas = event
        .target()
        .is_some_and(|target| target.has_type::<HtmlCanvasElement>());
    let place = Vec2::new(event.offset_x() as f32, event.offset_y() as f32);
    card.viewport.pointer = is_over_canvas.then_some(place);
    card.viewport.pressed = is_over_canvas && event.buttons() != 0;
}

fn stop_pointing(card: &mut Card, _: &Event) {
    card.viewport.pointer = None;
    card.viewport.pressed = false;
}

fn click_canvas(card: &mut Card, event: &Event) {
    point(card, event);
    if let Some(place) = card.viewport.pointer {
        card.lab.click(place);
    }
    // A finger has already lifted.
    if let Some(event) = event.dyn_ref::<PointerEvent>()
        && event.pointer_type() == "touch"
    {
        card.viewport.pointer = None;
    }
    card.playback.stale = true;
}

fn key(event: &Event) -> String {
    event.unchecked_ref::<KeyboardEvent>().key()
}

/// The arrow keys move the pointer, Enter clicks, and Escape lets go.
fn steer(card: &mut Card, event: &Event) {
    let mut view = card.viewport.view(card.lab.device());
    match key(event).as_str() {
        "ArrowLeft" => view.nudge_pointer(Vec2::NEG_X),
        "ArrowRight" => view.nudge_pointer(Vec2::X),
        "ArrowUp" => view.nudge_pointer(Vec2::NEG_Y),
        "ArrowDown" => view.nudge_pointer(Vec2::Y),
        "Enter" => card.lab.click(view.pointer.unwrap_or(view.size / 2.0)),
        "Escape" => view.pointer = None,
        _ => return,
    }
    card.viewport.pointer = view.pointer;
    card.playback.stale = true;
    event.prevent_default();
}

/// Escape leaves a projector. In either mode, no key may turn the page that is hidden behind.
fn press_key_in_mode(card: &mut Card, event: &Event) {
    let Some(mode) = modes::current(&card.root) else {
        return;
    };
    let target = event.target();
    if mode == Mode::Projector && key(event) == "Escape" {
        modes::leave(&card.root);
    } else if !card
        .root
        .contains(target.as_ref().and_then(JsCast::dyn_ref))
    {
        event.stop_propagation();
    }
}

fn describe_cell(card: &mut Card, event: &Event) {
    if let Some(caption) = dom::find::<Element>(&card.root, ".lab-detail") {
        let detail = dom::target_with(event, "data-detail").map(|(_, detail)| detail);
        caption.set_text_content(detail.as_deref());
    }
}
