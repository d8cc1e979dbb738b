// ANCHOR: census
struct Census {
    // Counted by the kernel itself, as it runs.
    invocations: atomic<u32>,
    // Counted afterwards, from `visits`.
    missed: atomic<u32>,
    repeated: atomic<u32>,
    trespassed: atomic<u32>,
}

@group(0) @binding(20) var<storage, read_write> census: Census;
// How many invocations stepped each particle this frame.
@group(0) @binding(21) var<storage, read_write> visits: array<atomic<u32>>;
// ANCHOR_END: census
