//! Compiles naga's tree of statements and expressions to a [`Program`].

mod allocate;
mod builder;
mod builtin;
mod dataflow;
mod entry;
mod expression;
mod operator;
mod options;
mod packing;
mod pointer;
mod statement;
mod types;
mod variables;

use std::collections::HashMap;
use std::sync::Arc;

use analysis::{Finding, Source};
use naga::valid::FunctionInfo;
use naga::{Expression, Function, GlobalVariable, Handle, Span, Type};
use wgsl::layout::Layout;

use crate::limits::SizeLimits;
use crate::program::{self, Program, Register, Site, Variable};
use builder::Builder;
use dataflow::Dataflow;
pub use options::Options;
use pointer::Pointer;
use types::Packing;

type Result<T> = std::result::Result<T, Finding>;
/// A value, as one register for each of its scalars.
type Words = Vec<Register>;

#[derive(Clone)]
enum Value {
    Words(Words),
    Pointer(Pointer),
}

/// One inlined call, or the module's own constant expressions.
#[derive(Default)]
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
        let position = source.find_entry_point(&options.entry_point)?;
        let entry = &source.module().entry_points[position];
        let info = source.info().get_entry_point(position);

        let mut lowering = Lowering::new(source, options);
        lowering.declare_globals(info)?;
        lowering.line = source.entry_line(&entry.name);
        let size = lowering.workgroup_size(entry)?;
        let mut arguments = Vec::new();
        for argument in &entry.function.arguments {
            let words = lowering.input(argument.ty, argument.binding.as_ref(), size)?;
            arguments.push(Value::Words(words));
        }
        lowering.call(&entry.function, info, arguments)?;
        Ok(lowering.finish(size))
    }
}

impl<'a> Lowering<'a> {
    fn new(source: &'a Source, options: &'a Options) -> Self {
        Self {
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
        }
    }

    /// Works out what the checker needs to know of the code, and then allocates its registers.
    fn finish(self, workgroup_size: [u32; 3]) -> Program {
        let registers = self.code.registers();
        let variables = self.variables.len();
        let mut prelude = self.code.prelude;
        let mut body = self.code.body;
        let mut numbered: Vec<(Site, usize)> = self.sites.into_iter().collect();
        numbered.sort_by_key(|&(_, number)| number);
        let mut sites: Vec<Site> = numbered.into_iter().map(|(site, _)| site).collect();

        let dataflow = Dataflow::new(&mut prelude, &mut body, registers, variables);
        dataflow.clone().merge_first_guesses(&body, &mut sites);
        let order_sensitive = program::order_sensitive(&sites, variables);
        let steering =
            dataflow.steering((0..variables).filter(|&variable| order_sensitive[variable]));

        let registers = allocate::tidy(&mut prelude, &mut body, registers);
        Program {
            prelude,
            body,
            registers,
            variables: self.variables,
            steering,
            order_sensitive,
            sites,
            loops: self.loops,
            workgroup_words: self.workgroup_words,
            private_words: self.private_words,
            workgroup_size,
        }
    }

    /// Makes this the place that new instructions and errors belong to.
    fn at(&mut self, span: Span) {
        if span.is_defined() {
            self.line = self.source.line(span);
            if self.call_depth <= 1 {
                self.outermost_line = self.line;
            }
        }
    }

    /// For a limit that is passed only when calls are written out, and so by no one line of a
    /// function.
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
}
