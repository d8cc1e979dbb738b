// uses: lib/common.wgsl

struct Plate { strength: f32, time_step: f32, frame: u32 }

@group(0) @binding(0) var<uniform> plate: Plate;
@group(0) @binding(1) var<storage, read_write> grains: array<vec2f>;
