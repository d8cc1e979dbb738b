//! Expressions.

use std::collections::HashMap;

use naga::{
    AddressSpace, Expression, Handle, Literal, Override, RelationalFunction, ScalarKind, TypeInner,
};

use wgsl::layout::Scalar;

use super::pointer::{Pointer, Root, Subscript};
use super::types::Packing;
use super::{Frame, Lowering, Result, Value, Words};
use crate::limits::DEEPEST_OVERRIDES;
use crate::op::Op;
use crate::program::Register;

impl<'a> Lowering<'a> {
    pub(super) fn type_of(&self, frame: &Frame<'a>, handle: Handle<Expression>) -> &'a TypeInner {
        let resolution = match frame.function {
            Some((_, info)) => &info[handle].ty,
            None => &self.source.info()[handle],
        };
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
        let value = match self.known_values(frame).get(&handle) {
            Some(value) => value.clone(),
            None => {
                self.value_depth += 1;
                if self.value_depth > DEEPEST_OVERRIDES {
                    return self.refuse(format!(
                        "with its overrides written out, this nests past the limit of \
                         {DEEPEST_OVERRIDES}"
                    ));
                }
                let value = self.evaluate(frame, handle)?;
                self.value_depth -= 1;
                self.known_values(frame).insert(handle, value.clone());
                value
            }
        };
        let size = match &value {
            Value::Words(words) => words.len(),
            Value::Pointer(_) => 1,
        };
        self.spend(size)?;
        Ok(value)
    }

    /// A call has its own. The module's constants are worked out once for all of them.
    fn known_values<'v>(
        &'v mut self,
        frame: &'v mut Frame<'a>,
    ) -> &'v mut HashMap<Handle<Expression>, Value> {
        match frame.function {
            Some(_) => &mut frame.values,
            None => &mut self.module_values,
        }
    }

    pub(super) fn module_constant(&mut self, handle: Handle<Expression>) -> Result<Words> {
        self.words(&mut Frame::default(), handle)
    }

    pub(super) fn override_value(&mut self, handle: Handle<Override>) -> Result<Register> {
        let module = self.source.module();
        let declared = &module.overrides[handle];
        let name = declared.name.as_deref().unwrap_or_default();
        let given = self.options.overrides.iter().rfind(|(own, _)| own == name);
        let bits = match (given, declared.init) {
            (Some(&(_, value)), _) => match module.types[declared.ty].inner.scalar_kind() {
                Some(ScalarKind::Bool) => Some(if value == 0.0 { 0 } else { u32::MAX }),
                Some(ScalarKind::Float) => Scalar::F32.encode(value),
                Some(ScalarKind::Sint) => Scalar::I32.encode(value),
                _ => Scalar::U32.encode(value),
            },
            (None, Some(init)) => return Ok(self.module_constant(init)?[0]),
            (None, None) => None,
        };
        let Some(bits) = bits else {
            self.at(module.overrides.get_span(handle));
            return self.refuse(format!("the override `{name}` needs a value of its type"));
        };
        Ok(self.code.constant(bits))
    }

    fn evaluate(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Value> {
        let module = self.source.module();
        let expressions = match frame.function {
            Some((function, _)) => &function.expressions,
            None => &module.global_expressions,
        };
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
                let condition = self.words(frame, condition)?;
                let accept = self.words(frame, accept)?;
                let reject = self.words(frame, reject)?;
                self.each(Op::Select, &[&condition, &accept, &reject])
            }
            Expression::Relational {
                fun: fun @ (RelationalFunction::All | RelationalFunction::Any),
                argument,
            } => {
                let words = self.words(frame, argument)?;
                let op = match fun {
                    RelationalFunction::All => Op::And,
                    _ => Op::Or,
                };
                vec![self.reduce(op, &words)]
            }
            Expression::Math {
                fun,
                arg,
                arg1,
                arg2,
                arg3,
            } => {
                let mut arguments = Vec::new();
                for argument in [Some(arg), arg1, arg2, arg3].into_iter().flatten() {
                    arguments.push(self.words(frame, argument)?);
                }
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
                let name = self.name_of(frame, base);
                let whole = Pointer::new(Root::Registers(words.into()), name, layout);
                let part = self.part(&whole, subscript)?;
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
