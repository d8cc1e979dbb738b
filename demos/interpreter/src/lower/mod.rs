//! Compiles naga's tree of statements and expressions to a [`Program`].

mod allocate;
mod builder;
mod builtin;
mod dataflow;
mod expression;
mod operator;
mod packing;
mod pointer;
mod statement;
mod types;

use std::collections::HashMap;
use std::sync::Arc;

use analysis::{Finding, Source};
use naga::valid::FunctionInfo;
use naga::{
    AddressSpace, Binding, BuiltIn, EntryPoint, Expression, Function, GlobalVariable, Handle, Span,
    StorageAccess, Type, TypeInner,
};
use wgsl::layout::Layout;

use crate::limits::{MOST_LANES, MOST_LANES_IN_Z, MOST_WORKGROUP_BYTES, SizeLimits};
use crate::op::Op;
use crate::program::{
    self, Home, Instruction, LOCAL_INDEX, Program, Register, Site, Variable, WORKGROUP_COUNT,
    WORKGROUP_ID,
};
use builder::Builder;
use dataflow::Dataflow;
use pointer::{Pointer, Root};
use types::Packing;

type Result<T> = std::result::Result<T, Finding>;
/// A value, as one register for each of its scalars.
type Words = Vec<Register>;

/// A larger variable goes in memory, where indexing it costs the same at any size.
const MOST_WORDS_IN_REGISTERS: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub entry_point: String,
    /// Values for the module's `override`s, by name.
    pub overrides: Vec<(String, f64)>,
    pub limits: SizeLimits,
}

impl Options {
    /// For one of the book's shaders, with this value for `WORKGROUP_SIZE`.
    pub fn sized(entry_point: &str, lanes: Option<u32>) -> Self {
        let overrides =
            Vec::from_iter(lanes.map(|lanes| ("WORKGROUP_SIZE".to_owned(), lanes.into())));
        Self {
            entry_point: entry_point.to_owned(),
            overrides,
            ..Self::default()
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            entry_point: "main".to_owned(),
            overrides: Vec::new(),
            limits: SizeLimits::INTERPRETER,
        }
    }
}

#[derive(Clone)]
enum Value {
    Words(Words),
    Pointer(Pointer),
}

/// One inlined call, or the module's own constant expressions.
struct Frame<'a> {
    function: Option<(&'a Function, &'a FunctionInfo)>,
    values: HashMap<Handle<Expression>, Value>,
    arguments: Vec<Value>,
    locals: Vec<Pointer>,
}

struct Lowering<'a> {
    source: &'a Source,
    options: &'a Options,
    code: Builder,
    variables: Vec<Variable>,
    globals: HashMap<Handle<GlobalVariable>, Pointer>,
    /// A function cannot call itself, so all its calls can share its variables' memory.
    locals_in_memory: HashMap<*const naga::LocalVariable, usize>,
    layouts: HashMap<(Handle<Type>, Packing), Arc<Layout>>,
    module_values: HashMap<Handle<Expression>, Value>,
    /// Each with its number.
    sites: HashMap<Site, usize>,
    loops: Vec<u32>,
    workgroup_words: u32,
    private_words: u32,
    call_depth: usize,
    block_depth: usize,
    value_depth: usize,
    /// Counts folded work too, which makes no instructions but still takes time.
    effort: usize,
    line: u32,
    /// The line of the entry point that has led here.
    outermost_line: u32,
}

impl Program {
    pub fn compile(source: &Source, options: &Options) -> Result<Self> {
        lower(source, options)
    }
}

