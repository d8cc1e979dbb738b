//! Statements. Lanes that take different routes are masked off in turn, and rejoin afterwards.

use naga::valid::FunctionInfo;
use naga::{
    AtomicFunction, Barrier, Block, Expression, Function, Handle, ScalarKind, Statement,
    SwitchCase, SwitchValue,
};

use super::operator::for_kind;
use super::types::Packing;
use super::{Frame, Lowering, Result, Value, Words};
use crate::limits::{DEEPEST_BLOCKS, DEEPEST_CALLS};
use crate::op::Op;
use crate::program::{Instruction, Register};

/// The masks in which lanes wait after leaving early, and where a returned value goes.
#[derive(Clone, Copy)]
struct Exits<'r> {
    broken: Option<Register>,
    continued: Option<Register>,
    returned: Register,
    result: &'r [Register],
}

/// Whether any lane can jump out of the middle of this statement.
fn may_jump(statement: &Statement) -> bool {
    let any = |block: &Block| block.iter().any(may_jump);
    match statement {
        Statement::Break | Statement::Continue | Statement::Return { .. } => true,
        Statement::Block(block) | Statement::Loop { body: block, .. } => any(block),
        Statement::If { accept, reject, .. } => any(accept) || any(reject),
        Statement::Switch { cases, .. } => cases.iter().any(|case| any(&case.body)),
        _ => false,
    }
}

impl<'a> Lowering<'a> {
    /// Writes out a function's body in place of a call to it, and gives its result.
    pub(super) fn call(
        &mut self,
        function: &'a Function,
        info: &'a FunctionInfo,
        arguments: Vec<Value>,
    ) -> Result<Words> {
        self.call_depth += 1;
        if self.call_depth > DEEPEST_CALLS {
            return self.refuse(format!("calls nest past the limit of {DEEPEST_CALLS}"));
        }
        let mut frame = Frame {
            function: Some((function, info)),
            values: Default::default(),
            arguments,
            locals: Vec::new(),
        };
        for (handle, local) in function.local_variables.iter() {
            self.at(function.local_variables.get_span(handle));
            let initial = local
                .init
                .map(|init| self.words(&mut frame, init))
                .transpose()?;
            let pointer = self.declare_private(
                local.name.clone().unwrap_or_default(),
                local.ty,
                initial,
                Some(local),
            )?;
            frame.locals.push(pointer);
        }

        let size = match &function.result {
            Some(result) => self.layout(result.ty, Packing::Tight)?.words(),
            None => 0,
        };
        self.spend(size as usize)?;
        let result: Words = (0..size).map(|_| self.empty_mask()).collect();
        let exits = Exits {
            broken: None,
            continued: None,
            returned: self.empty_mask(),
            result: &result,
        };
        // With one way out, every lane runs the whole body, and no mask is needed.
        let value = match function.body.split_last() {
            Some((&Statement::Return { value }, rest)) if !rest.iter().any(may_jump) => {
                for (statement, span) in function.body.span_iter().take(rest.len()) {
                    self.at(*span);
                    self.statement(&mut frame, statement, exits)?;
                }
                self.returned(&mut frame, value)?
            }
            _ => {
                self.region(&mut frame, &function.body, exits)?;
                self.resume(exits.returned);
                result
            }
        };
        self.call_depth -= 1;
        Ok(value)
    }

    fn returned(
        &mut self,
        frame: &mut Frame<'a>,
        value: Option<Handle<Expression>>,
    ) -> Result<Words> {
        match value {
            Some(value) => self.words(frame, value),
            None => Ok(Vec::new()),
        }
    }

    /// Leaves active the lanes where the condition holds, and gives the mask of the others.
    fn split(&mut self, condition: Register) -> Register {
        self.code.varying(|to| Instruction::Split {
            condition,
            rest: to,
        })
    }

    fn empty_mask(&mut self) -> Register {
        let zero = self.code.constant(0);
        self.code.varying(|to| Instruction::Compute {
            op: Op::Copy,
            to,
            from: [zero; 3],
        })
    }

    fn resume(&mut self, waiting: Register) {
        self.code.body.push(Instruction::Resume { waiting });
    }

    fn park(&mut self, waiting: Option<Register>) {
        if let Some(waiting) = waiting {
            self.code.body.push(Instruction::Park { waiting });
        }
    }

