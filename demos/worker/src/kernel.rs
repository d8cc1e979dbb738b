//! One shipped kernel with its buffers, for benchmarks written in JavaScript.

use interpreter::{Options, Program, Run, Schedule, Source, Watch};
use text::suggest;
use wasm_bindgen::prelude::*;
use wgsl::{Library, Shader};

/// A file of `shaders/`, with everything that it uses. `library` is the page's.
#[wasm_bindgen]
pub fn assemble(library: &[u8], path: &str) -> Result<String, JsError> {
    let library: Library = protocol::decode(library);
    let shader = Shader::new(&library.named(path)?.path, &[]);
    Ok(library.module(&shader).source.clone())
}

#[wasm_bindgen]
pub struct Kernel {
    program: Program,
    buffers: Vec<Vec<u32>>,
}

#[wasm_bindgen]
impl Kernel {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str) -> Result<Self, JsError> {
        let program = Program::compile(&Source::parse(source)?, &Options::default())?;
        Ok(Self {
            buffers: program.buffers().map(|_| Vec::new()).collect(),
            program,
        })
    }

    pub fn write(&mut self, name: &str, words: Vec<u32>) -> Result<(), JsError> {
        let position = self.position(name)?;
        self.buffers[position] = words;
        Ok(())
    }

    pub fn read(&self, name: &str) -> Result<Vec<u32>, JsError> {
        Ok(self.buffers[self.position(name)?].clone())
    }

    pub fn dispatch(&mut self, workgroups: u32) -> Result<(), JsError> {
        let mut findings = Run::new(
            &self.program,
            &mut self.buffers,
            [workgroups, 1, 1],
            Schedule::Fastest,
            Watch::Nothing,
        )
        .finish();
        match findings.pop() {
            Some(finding) => Err(finding.into()),
            None => Ok(()),
        }
    }

    fn position(&self, name: &str) -> Result<usize, JsError> {
        let names: Vec<&str> = self
            .program
            .buffers()
            .map(|buffer| buffer.name.as_str())
            .collect();
        Ok(suggest::position("buffer", name, names.into_iter())?)
    }
}
