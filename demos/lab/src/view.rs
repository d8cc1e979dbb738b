//! Where a lab is shown.

use glam::{UVec2, Vec2};
use plan::Device;
use plan::picture::STAMP_BYTES_A_PIXEL;

use crate::settings::Settings;
use crate::standard::PIXEL_RATIO;

/// The pixel ratio that the reader has chosen, or `None` if it is left to the screen and governor.
pub(crate) fn fixed_pixel_ratio(settings: &Settings) -> Option<f32> {
    settings.chosen(&PIXEL_RATIO).parse().ok()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// In CSS pixels.
    pub size: Vec2,
    pub pixel_ratio: f32,
    pub pointer: Option<Vec2>,
    /// Whether a button or a finger is down.
    pub pressed: bool,
}

impl View {
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            size: Vec2::new(width, height),
            pixel_ratio: 1.0,
            pointer: None,
            pressed: false,
        }
    }

    /// Moves the pointer as an arrow key does, starting from the middle.
    pub fn nudge_pointer(&mut self, direction: Vec2) {
        let moved =
            self.pointer.unwrap_or(self.size / 2.0) + direction * self.size.min_element() / 20.0;
        self.pointer = Some(moved.clamp(Vec2::ZERO, self.size));
    }

    /// As sharp as `ratio` asks, within what the device can hold.
    pub(crate) fn pixels(self, ratio: f32, device: &Device) -> UVec2 {
        let side = device.largest_texture_side as f32;
        let most_pixels = (device.largest_binding / STAMP_BYTES_A_PIXEL) as f32;
        let ratio = ratio
            .min(device.sharpest(self.size))
            .min(side / self.size.max_element())
            // The margin covers rounding each side up.
            .min((0.99 * most_pixels / self.size.element_product()).sqrt());
        (self.size * ratio)
            .round()
            .clamp(Vec2::ONE, Vec2::splat(side))
            .as_uvec2()
    }

    /// One NaN in a uniform would poison every particle for good.
    pub(crate) fn finite(self) -> Self {
        let positive = |value: f32, least: f32| {
            if value.is_finite() {
                value.max(least)
            } else {
                1.0
            }
        };
        Self {
            size: self.size.map(|side| positive(side, 1.0)),
            pixel_ratio: positive(self.pixel_ratio, 0.01),
            pointer: self.pointer.filter(|pointer| pointer.is_finite()),
            pressed: self.pressed,
        }
    }
}
