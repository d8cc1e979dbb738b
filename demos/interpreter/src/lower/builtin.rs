//! The numeric built-in functions, as the specification writes them out.

use naga::{MathFunction as F, ScalarKind, TypeInner};

use super::operator::for_kind;
use super::{Lowering, Result, Words};
use crate::op::Op;
use crate::program::Register;

const MIN: [Op; 3] = [Op::MinF, Op::MinI, Op::MinU];
const MAX: [Op; 3] = [Op::MaxF, Op::MaxI, Op::MaxU];

/// The functions that are one operation on each component.
fn single(function: F, kind: ScalarKind) -> Option<Op> {
    Some(match function {
        F::Abs => for_kind(kind, [Op::AbsF, Op::AbsI, Op::Copy]),
        F::Sign => for_kind(kind, [Op::SignF, Op::SignI, Op::SignI]),
        F::Min => for_kind(kind, MIN),
        F::Max => for_kind(kind, MAX),
        F::Sin => Op::Sin,
        F::Cos => Op::Cos,
        F::Tan => Op::Tan,
        F::Asin => Op::Asin,
        F::Acos => Op::Acos,
        F::Atan => Op::Atan,
        F::Atan2 => Op::Atan2,
        F::Sinh => Op::Sinh,
        F::Cosh => Op::Cosh,
        F::Tanh => Op::Tanh,
        F::Asinh => Op::Asinh,
        F::Acosh => Op::Acosh,
        F::Atanh => Op::Atanh,
        F::Ceil => Op::Ceil,
        F::Floor => Op::Floor,
        F::Round => Op::Round,
        F::Trunc => Op::Trunc,
        F::Exp => Op::Exp,
        F::Exp2 => Op::Exp2,
        F::Log => Op::Log,
        F::Log2 => Op::Log2,
        F::Pow => Op::Pow,
        F::Ldexp => Op::Ldexp,
        F::Sqrt => Op::Sqrt,
        F::CountOneBits => Op::CountOnes,
        F::CountLeadingZeros => Op::LeadingZeros,
        F::CountTrailingZeros => Op::TrailingZeros,
        F::ReverseBits => Op::ReverseBits,
        F::FirstTrailingBit => Op::FirstTrailing,
        F::FirstLeadingBit => for_kind(
            kind,
            [Op::FirstLeadingU, Op::FirstLeadingI, Op::FirstLeadingU],
        ),
        F::ExtractBits => for_kind(kind, [Op::ExtractU, Op::ExtractI, Op::ExtractU]),
        _ => return None,
    })
}

