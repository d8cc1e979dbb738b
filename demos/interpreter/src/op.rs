//! The arithmetic that instructions do, on the bits of one 32-bit word a lane. True is all ones.
//!
//! Each operation is a plain loop over slices, which the compiler turns into SIMD.

use half::f16;

trait Word: Copy {
    fn read(bits: u32) -> Self;
    fn bits(self) -> u32;
}

macro_rules! words {
    ($($kind:ty: $read:expr, $bits:expr;)*) => {
        $(impl Word for $kind {
            fn read(bits: u32) -> Self {
                $read(bits)
            }
            fn bits(self) -> u32 {
                $bits(self)
            }
        })*
    };
}

words! {
    u32: u32::from, u32::from;
    i32: u32::cast_signed, i32::cast_unsigned;
    f32: f32::from_bits, f32::to_bits;
    bool: |bits| bits != 0, |truth| u32::from(truth).wrapping_neg();
}

macro_rules! operations {
    ($(
        $name:ident($a:ident: $first:ty $(, $b:ident: $second:ty $(, $c:ident: $third:ty)?)?)
            => $result:expr,
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($name,)* }

        impl Op {
            /// An operation with fewer than three operands ignores the rest.
            pub fn apply(self, out: &mut [u32], [a, b, c]: [&[u32]; 3]) {
                let lanes = out.iter_mut().zip(a.iter().zip(b).zip(c));
                match self {
                    $(Self::$name => for (out, ((a, _b), _c)) in lanes {
                        let $a = <$first>::read(*a);
                        $(let $b = <$second>::read(*_b); $(let $c = <$third>::read(*_c);)?)?
                        *out = Word::bits($result);
                    },)*
                }
            }
        }
    };
}

operations! {
    Copy(a: u32) => a,
    Select(mask: u32, yes: u32, no: u32) => (mask & yes) | (!mask & no),
    Not(a: u32) => !a,
    And(a: u32, b: u32) => a & b,
    Or(a: u32, b: u32) => a | b,
    Xor(a: u32, b: u32) => a ^ b,

    Add(a: u32, b: u32) => a.wrapping_add(b),
    Subtract(a: u32, b: u32) => a.wrapping_sub(b),
    Multiply(a: u32, b: u32) => a.wrapping_mul(b),
    Equal(a: u32, b: u32) => a == b,
    NotEqual(a: u32, b: u32) => a != b,
    ShiftLeft(a: u32, b: u32) => a.wrapping_shl(b),

    // WGSL defines division by zero, and the one division that overflows: the result is the
    // dividend.
    DivideU(a: u32, b: u32) => a.checked_div(b).unwrap_or(a),
    RemainderU(a: u32, b: u32) => a.checked_rem(b).unwrap_or(0),
    ShiftRightU(a: u32, b: u32) => a.wrapping_shr(b),
    LessU(a: u32, b: u32) => a < b,
    AtMostU(a: u32, b: u32) => a <= b,
    MinU(a: u32, b: u32) => a.min(b),
    MaxU(a: u32, b: u32) => a.max(b),

    DivideI(a: i32, b: i32) => a.checked_div(b).unwrap_or(a),
    RemainderI(a: i32, b: i32) => a.checked_rem(b).unwrap_or(0),
    ShiftRightI(a: i32, b: u32) => a.wrapping_shr(b),
    LessI(a: i32, b: i32) => a < b,
    AtMostI(a: i32, b: i32) => a <= b,
    MinI(a: i32, b: i32) => a.min(b),
    MaxI(a: i32, b: i32) => a.max(b),
    AbsI(a: i32) => a.wrapping_abs(),
    SignI(a: i32) => a.signum(),

    CountOnes(a: u32) => a.count_ones(),
    LeadingZeros(a: u32) => a.leading_zeros(),
    TrailingZeros(a: u32) => a.trailing_zeros(),
    ReverseBits(a: u32) => a.reverse_bits(),
    FirstTrailing(a: u32) => if a == 0 { u32::MAX } else { a.trailing_zeros() },
    FirstLeadingU(a: u32) => 31u32.wrapping_sub(a.leading_zeros()),
    FirstLeadingI(a: i32) => 31u32.wrapping_sub((a ^ (a >> 31)).leading_zeros()),
    BitField(offset: u32, count: u32) => bit_field(offset, count),
    ExtractU(a: u32, offset: u32, count: u32) => {
        (a & bit_field(offset, count)).wrapping_shr(offset)
    },
    ExtractI(a: i32, offset: u32, count: u32) => {
        let field = bit_field(offset, count);
        let at_top = (a & field.cast_signed()).wrapping_shl(field.leading_zeros());
        at_top.wrapping_shr(32 - field.count_ones())
    },

    AddF(a: f32, b: f32) => a + b,
    SubtractF(a: f32, b: f32) => a - b,
    MultiplyF(a: f32, b: f32) => a * b,
    DivideF(a: f32, b: f32) => a / b,
    RemainderF(a: f32, b: f32) => a - b * (a / b).trunc(),
    NegateF(a: f32) => -a,
    EqualF(a: f32, b: f32) => a == b,
    NotEqualF(a: f32, b: f32) => a != b,
    LessF(a: f32, b: f32) => a < b,
    AtMostF(a: f32, b: f32) => a <= b,
    MinF(a: f32, b: f32) => if b < a || a.is_nan() { b } else { a },
    MaxF(a: f32, b: f32) => if a < b || a.is_nan() { b } else { a },
    AbsF(a: f32) => a.abs(),
    SignF(a: f32) => if a == 0.0 { 0.0 } else { a.signum() },
    Floor(a: f32) => a.floor(),
    Ceil(a: f32) => a.ceil(),
    Round(a: f32) => a.round_ties_even(),
    Trunc(a: f32) => a.trunc(),
    Sqrt(a: f32) => a.sqrt(),
    Sin(a: f32) => libm::sinf(a),
    Cos(a: f32) => libm::cosf(a),
    Tan(a: f32) => libm::tanf(a),
    Asin(a: f32) => libm::asinf(a),
    Acos(a: f32) => libm::acosf(a),
    Atan(a: f32) => libm::atanf(a),
    Atan2(a: f32, b: f32) => libm::atan2f(a, b),
    Sinh(a: f32) => libm::sinhf(a),
    Cosh(a: f32) => libm::coshf(a),
    Tanh(a: f32) => libm::tanhf(a),
    Asinh(a: f32) => libm::asinhf(a),
    Acosh(a: f32) => libm::acoshf(a),
    Atanh(a: f32) => libm::atanhf(a),
    Exp(a: f32) => libm::expf(a),
    Exp2(a: f32) => libm::exp2f(a),
    Log(a: f32) => libm::logf(a),
    Log2(a: f32) => libm::log2f(a),
    Pow(a: f32, b: f32) => pow(a, b),
    Ldexp(a: f32, b: i32) => libm::ldexpf(a, b),
    Fraction(a: f32) => libm::frexpf(a).0,
    Exponent(a: f32) => libm::frexpf(a).1,

    FloatFromU(a: u32) => a as f32,
    FloatFromI(a: i32) => a as f32,
    // Out of range, WGSL gives the nearest integer that an f32 can also hold.
    UFromFloat(a: f32) => (a as u32).min(4_294_967_040),
    IFromFloat(a: f32) => (a as i32).min(2_147_483_520),
    HalfFromFloat(a: f32) => u32::from(f16::from_f32(a).to_bits()),
    FloatFromHalf(a: u32) => f16::from_bits(a as u16).to_f32(),
}

