//! Every built-in function and operator, on edge values.

use interpreter::{Contents, Number, Request, check};

use crate::gpu;

const WORDS: [u32; 12] = [
    0,
    1,
    2,
    7,
    31,
    32,
    33,
    0x80,
    0x7fff_ffff,
    0x8000_0000,
    0xffff_ffff,
    0x89ab_cdef,
];
const FLOATS: [f32; 12] = [
    0.0, 1.0, -1.0, 0.5, -0.3, 1.5, 2.5, -2.5, 0.999, 3.1, -7.25, 20.0,
];

/// `a`, `b` and `c` take every mix of the words; `i` and `j` are the first two as `i32`.
const INTEGER: &str = "\
    a + b; a - b; a * b; a / b; a % b; i / j; i % j; -i; ~a; a << b; a >> b; i >> b; i < j; \
    a >= b; abs(i); abs(a); sign(i); min(a, b); max(a, b); min(i, j); max(i, j); clamp(a, b, c); \
    clamp(i, j, i32(c)); countOneBits(a); countLeadingZeros(a); countLeadingZeros(i); \
    countTrailingZeros(a); reverseBits(a); firstLeadingBit(a); firstLeadingBit(i); \
    firstTrailingBit(i); extractBits(a, b, c); extractBits(i, b, c); insertBits(a, ~a, b, c); \
    dot(vec2(i, j), vec2(j, 3)); dot4U8Packed(a, b); dot4I8Packed(a, b); \
    pack4xU8(vec4(a, b, c, a)); pack4xI8(vec4(i, j, i, j)); pack4xU8Clamp(vec4(a, b, c, a)); \
    pack4xI8Clamp(vec4(i, j, -i, j)); unpack4xU8(a)[b % 4]; unpack4xI8(a)[b % 4]; \
    all(vec2(a, b) > vec2(c)); i32(x); u32(x); bool(x); x < y; x != y; frexp(x).exp; \
    bitcast<u32>(f32(a)); bitcast<u32>(f32(i)); pack2x16float(v.xy); pack4x8unorm(v * 0.37); \
    pack4x8snorm(v * 0.37); pack2x16unorm(v.xy * 0.37); pack2x16snorm(v.xy * 0.37)";

/// `x`, `y` and `z` take every mix of the floats, and `v` and `w` are vectors of them.
const FLOAT: &str = "\
    x + y; x * y; x / y; x % 0.75; -x; abs(x); sign(x); floor(x); ceil(x); round(x); trunc(x); \
    fract(x); modf(x).fract; modf(v).whole.y; frexp(x).fract; ldexp(x, i % 20); min(x, y); \
    max(x, y); saturate(x); clamp(x, min(y, z), max(y, z)); step(x, y); \
    smoothstep(y, y + 2.0, x); mix(x, y, z); mix(v, w, z).y; fma(x, y, z); sqrt(x); \
    inverseSqrt(x); exp(x); exp2(x); log(x); log2(x); pow(abs(x) + 0.01, y); degrees(x); \
    radians(x); sin(x); cos(x); tan(x * 0.05); asin(x); acos(x); atan(x); atan2(x, y + 0.1); \
    sinh(x); cosh(x); tanh(x); asinh(x * 0.1); acosh(x); atanh(x); quantizeToF16(x); length(x); \
    length(v); distance(v, w); dot(v, w); normalize(v).y; cross(v.xyz, w.xyz)[a % 3]; \
    reflect(v, w).z; faceForward(v, w, v.wzyx + 0.01).x; \
    refract(normalize(v), normalize(w), 1.3).x; determinant(mat2x2(v.xy, w.xy)); \
    determinant(mat3x3(v.xyz, w.xyz, w.wzx) * 0.1); \
    determinant(mat4x4(v, w, v.wzxy, w.ywxz) * 0.1); unpack4x8unorm(a)[b % 4]; \
    unpack4x8snorm(a)[b % 4]; unpack2x16unorm(a)[b % 2]; unpack2x16snorm(a)[b % 2]; \
    unpack2x16float(a)[b % 2]";

fn interpret(text: &str, groups: u32, input: Vec<u32>, words: usize) -> Vec<u32> {
    let mut request = Request::new([groups, 1, 1], words as u32);
    request.contents.push((
        "input".into(),
        Contents::List(input.into_iter().map(Number::Bits).collect()),
    ));
    let mut report = check(text, &request).unwrap();
    assert_eq!(report.findings, []);
    report.buffers.remove("output").unwrap()
}

fn kernel(size: usize, body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage> input: array<u32>;
        @group(0) @binding(1) var<storage, read_write> output: array<u32>;
        @compute @workgroup_size({size})
        fn main(@builtin(global_invocation_id) id: vec3u) {{ {body} }}"
    )
}

