// flags: read-only
// uses: lib/draw.wgsl fountain/record.wgsl

alias Particle = Droplet;

// Warm when young, cool when old, and fading out before the end.
fn mark(index: u32, droplet: Droplet) -> Mark {
    let warmth = 1.0 - smoothstep(0.0, 2.6, droplet.age);
    let left = saturate(3.0 * (droplet.lifetime - droplet.age));
    return Mark(centred(droplet.position), draw.radius, vec3f(1.0 - warmth, warmth, 0.0) * left);
}
