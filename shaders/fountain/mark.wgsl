// flags: read-only
// uses: fountain/record.wgsl draw/film.wgsl

// Warm when young, cool when old, and fading out before the end.
fn mark(index: u32, droplet: Droplet) -> Mark {
    let warmth = 1.0 - smoothstep(0.0, 2.6, droplet.age);
    let left = saturate(3.0 * (droplet.lifetime - droplet.age));
    return Mark(centred(droplet.position), film.radius, vec3f(1.0 - warmth, warmth, 0.0) * left);
}
