// Without WebGPU no vertex shader can read the particles, so the interpreter works out each
// one's mark, to be drawn from a list.
// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(14) var<storage, read> first_marked: u32;
@group(0) @binding(15) var<storage, read_write> marks: array<array<f32, 6>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let place = invocation(ids);
    if place < arrayLength(&marks) {
        let spot = mark(first_marked + place, particles[first_marked + place]);
        let ink = spot.ink;
        marks[place] = array(spot.centre.x, spot.centre.y, spot.radius, ink.x, ink.y, ink.z);
    }
}

@group(0) @binding(16) var<storage, read_write> shares: array<f32, 3>;

// Tells the fallback what the drawing shaders would have used.
@compute @workgroup_size(1)
fn report_shares() {
    shares = array(1.0 - trail_alpha(), deposit(vec3f(1.0)).x, 1.0 / SPLAT_UNITS);
}
