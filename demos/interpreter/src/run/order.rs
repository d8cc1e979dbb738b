//! Finds atomics that nothing orders, and whose order could matter: a load and an add, but not two
//! adds. They are only suspects, since a sound kernel may have them too. [`super::reorder`] tries
//! each.

use std::collections::{BTreeMap, HashMap};

use super::races::{Gap, Visit, Witnesses};
use crate::program::{AtomicKind, Program, Variable};

/// For each variable and word, the sites that have used it.
pub type Histories = HashMap<(usize, u32), Vec<Use>>;

pub struct Use {
    site: usize,
    /// For a store, its latest value. The witnesses all stored that.
    stored: Option<u32>,
    witnesses: Witnesses,
}

/// Two sites, and one time that they met on a word. A load or a store comes first.
pub struct Suspect {
    pub sites: [usize; 2],
    pub visits: [Visit; 2],
    pub word: u32,
}

impl Suspect {
    pub fn gap(&self) -> Gap {
        self.visits[0].gap(&self.visits[1])
    }
}

/// A word that two orders left different.
pub struct Difference<'a> {
    pub buffer: &'a Variable,
    pub word: u32,
    pub values: [u32; 2],
}

pub struct Suspects<'a> {
    program: &'a Program,
    storage: Histories,
    found: BTreeMap<[usize; 2], Suspect>,
}

impl<'a> Suspects<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            storage: Histories::new(),
            found: BTreeMap::new(),
        }
    }

    /// `own` is about the visitor's workgroup memory.
    pub fn record(
        &mut self,
        own: &mut Histories,
        site: usize,
        word: u32,
        stored: Option<u32>,
        visit: Visit,
    ) {
        let Program {
            sites,
            variables,
            order_sensitive,
            ..
        } = self.program;
        let variable = sites[site].variable;
        if !order_sensitive[variable] {
            return;
        }
        let histories = if variables[variable].is_buffer() {
            &mut self.storage
        } else {
            own
        };
        let history = histories.entry((variable, word)).or_default();
        let clashes = |earlier: &&Use| match (earlier.stored, stored) {
            (Some(earlier), Some(value)) => earlier != value,
            _ => sites[earlier.site].atomic != sites[site].atomic,
        };
        for earlier in history.iter().filter(clashes) {
            for witness in earlier.witnesses.unordered_with(visit) {
                let mut pair = [(earlier.site, witness), (site, visit)];
                pair.sort_by_key(|&(site, _)| (prominence(sites[site].atomic), site));
                let suspect = Suspect {
                    sites: pair.map(|(site, _)| site),
                    visits: pair.map(|(_, visit)| visit),
                    word,
                };
                if self
                    .found
                    .get(&suspect.sites)
                    .is_none_or(|known| known.gap() < suspect.gap())
                {
                    self.found.insert(suspect.sites, suspect);
                }
            }
        }
        history.retain(|earlier| earlier.site != site || earlier.stored == stored);
        match history.iter_mut().find(|earlier| earlier.site == site) {
            Some(known) => known.witnesses.add(visit),
            None => {
                let mut witnesses = Witnesses::default();
                witnesses.add(visit);
                history.push(Use {
                    site,
                    stored,
                    witnesses,
                });
            }
        }
    }

    pub fn first_line(&self) -> Option<u32> {
        self.found
            .values()
            .next()
            .map(|suspect| suspect.visits[0].line)
    }

    pub fn take(&mut self) -> Vec<Suspect> {
        std::mem::take(&mut self.found).into_values().collect()
    }
}

/// The finding goes on the line of the lowest.
fn prominence(kind: Option<AtomicKind>) -> u32 {
    match kind {
        Some(AtomicKind::Store) => 0,
        Some(AtomicKind::Load) => 1,
        _ => 2,
    }
}
