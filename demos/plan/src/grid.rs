//! From an amount of work to the workgroups that do it.

use glam::UVec2;
use serde::{Deserialize, Serialize};

/// WebGPU's default `maxComputeWorkgroupsPerDimension`, which every device grants.
pub const MOST_GROUPS: u32 = 65_535;

/// The shape of one dispatch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// Invocations in a workgroup.
    pub lanes: u32,
    pub columns: u32,
    pub rows: u32,
    pub layers: u32,
}

impl Grid {
    // ANCHOR: covering
    /// Enough workgroups of `lanes` for `work` items.
    pub fn covering(work: u32, lanes: u32) -> Self {
        Self::folded(work.div_ceil(lanes), lanes)
    }
    // ANCHOR_END: covering

    // ANCHOR: folded
    /// At least `groups` workgroups, in as few equal rows as the limit allows.
    pub fn folded(groups: u32, lanes: u32) -> Self {
        let rows = groups.div_ceil(MOST_GROUPS).max(1);
        Self {
            lanes,
            columns: groups.div_ceil(rows),
            rows,
            layers: 1,
        }
    }
    // ANCHOR_END: folded

    /// One invocation for each pixel, in workgroups of this width and height.
    pub fn tiling(pixels: UVec2, [width, height]: [u32; 2]) -> Self {
        Self {
            lanes: width * height,
            columns: pixels.x.div_ceil(width),
            rows: pixels.y.div_ceil(height),
            layers: 1,
        }
    }

    /// The workgroups along x, y and z.
    pub fn counts(self) -> [u32; 3] {
        [self.columns, self.rows, self.layers]
    }

    pub fn workgroups(self) -> u32 {
        self.columns * self.rows * self.layers
    }

    pub fn invocations(self) -> u64 {
        u64::from(self.workgroups()) * u64::from(self.lanes)
    }
}
