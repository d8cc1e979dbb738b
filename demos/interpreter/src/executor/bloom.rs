//! The bloom's passes, for a painter that has no fragment shaders.

use std::mem::take;

use glam::UVec2;
use plan::picture::Picture;
use plan::{BufferId, Dispatch, Grid};
use wgsl::Shader;

use super::{Kernels, Memory, Result};

/// Texels and their size, as `fallback/composite.wgsl` binds them.
pub type Source = [(BufferId, Vec<u32>); 2];

fn source(texels: Vec<u32>, size: UVec2) -> Source {
    [
        (BufferId::named("source"), texels),
        (BufferId::named("source_size"), size.to_array().to_vec()),
    ]
}

/// Runs as many passes as the picture asks for, and returns the last one's texels. The light is
/// only lent.
pub fn run(
    picture: &Picture,
    light: &mut Vec<u32>,
    memory: &mut Memory,
    kernels: &mut Kernels,
) -> Result<Source> {
    let shader = Shader::new("fallback/composite.wgsl", &[]).entry("run_bloom_pass");
    let size = picture.bloom_pixels();
    let dispatch = Dispatch {
        grid: Grid::tiling(size, [64, 1]),
        ..Dispatch::new(shader, 0, 1)
    };
    let mut bloom = Vec::new();
    for pass in 0..picture.bloom_passes {
        let (texels, texels_size) = if pass == 0 {
            (&mut *light, picture.pixels)
        } else {
            (&mut bloom, size)
        };
        let [from, from_size] = source(take(texels), texels_size);
        let mut lent = [
            from,
            (
                BufferId::named("filtered"),
                vec![0; 4 * size.element_product() as usize],
            ),
            from_size,
            (BufferId::named("bloom_pass"), vec![pass]),
        ];
        let outcome = kernels.dispatch(&dispatch, memory, &mut lent);
        let [(_, from), (_, filtered), ..] = lent;
        *texels = from;
        bloom = filtered;
        outcome?;
    }
    Ok(source(bloom, size))
}
