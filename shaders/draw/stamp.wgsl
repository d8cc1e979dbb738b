// flags: read-only
// uses: draw/mark.wgsl draw/add-stamp.wgsl draw/stamp-shape.wgsl common/index.wgsl common/angle.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
// How many invocations share one sprite. They take a row together, so their atomics land side by side.
@group(0) @binding(14) var<uniform> stampers: u32;

// ANCHOR: kernel
// Adds a whole sprite from a compute shader.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids) / stampers;
    if index >= arrayLength(&particles) {
        return;
    }
    let spot = mark(index, particles[index]);
    let radius = max(spot.radius, 1.0);
    let mean = spot.ink / (TAU / 2.0 * radius * radius);
    let low = vec2u(max(spot.centre - radius + 0.5, vec2f(0.0)));
    let high = min(vec2u(max(spot.centre + radius + 0.5, vec2f(0.0))), film.pixels);
    for (var y = low.y; y < high.y; y++) {
        for (var x = low.x + invocation(ids) % stampers; x < high.x; x += stampers) {
            let offset = (vec2f(vec2u(x, y)) + 0.5 - spot.centre) / radius;
            let inside = 1.0 - dot(offset, offset);
            if inside > 0.0 {
                add_stamp(vec2u(x, y), mean * stamp_shape(inside));
            }
        }
    }
}
// ANCHOR_END: kernel
