// uses: attractor/state.wgsl common/index.wgsl draw/mark.wgsl draw/splat.wgsl

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index >= params.count {
        return;
    }
    let particle = advance(particles[index], params);
    particles[index] = particle;

    // Each particle lights one pixel of the spot that a sprite would cover. A crowd fills the rest.
    var spot = mark(index, particle);
    spot.centre += (unpack4x8unorm(hash(index)).xy - 0.5) * 1.4 * spot.radius;
    splat(index, spot);
}
