@group(0) @binding(12) var light: texture_2d<f32>;
