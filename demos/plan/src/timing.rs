//! How long a frame took.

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
    /// Takes when each pass began and ended. Times that run backwards, or stand still at 0, give a NaN.
    pub fn of(spans: impl IntoIterator<Item = (Pass, [f64; 2])>) -> Self {
        let (mut timing, mut first, mut last, mut sound) =
            (Self::default(), f64::INFINITY, 0f64, true);
        for (pass, [begin, end]) in spans {
            timing.passes[pass as usize] += (end - begin) as f32;
            (first, last) = (first.min(begin), last.max(end));
            sound &= begin > 0.0 && end >= begin;
        }
        Self {
            total: if sound && last - first < 20_000.0 {
                (last - first) as f32
            } else {
                f32::NAN
            },
            ..timing
        }
    }

    pub fn pass(&self, pass: Pass) -> f32 {
        self.passes[pass as usize]
    }
}
