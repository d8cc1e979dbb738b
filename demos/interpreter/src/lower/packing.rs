//! The built-in functions that put several small numbers in one word, and take them out again.

use naga::MathFunction as F;
use naga::ScalarKind::{self, Float, Sint, Uint};

use super::{Lowering, Result, Words};
use crate::op::Op;
use crate::program::Register;

impl Lowering<'_> {
    pub(super) fn packing(&mut self, function: F, arguments: &[&[Register]]) -> Result<Words> {
        let e = arguments[0];
        let fields = match function {
            F::Unpack4xU8 => return Ok(self.fields(e, 4, Uint)),
            F::Unpack4xI8 => return Ok(self.fields(e, 4, Sint)),
            F::Unpack4x8unorm => return Ok(self.normalised(e, 4, Uint, 255.0)),
            F::Unpack4x8snorm => return Ok(self.normalised(e, 4, Sint, 127.0)),
            F::Unpack2x16unorm => return Ok(self.normalised(e, 2, Uint, 65_535.0)),
            F::Unpack2x16snorm => return Ok(self.normalised(e, 2, Sint, 32_767.0)),
            F::Unpack2x16float => {
                let halves = self.fields(e, 2, Uint);
                return Ok(self.each(Op::FloatFromHalf, &[&halves]));
            }
            F::Dot4U8Packed | F::Dot4I8Packed => {
                let kind = if function == F::Dot4I8Packed {
                    Sint
                } else {
                    Uint
                };
                let a = self.fields(e, 4, kind);
                let b = self.fields(arguments[1], 4, kind);
                return Ok(vec![self.dot(kind, &a, &b)]);
            }

            F::Pack4xU8 | F::Pack4xI8 => e.to_vec(),
            F::Pack4xU8Clamp => self.each_with(Op::MinU, e, 255),
            F::Pack4xI8Clamp => {
                let [low, high] =
                    [-128i32, 127].map(|bound| [self.code.constant(bound.cast_unsigned())]);
                self.clamp(Sint, e, &low, &high)
            }
            F::Pack4x8unorm => self.quantised(e, 0.0, 255.0),
            F::Pack4x8snorm => self.quantised(e, -1.0, 127.0),
            F::Pack2x16unorm => self.quantised(e, 0.0, 65_535.0),
            F::Pack2x16snorm => self.quantised(e, -1.0, 32_767.0),
            F::Pack2x16float => self.each(Op::HalfFromFloat, &[e]),
            _ => return self.unsupported(&format!("the function {function:?}")),
        };
        let bits = 32 / fields.len() as u32;
        let low_bits = self.each_with(Op::And, &fields, (1 << bits) - 1);
        let offsets = self.field_offsets(fields.len() as u32);
        let placed = self.each(Op::ShiftLeft, &[&low_bits, &offsets]);
        Ok(vec![self.reduce(Op::Or, &placed)])
    }

    fn field_offsets(&mut self, count: u32) -> Words {
        (0..count)
            .map(|field| self.code.constant(field * 32 / count))
            .collect()
    }

    fn fields(&mut self, word: &[Register], count: u32, kind: ScalarKind) -> Words {
        let offsets = self.field_offsets(count);
        let bits = self.code.constant(32 / count);
        let extract = match kind {
            Sint => Op::ExtractI,
            _ => Op::ExtractU,
        };
        self.each(extract, &[word, &offsets, &[bits]])
    }

    fn normalised(&mut self, word: &[Register], count: u32, kind: ScalarKind, scale: f32) -> Words {
        let fields = self.fields(word, count, kind);
        let floats = self.convert(fields, kind, Float);
        let scaled = self.each_with(Op::DivideF, &floats, scale.to_bits());
        self.each_with(Op::MaxF, &scaled, (-1f32).to_bits())
    }

    /// `floor(0.5 + scale * clamp(e, low, 1))`
    fn quantised(&mut self, e: &[Register], low: f32, scale: f32) -> Words {
        let [low, high] = [low, 1.0].map(|bound| [self.code.float(bound)]);
        let clamped = self.clamp(Float, e, &low, &high);
        let scaled = self.each_with(Op::MultiplyF, &clamped, scale.to_bits());
        let raised = self.each_with(Op::AddF, &scaled, 0.5f32.to_bits());
        let whole = self.each(Op::Floor, &[&raised]);
        self.convert(whole, Float, Sint)
    }
}