impl Lowering<'_> {
    /// `first` is the type of the first argument.
    pub(super) fn builtin(
        &mut self,
        function: F,
        first: &TypeInner,
        arguments: &[Words],
    ) -> Result<Words> {
        let kind = first.scalar_kind().unwrap_or(ScalarKind::Float);
        let arguments: Vec<&[Register]> = arguments.iter().map(Vec::as_slice).collect();
        if let Some(op) = single(function, kind) {
            return Ok(self.each(op, &arguments));
        }
        let zero = &[self.code.float(0.0)];
        let one = &[self.code.float(1.0)];
        Ok(match (function, &arguments[..]) {
            (F::Clamp, &[e, low, high]) => self.clamp(kind, e, low, high),
            (F::Saturate, &[e]) => self.clamp(kind, e, zero, one),
            (F::Radians, &[e]) => self.each_with(Op::MultiplyF, e, 1f32.to_radians().to_bits()),
            (F::Degrees, &[e]) => self.each_with(Op::MultiplyF, e, 1f32.to_degrees().to_bits()),
            (F::Fract, &[e]) => self.split_off(Op::Floor, e)[..e.len()].to_vec(),
            (F::Modf, &[e]) => self.split_off(Op::Trunc, e),
            (F::Frexp, &[e]) => [Op::Fraction, Op::Exponent]
                .map(|op| self.each(op, &[e]))
                .concat(),
            (F::InverseSqrt, &[e]) => {
                let root = self.each(Op::Sqrt, &[e]);
                self.each(Op::DivideF, &[one, &root])
            }
            (F::QuantizeToF16, &[e]) => {
                let halves = self.each(Op::HalfFromFloat, &[e]);
                self.each(Op::FloatFromHalf, &[&halves])
            }
            (F::Fma, &[a, b, c]) => self.scaled_sum(a, b, c),
            (F::Mix, &[a, b, share]) => {
                let rest = self.each(Op::SubtractF, &[one, share]);
                let from_b = self.each(Op::MultiplyF, &[b, share]);
                self.scaled_sum(a, &rest, &from_b)
            }
            (F::Step, &[edge, x]) => {
                let reached = self.each(Op::AtMostF, &[edge, x]);
                self.each(Op::And, &[&reached, one])
            }
            (F::SmoothStep, &[low, high, x]) => self.smoothstep(low, high, x),
            (F::InsertBits, &[e, new, offset, count]) => {
                let field = self.each(Op::BitField, &[offset, count]);
                let moved = self.each(Op::ShiftLeft, &[new, offset]);
                self.each(Op::Select, &[&field, &moved, e])
            }
            (F::Transpose | F::Determinant, &[matrix]) => {
                let &TypeInner::Matrix { rows, .. } = first else {
                    return self.refuse("a matrix is needed here");
                };
                let row = |row| matrix.iter().copied().skip(row).step_by(rows as usize);
                match function {
                    F::Transpose => (0..rows as usize).flat_map(row).collect(),
                    _ => vec![self.determinant(matrix, rows as usize)],
                }
            }
            _ => match self.geometry(function, kind, &arguments) {
                Some(words) => words,
                None => self.packing(function, &arguments)?,
            },
        })
    }

    fn geometry(
        &mut self,
        function: F,
        kind: ScalarKind,
        arguments: &[&[Register]],
    ) -> Option<Words> {
        Some(match (function, arguments) {
            (F::Dot, &[a, b]) => vec![self.dot(kind, a, b)],
            (F::Length, &[e]) => vec![self.magnitude(e)],
            (F::Distance, &[a, b]) => {
                let offset = self.each(Op::SubtractF, &[a, b]);
                vec![self.magnitude(&offset)]
            }
            (F::Normalize, &[e]) => {
                let length = self.magnitude(e);
                self.each(Op::DivideF, &[e, &[length]])
            }
            (F::Cross, &[&[ax, ay, az], &[bx, by, bz]]) => {
                let plus = self.each(Op::MultiplyF, &[&[ay, az, ax], &[bz, bx, by]]);
                let minus = self.each(Op::MultiplyF, &[&[az, ax, ay], &[by, bz, bx]]);
                self.each(Op::SubtractF, &[&plus, &minus])
            }
            (F::FaceForward, &[e, a, b]) => {
                let along = self.dot(kind, a, b);
                let flipped = self.each(Op::NegateF, &[e]);
                let opposed = self.each_with(Op::LessF, &[along], 0);
                self.each(Op::Select, &[&opposed, e, &flipped])
            }
            (F::Reflect, &[incident, normal]) => {
                let along = self.dot(kind, normal, incident);
                let back = self.each_with(Op::MultiplyF, &[along], (-2f32).to_bits());
                self.scaled_sum(normal, &back, incident)
            }
            (F::Refract, &[incident, normal, &[ratio]]) => self.refract(incident, normal, ratio),
            _ => return None,
        })
    }

    pub(super) fn clamp(
        &mut self,
        kind: ScalarKind,
        e: &[Register],
        low: &[Register],
        high: &[Register],
    ) -> Words {
        let raised = self.each(for_kind(kind, MAX), &[e, low]);
        self.each(for_kind(kind, MIN), &[&raised, high])
    }

    /// `a * b + c`
    fn scaled_sum(&mut self, a: &[Register], b: &[Register], c: &[Register]) -> Words {
        let product = self.each(Op::MultiplyF, &[a, b]);
        self.each(Op::AddF, &[&product, c])
    }

    /// What is left after rounding, followed by the whole part.
    fn split_off(&mut self, rounding: Op, e: &[Register]) -> Words {
        let whole = self.each(rounding, &[e]);
        [self.each(Op::SubtractF, &[e, &whole]), whole].concat()
    }

    fn magnitude(&mut self, e: &[Register]) -> Register {
        if let &[scalar] = e {
            return self.code.unary(Op::AbsF, scalar);
        }
        let squared = self.dot(ScalarKind::Float, e, e);
        self.code.unary(Op::Sqrt, squared)
    }

    fn smoothstep(&mut self, low: &[Register], high: &[Register], x: &[Register]) -> Words {
        let [zero, one, three, minus_two] =
            [0.0, 1.0, 3.0, -2.0].map(|value| [self.code.float(value)]);
        let past = self.each(Op::SubtractF, &[x, low]);
        let span = self.each(Op::SubtractF, &[high, low]);
        let share = self.each(Op::DivideF, &[&past, &span]);
        let t = self.clamp(ScalarKind::Float, &share, &zero, &one);
        let squared = self.each(Op::MultiplyF, &[&t, &t]);
        let rest = self.scaled_sum(&t, &minus_two, &three);
        self.each(Op::MultiplyF, &[&squared, &rest])
    }

    fn refract(&mut self, incident: &[Register], normal: &[Register], ratio: Register) -> Words {
        let cosine = self.dot(ScalarKind::Float, normal, incident);
        let minus_one = self.code.float(-1.0);
        let one = self.code.float(1.0);
        let minus_sine_squared = self.scaled_sum(&[cosine], &[cosine], &[minus_one]);
        let ratio_squared = self.code.binary(Op::MultiplyF, ratio, ratio);
        let k = self.scaled_sum(&[ratio_squared], &minus_sine_squared, &[one]);
        let root = self.each(Op::Sqrt, &[&k]);
        let bend = self.scaled_sum(&[ratio], &[cosine], &root);
        let straight = self.each(Op::MultiplyF, &[incident, &[ratio]]);
        let bent = self.each(Op::MultiplyF, &[normal, &bend]);
        let refracted = self.each(Op::SubtractF, &[&straight, &bent]);
        let reflects = self.each_with(Op::LessF, &k, 0);
        let zero = self.code.constant(0);
        self.each(Op::Select, &[&reflects, &[zero], &refracted])
    }

    /// By expansion down the first column.
    fn determinant(&mut self, matrix: &[Register], size: usize) -> Register {
        if size == 1 {
            return matrix[0];
        }
        let mut total = self.code.float(0.0);
        for row in 0..size {
            let minor: Words = (size..matrix.len())
                .filter(|at| at % size != row)
                .map(|at| matrix[at])
                .collect();
            let cofactor = self.determinant(&minor, size - 1);
            let term = self.code.binary(Op::MultiplyF, matrix[row], cofactor);
            let op = if row % 2 == 0 {
                Op::AddF
            } else {
                Op::SubtractF
            };
            total = self.code.binary(op, total, term);
        }
        total
    }
}