fn lower(source: &Source, options: &Options) -> Result<Program> {
    let position = source.find_entry_point(&options.entry_point)?;
    let entry = &source.module().entry_points[position];
    let info = source.info().get_entry_point(position);

    let mut lowering = Lowering {
        source,
        options,
        code: Builder::new(),
        variables: Vec::new(),
        globals: HashMap::new(),
        locals_in_memory: HashMap::new(),
        layouts: HashMap::new(),
        module_values: HashMap::new(),
        sites: HashMap::new(),
        loops: Vec::new(),
        workgroup_words: 0,
        private_words: 0,
        call_depth: 0,
        block_depth: 0,
        value_depth: 0,
        effort: 0,
        line: 1,
        outermost_line: 1,
    };
    lowering.declare_globals(info)?;
    lowering.line = source.entry_line(&entry.name);
    let workgroup_size = lowering.workgroup_size(entry)?;
    let arguments = entry.function.arguments.iter().map(|argument| {
        lowering
            .input(argument.ty, argument.binding.as_ref(), workgroup_size)
            .map(Value::Words)
    });
    let arguments = arguments.collect::<Result<_>>()?;
    lowering.call(&entry.function, info, arguments)?;

    let registers = lowering.code.registers();
    let Lowering {
        code: Builder {
            mut prelude,
            mut body,
            ..
        },
        variables,
        sites,
        loops,
        workgroup_words,
        private_words,
        ..
    } = lowering;
    let mut numbered: Vec<(Site, usize)> = sites.into_iter().collect();
    numbered.sort_by_key(|&(_, number)| number);
    let mut sites: Vec<Site> = numbered.into_iter().map(|(site, _)| site).collect();

    let dataflow = Dataflow::new(&mut prelude, &mut body, registers, variables.len());
    dataflow.clone().merge_first_guesses(&body, &mut sites);
    let order_sensitive = program::order_sensitive(&sites, variables.len());
    let steering =
        dataflow.steering((0..variables.len()).filter(|&variable| order_sensitive[variable]));

    let registers = allocate::tidy(&mut prelude, &mut body, registers);
    Ok(Program {
        prelude,
        body,
        registers,
        variables,
        steering,
        order_sensitive,
        sites,
        loops,
        workgroup_words,
        private_words,
        workgroup_size,
    })
}

