//! The shaders that turn a plan's particles into a picture, and the textures that they bind.

use wgsl::Shader;

use crate::picture::Shape;
use crate::resource::BufferId;

pub const LIGHT: BufferId = BufferId::named("light");
pub const PREVIOUS_LIGHT: BufferId = BufferId::named("previous_light");
/// Slot `n` is what bloom pass `n` writes.
pub const BLOOM: BufferId = BufferId::named("bloom");
/// What a bloom pass reads.
pub const BLOOM_SOURCE: &str = "source";

fn render(file: &str) -> Shader {
    Shader::render(file, "vertex", "fragment")
}

pub fn fade() -> Shader {
    render("draw/fade.wgsl")
}

pub fn rasterise(shape: Shape) -> Shader {
    render(match shape {
        Shape::Sprites => "draw/sprites.wgsl",
        Shape::Triangles => "draw/triangles.wgsl",
        Shape::Points | Shape::Lines => "draw/points.wgsl",
        Shape::Billboards => "draw/billboards.wgsl",
    })
}

/// Reduce, blur across, blur down.
pub fn bloom() -> [Shader; 3] {
    ["glow/reduce.wgsl", "glow/across.wgsl", "glow/down.wgsl"].map(render)
}

pub fn composite() -> Shader {
    render("draw/composite.wgsl")
}
