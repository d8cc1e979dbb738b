// uses: draw/deposit.wgsl draw/trail-alpha.wgsl draw/splat-units.wgsl

@group(0) @binding(15) var<storage, read_write> shares: array<f32, 3>;

// Tells the fallback what the drawing shaders would have used.
@compute @workgroup_size(1)
fn main() {
    shares = array(1.0 - trail_alpha(), deposit(vec3f(1.0)).x, 1.0 / SPLAT_UNITS);
}
