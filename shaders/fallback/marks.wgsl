// uses: draw/mark.wgsl common/index.wgsl

// Without WebGPU there is no vertex shader that can read the particles, so the interpreter
// works out each one's mark, to be drawn from a list.
@group(0) @binding(1) var<storage, read> particles: array<Particle>;
@group(0) @binding(14) var<storage, read> first_marked: u32;
@group(0) @binding(15) var<storage, read_write> marks: array<array<f32, 6>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let place = invocation(ids);
    if place < arrayLength(&marks) {
        let spot = mark(first_marked + place, particles[first_marked + place]);
        marks[place] = array(spot.centre.x, spot.centre.y, spot.radius, spot.ink.x, spot.ink.y, spot.ink.z);
    }
}
