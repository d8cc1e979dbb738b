// uses: life/world.wgsl draw/film.wgsl

// How much of each layer the picture gets.
struct Layers {
    sharp: f32,
    bloom: f32,
    grid: f32,
}

@group(0) @binding(6) var<uniform> layers: Layers;

fn species_colour(species: u32) -> vec3f {
    return array(
        vec3f(0.03, 0.55, 1.00),
        vec3f(1.00, 0.42, 0.04),
        vec3f(1.00, 0.07, 0.38),
        vec3f(0.16, 0.95, 0.35),
        vec3f(0.48, 0.20, 1.00),
        vec3f(1.00, 0.88, 0.45),
    )[species];
}
