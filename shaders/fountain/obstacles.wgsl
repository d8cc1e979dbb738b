// The centre and radius of each round obstacle. The first follows the pointer.
fn obstacle(number: u32, pointer: vec2f) -> vec3f {
    return array(vec3f(pointer, 0.16), vec3f(-0.5, -0.42, 0.2), vec3f(0.5, -0.42, 0.2))[number];
}

const OBSTACLES = 3u;
const FLOOR = -0.95;
