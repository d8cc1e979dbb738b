// flags: read-only
// uses: common/angle.wgsl draw/deposit.wgsl draw/blend.wgsl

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

// ANCHOR: fragment
@fragment
fn fragment(disc: Disc) -> @location(0) vec4f {
    return to_blend(disc.light * max(1.0 - dot(disc.offset, disc.offset), 0.0));
}
// ANCHOR_END: fragment
