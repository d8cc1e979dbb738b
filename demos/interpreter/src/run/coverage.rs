//! What a run has really done, so that a clean result is not taken for more than it is.

use crate::program::{Access, Program, Site};

pub struct Coverage {
    /// For each site, whether any invocation has reached it.
    reached: Vec<bool>,
    /// For each variable, the word after the furthest that has been used.
    extents: Vec<u32>,
}

impl Coverage {
    pub fn new(program: &Program) -> Self {
        Self {
            reached: vec![false; program.sites.len()],
            extents: vec![0; program.variables.len()],
        }
    }

    pub(super) fn record(&mut self, site: usize, variable: usize, end: u32) {
        self.reached[site] = true;
        self.extents[variable] = self.extents[variable].max(end);
    }

    pub fn merge(&mut self, other: &Self) {
        for (own, other) in self.reached.iter_mut().zip(&other.reached) {
            *own |= other;
        }
        for (own, &other) in self.extents.iter_mut().zip(&other.extents) {
            *own = other.max(*own);
        }
    }

    pub fn extent(&self, variable: usize) -> u32 {
        self.extents[variable]
    }

    fn sites<'a>(&'a self, program: &'a Program, reached: bool) -> impl Iterator<Item = &'a Site> {
        program
            .sites
            .iter()
            .zip(&self.reached)
            .filter(move |(_, own)| **own == reached)
            .map(|(site, _)| site)
    }

    pub fn wrote_a_buffer(&self, program: &Program) -> bool {
        self.sites(program, true)
            .any(|site| site.access != Access::Read && program.variables[site.variable].is_buffer())
    }

    /// The lines, in order, with an access to storage or workgroup memory that no invocation
    /// reached.
    pub fn unreached(&self, program: &Program) -> Vec<u32> {
        let unreached = self
            .sites(program, false)
            .filter(|site| !program.variables[site.variable].is_uniform());
        let mut lines: Vec<u32> = unreached.map(|site| site.line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}
