//! Answers the editor's queries.

use coursework::query::Query;

use lab::wire::{decode, encode};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn consult(query: &[u8]) -> Result<Vec<u8>, JsError> {
    console_error_panic_hook::set_once();
    Ok(match decode(query) {
        Query::Proofread(listing) => encode(&compiler::proofread(&listing)),
        Query::Grade { exercise, text } => {
            encode(&grader::grade(&exercise, &text).map_err(|error| error.to_string()))
        }
        Query::Vet {
            kernel,
            library,
            files,
            software,
        } => encode(&compiler::vet(&kernel, &library, &files, software)),
        Query::Check {
            demo,
            settings: query,
            library,
            status,
            files,
        } => {
            let demo = scenes::named(&demo)?;
            let mut settings = demo.settings();
            settings.set_query(&query);
            encode(&compiler::check_lab(
                demo, settings, library, &status, &files,
            ))
        }
    })
}
