// uses: draw/mark.wgsl draw/disc.wgsl

@group(0) @binding(1) var<storage, read> particles: array<Particle>;

// The smallest triangle that holds a circle of radius 1.
const CORNERS = array(vec2f(0, 2), vec2f(-sqrt(3), -1), vec2f(sqrt(3), -1));

@vertex
fn vertex(@builtin(vertex_index) number: u32) -> Disc {
    let index = number / 3u;
    return disc_corner(mark(index, particles[index]), CORNERS[number % 3u]);
}
