// flags: read-only
// uses: draw/stamp-units.wgsl

@group(0) @binding(13) var<storage, read_write> stamps: array<atomic<u32>>;

fn add_stamp(pixel: vec2u, ink: vec3f) {
    let amounts = vec3u(ink * stamp_units() + 0.5);
    let red = pixel.y * film.pixels.x + pixel.x;
    atomicAdd(&stamps[red], amounts.r);
    atomicAdd(&stamps[red + stamp_plane()], amounts.g);
    atomicAdd(&stamps[red + 2u * stamp_plane()], amounts.b);
}
