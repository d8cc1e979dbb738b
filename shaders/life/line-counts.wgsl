const MOST_LINES = 8192u;

struct LineCounts {
    pairs: atomic<u32>,
    kept: atomic<u32>,
}

@group(0) @binding(21) var<storage, read_write> line_counts: LineCounts;
