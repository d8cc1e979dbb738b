//! WGSL lets a function take a pointer into a buffer or into workgroup memory. naga parses that,
//! and its validator then refuses it. So the validator gets a copy of the module, with a made-up
//! global variable for each such parameter. Every expression keeps its handle and its type.

use std::borrow::Cow;

use naga::{
    AddressSpace, Block, Expression, Function, FunctionArgument, GlobalVariable, Handle, Module,
    ResourceBinding, Statement, Type, TypeInner,
};

/// Far from any group that a kernel can bind.
const UNUSED_GROUP: u32 = 255;

/// What the parameter points to, if it is one that the validator refuses.
fn refused(module: &Module, parameter: &FunctionArgument) -> Option<(Handle<Type>, AddressSpace)> {
    let TypeInner::Pointer { base, space } = module.types[parameter.ty].inner else {
        return None;
    };
    let is_shared = matches!(
        space,
        AddressSpace::Storage { .. } | AddressSpace::Uniform | AddressSpace::WorkGroup
    );
    is_shared.then_some((base, space))
}

fn functions_mut(module: &mut Module) -> impl Iterator<Item = &mut Function> {
    let entries = module
        .entry_points
        .iter_mut()
        .map(|entry| &mut entry.function);
    module
        .functions
        .iter_mut()
        .map(|(_, function)| function)
        .chain(entries)
}

fn drop_arguments(block: &mut Block, original: &Module) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Call {
                function,
                arguments,
                ..
            } => {
                let mut parameters = original.functions[*function].arguments.iter();
                arguments.retain(|_| {
                    parameters
                        .next()
                        .and_then(|parameter| refused(original, parameter))
                        .is_none()
                });
            }
            Statement::Block(block) => drop_arguments(block, original),
            Statement::If {
                accept: first,
                reject: second,
                ..
            }
            | Statement::Loop {
                body: first,
                continuing: second,
                ..
            } => {
                drop_arguments(first, original);
                drop_arguments(second, original);
            }
            Statement::Switch { cases, .. } => {
                for case in cases {
                    drop_arguments(&mut case.body, original);
                }
            }
            _ => {}
        }
    }
}

/// The parser has already matched each argument to its parameter, though it has not counted them.
pub fn hide(module: &Module) -> Cow<'_, Module> {
    let mut copy = Cow::Borrowed(module);
    for (handle, function) in module.functions.iter() {
        let mut replacements = Vec::new();
        let mut kept = Vec::new();
        for parameter in &function.arguments {
            if let Some((ty, space)) = refused(module, parameter) {
                let globals = &mut copy.to_mut().global_variables;
                let binding = ResourceBinding {
                    group: UNUSED_GROUP,
                    binding: globals.len() as u32,
                };
                let global = GlobalVariable {
                    name: parameter.name.clone(),
                    space,
                    binding: (space != AddressSpace::WorkGroup).then_some(binding),
                    ty,
                    init: None,
                    memory_decorations: Default::default(),
                };
                let global = globals.append(global, module.functions.get_span(handle));
                replacements.push(Expression::GlobalVariable(global));
            } else {
                replacements.push(Expression::FunctionArgument(kept.len() as u32));
                kept.push(parameter.clone());
            }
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
        for function in functions_mut(copy) {
            drop_arguments(&mut function.body, module);
        }
    }
    copy
}
