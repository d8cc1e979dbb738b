// flags: read-only
// uses: draw/splat-units.wgsl

@group(0) @binding(13) var<storage, read_write> splats: array<vec2u>;

// Empties a pixel's counters.
fn take_ink(pixel: u32) -> vec3f {
    let ink = vec3f(vec2f(splats[pixel]) / SPLAT_UNITS, 0.0);
    splats[pixel] = vec2u(0u);
    return ink;
}
