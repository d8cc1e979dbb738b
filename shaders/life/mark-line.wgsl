// flags: read-only
// uses: lib/draw.wgsl life/world.wgsl

// Lines are drawn from a list of their ends.
alias Particle = Neighbour;

fn mark(index: u32, end: Neighbour) -> Mark {
    let ink = species_colour(end.species) * 0.045 / draw.exposure;
    return Mark(end.position * draw.scale, 0.0, ink);
}
