// How many items this dispatch works on. It need not be a multiple of anything.
@group(0) @binding(30) var<uniform> extent: u32;

// What is being sorted. A user of the sort may replace this with records of its own.
@group(0) @binding(33) var<storage, read> keys: array<u32>;
@group(0) @binding(34) var<storage, read_write> order: array<u32>;

fn key_of(index: u32) -> u32 {
    return keys[index];
}

fn put(index: u32, slot: u32) {
    order[slot] = index;
}