impl Lowering<'_> {
    fn at(&mut self, span: Span) {
        if span.is_defined() {
            self.line = self.source.line(span);
            if self.call_depth <= 1 {
                self.outermost_line = self.line;
            }
        }
    }

    /// For a limit that is passed only when calls are written out, and so by no one line of a function.
    fn refuse_inlined<T>(&self, message: String) -> Result<T> {
        Err(Finding::compile(
            self.outermost_line,
            format!("with its calls written out, {message}"),
        ))
    }

    fn refuse<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(Finding::compile(self.line, message))
    }

    fn unsupported<T>(&self, feature: &str) -> Result<T> {
        Err(Finding::unsupported(self.line, feature))
    }

    /// Refuses a kernel that is too large, before the work is done.
    fn spend(&mut self, effort: usize) -> Result<()> {
        self.effort = self.effort.saturating_add(effort);
        let limit = self.options.limits.instructions;
        let is_too_long = self.code.body.len() + self.code.prelude.len() > limit;
        if is_too_long || self.effort > 20 * SizeLimits::INTERPRETER.instructions {
            return self.refuse_inlined(format!(
                "the kernel is over the limit of {limit} instructions"
            ));
        }
        Ok(())
    }

    fn declare_globals(&mut self, used: &FunctionInfo) -> Result<()> {
        let globals = &self.source.module().global_variables;
        let mut buffers = 0..;
        for (handle, global) in globals.iter() {
            self.at(globals.get_span(handle));
            let name = global.name.clone().unwrap_or_default();
            let pointer = match global.space {
                AddressSpace::Uniform | AddressSpace::Storage { .. } => {
                    let writable = matches!(global.space, AddressSpace::Storage { access } if access.contains(StorageAccess::STORE));
                    let home = Home::Buffer {
                        index: buffers.next().unwrap_or_default(),
                        uniform: global.space == AddressSpace::Uniform,
                        writable,
                    };
                    let layout = self.layout(global.ty, Packing::Host)?;
                    self.in_memory(Variable { name, home, layout })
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

    fn declare_workgroup(&mut self, handle: Handle<GlobalVariable>) -> Result<Pointer> {
        let globals = &self.source.module().global_variables;
        let (global, start) = (&globals[handle], self.workgroup_words);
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
            home: Home::Workgroup { start },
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
    fn declare_private(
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
                self.variables.push(Variable {
                    name,
                    home: Home::Private { start },
                    layout,
                });
                self.locals_in_memory
                    .extend(key.map(|key| (key, self.variables.len() - 1)));
                self.variables.len() - 1
            }
        };
        let pointer = self.pointer_to(variable);
        match initial {
            Some(words) => self.store(&pointer, &words)?,
            None => self.code.body.push(Instruction::Zero { variable }),
        }
        Ok(pointer)
    }

    fn workgroup_size(&mut self, entry: &EntryPoint) -> Result<[u32; 3]> {
        let (mut size, line) = (entry.workgroup_size, self.line);
        for (side, expression) in size
            .iter_mut()
            .zip(entry.workgroup_size_overrides.unwrap_or_default())
        {
            if let Some(expression) = expression {
                let words = self.module_constant(expression)?;
                *side = self.code.constant_in(words[0]).unwrap_or(0);
            }
        }
        self.line = line;
        let lanes = size
            .iter()
            .fold(1u64, |lanes, &side| lanes.saturating_mul(side.into()));
        if !(1..=u64::from(MOST_LANES)).contains(&lanes) || size[2] > MOST_LANES_IN_Z {
            let [x, y, z] = size;
            return self.refuse(format!(
                "a workgroup of {x} x {y} x {z} has {lanes} invocations; WebGPU allows 1 to {MOST_LANES}, and at most {MOST_LANES_IN_Z} along z"
            ));
        }
        Ok(size)
    }

    /// The value of one of the entry point's parameters.
    fn input(
        &mut self,
        ty: Handle<Type>,
        binding: Option<&Binding>,
        size: [u32; 3],
    ) -> Result<Words> {
        if let TypeInner::Struct { members, .. } = &self.source.module().types[ty].inner {
            let fields = members
                .iter()
                .map(|member| self.input(member.ty, member.binding.as_ref(), size));
            return Ok(fields.collect::<Result<Vec<_>>>()?.concat());
        }
        Ok(match binding {
            Some(Binding::BuiltIn(BuiltIn::LocalInvocationIndex)) => vec![LOCAL_INDEX],
            Some(Binding::BuiltIn(BuiltIn::LocalInvocationId)) => self.local_id(size).to_vec(),
            Some(Binding::BuiltIn(BuiltIn::WorkGroupId)) => WORKGROUP_ID.to_vec(),
            Some(Binding::BuiltIn(BuiltIn::NumWorkGroups)) => WORKGROUP_COUNT.to_vec(),
            Some(Binding::BuiltIn(BuiltIn::GlobalInvocationId)) => {
                let local = self.local_id(size);
                let global = |axis: usize| {
                    let side = self.code.constant(size[axis]);
                    let corner = self.code.binary(Op::Multiply, WORKGROUP_ID[axis], side);
                    self.code.binary(Op::Add, corner, local[axis])
                };
                (0..3).map(global).collect()
            }
            _ => return self.unsupported("subgroups"),
        })
    }

    fn local_id(&mut self, [x, y, z]: [u32; 3]) -> [Register; 3] {
        if y * z == 1 {
            return [LOCAL_INDEX, self.code.constant(0), self.code.constant(0)];
        }
        let [x, y] = [x, y].map(|side| self.code.constant(side));
        let row = self.code.binary(Op::DivideU, LOCAL_INDEX, x);
        [
            (Op::RemainderU, LOCAL_INDEX, x),
            (Op::RemainderU, row, y),
            (Op::DivideU, row, y),
        ]
        .map(|(op, a, b)| self.code.binary(op, a, b))
    }
}
