//! How much of a flow field's trails each frame replaces.

use glam::UVec2;
use lab::clock;
use lab::scene::Input;
use lab::settings::Settings;

use super::controls::{FADE, FADE_PER_FRAME, STAGE};

/// What the trail textures hold.
#[derive(Default)]
pub struct Trails {
    /// The size and settings of the last frame, if it was drawn.
    painted: Option<(UVec2, Settings)>,
    alpha: f32,
}

pub struct Fade {
    /// The share of the picture that this frame replaces.
    pub alpha: f32,
    /// The textures are already right, and only need showing.
    pub keeps_picture: bool,
}

impl Trails {
    pub fn next_fade(&mut self, input: &Input) -> Fade {
        let settings = input.settings;
        let history = self
            .painted
            .take()
            .filter(|(pixels, _)| *pixels == input.pixels);
        let mut keeps_picture = false;
        self.alpha = match history {
            // With nothing to blend with, this frame is the whole picture.
            None => 1.0,
            Some((_, mut before)) if input.elapsed == 0.0 => {
                // A paused reader can look at each stage of one frame.
                before.set_nearest(&STAGE, settings.number(&STAGE));
                keeps_picture = before == *settings;
                if keeps_picture { self.alpha } else { 1.0 }
            }
            Some(_) if settings.is_on(&FADE_PER_FRAME) => settings.float(&FADE),
            Some(_) => clock::trail_alpha(settings.number(&FADE), input.elapsed) as f32,
        };
        // A frame that is not drawn breaks every trail.
        if input.seen {
            self.painted = Some((input.pixels, settings.clone()));
        }
        Fade {
            alpha: self.alpha,
            keeps_picture,
        }
    }
}