impl Op {
    /// The result for a single lane.
    pub fn once(self, [a, b, c]: [u32; 3]) -> u32 {
        let mut result = [0];
        self.apply(&mut result, [&[a], &[b], &[c]]);
        result[0]
    }
}

/// Ones in `count` places from `offset`, as far as they fit.
fn bit_field(offset: u32, count: u32) -> u32 {
    (((1u64 << count.min(32)) - 1) << offset.min(32)) as u32
}

/// `exp2(b * log2(a))`, which is how WGSL defines its accuracy. Tone mapping takes three for
/// each pixel, so unlike the library's this has no branches, and runs as SIMD.
#[inline(always)]
fn pow(a: f32, b: f32) -> f32 {
    use std::f32::consts::{FRAC_1_SQRT_2, LN_2};
    // a = m * 2^e with m near 1, where ln(m) = 2 (s + s^3/3 + s^5/5 + ...).
    let e = a
        .to_bits()
        .wrapping_sub(FRAC_1_SQRT_2.to_bits())
        .cast_signed()
        >> 23;
    let m = f32::from_bits(a.to_bits().wrapping_sub(e.cast_unsigned() << 23));
    let s = (m - 1.0) / (m + 1.0);
    let ln = 2.0
        * s
        * [7.0f32, 5.0, 3.0, 1.0]
            .iter()
            .fold(1.0 / 9.0, |sum, odd| sum * s * s + 1.0 / odd);

    let power = (b * (e as f32 + ln / LN_2)).clamp(-160.0, 129.0);
    let whole = power.round_ties_even();
    let x = (power - whole) * LN_2;
    let exp = [720.0f32, 120.0, 24.0, 6.0, 2.0, 1.0, 1.0]
        .iter()
        .fold(1.0 / 5040.0, |sum, factorial| sum * x + 1.0 / factorial);
    // In two halves, since 2^whole itself may not fit.
    let two_to = |exponent: i32| f32::from_bits((exponent + 127).cast_unsigned() << 23);
    let result = exp * two_to(whole as i32 >> 1) * two_to(whole as i32 - (whole as i32 >> 1));
    match (a > 0.0, a == 0.0 && b > 0.0) {
        (true, _) => result,
        (_, true) => 0.0,
        _ => f32::NAN,
    }
}
