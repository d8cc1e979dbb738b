//! Expressions.

use naga::{
    AddressSpace, Expression, Handle, Literal, Override, RelationalFunction, ScalarKind, TypeInner,
};

use super::pointer::{Pointer, Root, Subscript};
use super::types::Packing;
use super::{Frame, Lowering, Result, Value, Words};
use crate::limits::DEEPEST_OVERRIDES;
use crate::op::Op;
use crate::program::Register;

impl<'a> Lowering<'a> {
    pub(super) fn type_of(&self, frame: &Frame<'a>, handle: Handle<Expression>) -> &'a TypeInner {
        let resolution = frame
            .function
            .map_or_else(|| &self.source.info()[handle], |(_, info)| &info[handle].ty);
        resolution.inner_with(&self.source.module().types)
    }

    pub(super) fn kind_of(&self, frame: &Frame<'a>, handle: Handle<Expression>) -> ScalarKind {
        self.type_of(frame, handle)
            .scalar_kind()
            .unwrap_or(ScalarKind::Uint)
    }

    pub(super) fn words(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
    ) -> Result<Words> {
        match self.value(frame, handle)? {
            Value::Words(words) => Ok(words),
            Value::Pointer(_) => self.refuse("a pointer cannot be used as a value here"),
        }
    }

    pub(super) fn pointer(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
    ) -> Result<Pointer> {
        match self.value(frame, handle)? {
            Value::Pointer(pointer) => Ok(pointer),
            Value::Words(_) => self.refuse("a pointer is needed here"),
        }
    }

    /// An expression is evaluated once, when it is emitted or first needed.
    pub(super) fn value(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
    ) -> Result<Value> {
        let value = match frame
            .function
            .map_or(&self.module_values, |_| &frame.values)
            .get(&handle)
        {
            Some(value) => value.clone(),
            None => {
                self.value_depth += 1;
                if self.value_depth > DEEPEST_OVERRIDES {
                    return self.refuse(format!(
                        "with its overrides written out, this nests past the limit of {DEEPEST_OVERRIDES}"
                    ));
                }
                let value = self.evaluate(frame, handle)?;
                self.value_depth -= 1;
                if frame.function.is_some() {
                    &mut frame.values
                } else {
                    &mut self.module_values
                }
                .insert(handle, value.clone());
                value
            }
        };
        self.spend(if let Value::Words(words) = &value {
            words.len()
        } else {
            1
        })?;
        Ok(value)
    }

    pub(super) fn module_constant(&mut self, handle: Handle<Expression>) -> Result<Words> {
        self.words(
            &mut Frame {
                function: None,
                values: Default::default(),
                arguments: Vec::new(),
                locals: Vec::new(),
            },
            handle,
        )
    }

    pub(super) fn override_value(&mut self, handle: Handle<Override>) -> Result<Register> {
        let module = self.source.module();
        let declared = &module.overrides[handle];
        let name = declared.name.as_deref().unwrap_or_default();
        let given = self
            .options
            .overrides
            .iter()
            .rfind(|(own, _)| own == name)
            .map(|&(_, value)| value);
        let bits = match (
            given,
            module.types[declared.ty].inner.scalar_kind(),
            declared.init,
        ) {
            (Some(value), Some(ScalarKind::Float), _) => Some(value as f32)
                .filter(|value| value.is_finite())
                .map(f32::to_bits),
            (Some(value), Some(ScalarKind::Bool), _) => {
                Some(if value == 0.0 { 0 } else { u32::MAX })
            }
            (Some(value), Some(ScalarKind::Sint), _) => {
                (f64::from(value as i32) == value).then_some((value as i32).cast_unsigned())
            }
            (Some(value), ..) => (f64::from(value as u32) == value).then_some(value as u32),
            (None, _, Some(init)) => return Ok(self.module_constant(init)?[0]),
            (None, _, None) => None,
        };
        bits.map(|bits| Ok(self.code.constant(bits)))
            .unwrap_or_else(|| {
                self.at(module.overrides.get_span(handle));
                self.refuse(format!("the override `{name}` needs a value of its type"))
            })
    }

    fn evaluate(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Value> {
        let module = self.source.module();
        let expressions = frame
            .function
            .map_or(&module.global_expressions, |(function, _)| {
                &function.expressions
            });
        let words = match expressions[handle] {
            Expression::Literal(literal) => vec![self.literal(literal)?],
            Expression::Constant(constant) => {
                self.module_constant(module.constants[constant].init)?
            }
            Expression::Override(handle) => vec![self.override_value(handle)?],
            Expression::ZeroValue(ty) => {
                let words = self.layout(ty, Packing::Tight)?.words() as usize;
                self.spend(words)?;
                vec![self.code.constant(0); words]
            }
            Expression::Compose { ref components, .. } => components
                .iter()
                .map(|&part| self.words(frame, part))
                .collect::<Result<Vec<_>>>()?
                .concat(),
            Expression::Splat { size, value } => self.words(frame, value)?.repeat(size as usize),
            Expression::Swizzle {
                size,
                vector,
                pattern,
            } => {
                let vector = self.words(frame, vector)?;
                pattern[..size as usize]
                    .iter()
                    .map(|&component| vector[component as usize])
                    .collect()
            }
            Expression::Access { base, index } => {
                let subscript = (
                    self.words(frame, index)?[0],
                    self.kind_of(frame, index) == ScalarKind::Sint,
                );
                return self.access(frame, base, subscript);
            }
            Expression::AccessIndex { base, index } => {
                let subscript = (self.code.constant(index), false);
                return self.access(frame, base, subscript);
            }

            Expression::FunctionArgument(position) => {
                return Ok(frame.arguments[position as usize].clone());
            }
            Expression::LocalVariable(local) => {
                return Ok(Value::Pointer(frame.locals[local.index()].clone()));
            }
            Expression::GlobalVariable(global) => return self.global(global).map(Value::Pointer),
            Expression::Load { pointer } => {
                let pointer = self.pointer(frame, pointer)?;
                self.load(&pointer)?
            }
            Expression::ArrayLength(array) => {
                let array = self.pointer(frame, array)?;
                vec![self.length(&array)?]
            }

            Expression::Unary { op, expr } => self.unary(frame, op, expr)?,
            Expression::Binary { op, left, right } => self.binary(frame, op, left, right)?,
            Expression::Select {
                condition,
                accept,
                reject,
            } => {
                let [condition, accept, reject] = [
                    self.words(frame, condition)?,
                    self.words(frame, accept)?,
                    self.words(frame, reject)?,
                ];
                self.each(Op::Select, &[&condition, &accept, &reject])
            }
            Expression::Relational {
                fun: fun @ (RelationalFunction::All | RelationalFunction::Any),
                argument,
            } => {
                let words = self.words(frame, argument)?;
                vec![self.reduce(
                    if fun == RelationalFunction::All {
                        Op::And
                    } else {
                        Op::Or
                    },
                    &words,
                )]
            }
            Expression::Math {
                fun,
                arg,
                arg1,
                arg2,
                arg3,
            } => {
                let arguments = [Some(arg), arg1, arg2, arg3]
                    .into_iter()
                    .flatten()
                    .map(|argument| self.words(frame, argument));
                let arguments = arguments.collect::<Result<Vec<_>>>()?;
                self.builtin(fun, self.type_of(frame, arg), &arguments)?
            }
            Expression::As { expr, target } => {
                let words = self.words(frame, expr)?;
                self.convert(words, self.kind_of(frame, expr), target.kind)
            }
            Expression::Bitcast { expr, .. } => self.words(frame, expr)?,

            Expression::ImageSample { .. }
            | Expression::ImageLoad { .. }
            | Expression::ImageQuery { .. } => {
                return self.unsupported("textures");
            }
            _ => return self.unsupported("this expression, which is not core WGSL compute"),
        };
        Ok(Value::Words(words))
    }

    fn global(&mut self, handle: Handle<naga::GlobalVariable>) -> Result<Pointer> {
        let global = &self.source.module().global_variables[handle];
        match self.globals.get(&handle) {
            Some(pointer) => Ok(pointer.clone()),
            None if global.space == AddressSpace::WorkGroup => self.declare_workgroup(handle),
            // A variable that is named and never accessed, as in `_ = &spare;`, needs no memory.
            None => Ok(Pointer::new(
                Root::Registers([].into()),
                "",
                self.layout(global.ty, Packing::Tight)?,
            )),
        }
    }

    fn literal(&mut self, literal: Literal) -> Result<Register> {
        Ok(self.code.constant(match literal {
            Literal::F32(value) => value.to_bits(),
            Literal::U32(value) => value,
            Literal::I32(value) => value.cast_unsigned(),
            Literal::Bool(value) => u32::from(value).wrapping_neg(),
            Literal::F16(_) => return self.unsupported("f16"),
            _ => return self.unsupported("numbers that are not 32 bits wide"),
        }))
    }

    fn access(
        &mut self,
        frame: &mut Frame<'a>,
        base: Handle<Expression>,
        subscript: Subscript,
    ) -> Result<Value> {
        match self.value(frame, base)? {
            Value::Pointer(whole) => Ok(Value::Pointer(self.part(&whole, subscript)?)),
            Value::Words(words) => {
                let layout = self.layout_of(self.type_of(frame, base), Packing::Tight)?;
                let part = self.part(
                    &Pointer::new(
                        Root::Registers(words.into()),
                        self.name_of(frame, base),
                        layout,
                    ),
                    subscript,
                )?;
                Ok(Value::Words(self.pick(&part, |_, register| register)?))
            }
        }
    }

    fn name_of(&self, frame: &Frame<'a>, handle: Handle<Expression>) -> &'a str {
        let name = frame
            .function
            .and_then(|(function, _)| match function.expressions[handle] {
                Expression::Constant(constant) => {
                    self.source.module().constants[constant].name.as_ref()
                }
                _ => function.named_expressions.get(&handle),
            });
        name.map_or("(value)", String::as_str)
    }
}
