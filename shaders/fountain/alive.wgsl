@group(0) @binding(44) var<storage, read> alive: u32;

fn is_alive(index: u32) -> bool {
    return index < alive;
}
