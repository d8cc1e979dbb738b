//! A camera that dragging orbits round the origin.

use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec2, Vec3};

/// From here, the cube from -1 to 1 just fits the picture's height.
const DISTANCE: f32 = 4.5;
const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_4;
const RADIANS_A_PIXEL: f32 = 0.008;
/// Looking straight down would leave no way to tell which side is up.
const STEEPEST: f32 = 1.5;

pub struct Camera {
    yaw: f32,
    pitch: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            yaw: 0.5,
            pitch: 0.35,
        }
    }
}

impl Camera {
    pub fn drag(&mut self, pixels: Vec2) {
        self.yaw -= pixels.x * RADIANS_A_PIXEL;
        self.pitch = (self.pitch + pixels.y * RADIANS_A_PIXEL).clamp(-STEEPEST, STEEPEST);
    }

    /// From the world, with y upwards, to WebGPU's clip space.
    pub fn matrix(&self, size: Vec2) -> Mat4 {
        let level = self.pitch.cos();
        let outward = Vec3::new(
            self.yaw.sin() * level,
            self.pitch.sin(),
            self.yaw.cos() * level,
        );
        let projection = proj::directx::perspective(FIELD_OF_VIEW, size.x / size.y, 0.1, 100.0);
        projection * view::look_at_mat4(outward * DISTANCE, Vec3::ZERO, Vec3::Y)
    }
}
