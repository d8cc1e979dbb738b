//! Drops unused work, then shares registers so that a wave's all fit in the CPU's nearest cache.

use crate::program::{FIRST_FREE, Instruction, Register};

/// Returns how many registers are needed.
pub fn tidy(
    prelude: &mut Vec<Instruction>,
    body: &mut Vec<Instruction>,
    registers: usize,
) -> usize {
    let mut readers = vec![0u32; registers];
    for instruction in prelude.iter_mut().chain(body.iter_mut()) {
        let (read, _) = instruction.registers();
        for register in read {
            readers[*register as usize] += 1;
        }
    }
    drop_unused(body, &mut readers);
    drop_unused(prelude, &mut readers);
    share(prelude, body, registers)
}

fn drop_unused(code: &mut Vec<Instruction>, readers: &mut [u32]) {
    let mut kept = vec![true; code.len()];
    for (instruction, kept) in code.iter_mut().zip(&mut kept).rev() {
        let only_computes = instruction.only_computes();
        if let (read, Some(written)) = instruction.registers()
            && only_computes
            && readers[*written as usize] == 0
        {
            for register in read {
                readers[*register as usize] -= 1;
            }
            *kept = false;
        }
    }

    let mut new_position = vec![0];
    for (at, &kept) in kept.iter().enumerate() {
        new_position.push(new_position[at] + usize::from(kept));
    }
    let mut kept = kept.into_iter();
    code.retain(|_| kept.next() == Some(true));
    for instruction in code {
        if let Instruction::SkipIfIdle { to } | Instruction::Repeat { to, .. } = instruction {
            *to = new_position[*to];
        }
    }
}

fn named(instruction: &mut Instruction) -> impl Iterator<Item = &mut Register> {
    let (read, written) = instruction.registers();
    read.into_iter().chain(written)
}

/// The position after which each register of the body is free.
fn last_uses(body: &mut [Instruction], registers: usize) -> Vec<usize> {
    let mut loop_end = vec![None; body.len()];
    for (at, instruction) in body.iter().enumerate() {
        if let Instruction::Repeat { to, .. } = instruction {
            loop_end[*to] = Some(at);
        }
    }
    let mut first = vec![usize::MAX; registers];
    let mut last = vec![0; registers];
    let mut open_loops: Vec<(usize, usize)> = Vec::new();
    for (at, instruction) in body.iter_mut().enumerate() {
        open_loops.retain(|&(_, end)| end >= at);
        if let Some(end) = loop_end[at] {
            open_loops.push((at, end));
        }
        for register in named(instruction).map(|register| *register as usize) {
            first[register] = first[register].min(at);
            // A value from before a loop is needed again on its next round.
            let outermost = open_loops
                .iter()
                .find(|&&(start, _)| start > first[register]);
            last[register] = last[register].max(outermost.map_or(at, |&(_, end)| end));
        }
    }
    last
}

fn share(prelude: &mut [Instruction], body: &mut [Instruction], registers: usize) -> usize {
    let mut renamed: Vec<Option<Register>> = (0..registers as Register)
        .map(|register| (register < FIRST_FREE).then_some(register))
        .collect();
    let mut count = FIRST_FREE;
    let mut fresh = || {
        count += 1;
        count - 1
    };
    // The prelude's registers outlive every wave, so they are never shared.
    for register in prelude.iter_mut().flat_map(named) {
        *register = *renamed[*register as usize].get_or_insert_with(&mut fresh);
    }

    let last = last_uses(body, registers);
    let mut released: Vec<Vec<Register>> = vec![Vec::new(); body.len()];
    let mut free = Vec::new();
    for (at, instruction) in body.iter_mut().enumerate() {
        for register in named(instruction) {
            let old = *register as usize;
            *register = *renamed[old].get_or_insert_with(|| {
                let new = free.pop().unwrap_or_else(&mut fresh);
                released[last[old]].push(new);
                new
            });
        }
        // Only now, so that an instruction never writes a register that it reads.
        free.append(&mut released[at]);
    }
    count as usize
}
