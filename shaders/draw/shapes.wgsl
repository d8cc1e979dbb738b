// Rasterises each particle as a sprite, a triangle or a point.
// flags: read-only
// uses: lib/common.wgsl lib/draw.wgsl

// ANCHOR: sprites
@group(0) @binding(1) var<storage, read> particles: array<Particle>;

// No vertex buffer: the vertex's number says which particle, and which of its six corners.
@vertex
fn sprite_vertex(@builtin(vertex_index) number: u32) -> Disc {
    let index = number / 6u;
    return disc_corner(mark(index, particles[index]), SQUARE[number % 6u]);
}
// ANCHOR_END: sprites

// ANCHOR: triangles
@vertex
fn triangle_vertex(@builtin(vertex_index) number: u32) -> Disc {
    let index = number / 3u;
    return disc_corner(mark(index, particles[index]), TRIANGLE[number % 3u]);
}
// ANCHOR_END: triangles

// A soft round spot, cut out of whatever shape surrounds it.
struct Disc {
    @builtin(position) position: vec4f,
    // From the centre, in radii.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) light: vec3f,
}

const SQUARE = array(
    vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1),
    vec2f(-1, 1), vec2f(1, -1), vec2f(1, 1),
);

// The smallest triangle that holds a circle of radius 1.
const TRIANGLE = array(vec2f(0, 2), vec2f(-sqrt(3), -1), vec2f(sqrt(3), -1));

fn disc_corner(spot: Mark, offset: vec2f) -> Disc {
    // A smaller spot would flicker as it slipped between pixel centres.
    let radius = max(spot.radius, 1.0);
    // The falloff below sums to this, so a spot gives the same total light at any size.
    let area = TAU / 4.0 * radius * radius;
    return Disc(clip_position(spot.centre + offset * radius), offset, deposit(spot.ink) / area);
}

@fragment
fn disc_fragment(disc: Disc) -> @location(0) vec4f {
    return to_blend(disc.light * max(1.0 - dot(disc.offset, disc.offset), 0.0));
}

@vertex
fn point_vertex(@builtin(vertex_index) index: u32) -> Point {
    return point_at(mark(index, particles[index]));
}

struct Point {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) light: vec3f,
}

fn point_at(spot: Mark) -> Point {
    return Point(clip_position(spot.centre), deposit(spot.ink));
}

@fragment
fn point_fragment(point: Point) -> @location(0) vec4f {
    return to_blend(point.light);
}

// What a fragment hands to the blender, which adds it to the pixel.
fn to_blend(light: vec3f) -> vec4f {
    return vec4f(light, 0.0);
}
