// flags: read-only

const TAU = 6.283185307179586;

// The golden angle as a share of a turn, in 32 bits. Multiplying by an index wraps
// at whole turns exactly, where an f32 product would lose the fraction.
const GOLDEN_TURN = 0x61c88647u;

// The same direction within -pi..pi, the only range where WGSL promises an accurate sin and cos.
fn principal(angle: f32) -> f32 {
    return angle - TAU * round(angle / TAU);
}

fn heading(turns: f32) -> vec2f {
    let angle = principal(turns * TAU);
    return vec2f(cos(angle), sin(angle));
}
