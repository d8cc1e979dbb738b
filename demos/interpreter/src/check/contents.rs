//! What a buffer starts with, in the types that the kernel declares.

use std::str::FromStr;

use wgsl::layout::{Layout, Scalar};

#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    Pattern(Pattern),
    /// Exactly these, whatever size the other buffers have.
    List(Vec<Number>),
}

/// Contents for a buffer of any size. No integer is larger than its own position, so unsigned
/// indices that are in bounds when they count are in bounds in every pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Word `i` is `i`.
    Counting,
    /// The bits of the float `i`, whatever the word's type.
    Floats,
    Zeros,
    /// Integers up to 3, which repeat often, and floats from 0 to 1.
    Small,
    /// Anything up to `i`, and of either sign where the type allows.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// It takes the type of the word that it lands on.
    Value(f64),
    Bits(u32),
}

impl Pattern {
    const ALL: [Self; 5] = [
        Self::Counting,
        Self::Floats,
        Self::Zeros,
        Self::Small,
        Self::Random,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Counting => "counting",
            Self::Floats => "floats",
            Self::Zeros => "zeros",
            Self::Small => "small",
            Self::Random => "random",
        }
    }

    /// `seed` keeps two buffers from holding the same.
    pub(super) fn fill(self, layout: &Layout, words: u32, seed: u64) -> Vec<u32> {
        let mut random = fastrand::Rng::with_seed(seed);
        let word = |at: u32| match (self, layout.scalar(at).unwrap_or(Scalar::U32)) {
            (Self::Zeros, _) => 0,
            (Self::Floats, _) | (Self::Counting, Scalar::F32) => (at as f32).to_bits(),
            (Self::Counting, _) => at,
            // A counter that did not start at zero would overrun any list.
            _ if matches!(layout.leaf(at), Some(Layout::Atomic(_))) => 0,
            (Self::Small, Scalar::F32) => random.f32().to_bits(),
            (Self::Small, _) => random.u32(..=at.min(3)),
            (Self::Random, Scalar::F32) => ((2.0 * random.f32() - 1.0) * (at + 1) as f32).to_bits(),
            (Self::Random, Scalar::I32) => random
                .i32(-at.cast_signed()..=at.cast_signed())
                .cast_unsigned(),
            (Self::Random, Scalar::U32) => random.u32(..=at),
        };
        (0..words).map(word).collect()
    }
}

impl Number {
    /// Its bits in a word of this type, or in padding. The error is the value that does not fit.
    pub(super) fn bits(self, scalar: Option<Scalar>) -> Result<u32, f64> {
        let value = match self {
            Self::Bits(bits) => return Ok(bits),
            Self::Value(value) => value,
        };
        let types: &[Scalar] = match scalar {
            Some(Scalar::F32) => &[Scalar::F32],
            Some(Scalar::I32) => &[Scalar::I32],
            // -1 is the usual way to write a u32 of all ones.
            Some(Scalar::U32) => &[Scalar::U32, Scalar::I32],
            None => &[Scalar::U32, Scalar::I32, Scalar::F32],
        };
        types.iter().find_map(|ty| ty.encode(value)).ok_or(value)
    }
}

impl FromStr for Number {
    type Err = String;

    /// As in WGSL, a suffix gives a number a type of its own.
    fn from_str(text: &str) -> Result<Self, String> {
        let number = if let Some(digits) = text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            u32::from_str_radix(digits.trim_end_matches('u'), 16)
                .ok()
                .map(Self::Bits)
        } else if let Some(digits) = text.strip_suffix('u') {
            digits.parse().ok().map(Self::Bits)
        } else if let Some(digits) = text.strip_suffix('i') {
            digits.parse().ok().map(i32::cast_unsigned).map(Self::Bits)
        } else if let Some(digits) = text.strip_suffix('f') {
            digits
                .parse()
                .ok()
                .filter(|value: &f32| value.is_finite())
                .map(f32::to_bits)
                .map(Self::Bits)
        } else {
            text.parse()
                .ok()
                .filter(|value: &f64| value.is_finite())
                .map(Self::Value)
        };
        number.ok_or_else(|| format!("`{text}` is not a 32-bit number"))
    }
}

impl FromStr for Contents {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(&pattern) = Pattern::ALL
            .iter()
            .find(|pattern| pattern.name() == text.trim())
        {
            return Ok(Self::Pattern(pattern));
        }
        if !text.contains(|character: char| character.is_ascii_digit()) {
            return Err(format!(
                "expected numbers, or one of: {}",
                Pattern::ALL.map(Pattern::name).join(", ")
            ));
        }
        let items = text
            .split(|mark: char| mark == ',' || mark.is_whitespace())
            .filter(|item| !item.is_empty());
        items
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map(Self::List)
    }
}
