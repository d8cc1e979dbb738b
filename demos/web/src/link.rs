//! Links to a lab in a given state: `page.html?lab=ID&count=5000`.

use lab::standard::{BEYOND, COUNT};
use protocol::to_editor::GetSharedCode;
use text::suggest::Unknown;
use web_sys::{Element, Url};

use crate::card::Card;
use crate::modes::{self, Mode};
use crate::notices;
use crate::panels::Panel;

/// In CSS pixels.
const MENU_BAR_CLEARANCE: f64 = 60.0;

/// Applies the page's query, if it is meant for this lab. One that names no lab is for the first.
pub fn follow(card: &mut Card) {
    let address = dom::address();
    let labs = dom::find_all(&dom::page(), "particle-lab");
    let ids: Vec<String> = labs.iter().map(Element::id).collect();
    let is_first = labs.first() == Some(&card.root);
    match address.search_params().get("lab") {
        Some(id) if id == card.root.id() => {
            apply(card, &address);
            scroll_window_to(&card.root);
        }
        Some(id) if is_first && !ids.contains(&id) => {
            let ids = ids.iter().map(String::as_str);
            let unknown = Unknown::among("lab on this page called", &id, ids);
            card.say(&format!("The link was not followed: {unknown}."));
        }
        None if is_first => apply(card, &address),
        _ => {}
    }
}

fn apply(card: &mut Card, address: &Url) {
    let parameters = address.search_params();
    // A link could otherwise take all of a reader's memory as it opened.
    let asks_beyond = parameters.has(&BEYOND.name);
    parameters.delete(&BEYOND.name);
    if address.hash().starts_with("#code=") {
        card.set_query_for_edit(address.search());
    } else {
        card.set_query(&address.search());
    }
    // A program may have a control of that name.
    if let Some(name) = parameters.get("mode")
        && card.lab.settings.control("mode").is_err()
    {
        match Mode::named(&name) {
            Ok(mode) => modes::enter(card, mode),
            Err(unknown) => notices::add(&card.root, &format!("{unknown}.")),
        }
    }
    if asks_beyond {
        notices::add(
            &card.root,
            "A link cannot allow more than 32 million. Use the switch for that.",
        );
    }
}

/// Moves this window alone. In a frame, `scrollIntoView` also drags the page around it.
fn scroll_window_to(root: &Element) {
    let top = root.get_bounding_client_rect().top();
    dom::window().scroll_by_with_x_and_y(0.0, top - MENU_BAR_CLEARANCE);
}

pub fn copy(card: &Card) {
    let editor_is_open = Panel::Editor.is_open(&card.root);
    let reply = card.editor.ask(&GetSharedCode { editor_is_open });
    let caveat = match reply {
        Some(_) => "",
        None => " (The editor has not loaded, so it has no edit.)",
    };
    let link = address_of(card, reply.flatten());
    // The clipboard exists only on secure pages, and even there the browser may refuse.
    let writing = dom::window()
        .is_secure_context()
        .then(|| dom::window().navigator().clipboard().write_text(&link));
    let root = card.root.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let copied = match writing {
            Some(promise) => promise.await.is_ok(),
            None => false,
        };
        let message = match (copied, link.split_once('#')) {
            (true, Some((start, _))) => format!("Copied {start}, with your edit"),
            (true, None) => format!("Copied {link}"),
            (false, _) => format!("Copy this link: {link}"),
        };
        notices::say(&root, &(message + caveat));
    });
}

fn address_of(card: &Card, code: Option<String>) -> String {
    let address = dom::address();
    let settings = &card.lab.settings;
    let changes = settings.query_from(&card.defaults.authored);
    address.set_search(format!("lab={}&{changes}", card.root.id()).trim_end_matches('&'));
    // Left out, it would be the default, which a slower device lowers.
    if card.defaults.count_is_chosen {
        address
            .search_params()
            .set(&COUNT.name, &settings.text(&COUNT));
    }
    // Code goes after the `#`, which no server sees or limits.
    match code {
        Some(code) => address.set_hash(&format!("code={code}")),
        None => address.set_hash(""),
    }
    address.href()
}
