//! Operators and conversions, a scalar at a time.

use naga::{BinaryOperator, Expression, Handle, ScalarKind, TypeInner, UnaryOperator};

use super::{Frame, Lowering, Result, Words};
use crate::op::Op;
use crate::program::Register;

/// Picks the operation for a type, from those for `f32`, `i32` and the rest.
pub fn for_kind(kind: ScalarKind, [float, signed, unsigned]: [Op; 3]) -> Op {
    match kind {
        ScalarKind::Float => float,
        ScalarKind::Sint => signed,
        _ => unsigned,
    }
}

impl<'a> Lowering<'a> {
    /// Applies an operation to each component. A scalar operand goes with every component of a
    /// vector.
    pub(super) fn each(&mut self, op: Op, operands: &[&[Register]]) -> Words {
        let size = operands.iter().map(|words| words.len()).max().unwrap_or(0);
        let operand = |position: usize, component: usize| {
            let words = operands[position.min(operands.len() - 1)];
            words[component % words.len()]
        };
        (0..size)
            .map(|component| {
                self.code
                    .ternary(op, [0, 1, 2].map(|position| operand(position, component)))
            })
            .collect()
    }

    /// The same, with a constant as the second operand.
    pub(super) fn each_with(&mut self, op: Op, words: &[Register], bits: u32) -> Words {
        let constant = self.code.constant(bits);
        self.each(op, &[words, &[constant]])
    }

    pub(super) fn reduce(&mut self, op: Op, words: &[Register]) -> Register {
        words[1..]
            .iter()
            .fold(words[0], |total, &word| self.code.binary(op, total, word))
    }

    pub(super) fn dot(&mut self, kind: ScalarKind, a: &[Register], b: &[Register]) -> Register {
        let products = self.each(
            for_kind(kind, [Op::MultiplyF, Op::Multiply, Op::Multiply]),
            &[a, b],
        );
        self.reduce(for_kind(kind, [Op::AddF, Op::Add, Op::Add]), &products)
    }

    pub(super) fn unary(
        &mut self,
        frame: &mut Frame<'a>,
        op: UnaryOperator,
        operand: Handle<Expression>,
    ) -> Result<Words> {
        let words = self.words(frame, operand)?;
        Ok(match (op, self.kind_of(frame, operand)) {
            (UnaryOperator::Negate, ScalarKind::Float) => self.each(Op::NegateF, &[&words]),
            (UnaryOperator::Negate, _) => self.each_with(Op::Multiply, &words, u32::MAX),
            _ => self.each(Op::Not, &[&words]),
        })
    }

    pub(super) fn binary(
        &mut self,
        frame: &mut Frame<'a>,
        op: BinaryOperator,
        left: Handle<Expression>,
        right: Handle<Expression>,
    ) -> Result<Words> {
        use BinaryOperator as B;
        let a = self.words(frame, left)?;
        let b = self.words(frame, right)?;
        let rows = match (op, self.type_of(frame, left), self.type_of(frame, right)) {
            (
                B::Multiply,
                TypeInner::Matrix { rows, .. },
                TypeInner::Matrix { .. } | TypeInner::Vector { .. },
            ) => Some(*rows as usize),
            (B::Multiply, TypeInner::Vector { .. }, TypeInner::Matrix { .. }) => Some(1),
            _ => None,
        };
        if let Some(rows) = rows {
            return Ok(self.matrix_product(&a, rows, &b));
        }

        let choices = match op {
            B::Add => [Op::AddF, Op::Add, Op::Add],
            B::Subtract => [Op::SubtractF, Op::Subtract, Op::Subtract],
            B::Multiply => [Op::MultiplyF, Op::Multiply, Op::Multiply],
            B::Divide => [Op::DivideF, Op::DivideI, Op::DivideU],
            B::Modulo => [Op::RemainderF, Op::RemainderI, Op::RemainderU],
            B::Equal => [Op::EqualF, Op::Equal, Op::Equal],
            B::NotEqual => [Op::NotEqualF, Op::NotEqual, Op::NotEqual],
            B::Less | B::Greater => [Op::LessF, Op::LessI, Op::LessU],
            B::LessEqual | B::GreaterEqual => [Op::AtMostF, Op::AtMostI, Op::AtMostU],
            B::And | B::LogicalAnd => [Op::And; 3],
            B::InclusiveOr | B::LogicalOr => [Op::Or; 3],
            B::ExclusiveOr => [Op::Xor; 3],
            B::ShiftLeft => [Op::ShiftLeft; 3],
            B::ShiftRight => [Op::ShiftRightU, Op::ShiftRightI, Op::ShiftRightU],
        };
        let operands: [&[Register]; 2] = if matches!(op, B::Greater | B::GreaterEqual) {
            [&b, &a]
        } else {
            [&a, &b]
        };
        Ok(self.each(for_kind(self.kind_of(frame, left), choices), &operands))
    }

    /// Matrices are stored a column at a time. A vector is one row on the left, or one column on
    /// the right.
    fn matrix_product(&mut self, left: &[Register], rows: usize, right: &[Register]) -> Words {
        let mut product = Vec::new();
        for column in right.chunks(left.len() / rows) {
            for row in 0..rows {
                let row: Words = left.iter().copied().skip(row).step_by(rows).collect();
                product.push(self.dot(ScalarKind::Float, &row, column));
            }
        }
        product
    }

    pub(super) fn convert(&mut self, words: Words, from: ScalarKind, to: ScalarKind) -> Words {
        use ScalarKind::{Bool, Float, Sint};
        match (from, to) {
            _ if from == to => words,
            (Bool, Float) => self.each_with(Op::And, &words, 1f32.to_bits()),
            (Bool, _) => self.each_with(Op::And, &words, 1),
            (_, Bool) => self.each_with(
                for_kind(from, [Op::NotEqualF, Op::NotEqual, Op::NotEqual]),
                &words,
                0,
            ),
            (Float, Sint) => self.each(Op::IFromFloat, &[&words]),
            (Float, _) => self.each(Op::UFromFloat, &[&words]),
            (Sint, Float) => self.each(Op::FloatFromI, &[&words]),
            (_, Float) => self.each(Op::FloatFromU, &[&words]),
            _ => words,
        }
    }
}
