// flags: read-only
// uses: draw/stamp-units.wgsl

@group(0) @binding(13) var<storage, read_write> stamps: array<u32>;

fn take_ink(pixel: u32) -> vec3f {
    var ink: vec3f;
    for (var channel = 0u; channel < 3u; channel++) {
        ink[channel] = f32(stamps[channel * stamp_plane() + pixel]);
        stamps[channel * stamp_plane() + pixel] = 0u;
    }
    return ink / stamp_units();
}
