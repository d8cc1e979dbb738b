//! A parsed and validated WGSL module.

use naga::valid::ModuleInfo;
use naga::{EntryPoint, Module, ShaderStage, Span};
use text::normalised;
use wgsl::token::tokens;

use crate::explain::{self, Fault};
use crate::finding::Finding;
use crate::{limits, parse};

pub struct Source {
    module: Module,
    info: ModuleInfo,
    text: String,
    lines: Lines,
}

impl Source {
    pub fn parse(text: &str) -> Result<Self, Finding> {
        let text = normalised(text);
        limits::screen(&text)?;
        // naga is not written for hostile input, and a half-typed kernel can be as strange.
        let Ok(parsed) = std::panic::catch_unwind(|| parse::module(&text)) else {
            let message = "the WGSL parser failed on this source, without saying where";
            return Err(Finding::compile(1, message));
        };
        let lines = Lines::new(&text);
        let (module, info) = parsed.map_err(|fault| lines.finding(fault))?;
        Ok(Self {
            module,
            info,
            text,
            lines,
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn module(&self) -> &Module {
        &self.module
    }

    /// What naga's validator worked out: each expression's type, and each function's globals.
    pub fn info(&self) -> &ModuleInfo {
        &self.info
    }

    /// The names of the compute entry points.
    pub fn entry_points(&self) -> Vec<&str> {
        let entries = self.module.entry_points.iter();
        entries
            .filter(|entry| entry.stage == ShaderStage::Compute)
            .map(|entry| entry.name.as_str())
            .collect()
    }

    /// The position of a compute entry point among all those of the module.
    pub fn find_entry_point(&self, name: &str) -> Result<usize, Finding> {
        let is_it = |entry: &EntryPoint| entry.name == name && entry.stage == ShaderStage::Compute;
        let position = self.module.entry_points.iter().position(is_it);
        position.ok_or_else(|| self.finding(explain::missing_entry_point(&self.text, name)))
    }

    /// The names of the overrides.
    pub fn overrides(&self) -> Vec<&str> {
        let overrides = self.module.overrides.iter();
        overrides
            .filter_map(|(_, value)| value.name.as_deref())
            .collect()
    }

    /// Whether an override must be given a value.
    pub fn lacks_default(&self, name: &str) -> bool {
        let mut overrides = self.module.overrides.iter();
        overrides.any(|(_, value)| value.name.as_deref() == Some(name) && value.init.is_none())
    }

    /// The line on which a span starts, counted from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.lines.of(span)
    }

    /// The line of an entry point's `@workgroup_size`, which naga does not record.
    pub fn entry_line(&self, name: &str) -> u32 {
        let mut line = 1;
        let mut previous = "";
        for token in tokens(&self.text) {
            if token.text == "workgroup_size" {
                line = token.line;
            } else if previous == "fn" && token.text == name {
                break;
            }
            previous = token.text;
        }
        line
    }

    /// Whether a loop was written with `while`, which naga does not record.
    pub(crate) fn is_while(&self, span: Span) -> bool {
        span.to_range()
            .and_then(|range| self.text.get(range))
            .is_some_and(|text| text.starts_with("while"))
    }

    pub(crate) fn finding(&self, fault: Fault) -> Finding {
        self.lines.finding(fault)
    }
}

/// The offset at which each line starts.
struct Lines(Vec<usize>);

impl Lines {
    fn new(text: &str) -> Self {
        let mut starts = vec![0];
        starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        Self(starts)
    }

    fn of(&self, span: Span) -> u32 {
        let offset = span.to_range().map_or(0, |range| range.start);
        self.0.partition_point(|&start| start <= offset) as u32
    }

    /// A `compile` finding, narrowed to the part of its line that is at fault.
    fn finding(&self, Fault { span, message }: Fault) -> Finding {
        let line = self.of(span);
        let start = self.0[line as usize - 1];
        let bytes = span
            .to_range()
            .map(|range| [range.start, range.end].map(|at| (at - start) as u32));
        Finding {
            bytes,
            ..Finding::compile(line, message)
        }
    }
}
