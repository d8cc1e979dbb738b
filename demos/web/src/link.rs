//! Links to a lab in a given state: `page.html?lab=ID&count=5000`.

use lab::standard::{BEYOND, COUNT};
use text::suggest::Unknown;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::card::Card;
use crate::{notices, panels};

/// In CSS pixels.
const MENU_BAR_CLEARANCE: f64 = 60.0;

/// Applies the page's query, if it is meant for this lab.
pub fn follow(card: &mut Card) {
    let address = dom::address();
    let labs = dom::find_all(&dom::page(), "particle-lab");
    let ids: Vec<String> = labs.iter().map(Element::id).collect();
    let is_first = labs.first() == Some(&card.root);
    let named = address.search_params().get("lab");
    match &named {
        Some(id) if !ids.contains(id) && is_first => {
            let unknown = Unknown::among(
                "lab on this page called",
                id,
                ids.iter().map(String::as_str),
            );
            card.say(&format!("The link was not followed: {unknown}."));
        }
        Some(id) if *id != card.root.id() => {}
        None if !is_first => {}
        _ => {
            // A link could otherwise take all of a reader's memory as it opened.
            let asks_beyond = address.search_params().has(&BEYOND.name);
            address.search_params().delete(&BEYOND.name);
            card.set_query(&address.search());
            if let Some(Err(unknown)) = address
                .search_params()
                .get("mode")
                .map(|mode| panels::enter(&card.root, &mode))
            {
                notices::add(&card.root, &format!("{unknown}."));
            }
            if asks_beyond {
                notices::add(
                    &card.root,
                    "A link cannot allow more than 32 million. Use the switch for that.",
                );
            }
            if named.is_some() {
                scroll_window_to(&card.root);
            }
        }
    }
}

/// Moves this window alone. In a frame, `scrollIntoView` also drags the page around it.
fn scroll_window_to(root: &Element) {
    dom::window().scroll_by_with_x_and_y(
        0.0,
        root.get_bounding_client_rect().top() - MENU_BAR_CLEARANCE,
    );
}

pub fn bring_into_view(root: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    root.scroll_into_view_with_scroll_into_view_options(&options);
}

pub fn copy(card: &Card) {
    let address = dom::address();
    // The editor leaves this here. It goes after the `#`, which no server sees or limits.
    let code = dom::attribute(&card.root, "data-code");
    address.set_hash(&if code.is_empty() {
        code
    } else {
        format!("code={code}")
    });
    address.set_search(
        format!(
            "lab={}&{}",
            card.root.id(),
            card.lab.settings.query_from(&card.authored)
        )
        .trim_end_matches('&'),
    );
    // Left out, it would be the default, which a slower device lowers.
    if card.count_is_chosen {
        address
            .search_params()
            .set(&COUNT.name, &card.lab.settings.text(&COUNT));
    }
    let caveat = if card.root.has_attribute("data-code") {
        ""
    } else {
        " (The editor has not loaded, so it has no edit.)"
    };
    let (root, link) = (card.root.clone(), address.href());
    // The clipboard exists only on secure pages, and even there the browser may refuse.
    let writing = dom::window()
        .is_secure_context()
        .then(|| dom::window().navigator().clipboard().write_text(&link));
    wasm_bindgen_futures::spawn_local(async move {
        let copied = match writing {
            Some(promise) => promise.await.is_ok(),
            None => false,
        };
        let said = match (copied, link.split_once('#')) {
            (true, Some((start, _))) => format!("Copied {start}, with your edit"),
            (true, None) => format!("Copied {link}"),
            (false, _) => format!("Copy this link: {link}"),
        };
        notices::say(&root, &(said + caveat));
    });
}
