//! The rules for expressions, and for what variables hold.

use std::collections::BTreeSet;

use naga::{AddressSpace, Block, Expression, Handle, Statement, StorageAccess};

use super::{Walk, varying};
use crate::tree;
use crate::uniformity::graph::Node;

impl<'a> Walk<'a> {
    /// A value as used at this point, where it is no more uniform than the control flow.
    pub(super) fn here(&mut self, handle: Handle<Expression>) -> Node {
        let value = self.value(handle);
        self.graph.join([value, self.flow])
    }

    /// The variable or parameter that a pointer leads into.
    fn root(&self, mut pointer: Handle<Expression>) -> &'a Expression {
        while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
            self.function.expressions[pointer]
        {
            pointer = base;
        }
        &self.function.expressions[pointer]
    }

    /// Its position in `held`, if it is one of those that the analysis follows.
    fn followed(&self, root: &Expression) -> Option<usize> {
        match *root {
            Expression::LocalVariable(local) => Some(local.index()),
            Expression::FunctionArgument(position)
                if self.points_to_variable(position as usize) =>
            {
                Some(self.function.local_variables.len() + position as usize)
            }
            _ => None,
        }
    }

    /// Adds the variables that a block may assign to.
    pub(super) fn find_changes(&self, block: &Block, changed: &mut BTreeSet<usize>) {
        let variable = |pointer: &Handle<Expression>| self.followed(self.root(*pointer));
        for statement in block {
            match statement {
                Statement::Store { pointer, .. } => changed.extend(variable(pointer)),
                Statement::Call { arguments, .. } => {
                    changed.extend(arguments.iter().filter_map(variable))
                }
                _ => {
                    for inner in tree::inner_blocks(statement) {
                        self.find_changes(inner, changed);
                    }
                }
            }
        }
    }

    pub(super) fn assign(&mut self, pointer: Handle<Expression>, value: Node) {
        let root = self.root(pointer);
        let address = self.value(pointer);
        if let Some(variable) = self.followed(root) {
            let is_partial = !std::ptr::eq(root, &self.function.expressions[pointer]);
            self.held[variable] = if is_partial {
                self.graph.join([value, address, self.held[variable]])
            } else {
                value
            };
        }
    }

    pub(super) fn load(&mut self, pointer: Handle<Expression>) -> Node {
        let root = self.root(pointer);
        let address = self.value(pointer);
        if let Some(variable) = self.followed(root) {
            return self.graph.join([address, self.held[variable]]);
        }
        let module = self.source.module();
        let (name, space) = match *root {
            Expression::GlobalVariable(global) => {
                let global = &module.global_variables[global];
                (&global.name, Some(global.space))
            }
            Expression::FunctionArgument(position) => {
                let argument = &self.function.arguments[position as usize];
                (
                    &argument.name,
                    module.types[argument.ty].inner.pointer_space(),
                )
            }
            _ => return address,
        };
        match space {
            Some(AddressSpace::Uniform) => address,
            Some(AddressSpace::Storage { access }) if !access.contains(StorageAccess::STORE) => {
                address
            }
            _ => {
                let name = name.as_deref().unwrap_or_default();
                let what = format!("`{name}` (a variable that invocations can write)");
                self.graph.add(varying(what), [])
            }
        }
    }

    pub(super) fn value(&mut self, handle: Handle<Expression>) -> Node {
        if let Some(&node) = self.values.get(&handle) {
            return node;
        }
        let operands = match self.function.expressions[handle] {
            Expression::FunctionArgument(position) => return self.parameters[position as usize],
            Expression::Load { pointer } => {
                let node = self.load(pointer);
                self.values.insert(handle, node);
                return node;
            }
            Expression::AtomicResult { .. } => {
                return self
                    .graph
                    .add(varying("the result of an atomic function".to_owned()), []);
            }
            Expression::Compose { ref components, .. } => components.clone(),
            Expression::Access { base: a, index: b }
            | Expression::Binary {
                left: a, right: b, ..
            } => {
                vec![a, b]
            }
            Expression::Select {
                condition,
                accept,
                reject,
            } => vec![condition, accept, reject],
            Expression::Math {
                arg,
                arg1,
                arg2,
                arg3,
                ..
            } => [Some(arg), arg1, arg2, arg3]
                .into_iter()
                .flatten()
                .collect(),
            Expression::AccessIndex { base: only, .. }
            | Expression::Splat { value: only, .. }
            | Expression::Swizzle { vector: only, .. }
            | Expression::Unary { expr: only, .. }
            | Expression::As { expr: only, .. }
            | Expression::Bitcast { expr: only, .. }
            | Expression::Relational { argument: only, .. } => vec![only],
            _ => Vec::new(),
        };
        let edges: Vec<Node> = operands
            .into_iter()
            .map(|operand| self.value(operand))
            .collect();
        let node = self.graph.join(edges);
        self.values.insert(handle, node);
        node
    }
}
