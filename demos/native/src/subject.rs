//! What a command runs: one of the book's demos, or a program file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use lab::program::Program;
use lab::standard::COUNT;
use lab::{Demo, Lab, Settings};
use particles::Gpu;
use plan::Device;
use text::Name;
use wgsl::Library;

use crate::{Usage, source};

pub struct Subject {
    pub demo: Arc<Demo>,
    library: Arc<Library>,
    program: Option<(PathBuf, Arc<Program>)>,
}

/// No demo's name has a dot or a slash in it.
pub fn is_file(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

impl Subject {
    pub fn named(name: &str) -> Result<Self> {
        if is_file(name) {
            return Self::read(Path::new(name));
        }
        Ok(Self {
            demo: scenes::named(name).map_err(Usage::of)?,
            library: library::book(),
            program: None,
        })
    }

    fn read(path: &Path) -> Result<Self> {
        let text = source::read(path)?;
        let book = library::book();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = Name::new(&file_name[..file_name.floor_char_boundary(Name::MOST_BYTES)]);
        let compiled = source::with_deep_stack(|| compiler::program::compile(name, &text, &book));
        let program = compiled.map_err(|findings| {
            let lines = findings
                .iter()
                .map(|finding| source::describe(path, finding));
            anyhow!(lines.collect::<Vec<_>>().join("\n"))
        })?;
        Ok(Self {
            demo: Arc::new(program.demo()),
            library: program.library(&book),
            program: Some((path.to_owned(), program)),
        })
    }

    pub fn program(&self) -> Option<&Program> {
        self.program.as_ref().map(|(_, program)| &**program)
    }

    /// A lab with exactly these settings. A page would lower the count and say so, but a command
    /// must not guess.
    pub fn open(&self, settings: Settings, gpu: &Gpu, device: Device) -> Result<Lab> {
        self.try_kernels(gpu, &device)?;
        let wanted = settings.whole(&COUNT);
        let lab = Lab::new(self.demo.clone(), settings, self.library.clone(), device);
        let held = lab.settings.whole(&COUNT);
        if held < wanted {
            let name = self.demo.name;
            bail!("this device holds at most {held} particles of `{name}`, not {wanted}");
        }
        Ok(lab)
    }

    /// A device may lack something that a valid kernel needs.
    fn try_kernels(&self, gpu: &Gpu, device: &Device) -> Result<()> {
        let Some((path, program)) = &self.program else {
            return Ok(());
        };
        for (entry, module) in program.modules(device) {
            if let Some(reason) = pollster::block_on(gpu.refusal(module, None)) {
                let path = path.display();
                bail!("{path}: this device refuses `{entry}`: {reason}");
            }
        }
        Ok(())
    }

    /// An error if the program has stopped, as it does at a loop that will not end.
    pub fn check_running(&self, lab: &Lab) -> Result<()> {
        if let (Some((path, _)), Some(fault)) = (&self.program, &lab.readings().fault) {
            bail!("{}:{}: {}", path.display(), fault.line, fault.message);
        }
        Ok(())
    }
}
