// Finds the particle nearest to a click, and copies out its record on every frame.
// uses: lib/common.wgsl lib/draw.wgsl

// The particle that the inspector follows. Only the GPU knows which is nearest to a click.
struct Followed {
    gap: atomic<u32>,
    index: atomic<u32>,
    // Where it is on the picture.
    centre: vec2f,
    // The invocation that steps it, where that is not its index.
    invocation: u32,
}

const NOT_FOLLOWING = 0xffffffffu;

@group(0) @binding(40) var<storage, read_write> followed: Followed;

// The particles in one buffer.
struct Among {
    click: vec2f,
    base: u32,
    length: u32,
    // In one record.
    words: u32,
    // The words that come before the first record.
    start: u32,
}

@group(0) @binding(41) var<uniform> among: Among;

// At least `among.length` if it is not in this buffer.
fn followed_here() -> u32 {
    return atomicLoad(&followed.index) - among.base;
}

// A system whose particles die replaces this.
fn is_alive(index: u32) -> bool {
    return true;
}

@group(0) @binding(42) var<storage, read> particles: array<Particle>;

fn place_of(index: u32) -> vec2f {
    return mark(index, particles[index]).centre;
}

// The bits of floats above zero are in the same order as the floats, and a NaN's come last.
fn gap_to_click(index: u32) -> u32 {
    if index >= among.length || !is_alive(index) {
        return NOT_FOLLOWING;
    }
    return bitcast<u32>(distance(place_of(index), among.click));
}

// An atomic is too small for a gap and an index together,
// so this finds the gap and `nearest` finds its owner.
@compute @workgroup_size(WORKGROUP_SIZE)
fn least_gap(ids: Ids) {
    let gap = gap_to_click(invocation(ids));
    if gap < atomicLoad(&followed.gap) {
        atomicMin(&followed.gap, gap);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn nearest(ids: Ids) {
    let gap = gap_to_click(invocation(ids));
    // Two compilations of one sum may differ in the last bits.
    if gap != NOT_FOLLOWING && gap <= atomicLoad(&followed.gap) + 64u {
        atomicMin(&followed.index, among.base + invocation(ids));
    }
}

// The particles again, as plain words.
@group(0) @binding(42) var<storage, read> records: array<u32>;
// The index, then the record.
@group(0) @binding(43) var<storage, read_write> captured: array<u32>;

@compute @workgroup_size(1)
fn capture() {
    captured[0] = atomicLoad(&followed.index);
    if followed_here() < among.length {
        for (var word = 0u; word < among.words; word++) {
            captured[1u + word] = records[among.start + followed_here() * among.words + word];
        }
    }
}

@compute @workgroup_size(1)
fn find_centre() {
    if followed_here() < among.length {
        followed.centre = place_of(followed_here());
    }
}
