//! Ways through naga's tree of functions and statements.

use naga::{Block, Function, Module, Span, Statement};

/// Every function, with the entry points last. naga puts each before its callers.
pub fn functions(module: &Module) -> impl Iterator<Item = &Function> {
    let helpers = module.functions.iter().map(|(_, function)| function);
    helpers.chain(module.entry_points.iter().map(|entry| &entry.function))
}

/// The blocks directly inside a statement.
pub fn inner_blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop {
            body, continuing, ..
        } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    }
}

/// The place of the first statement that is wanted, at any depth.
pub fn find_statement(block: &Block, is_wanted: &dyn Fn(&Statement, Span) -> bool) -> Option<Span> {
    for (statement, &span) in block.span_iter() {
        if is_wanted(statement, span) {
            return Some(span);
        }
        for inner in inner_blocks(statement) {
            if let Some(span) = find_statement(inner, is_wanted) {
                return Some(span);
            }
        }
    }
    None
}
