// flags: read-only
// uses: common/particle.wgsl life/look.wgsl

// A batch's share of the light, and of the radius. Ghosts are fainter, and the fallback's glow is wider.
@group(0) @binding(7) var<uniform> weight: vec2f;

fn mark(id: u32, particle: Particle) -> Mark {
    return Mark(particle.position * film.scale, film.radius * weight.y, species_colour(species_of(id)) * weight.x);
}
