@group(0) @binding(31) var<storage, read> terms: array<vec4f>;

// What to add up. A user of the reduction may replace this for the first level.
fn term(index: u32) -> vec4f {
    return terms[index];
}
