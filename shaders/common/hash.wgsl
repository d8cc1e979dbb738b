// flags: read-only

// ANCHOR: hash
// Scrambles 32 bits so that neighbouring inputs give unrelated outputs.
// The shifts and multipliers are those of MurmurHash3's final mix.
fn hash(input: u32) -> u32 {
    var bits = input;
    bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

// At least 0 and below 1. An f32 holds 24 bits exactly; all 32 could round up to 1.
fn fraction(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

// Each stream is a separate sequence of random numbers, one for each index.
fn random(index: u32, stream: u32) -> f32 {
    return fraction(hash(hash(index) + hash(stream + 1u)));
}
// ANCHOR_END: hash
