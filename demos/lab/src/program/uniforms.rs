//! Fills a program's uniforms, member by member.

use glam::{Mat4, Vec2};
use wgsl::layout::Scalar;

use super::variables::Variables;
use super::{Uniform, Value};
use crate::standard::SEED;

/// Everything that a uniform can ask for in one frame.
pub struct Values<'a> {
    pub variables: Variables<'a>,
    pub time: f64,
    pub time_step: f64,
    pub frame: u32,
    pub pointer: Vec2,
    pub pressed: bool,
    pub camera: Mat4,
}

impl Values<'_> {
    /// One number for each word.
    fn numbers(&self, value: Value) -> Vec<f64> {
        match value {
            Value::Variable(name) => vec![self.variables.get(name)],
            Value::Time => vec![self.time],
            Value::TimeStep => vec![self.time_step],
            Value::Frame => vec![self.frame.into()],
            Value::Seed => vec![self.variables.settings.number(&SEED)],
            // A repeat copies each later round in, between its steps.
            Value::Round => vec![0.0],
            Value::Pressed => vec![self.pressed.into()],
            Value::Pointer => self.pointer.to_array().map(f64::from).to_vec(),
            Value::Camera => self.camera.to_cols_array().map(f64::from).to_vec(),
        }
    }
}

impl Uniform {
    pub(super) fn bytes(&self, values: &Values) -> Vec<u8> {
        let mut words = vec![0; self.words];
        for member in &self.members {
            let numbers = values.numbers(member.value);
            for (word, number) in words[member.offset..].iter_mut().zip(numbers) {
                *word = match member.scalar {
                    Scalar::F32 => (number as f32).to_bits(),
                    Scalar::I32 => (number as i32).cast_unsigned(),
                    Scalar::U32 => number as u32,
                };
            }
        }
        bytemuck::cast_slice(&words).to_vec()
    }
}
