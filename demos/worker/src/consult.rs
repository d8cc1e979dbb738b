//! Answers the editor's queries.

use coursework::query::Query;
use interpreter::{edit, grade};
use scenes::wire::{decode, encode};
use scenes::{Demo, Settings};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn consult(query: &[u8]) -> Result<Vec<u8>, JsError> {
    console_error_panic_hook::set_once();
    Ok(match decode(query) {
        Query::Proofread(listing) => encode(&edit::proofread(&listing)),
        Query::Grade { exercise, text } => {
            encode(&grade::grade(&exercise, &text).map_err(|error| error.to_string()))
        }
        Query::Vet {
            kernel,
            files,
            software,
        } => encode(&edit::vet(&kernel, &files, software)),
        Query::Check {
            demo,
            settings: query,
            status,
            files,
        } => {
            let mut settings = Settings::new(Demo::named(&demo)?);
            settings.set_query(&query);
            encode(&edit::check_lab(settings, &status, &files))
        }
    })
}
