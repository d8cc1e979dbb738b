//! WGSL lets a function take a pointer into a buffer or into workgroup memory. naga parses that, and
//! its validator then refuses it. So the validator gets a copy of the module, with a made-up global
//! variable for each such parameter. Every expression keeps its handle and its type.

use std::borrow::Cow;

use naga::proc::TypeResolution;
use naga::valid::ModuleInfo;
use naga::{
    AddressSpace, Block, Expression, Function, FunctionArgument, GlobalVariable, Handle, Module, ResourceBinding, Span,
    Statement, Type, TypeInner,
};

/// Far from any group that a kernel can bind.
const UNUSED_GROUP: u32 = 255;

/// What the parameter points to, if it is one that the validator refuses.
fn refused(module: &Module, parameter: &FunctionArgument) -> Option<(Handle<Type>, AddressSpace)> {
    match module.types[parameter.ty].inner {
        TypeInner::Pointer {
            base,
            space: space @ (AddressSpace::Storage { .. } | AddressSpace::Uniform | AddressSpace::WorkGroup),
        } => Some((base, space)),
        _ => None,
    }
}

fn functions_mut(module: &mut Module) -> impl Iterator<Item = &mut Function> {
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    module.functions.iter_mut().map(|(_, function)| function).chain(entries)
}

fn each_call(block: &mut Block, visit: &mut impl FnMut(Handle<Function>, &mut Vec<Handle<Expression>>, Span)) {
    for (statement, span) in block.span_iter_mut() {
        match statement {
            Statement::Call { function, arguments, .. } => visit(*function, arguments, span.map_or(Span::UNDEFINED, |span| *span)),
            Statement::Block(block) => each_call(block, visit),
            Statement::If { accept: first, reject: second, .. } | Statement::Loop { body: first, continuing: second, .. } => {
                each_call(first, visit);
                each_call(second, visit);
            }
            Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| each_call(&mut case.body, visit)),
            _ => {}
        }
    }
}

/// An argument that the validator does not see.
pub struct Hidden {
    /// Its position among the functions, followed by the entry points.
    caller: usize,
    argument: Handle<Expression>,
    wanted: Handle<Type>,
    pub span: Span,
}

impl Hidden {
    pub fn fits(&self, module: &Module, info: &ModuleInfo) -> bool {
        let caller = match module.functions.iter().nth(self.caller) {
            Some((handle, _)) => &info[handle],
            None => info.get_entry_point(self.caller - module.functions.len()),
        };
        module.compare_types(&caller[self.argument].ty, &TypeResolution::Handle(self.wanted))
    }
}

pub fn hide(module: &Module) -> (Cow<'_, Module>, Vec<Hidden>) {
    let (mut copy, mut hidden) = (Cow::Borrowed(module), Vec::new());
    for (handle, function) in module.functions.iter() {
        let (mut replacements, mut kept) = (Vec::new(), Vec::new());
        for parameter in &function.arguments {
            replacements.push(if let Some((ty, space)) = refused(module, parameter) {
                let globals = &mut copy.to_mut().global_variables;
                let binding = ResourceBinding { group: UNUSED_GROUP, binding: globals.len() as u32 };
                let global = GlobalVariable {
                    name: parameter.name.clone(),
                    space,
                    binding: (space != AddressSpace::WorkGroup).then_some(binding),
                    ty,
                    init: None,
                    memory_decorations: Default::default(),
                };
                Expression::GlobalVariable(globals.append(global, module.functions.get_span(handle)))
            } else {
                kept.push(parameter.clone());
                Expression::FunctionArgument(kept.len() as u32 - 1)
            });
        }
        if kept.len() < replacements.len() {
            let function = &mut copy.to_mut().functions[handle];
            function.arguments = kept;
            for (_, expression) in function.expressions.iter_mut() {
                if let Expression::FunctionArgument(position) = *expression {
                    *expression = replacements[position as usize].clone();
                }
            }
        }
    }
    if let Cow::Owned(copy) = &mut copy {
        for (caller, function) in functions_mut(copy).enumerate() {
            each_call(&mut function.body, &mut |callee, arguments, span| {
                let mut parameters = module.functions[callee].arguments.iter();
                arguments.retain(|&argument| {
                    let parameter = parameters.next().filter(|parameter| refused(module, parameter).is_some());
                    hidden.extend(parameter.map(|parameter| Hidden { caller, argument, wanted: parameter.ty, span }));
                    parameter.is_none()
                });
            });
        }
    }
    (copy, hidden)
}
