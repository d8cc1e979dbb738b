//! The state that the waves of one workgroup share.

use super::order;
use super::races::{self, Epochs};

/// Workgroup memory, and what the checker knows of it.
#[derive(Default)]
pub struct Shared {
    pub memory: Vec<u32>,
    /// For each word of it, as far as it has been touched.
    pub history: Vec<races::History>,
    pub atomics: order::Histories,
    pub epochs: Epochs,
}

impl Shared {
    /// Makes it as a new workgroup finds it, and keeps its allocations.
    pub fn reset(&mut self, words: u32) {
        self.memory.clear();
        self.memory.resize(words as usize, 0);
        self.history.clear();
        self.atomics.clear();
        self.epochs = Epochs::default();
    }
}
