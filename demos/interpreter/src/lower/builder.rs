//! Writes instructions, folding constants and moving what never varies into the prelude.

use std::collections::HashMap;

use crate::op::Op;
use crate::program::{FIRST_FREE, Instruction, Register, WORKGROUP_COUNT};

#[derive(Clone, Copy, PartialEq)]
enum Variability {
    Constant(u32),
    /// The same for every invocation of a dispatch.
    Invariant,
    Varying,
}

pub struct Builder {
    pub prelude: Vec<Instruction>,
    pub body: Vec<Instruction>,
    variability: Vec<Variability>,
    constants: HashMap<u32, Register>,
    invariants: HashMap<(Op, [Register; 3]), Register>,
    /// For a variable's register, another that is known to hold the same in the active lanes.
    known: HashMap<Register, Register>,
    assigned: Vec<Register>,
}

/// A stretch of code that some lanes may skip.
pub struct Region {
    known_before: HashMap<Register, Register>,
    assigned_before: usize,
}

impl Builder {
    pub fn new() -> Self {
        let fixed = |register| {
            if WORKGROUP_COUNT.contains(&register) {
                Variability::Invariant
            } else {
                Variability::Varying
            }
        };
        Self {
            prelude: Vec::new(),
            body: Vec::new(),
            variability: (0..FIRST_FREE).map(fixed).collect(),
            constants: HashMap::new(),
            invariants: HashMap::new(),
            known: HashMap::new(),
            assigned: Vec::new(),
        }
    }

    pub fn registers(&self) -> usize {
        self.variability.len()
    }

    fn register(&mut self, variability: Variability) -> Register {
        self.variability.push(variability);
        self.variability.len() as Register - 1
    }

    /// Adds an instruction to the body, and returns the new register that it writes.
    pub fn varying(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let to = self.register(Variability::Varying);
        self.body.push(instruction(to));
        to
    }

    /// The same, for the prelude.
    pub fn invariant(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Register {
        let to = self.register(Variability::Invariant);
        self.prelude.push(instruction(to));
        to
    }

    pub fn constant(&mut self, bits: u32) -> Register {
        if let Some(&register) = self.constants.get(&bits) {
            return register;
        }
        let to = self.register(Variability::Constant(bits));
        self.prelude.push(Instruction::Constant { to, bits });
        self.constants.insert(bits, to);
        to
    }

    pub fn float(&mut self, value: f32) -> Register {
        self.constant(value.to_bits())
    }

    pub fn constant_in(&self, register: Register) -> Option<u32> {
        match self.variability[register as usize] {
            Variability::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    pub fn unary(&mut self, op: Op, a: Register) -> Register {
        self.ternary(op, [a; 3])
    }

    pub fn binary(&mut self, op: Op, a: Register, b: Register) -> Register {
        self.ternary(op, [a, b, b])
    }

    pub fn ternary(&mut self, op: Op, from: [Register; 3]) -> Register {
        if let [Some(a), Some(b), Some(c)] = from.map(|register| self.constant_in(register)) {
            return self.constant(op.once([a, b, c]));
        }
        if from
            .iter()
            .any(|&register| self.variability[register as usize] == Variability::Varying)
        {
            return self.varying(|to| Instruction::Compute { op, to, from });
        }
        if let Some(&register) = self.invariants.get(&(op, from)) {
            return register;
        }
        let register = self.invariant(|to| Instruction::Compute { op, to, from });
        self.invariants.insert((op, from), register);
        register
    }

    /// A register that may be changed later, starting with `value` in every lane.
    pub fn variable(&mut self, value: Register) -> Register {
        let variable = self.varying(|to| Instruction::Compute {
            op: Op::Copy,
            to,
            from: [value; 3],
        });
        self.known.insert(variable, value);
        variable
    }

    pub fn assign(&mut self, variable: Register, value: Register) {
        self.body.push(Instruction::Assign {
            to: variable,
            from: value,
        });
        self.known.insert(variable, value);
        self.assigned.push(variable);
    }

    /// A variable's present value, in a register that will keep it.
    pub fn read(&mut self, variable: Register) -> Register {
        if let Some(&value) = self.known.get(&variable) {
            return value;
        }
        let value = self.unary(Op::Copy, variable);
        self.known.insert(variable, value);
        value
    }

    pub fn enter(&self) -> Region {
        Region {
            known_before: self.known.clone(),
            assigned_before: self.assigned.len(),
        }
    }

    /// What was learnt inside holds only for the lanes that went in.
    pub fn leave(&mut self, region: Region) {
        self.known = region.known_before;
        for variable in &self.assigned[region.assigned_before..] {
            self.known.remove(variable);
        }
    }

    /// For a place that lanes reach by more than one route.
    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// Starts a stretch that is skipped when no lane is active. [`Self::land`] ends it.
    pub fn skip_if_idle(&mut self) -> usize {
        self.body.push(Instruction::SkipIfIdle { to: 0 });
        self.body.len() - 1
    }

    pub fn land(&mut self, skip: usize) {
        self.body[skip] = Instruction::SkipIfIdle {
            to: self.body.len(),
        };
    }
}
