//! Turns the drawing shaders' WGSL into WebGL2 programs.

use std::error::Error;

use naga::back::glsl::{Options, PipelineOptions, ReflectionInfo, Version, Writer, WriterFlags};
use naga::proc::BoundsCheckPolicies;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{GlobalVariable, Handle, ShaderStage};
use text::Name;
use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram};
use wgsl::Module;

pub struct Program {
    pub handle: WebGlProgram,
    /// The WGSL names of the uniforms, by binding point.
    pub uniforms: Vec<Name>,
    /// Those of the textures, by texture unit.
    pub textures: Vec<Name>,
}

/// GL counts rows upwards. A texture is drawn upside down, so that its rows have WebGPU's numbers.
/// The canvas is not.
pub fn link(gl: &Gl, linked: &Module, to_texture: bool) -> Result<Program, Box<dyn Error>> {
    let module = naga::front::wgsl::parse_str(&linked.source)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)?;
    let mut writer_flags = WriterFlags::FORCE_POINT_SIZE;
    writer_flags.set(WriterFlags::ADJUST_COORDINATE_SPACE, to_texture);
    let options = Options {
        version: Version::Embedded {
            version: 300,
            is_webgl: true,
        },
        writer_flags,
        ..Options::default()
    };

    let handle = gl.create_program().ok_or("no program")?;
    let mut reflections = Vec::new();
    let stages = [
        (ShaderStage::Vertex, Gl::VERTEX_SHADER),
        (ShaderStage::Fragment, Gl::FRAGMENT_SHADER),
    ];
    for ((shader_stage, kind), entry) in stages.into_iter().zip(&linked.shader.entries) {
        let pipeline = PipelineOptions {
            shader_stage,
            entry_point: entry.to_string(),
            multiview: None,
        };
        let policies = BoundsCheckPolicies::default();
        let mut text = String::new();
        let mut writer = Writer::new(&mut text, &module, &info, &options, &pipeline, policies)?;
        reflections.push(writer.write()?);
        let stage = gl.create_shader(kind).ok_or("no shader")?;
        gl.shader_source(&stage, &text);
        gl.compile_shader(&stage);
        gl.attach_shader(&handle, &stage);
    }
    gl.link_program(&handle);
    let status = gl.get_program_parameter(&handle, Gl::LINK_STATUS);
    if !status.is_truthy() {
        return Err(gl.get_program_info_log(&handle).unwrap_or_default().into());
    }
    Ok(assign_bindings(gl, handle, &module, reflections))
}

/// Gives each uniform block a binding point, and each texture a unit.
fn assign_bindings(
    gl: &Gl,
    handle: WebGlProgram,
    module: &naga::Module,
    reflections: Vec<ReflectionInfo>,
) -> Program {
    gl.use_program(Some(&handle));
    let name = |global: Handle<GlobalVariable>| {
        let variable = &module.global_variables[global];
        Name::new(variable.name.as_deref().unwrap_or_default())
    };
    let mut uniforms = Vec::new();
    let mut textures = Vec::new();
    for reflection in reflections {
        for (global, block) in reflection.uniforms {
            let index = gl.get_uniform_block_index(&handle, &block);
            if index != Gl::INVALID_INDEX {
                gl.uniform_block_binding(&handle, index, uniforms.len() as u32);
                uniforms.push(name(global));
            }
        }
        for (sampler, mapping) in reflection.texture_mapping {
            let location = gl.get_uniform_location(&handle, &sampler);
            gl.uniform1i(location.as_ref(), textures.len() as i32);
            textures.push(name(mapping.texture));
        }
    }
    Program {
        handle,
        uniforms,
        textures,
    }
}
