@group(0) @binding(13) var<storage, read> source_size: vec2i;
@group(0) @binding(17) var<storage, read> source: array<vec3f>;

fn source_at(texel: vec2i) -> vec3f {
    let inside = clamp(texel, vec2i(0), source_size - 1);
    return source[inside.y * source_size.x + inside.x];
}
