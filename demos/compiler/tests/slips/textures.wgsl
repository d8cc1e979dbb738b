// Slips with textures, in the form of `slips.wgsl`. They stand apart because an exercise can have
// no texture. These declarations are given too.
@group(2) @binding(0) var photo: texture_2d<f32>;
@group(2) @binding(1) var canvas: texture_storage_2d<rgba8unorm, write>;
@group(2) @binding(2) var tallies: texture_storage_2d<r32uint, read_write>;
@group(2) @binding(3) var heights: texture_storage_2d<r32float, write>;
@group(2) @binding(4) var labels: texture_storage_2d<r32sint, read>;
@group(2) @binding(5) var blend: sampler;

//// a write-only texture is loaded
    textureStore(canvas, id.xy, vec4f());
    let old = textureLoad(canvas, id.xy); // here
// => `canvas` is declared with `write`, so `textureLoad` cannot read it. Load from a `texture_2d<f32>`, and swap the two between steps.

//// a write-only texture is loaded in a helper
fn height(at: vec2u) -> f32 {
    return textureLoad(heights, at).r; // here
}
@compute @workgroup_size(64)
fn main() { speeds[0] = height(vec2u()); }
// => `heights` is declared with `write`, so `textureLoad` cannot read it. Declare it with `read_write`.

//// a write-only texture is loaded through a parameter
fn corner(image: texture_storage_2d<r32float, write>) -> f32 {
    return textureLoad(image, vec2u()).r; // here
}
@compute @workgroup_size(64)
fn main() { speeds[0] = corner(heights); }
// => `image` is declared with `write`, so `textureLoad` cannot read it. Declare it with `read_write`.

//// a read-only texture is stored to
    let label = textureLoad(labels, id.xy);
    textureStore(labels, id.xy, label + 1); // here
// => `labels` is declared with `read`, so `textureStore` cannot write it. Store to a texture that is declared with `write`.

//// a sampled texture is stored to
    textureStore(photo, id.xy, vec4f()); // here
// => `textureStore` writes only to a storage texture, and `photo` is a `texture_2d<f32>`. Store to a `texture_storage_2d` that is declared with `write`.

//// a storage texture is sampled
    let tally = textureSampleLevel(tallies, blend, vec2f(), 0); // here
// => `textureSampleLevel` needs a `texture_2d<f32>`, and `tallies` is a `texture_storage_2d<r32uint,read_write>`. Give it one, or read a single texel with `textureLoad`.

//// a buffer is measured as a texture
    let size = textureDimensions(speeds); // here
// => `textureDimensions` needs a texture first, and `speeds` is an `array<f32>`. Give it the name of one.

//// the sampler comes before the texture
    let colour = textureSampleLevel(blend, photo, vec2f(), 0); // here
// => `textureSampleLevel` needs a texture first, and `blend` is a `sampler`. Give it the name of one.

//// a texture that is a parameter is stored to
fn paint(image: texture_storage_2d<rgba8unorm, write>) {
    textureStore(image, vec2u(), vec4f()); // here
}
// => not every compiler can store to a texture that is a parameter. Use the texture by its own name.

//// a texel is stored at the whole id
    textureStore(canvas, id.xy, vec4f());
    textureStore(canvas, id, vec4f()); // here
// => `textureStore` needs a `vec2i` or a `vec2u` for the coordinates, and `id` is a `vec3u`. Take some of its components, such as `id.xy`.

//// a texel is loaded at the whole id
    let colour = textureLoad(photo, id, 0); // here
// => `textureLoad` needs a `vec2i` or a `vec2u` for the coordinates, and `id` is a `vec3u`. Take some of its components, such as `id.xy`.

//// a texel is stored at a float's place
    let place = bodies[id.x].place;
    textureStore(canvas, place, vec4f()); // here
// => `textureStore` needs a `vec2i` or a `vec2u` for the coordinates, and `place` is a `vec2f`. Convert it: `vec2i(place)`.

//// a texel is loaded at a float's place, inside a store
    let place = bodies[id.x].place;
    textureStore(canvas, id.xy,
        textureLoad(photo, place, 0)); // here
// => `textureLoad` needs a `vec2i` or a `vec2u` for the coordinates, and `place` is a `vec2f`. Convert it: `vec2i(place)`.

//// the coordinates are given one by one
    let colour = textureLoad(photo, id.x, id.y); // here
