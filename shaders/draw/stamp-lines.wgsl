// flags: read-only
// uses: draw/mark.wgsl draw/add-stamp.wgsl common/index.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
// The counts of an indirect draw. The first is that of the ends.
@group(0) @binding(14) var<storage, read> ends: u32;

// Lights one pixel in each row or column, whichever a line crosses more of, as the rasteriser would.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let first = 2u * invocation(ids);
    if first >= ends {
        return;
    }
    let start = mark(first, particles[first]);
    let offset = mark(first + 1u, particles[first + 1u]).centre - start.centre;
    let axis = u32(abs(offset.y) > abs(offset.x));
    let low = start.centre[axis] + min(offset[axis], 0.0);
    for (var at = u32(round(low)); at < min(u32(round(low + abs(offset[axis]))), film.pixels[axis]); at++) {
        let pixel = vec2u(start.centre + offset * (f32(at) + 0.5 - start.centre[axis]) / offset[axis]);
        if all(pixel < film.pixels) {
            add_stamp(pixel, start.ink);
        }
    }
}
