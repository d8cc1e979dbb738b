//! Gives each variable its registers, or its place in memory.

use naga::valid::FunctionInfo;
use naga::{AddressSpace, GlobalVariable, Handle, StorageAccess, Type};

use super::pointer::{Pointer, Root};
use super::types::Packing;
use super::{Lowering, Result, Words};
use crate::limits::MOST_WORKGROUP_BYTES;
use crate::program::{Instruction, Location, Variable};

/// A larger variable goes in memory, where indexing it costs the same at any size.
const MOST_WORDS_IN_REGISTERS: u32 = 16;

impl Lowering<'_> {
    pub(super) fn declare_globals(&mut self, used: &FunctionInfo) -> Result<()> {
        let globals = &self.source.module().global_variables;
        let mut buffers = 0;
        for (handle, global) in globals.iter() {
            self.at(globals.get_span(handle));
            let name = global.name.clone().unwrap_or_default();
            let pointer = match global.space {
                AddressSpace::Uniform | AddressSpace::Storage { .. } => {
                    let writable = global.space.access().contains(StorageAccess::STORE);
                    let location = Location::Buffer {
                        index: buffers,
                        uniform: global.space == AddressSpace::Uniform,
                        writable,
                    };
                    buffers += 1;
                    let layout = self.layout(global.ty, Packing::Host)?;
                    self.in_memory(Variable {
                        name,
                        location,
                        layout,
                    })
                }
                _ if used[handle].is_empty() => continue,
                AddressSpace::Private => {
                    let initial = global
                        .init
                        .map(|init| self.module_constant(init))
                        .transpose()?;
                    self.declare_private(name, global.ty, initial, None)?
                }
                // Declared or refused when first named.
                _ => continue,
            };
            self.globals.insert(handle, pointer);
        }
        Ok(())
    }

    pub(super) fn declare_workgroup(&mut self, handle: Handle<GlobalVariable>) -> Result<Pointer> {
        let globals = &self.source.module().global_variables;
        let global = &globals[handle];
        let start = self.workgroup_words;
        let layout = self.layout(global.ty, Packing::Tight)?;
        // WebGPU counts padding, and rounds each variable up to 16 bytes.
        let padded = self
            .layout(global.ty, Packing::Host)?
            .words()
            .max(layout.words());
        self.workgroup_words = start.saturating_add(padded.div_ceil(4).saturating_mul(4));
        if self.workgroup_words > MOST_WORKGROUP_BYTES / 4 {
            self.at(globals.get_span(handle));
            return self.refuse(format!(
                "workgroup variables are over WebGPU's limit of {MOST_WORKGROUP_BYTES} bytes"
            ));
        }
        let name = global.name.clone().unwrap_or_default();
        let pointer = self.in_memory(Variable {
            name,
            location: Location::Workgroup { start },
            layout,
        });
        self.globals.insert(handle, pointer.clone());
        Ok(pointer)
    }

    fn in_memory(&mut self, variable: Variable) -> Pointer {
        self.variables.push(variable);
        self.pointer_to(self.variables.len() - 1)
    }

    fn pointer_to(&self, variable: usize) -> Pointer {
        Pointer::new(
            Root::Memory(variable),
            &self.variables[variable].name,
            self.variables[variable].layout.clone(),
        )
    }

    /// A variable of which each invocation has its own.
    pub(super) fn declare_private(
        &mut self,
        name: String,
        ty: Handle<Type>,
        initial: Option<Words>,
        local: Option<&naga::LocalVariable>,
    ) -> Result<Pointer> {
        let layout = self.layout(ty, Packing::Tight)?;
        if layout.words() <= MOST_WORDS_IN_REGISTERS {
            let initial =
                initial.unwrap_or_else(|| vec![self.code.constant(0); layout.words() as usize]);
            let registers = initial
                .into_iter()
                .map(|word| self.code.variable(word))
                .collect();
            return Ok(Pointer::new(Root::Registers(registers), &name, layout));
        }

        let key = local.map(std::ptr::from_ref);
        let variable = match key.and_then(|key| self.locals_in_memory.get(&key)) {
            Some(&variable) => variable,
            None => {
                let start = self.private_words;
                self.private_words = start.saturating_add(layout.words());
                let limit = self.options.limits.private_bytes;
                if self.private_words > limit / 4 {
                    return self.refuse(format!(
                        "an invocation's variables are over the limit of {limit} bytes"
                    ));
                }
                let variable = self.variables.len();
                self.variables.push(Variable {
                    name,
                    location: Location::Private { start },
                    layout,
                });
                if let Some(key) = key {
                    self.locals_in_memory.insert(key, variable);
                }
                variable
            }
        };
        let pointer = self.pointer_to(variable);
        match initial {
            Some(words) => self.store(&pointer, &words)?,
            None => self.code.body.push(Instruction::Zero { variable }),
        }
        Ok(pointer)
    }
}
