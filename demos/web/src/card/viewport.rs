//! Where a lab's canvas is on the screen, and where the reader points in it.

use glam::Vec2;
use lab::View;
use plan::Device;

/// Past two device pixels to a CSS pixel the eye gains little, and the cost keeps growing.
const MOST_PIXEL_RATIO: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Viewport {
    pub is_visible: bool,
    /// In CSS pixels, as the pointer is.
    pub size: Vec2,
    pub pointer: Option<Vec2>,
    pub pressed: bool,
}

impl Viewport {
    pub fn is_on_screen(&self) -> bool {
        self.is_visible && self.size.min_element() >= 1.0
    }

    pub fn view(&self, device: &Device) -> View {
        let most = if device.software {
            1.0
        } else {
            MOST_PIXEL_RATIO
        };
        View {
            size: self.size,
            pixel_ratio: dom::window().device_pixel_ratio().min(most) as f32,
            pointer: self.pointer,
            pressed: self.pressed,
        }
    }
}
