//! Whether a lab starts running or paused.

use lab::Settings;
use lab::playback::Playback;
use lab::standard::HEAD_START;

/// A reader who has asked for reduced motion gets a paused lab, whose field has had a head start.
pub fn begin(settings: &mut Settings) -> Playback {
    let query = dom::window()
        .match_media("(prefers-reduced-motion: reduce)")
        .ok()
        .flatten();
    if query.is_some_and(|query| query.matches()) {
        settings.set_nearest(&HEAD_START, settings.number(&HEAD_START).max(2.0));
        Playback::still()
    } else {
        Playback::default()
    }
}
