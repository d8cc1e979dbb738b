//! The limits that compiling a kernel enforces. Those on its text are in the `analysis` crate.

pub const DEEPEST_CALLS: usize = 64;
/// Blocks, with every call written out. Compiling recurses once for each, and a worker's stack is
/// small.
pub const DEEPEST_BLOCKS: usize = 300;
/// The same for operators and names, with every override written out.
pub const DEEPEST_OVERRIDES: usize = 300;

/// How large a compiled kernel may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SizeLimits {
    /// Calls are inlined, so this counts a function once for each place that calls it.
    pub instructions: usize,
    /// An invocation's own arrays and structs.
    pub private_bytes: u32,
}

impl SizeLimits {
    pub const INTERPRETER: Self = Self {
        instructions: 200_000,
        private_bytes: 64 << 10,
    };
    /// A GPU's compiler cannot be interrupted, and its time grows faster than the kernel does.
    /// The bytes are all that WGSL promises.
    pub const GPU: Self = Self {
        instructions: 10_000,
        private_bytes: 8 << 10,
    };
}

// WebGPU's default limits.
pub const MOST_WORKGROUP_BYTES: u32 = 16 << 10;
pub const MOST_LANES: u32 = 256;
pub const MOST_LANES_IN_Z: u32 = 64;
