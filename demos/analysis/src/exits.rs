//! How a loop can be left.

use naga::{Block, Module, Statement};

/// Whether this is a loop that only `return` leaves.
pub fn only_returns(statement: &Statement) -> bool {
    match statement {
        Statement::Loop { body, break_if, .. } => break_if.is_none() && !breaks(body),
        _ => false,
    }
}

fn breaks(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Break => true,
        Statement::Block(inner) => breaks(inner),
        Statement::If { accept, reject, .. } => breaks(accept) || breaks(reject),
        _ => false,
    })
}

/// WGSL lets a function end in such a loop. naga adds a bare `return` after it, which its validator
/// then refuses.
pub fn drop_unreachable_returns(module: &mut Module) {
    for (_, function) in module.functions.iter_mut() {
        if let [.., before, Statement::Return { value: None }] = &function.body[..]
            && only_returns(before)
        {
            function.body.cull(function.body.len() - 1..);
        }
    }
}
