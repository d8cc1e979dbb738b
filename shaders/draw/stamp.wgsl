// Draws whole sprites and lines from a compute shader, by adding to counters.
// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
// The invocations that share a sprite take a row together, so their atomics land side by side.
@group(0) @binding(14) var<uniform> lanes_per_sprite: u32;
@group(0) @binding(15) var<storage, read_write> stamps: array<atomic<u32>>;

// ANCHOR: kernel
// Adds a whole sprite from a compute shader.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids) / lanes_per_sprite;
    if index >= arrayLength(&particles) {
        return;
    }
    let spot = mark(index, particles[index]);
    let radius = max(spot.radius, 1.0);
    let mean = spot.ink / (TAU / 2.0 * radius * radius);
    let low = vec2u(max(spot.centre - radius + 0.5, vec2f(0.0)));
    let high = min(vec2u(max(spot.centre + radius + 0.5, vec2f(0.0))), draw.pixels);
    let first_x = low.x + invocation(ids) % lanes_per_sprite;
    for (var y = low.y; y < high.y; y++) {
        for (var x = first_x; x < high.x; x += lanes_per_sprite) {
            let offset = (vec2f(vec2u(x, y)) + 0.5 - spot.centre) / radius;
            let inside = 1.0 - dot(offset, offset);
            if inside > 0.0 {
                add_stamp(vec2u(x, y), mean * stamp_shape(inside));
            }
        }
    }
}
// ANCHOR_END: kernel

// The spot of `disc_fragment` in `draw/shapes.wgsl`, scaled so that its mean over the disc is 1.
// `inside` runs from 1 at the centre to 0 at the rim.
fn stamp_shape(inside: f32) -> f32 {
    return 2.0 * inside;
}

// The counts of an indirect draw. The first is that of the ends.
@group(0) @binding(16) var<storage, read> ends: u32;

// Lights a pixel in each row or column, whichever a line crosses more of, as the rasteriser would.
@compute @workgroup_size(WORKGROUP_SIZE)
fn stamp_lines(ids: Ids) {
    let first = 2u * invocation(ids);
    if first >= ends {
        return;
    }
    let start = mark(first, particles[first]);
    let offset = mark(first + 1u, particles[first + 1u]).centre - start.centre;
    let axis = u32(abs(offset.y) > abs(offset.x));
    let low = start.centre[axis] + min(offset[axis], 0.0);
    let end = min(u32(round(low + abs(offset[axis]))), draw.pixels[axis]);
    for (var at = u32(round(low)); at < end; at++) {
        let along = f32(at) + 0.5 - start.centre[axis];
        let pixel = vec2u(start.centre + offset * along / offset[axis]);
        if all(pixel < draw.pixels) {
            add_stamp(pixel, start.ink);
        }
    }
}

fn add_stamp(pixel: vec2u, ink: vec3f) {
    let amounts = vec3u(ink * stamp_units() + 0.5);
    let red = pixel.y * draw.pixels.x + pixel.x;
    atomicAdd(&stamps[red], amounts.r);
    atomicAdd(&stamps[red + stamp_plane()], amounts.g);
    atomicAdd(&stamps[red + 2u * stamp_plane()], amounts.b);
}

// The counts for a unit of ink.
// A particle adds at most 1,024 to a pixel, so four million can share one.
fn stamp_units() -> f32 {
    return 1024.0 * max(draw.radius * draw.radius, 1.0);
}

// There is a plane of counters for each of red, green and blue.
fn stamp_plane() -> u32 {
    return draw.pixels.x * draw.pixels.y;
}