    /// A block that only some lanes may enter or finish.
    fn region(&mut self, frame: &mut Frame<'a>, block: &'a Block, exits: Exits) -> Result<()> {
        let region = self.code.enter();
        let skip = self.code.skip_if_idle();
        self.block(frame, block, exits)?;
        self.code.land(skip);
        self.code.leave(region);
        Ok(())
    }

    fn block(&mut self, frame: &mut Frame<'a>, block: &'a Block, exits: Exits) -> Result<()> {
        self.block_depth += 1;
        if self.block_depth > DEEPEST_BLOCKS {
            return self.refuse_inlined(format!(
                "the kernel's blocks nest past the limit of {DEEPEST_BLOCKS}"
            ));
        }
        let mut skips = Vec::new();
        for (at, (statement, span)) in block.span_iter().enumerate() {
            self.at(*span);
            self.statement(frame, statement, exits)?;
            if at + 1 < block.len() && may_jump(statement) {
                skips.push(self.code.skip_if_idle());
            }
        }
        for skip in skips {
            self.code.land(skip);
        }
        self.block_depth -= 1;
        Ok(())
    }

    fn statement(
        &mut self,
        frame: &mut Frame<'a>,
        statement: &'a Statement,
        exits: Exits,
    ) -> Result<()> {
        self.spend(1)?;
        match *statement {
            Statement::Emit(ref range) => {
                for handle in range.clone() {
                    if let Some((function, _)) = frame.function {
                        self.at(function.expressions.get_span(handle));
                    }
                    self.value(frame, handle)?;
                }
            }
            Statement::Block(ref block) => self.block(frame, block, exits)?,
            Statement::If {
                condition,
                ref accept,
                ref reject,
            } => {
                let condition = self.words(frame, condition)?[0];
                let rest = self.split(condition);
                self.region(frame, accept, exits)?;
                if !reject.is_empty() {
                    self.code.body.push(Instruction::Swap { other: rest });
                    self.region(frame, reject, exits)?;
                }
                self.resume(rest);
            }
            Statement::Switch {
                selector,
                ref cases,
            } => self.switch(frame, selector, cases, exits)?,
            Statement::Loop {
                ref body,
                ref continuing,
                break_if,
            } => self.repeat(frame, body, continuing, break_if, exits)?,
            Statement::Break => self.park(exits.broken),
            Statement::Continue => self.park(exits.continued),
            Statement::Return { value } => {
                let words = self.returned(frame, value)?;
                for (&result, word) in exits.result.iter().zip(words) {
                    self.code.assign(result, word);
                }
                self.park(Some(exits.returned));
            }

            Statement::Store { pointer, value } => {
                let pointer = self.pointer(frame, pointer)?;
                let words = self.words(frame, value)?;
                self.store(&pointer, &words)?;
            }
            Statement::Atomic {
                pointer,
                fun,
                value,
                result,
            } => {
                let words = self.atomic_call(frame, pointer, fun, value)?;
                if let Some(result) = result {
                    frame.values.insert(result, Value::Words(words));
                }
            }
            Statement::ControlBarrier(covers) => self.barrier(covers)?,
            Statement::WorkGroupUniformLoad { pointer, result } => {
                let pointer = self.pointer(frame, pointer)?;
                self.barrier(Barrier::WORK_GROUP)?;
                frame
                    .values
                    .insert(result, Value::Words(self.load(&pointer)?));
                self.barrier(Barrier::WORK_GROUP)?;
            }
            Statement::Call {
                function,
                ref arguments,
                result,
            } => {
                let arguments = arguments
                    .iter()
                    .map(|&argument| self.value(frame, argument))
                    .collect::<Result<_>>()?;
                let words = self.call(
                    &self.source.module().functions[function],
                    &self.source.info()[function],
                    arguments,
                )?;
                if let Some(result) = result {
                    frame.values.insert(result, Value::Words(words));
                }
            }

            Statement::ImageStore { .. } | Statement::ImageAtomic { .. } => {
                return self.unsupported("textures");
            }
            Statement::SubgroupBallot { .. }
            | Statement::SubgroupGather { .. }
            | Statement::SubgroupCollectiveOperation { .. } => {
                return self.unsupported("subgroups");
            }
            _ => return self.unsupported("this statement, which is not core WGSL compute"),
        }
        Ok(())
    }

