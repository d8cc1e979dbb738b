//! The state of a dispatch that belongs to no one workgroup.

use super::monitor::Monitor;
use crate::program::Program;

/// What every wave of a run shares.
pub struct Context<'a> {
    pub program: &'a Program,
    pub buffers: &'a mut [Vec<u32>],
    pub groups: [u32; 3],
    pub monitor: Monitor<'a>,
    pub budget: u64,
}
