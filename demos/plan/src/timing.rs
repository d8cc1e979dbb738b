//! How long a frame took.

/// Anything longer is taken for a fault in the clock.
const LONGEST_FRAME_MS: f64 = 20_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Compute,
    Draw,
    Bloom,
    Composite,
    Measure,
}

/// In milliseconds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Timing {
    /// By [`Pass`].
    pub passes: [f32; 5],
    /// From the start of the first to the end of the last.
    pub total: f32,
}

impl Timing {
    /// Takes when each pass began and ended. Times that run backwards, or stand still at 0, give a
    /// NaN.
    pub fn of(spans: impl IntoIterator<Item = (Pass, [f64; 2])>) -> Self {
        let mut passes = [0.0; 5];
        let mut first = f64::INFINITY;
        let mut last = 0f64;
        let mut sound = true;
        for (pass, [begin, end]) in spans {
            passes[pass as usize] += (end - begin) as f32;
            first = first.min(begin);
            last = last.max(end);
            sound &= begin > 0.0 && end >= begin;
        }
        let total = last - first;
        let is_believable = sound && total < LONGEST_FRAME_MS;
        Self {
            passes,
            total: if is_believable {
                total as f32
            } else {
                f32::NAN
            },
        }
    }

    pub fn pass(&self, pass: Pass) -> f32 {
        self.passes[pass as usize]
    }
}