fn compare(table: &str, cast: &str, agree: fn(&str, u32, u32) -> bool) {
    let expressions: Vec<&str> = table.split("; ").collect();
    let mut body = "let at = id.x / vec3u(1, 12, 144) % 12u;
        let a = input[at.x]; let b = input[at.y]; let c = input[at.z];
        let i = i32(a); let j = i32(b);
        let x = bitcast<f32>(input[12 + at.x]); let y = bitcast<f32>(input[12 + at.y]);
        let z = bitcast<f32>(input[12 + at.z]);
        let v = vec4(x, y, z, 0.7); let w = vec4(z, 1.2, x, -y);"
        .to_owned();
    for (row, expression) in expressions.iter().enumerate() {
        body += &format!("output[{row} * 1728 + id.x] = {cast}(({expression}));\n");
    }
    let text = kernel(144, &body);
    let input = [WORDS, FLOATS.map(f32::to_bits)].concat();
    let words = expressions.len() * 1728;
    let theirs = gpu::run(&text, &[input.clone(), vec![0; words]], [12, 1, 1]).remove(1);
    let ours = interpret(&text, 12, input, words);
    let difference = |(row, expression): (usize, &&str)| {
        let at =
            (row * 1728..(row + 1) * 1728).find(|&at| !agree(expression, ours[at], theirs[at]))?;
        Some(format!(
            "{expression} at {:?}: {:#x}, not {:#x}",
            [1, 12, 144].map(|step| at / step % 12),
            ours[at],
            theirs[at]
        ))
    };
    assert_eq!(
        expressions
            .iter()
            .enumerate()
            .filter_map(difference)
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn integer_results_match_the_gpu() {
    compare(INTEGER, "u32", |_, ours, theirs| ours == theirs);
}

#[test]
fn float_results_match_the_gpu() {
    compare(FLOAT, "bitcast<u32>", |expression, ours, theirs| {
        let ours = f32::from_bits(ours);
        let theirs = f32::from_bits(theirs);
        // WGSL allows the trigonometric functions an absolute error of about 2^-11.
        let loose = ["sin(", "cos(", "tan("]
            .iter()
            .any(|name| expression.contains(name));
        let tolerance = if loose { 5e-4 } else { 1e-5 };
        // Outside a function's domain, any result is allowed.
        (ours - theirs).abs() <= tolerance * ours.abs().max(1.0)
            || !(ours.is_finite() || theirs.is_normal())
    });
}

#[test]
fn edge_cases_follow_the_specification() {
    for (expression, expected) in [
        ("u32(one * 1e20)", 4_294_967_040),
        ("u32(one * -3.0)", 0),
        ("u32(i32(one * 1e20))", 2_147_483_520),
        ("u32(i32(one * -1e20))", 0x8000_0000),
        ("pack4x8unorm(vec4(one * 0.5, 2.0, -1.0, 0.0))", 0xff80),
        (
            "pack4x8snorm(vec4(one * -0.5, 2.0, -2.0, 0.0))",
            0x0081_7fc1,
        ),
        ("pack2x16float(vec2(one * 65504.0, -2.0))", 0xc000_7bff),
        ("bitcast<u32>(pow(one * 2.0, 10.0))", 1024f32.to_bits()),
        ("bitcast<u32>(pow(one * 0.0, 2.2))", 0),
        ("bitcast<u32>(pow(one, 1e30))", 1f32.to_bits()),
        (
            "bitcast<u32>(smoothstep(one * 2.0, 0.0, 0.5))",
            0.843_75f32.to_bits(),
        ),
    ] {
        let text = kernel(
            1,
            &format!("let one = f32(input[0]); output[0] = {expression};"),
        );
        assert_eq!(interpret(&text, 1, vec![1], 1), [expected], "{expression}");
    }
}

#[test]
fn pow_is_as_accurate_as_the_specification_asks() {
    let mut random = fastrand::Rng::with_seed(1);
    let pairs: Vec<[f32; 2]> = (0..4096)
        .map(|_| {
            [
                (random.f32() * 40.0 - 20.0).exp2(),
                random.f32() * 12.0 - 6.0,
            ]
        })
        .collect();
    let body = "output[id.x] = bitcast<u32>(pow(bitcast<f32>(input[2 * id.x]), \
                bitcast<f32>(input[2 * id.x + 1])));";
    let results = interpret(
        &kernel(64, body),
        64,
        bytemuck::pod_collect_to_vec(&pairs),
        4096,
    );
    for (&[base, power], result) in pairs.iter().zip(results) {
        // That of `exp2(x)`, which is 3 + 2|x| units in the last place, and of the `log2` inside
        // it.
        let units = 3.0 + 4.0 * (power * base.log2()).abs() + 4.0 * power.abs();
        let error = f64::from(f32::from_bits(result)) / f64::from(base).powf(power.into()) - 1.0;
        assert!(
            error.abs() <= f64::from(units * f32::EPSILON),
            "pow({base}, {power}) is off by {error}"
        );
    }
}
