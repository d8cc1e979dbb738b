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

pub fn fade() -> Shader {
    Shader::render("draw/fade.wgsl", "cover_vertex", "fade")
}

pub fn rasterise(shape: Shape) -> Shader {
    let shapes = |vertex, fragment| Shader::render("draw/shapes.wgsl", vertex, fragment);
    match shape {
        Shape::Sprites => shapes("sprite_vertex", "disc_fragment"),
        Shape::Triangles => shapes("triangle_vertex", "disc_fragment"),
        Shape::Points | Shape::Lines => shapes("point_vertex", "point_fragment"),
        Shape::Billboards => Shader::render("draw/billboards.wgsl", "vertex", "fragment"),
    }
}

pub fn bloom() -> [Shader; 3] {
    ["reduce", "blur_across", "blur_down"]
        .map(|fragment| Shader::render("draw/bloom.wgsl", "cover_vertex", fragment))
}

pub fn composite() -> Shader {
    Shader::render("draw/composite.wgsl", "cover_vertex", "composite")
}