    fn barrier(&mut self, covers: Barrier) -> Result<()> {
        if covers.contains(Barrier::SUB_GROUP) {
            return self.unsupported("subgroups");
        }
        let storage = covers.contains(Barrier::STORAGE);
        let workgroup = covers.contains(Barrier::WORK_GROUP);
        self.code.body.push(Instruction::Barrier {
            storage,
            workgroup,
            line: self.line,
        });
        Ok(())
    }

    fn switch(
        &mut self,
        frame: &mut Frame<'a>,
        selector: Handle<Expression>,
        cases: &'a [SwitchCase],
        exits: Exits,
    ) -> Result<()> {
        let selector = self.words(frame, selector)?[0];
        // For each case, the lanes that match it. `default` has no value of its own.
        let mut matched = Vec::new();
        for case in cases {
            let value = match case.value {
                SwitchValue::I32(value) => Some(value.cast_unsigned()),
                SwitchValue::U32(value) => Some(value),
                SwitchValue::Default => None,
            };
            matched.push(value.map(|value| self.each_with(Op::Equal, &[selector], value)[0]));
        }
        let mut named = vec![self.code.constant(0)];
        named.extend(matched.iter().flatten());
        let any = self.reduce(Op::Or, &named);
        let unmatched = self.code.unary(Op::Not, any);

        // naga writes `case 1, 2` as an empty case that falls through to the next.
        let done = self.empty_mask();
        let mut entering = Vec::new();
        for (case, matched) in cases.iter().zip(matched) {
            entering.push(matched.unwrap_or(unmatched));
            if !case.fall_through {
                let condition = self.reduce(Op::Or, &std::mem::take(&mut entering));
                let rest = self.split(condition);
                let exits = Exits {
                    broken: Some(done),
                    ..exits
                };
                self.region(frame, &case.body, exits)?;
                self.park(Some(done));
                self.resume(rest);
            }
        }
        self.resume(done);
        Ok(())
    }

    fn repeat(
        &mut self,
        frame: &mut Frame<'a>,
        body: &'a Block,
        continuing: &'a Block,
        break_if: Option<Handle<Expression>>,
        exits: Exits,
    ) -> Result<()> {
        let number = self.loops.len();
        self.loops.push(self.line);
        let broken = self.empty_mask();
        let region = self.code.enter();
        self.code.forget();

        let top = self.code.body.len();
        let continued = self.empty_mask();
        let exits = Exits {
            broken: Some(broken),
            continued: Some(continued),
            ..exits
        };
        self.region(frame, body, exits)?;
        self.resume(continued);
        self.block(frame, continuing, exits)?;
        if let Some(condition) = break_if {
            let condition = self.words(frame, condition)?[0];
            let rest = self.split(condition);
            self.park(Some(broken));
            self.resume(rest);
        }
        self.code.body.push(Instruction::Repeat { to: top, number });
        self.resume(broken);
        self.code.leave(region);
        Ok(())
    }

    fn atomic_call(
        &mut self,
        frame: &mut Frame<'a>,
        pointer: Handle<Expression>,
        function: AtomicFunction,
        value: Handle<Expression>,
    ) -> Result<Words> {
        let kind: ScalarKind = self.kind_of(frame, value);
        let (op, compare) = match function {
            AtomicFunction::Add => (Some(Op::Add), None),
            AtomicFunction::Subtract => (Some(Op::Subtract), None),
            AtomicFunction::And => (Some(Op::And), None),
            AtomicFunction::InclusiveOr => (Some(Op::Or), None),
            AtomicFunction::ExclusiveOr => (Some(Op::Xor), None),
            AtomicFunction::Min => (Some(for_kind(kind, [Op::MinF, Op::MinI, Op::MinU])), None),
            AtomicFunction::Max => (Some(for_kind(kind, [Op::MaxF, Op::MaxI, Op::MaxU])), None),
            AtomicFunction::Exchange { compare } => (None, compare),
        };
        let compare = match compare {
            Some(compare) => Some(self.words(frame, compare)?[0]),
            None => None,
        };
        let pointer = self.pointer(frame, pointer)?;
        let value = self.words(frame, value)?[0];
        let old = self.atomic(&pointer, op, value, compare)?;
        Ok(match compare {
            Some(compare) => vec![old, self.code.binary(Op::Equal, old, compare)],
            None => vec![old],
        })
    }
}
