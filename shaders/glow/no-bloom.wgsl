// replaces: glow/bloom.wgsl

// For the tiers that have none.
fn bloom_at(pixel: vec2u) -> vec3f {
    return vec3f(0.0);
}
