// uses: lib/common.wgsl fountain/record.wgsl fountain/state.wgsl

@group(0) @binding(2) var<storage, read> after: array<Droplet>;
@group(0) @binding(20) var<storage, read_write> stale: atomic<u32>;

// Counts the records that are about to be drawn although this frame never wrote them.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(ids: Ids) {
    let index = invocation(ids);
    if index < alive && after[index].frame != spray.frame {
        atomicAdd(&stale, 1u);
    }
}
