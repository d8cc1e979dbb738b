//! A parsed and validated WGSL module.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, Span};

use crate::finding::Finding;
use crate::lower::{self, Options};
use crate::program::Program;
use crate::{explain, limits, pointer_parameters, uniformity};

pub struct Source {
    pub(crate) module: Module,
    pub(crate) info: ModuleInfo,
    text: String,
    lines: Lines,
}

/// The offset at which each line starts.
struct Lines(Vec<usize>);

impl Lines {
    fn of(&self, span: Span) -> u32 {
        self.0.partition_point(|&start| start <= span.to_range().map_or(0, |range| range.start)) as u32
    }
}

impl Source {
    pub fn parse(text: &str) -> Result<Self, Finding> {
        let text = &text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
        limits::screen(text)?;
        // naga is not written for hostile input, and a reader's half-typed kernel can be as strange.
        std::panic::catch_unwind(|| Self::parse_screened(text)).unwrap_or_else(|_| {
            Err(Finding::compile(1, "the WGSL parser failed on this source, without saying where"))
        })
    }

    fn parse_screened(text: &str) -> Result<Self, Finding> {
        let lines = Lines([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let module = naga::front::wgsl::parse_str(text).map_err(|error| {
            explain::parse_error(&error, error.labels().next().map_or(1, |(span, _)| lines.of(span)))
        })?;
        // Subgroups pass here so that lowering can refuse them by name.
        let capabilities = Capabilities::default() | Capabilities::SUBGROUP | Capabilities::SUBGROUP_BARRIER;
        let checks = ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
        let copy = pointer_parameters::hide(&module);
        let info = Validator::new(checks, capabilities).validate(&copy).map_err(|error| {
            let line = error.spans().last().map_or(1, |(span, _)| lines.of(*span));
            Finding::compile(line, explain::validation_error(&error, text))
        })?;
        Ok(Self { module, info, text: text.to_owned(), lines })
    }

    /// The names of the compute entry points.
    pub fn entry_points(&self) -> Vec<&str> {
        let compute =
            self.module.entry_points.iter().filter(|entry| entry.stage == naga::ShaderStage::Compute);
        compute.map(|entry| entry.name.as_str()).collect()
    }

    /// The names of the overrides.
    pub fn overrides(&self) -> Vec<&str> {
        self.module.overrides.iter().filter_map(|(_, value)| value.name.as_deref()).collect()
    }

    /// The barriers that break WGSL's uniformity rules. A browser refuses the whole module for any of them.
    pub fn divergent_barriers(&self) -> Vec<Finding> {
        uniformity::analyse(self)
    }

    pub fn compile(&self, options: &Options) -> Result<Program, Finding> {
        lower::lower(self, options)
    }

    /// The line of an entry point's `@workgroup_size`, which naga does not record.
    pub(crate) fn entry_line(&self, name: &str) -> u32 {
        let (mut line, mut previous) = (1, "");
        for (at, token) in limits::tokens(&self.text) {
            match token {
                "workgroup_size" => line = at,
                _ if previous == "fn" && token == name => break,
                _ => {}
            }
            previous = token;
        }
        line
    }

    /// Whether a loop was written with `while`, which naga does not record.
    pub(crate) fn is_while(&self, span: Span) -> bool {
        span.to_range().and_then(|range| self.text.get(range)).is_some_and(|text| text.starts_with("while"))
    }

    pub(crate) fn line(&self, span: Span) -> u32 {
        self.lines.of(span)
    }
}
