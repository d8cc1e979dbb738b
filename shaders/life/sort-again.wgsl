// The same sort as `life/sort-items.wgsl`, from the order that the last step left.
// uses: life/world.wgsl

@group(0) @binding(8) var<storage, read> nearly_sorted: array<Neighbour>;
@group(0) @binding(4) var<storage, read_write> sorted: array<Neighbour>;

fn key_of(index: u32) -> u32 {
    return cell_number(cell_of(nearly_sorted[index].position));
}

fn put(index: u32, slot: u32) {
    sorted[slot] = nearly_sorted[index];
}
