// flags: read-only
// uses: life/look.wgsl

// Lines are drawn from a list of their ends.
alias Particle = Neighbour;

fn mark(index: u32, end: Neighbour) -> Mark {
    return Mark(end.position * film.scale, 0.0, species_colour(end.species) * 0.045 / film.exposure);
}