// => `textureLoad` needs a `vec2i` or a `vec2u` for the coordinates, and `id.x` is a `u32`. Give both in one vector, as in `vec2(x, y)`.

//// a texture is sampled at a texel's coordinates
    let colour = textureSampleLevel(photo, blend, id.xy, 0); // here
// => `textureSampleLevel` needs a `vec2f` for the coordinates, which run from 0 to 1, and `id.xy` is a `vec2u`. Convert it: `vec2f(id.xy)`.

//// a load has no mip level
    let colour = textureLoad(photo, id.xy); // here
// => `textureLoad` takes 3 arguments for a `texture_2d<f32>`, and is given 2. Give it the texture, the coordinates and a mip level of 0.

//// a sample has no mip level
    let colour = textureSampleLevel(photo, blend, vec2f()); // here
// => `textureSampleLevel` takes 4 or 5 arguments for a `texture_2d<f32>`, and is given 3. Give it the texture, a sampler, the coordinates and a mip level of 0.

//// a storage texture is loaded with a mip level
    let tally = textureLoad(tallies, id.xy, 0); // here
// => `textureLoad` takes 2 arguments for a `texture_storage_2d<…>`, and is given 3. Give it the texture and the coordinates, with no mip level.

//// a store has a mip level
    textureStore(canvas, id.xy, 0, vec4f()); // here
// => `textureStore` takes 3 arguments for a `texture_storage_2d<…>`, and is given 4. Give it the texture, the coordinates and the value, with no mip level.

//// a storage texture is measured with a mip level
    let size = textureDimensions(canvas, 0); // here
// => `textureDimensions` takes 1 argument for a `texture_storage_2d<…>`, and is given 2. Give it the texture alone, with no mip level.

//// a load's mip level is a float
    let colour = textureLoad(photo, id.xy, 0.0); // here
// => `textureLoad` needs an `i32` or a `u32` for the mip level, and `0.0` is a floating-point number. Write a whole number.

//// a sample's mip level is an integer
    let colour = textureSampleLevel(photo, blend, vec2f(), id.z); // here
// => `textureSampleLevel` needs an `f32` for the mip level, and `id.z` is a `u32`. Convert it: `f32(id.z)`.

//// a sample has no sampler
    let uv = vec2f(0.5);
    let colour = textureSampleLevel(photo, uv, 0.0); // here
// => `textureSampleLevel` needs a sampler after the texture, and `uv` is a `vec2f`. Declare a `var` of type `sampler`, with a `@group` and a `@binding`, and pass it second.

//// a colour is stored without its alpha
    let colour = vec3f(id);
    textureStore(canvas, id.xy, colour); // here
// => `textureStore` needs a `vec4f` for the value, and `colour` is a `vec3f`. Add to it, as in `vec4f(colour, 0)`.

//// one number is stored in a texture of one channel
    let height = speeds[id.x];
    textureStore(heights, id.xy, height); // here
// => `textureStore` needs a `vec4f` for the value, and `height` is an `f32`. Make a vector of it: `vec4f(height)`.

//// floats are stored in a texture of integers
    let colour = textureLoad(photo, id.xy, 0);
    textureStore(canvas, id.xy, colour);
    textureStore(tallies, id.xy, colour); // here
// => `textureStore` needs a `vec4u` for the value, and `colour` is a `vec4f`. Convert it: `vec4u(colour)`.

//// sound texture calls stand beside another slip
    counts[0] = textureLoad(photo, textureDimensions(photo, 0u) / 2, 0).r // here
        + textureSampleLevel(photo, blend, vec2(0, 1), 0, vec2(1, 1)).r + f32(textureLoad(labels, vec2(0, 0)).r);
// => `counts[0]` is a `u32`, but `…` is an `f32`. Convert it: `u32(…)`.

//// a kernel uses `textureSample`
    let colour = textureSample(photo, blend, vec2f()); // here
// => `textureSample` works only in a fragment shader. Write `textureSampleLevel(texture, sampler, coordinates, 0)`, which names the mip level.

//// a kernel takes a derivative
    let dpdy = speeds[id.x];
    speeds[id.x] = dpdx(dpdy); // here
// => `dpdx` works only in a fragment shader. A kernel has no pixels to compare, so work out the value at two neighbouring places, and subtract.

//// a kernel discards
    if id.x >= 64u { discard; } // here
// => `discard` works only in a fragment shader. Remove it: a kernel stops early with `return`.
