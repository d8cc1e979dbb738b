struct Roll {
    // Particles from here on are parked.
    count: u32,
    // The lanes in a workgroup, times how many neighbouring groups share a colour.
    band: u32,
}

@group(0) @binding(22) var<uniform> roll: Roll;
