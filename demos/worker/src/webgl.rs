//! Draws the interpreter's marks with WebGL2.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::UVec2;
use interpreter::executor::{Kernels, Layer, Mark, Memory, Painter, Pane, Result, Shares};
use plan::BufferId;
use plan::light::Light;
use plan::passes::{self, BLOOM, BLOOM_SOURCE, LIGHT, PREVIOUS_LIGHT};
use plan::picture::{GUTTER_COLOUR, LightFormat, Picture, Shape};
use text::Name;
use wasm_bindgen::JsCast;
use web_sys::{
    ImageBitmap, OffscreenCanvas, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlFramebuffer,
    WebGlTexture,
};
use wgsl::{Library, Module, Shader};

use crate::glsl::{self, Program};

/// The fields of a [`Mark`]: how many floats, from which byte.
const ATTRIBUTES: [(i32, i32); 3] = [(2, 0), (1, 8), (3, 12)];

struct Context {
    canvas: OffscreenCanvas,
    gl: Gl,
    programs: RefCell<HashMap<Arc<Module>, Option<Program>>>,
    uniforms: Vec<Option<WebGlBuffer>>,
    refused_a_shader: Cell<bool>,
}

impl Context {
    fn new() -> Option<Self> {
        let canvas = OffscreenCanvas::new(1, 1).ok()?;
        let options =
            js_sys::JSON::parse(r#"{"alpha": false, "antialias": false, "depth": false}"#).ok()?;
        let gl: Gl = canvas
            .get_context_with_context_options("webgl2", &options)
            .ok()??
            .unchecked_into();
        gl.get_extension("EXT_color_buffer_float").ok()??;
        gl.blend_func(Gl::ONE, Gl::ONE);
        gl.disable(Gl::DITHER);
        gl.bind_buffer(Gl::ARRAY_BUFFER, gl.create_buffer().as_ref());
        for (location, (floats, offset)) in (0..).zip(ATTRIBUTES) {
            gl.vertex_attrib_pointer_with_i32(
                location,
                floats,
                Gl::FLOAT,
                false,
                size_of::<Mark>() as i32,
                offset,
            );
            gl.enable_vertex_attrib_array(location);
        }
        let uniforms = (0..8).map(|_| gl.create_buffer()).collect();
        Some(Self {
            canvas,
            gl,
            programs: RefCell::default(),
            uniforms,
            refused_a_shader: Cell::new(false),
        })
    }

    fn lose(&self) {
        if let Ok(Some(extension)) = self.gl.get_extension("WEBGL_lose_context") {
            extension
                .unchecked_into::<web_sys::WebglLoseContext>()
                .lose_context();
        }
    }

    fn has_failed(&self) -> bool {
        self.gl.is_context_lost() || self.refused_a_shader.get()
    }

    fn link(&self, module: &Module, to_texture: bool) -> Option<Program> {
        match glsl::link(&self.gl, module, to_texture) {
            Ok(program) => Some(program),
            Err(error) => {
                // A lost context refuses every shader.
                if !self.gl.is_context_lost() {
                    web_sys::console::error_1(&error.to_string().into());
                }
                None
            }
        }
    }

    fn draw(&self, pass: &Pass, shader: Shader, mode: u32, vertices: usize) {
        let gl = &self.gl;
        let link = |module: &Arc<Module>| self.link(module, pass.to_texture);
        let module = pass.library.module(&shader.with_parts(&pass.picture.parts));
        let mut programs = self.programs.borrow_mut();
        let Some(program) = programs.entry(module).or_insert_with_key(link) else {
            self.refused_a_shader.set(true);
            return;
        };
        for (unit, &name) in (0..).zip(&program.textures) {
            let given = pass.textures.iter().find(|(own, _)| *own == name);
            gl.active_texture(Gl::TEXTURE0 + unit);
            gl.bind_texture(
                Gl::TEXTURE_2D,
                given.and_then(|(_, target)| target.texture.as_ref()),
            );
        }
        gl.use_program(Some(&program.handle));
        for ((point, name), buffer) in (0..).zip(&program.uniforms).zip(&self.uniforms) {
            let mut bytes = pass.memory.bytes(BufferId::named(name)).to_vec();
            // GLSL rounds a block up to 16 bytes.
            bytes.resize(bytes.len().next_multiple_of(16), 0);
            gl.bind_buffer_base(Gl::UNIFORM_BUFFER, point, buffer.as_ref());
            gl.buffer_data_with_u8_array(Gl::UNIFORM_BUFFER, &bytes, Gl::STREAM_DRAW);
        }
        gl.draw_arrays(mode, 0, vertices as i32);
    }
}

/// What a draw reads.
struct Pass<'a> {
    library: &'a Library,
    picture: &'a Picture,
    memory: &'a Memory,
    /// By the name of their bindings.
    textures: Vec<(Name, &'a Target)>,
    to_texture: bool,
}

/// A texture that can be drawn to.
struct Target {
    gl: Gl,
    texture: Option<WebGlTexture>,
    framebuffer: Option<WebGlFramebuffer>,
}

impl Target {
    fn new(gl: &Gl, size: UVec2, format: LightFormat) -> Self {
        let target = Self {
            gl: gl.clone(),
            texture: gl.create_texture(),
            framebuffer: gl.create_framebuffer(),
        };
        gl.bind_texture(Gl::TEXTURE_2D, target.texture.as_ref());
        let format = if format == LightFormat::EightBit {
            Gl::RGBA8
        } else {
            Gl::RGBA16F
        };
        gl.tex_storage_2d(Gl::TEXTURE_2D, 1, format, size.x as i32, size.y as i32);
        for axis in [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T] {
            gl.tex_parameteri(Gl::TEXTURE_2D, axis, Gl::CLAMP_TO_EDGE as i32);
        }
        target.bind();
        gl.framebuffer_texture_2d(
            Gl::FRAMEBUFFER,
            Gl::COLOR_ATTACHMENT0,
            Gl::TEXTURE_2D,
            target.texture.as_ref(),
            0,
        );
        gl.clear_bufferfv_with_f32_array(Gl::COLOR, 0, &[0.0; 4]);
        target
    }

    /// Makes it what is drawn to, and read from.
    fn bind(&self) {
        self.gl
            .bind_framebuffer(Gl::FRAMEBUFFER, self.framebuffer.as_ref());
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        self.gl.delete_framebuffer(self.framebuffer.as_ref());
        self.gl.delete_texture(self.texture.as_ref());
    }
}

/// Reduces the light, then blurs it across and down, as far as the picture asks.
fn bloom<'a>(context: &Context, light: &'a Light<Target>, mut pass: Pass<'a>) {
    let size = pass.picture.bloom_pixels();
    let mut source = light.current();
    for (target, shader) in light.blooms.iter().zip(passes::bloom()) {
        pass.textures = vec![(Name::new(BLOOM_SOURCE), source)];
        target.bind();
        context.gl.viewport(0, 0, size.x as i32, size.y as i32);
        context.draw(&pass, shader, Gl::TRIANGLES, 3);
        source = target;
    }
}

/// A lab's context, and the textures of each of its panes.
pub struct WebGl {
    context: Context,
    lights: BTreeMap<u32, Option<Light<Target>>>,
}

impl WebGl {
    /// `None` if there is no WebGL2, or it cannot gather light in floats.
    pub fn new() -> Option<Self> {
        Some(Self {
            context: Context::new()?,
            lights: BTreeMap::new(),
        })
    }

    /// Forgets the pictures, and keeps the compiled shaders.
    pub fn clear(&mut self) {
        self.lights.clear();
    }

    pub fn lose_context(&self) {
        self.context.lose();
    }

    pub fn has_failed(&self) -> bool {
        self.context.has_failed()
    }

    pub fn take_picture(&self) -> Option<ImageBitmap> {
        if self.has_failed() {
            None
        } else {
            self.context.canvas.transfer_to_image_bitmap().ok()
        }
    }
}

impl Painter for WebGl {
    fn paint(
        &mut self,
        number: u32,
        pane: &Pane,
        library: &Library,
        trails: bool,
        _: Shares,
        layers: &[Layer],
    ) {
        let Some(picture) = &pane.picture else { return };
        let context = &self.context;
        let gl = &context.gl;
        let create = |size, format| Target::new(gl, size, format);
        let light = &*Light::advance(self.lights.entry(number).or_default(), picture, create);
        let pass = Pass {
            library,
            picture,
            memory: &pane.memory,
            textures: vec![(PREVIOUS_LIGHT.name, light.previous())],
            to_texture: true,
        };
        light.current().bind();
        gl.viewport(0, 0, light.size.x as i32, light.size.y as i32);
        if trails {
            context.draw(&pass, passes::fade(), Gl::TRIANGLES, 3);
        } else {
            gl.clear_bufferfv_with_f32_array(Gl::COLOR, 0, &[0.0; 4]);
        }

        gl.enable(Gl::BLEND);
        for layer in layers.iter().filter(|layer| !layer.marks.is_empty()) {
            // Repeating each mark is far quicker than instancing when a CPU is imitating the GPU.
            let (vertex, fragment, mode) = match layer.shape {
                Shape::Points => ("listed_point", "point_fragment", Gl::POINTS),
                Shape::Lines => ("listed_point", "point_fragment", Gl::LINES),
                Shape::Triangles => ("listed_triangle", "disc_fragment", Gl::TRIANGLES),
                Shape::Sprites | Shape::Billboards => {
                    ("listed_sprite", "disc_fragment", Gl::TRIANGLES)
                }
            };
            let repeats = layer.shape.corners() as usize;
            let vertices: Vec<Mark> = layer
                .marks
                .iter()
                .flat_map(|&mark| std::iter::repeat_n(mark, repeats))
                .collect();
            gl.buffer_data_with_u8_array(
                Gl::ARRAY_BUFFER,
                bytemuck::cast_slice(&vertices),
                Gl::STREAM_DRAW,
            );
            context.draw(
                &pass,
                Shader::render("fallback/shapes.wgsl", vertex, fragment),
                mode,
                vertices.len(),
            );
        }
        gl.disable(Gl::BLEND);
        bloom(context, light, pass);
    }

    fn row_light(&mut self, number: u32) -> Vec<f32> {
        let Some(Some(light)) = self.lights.get(&number) else {
            return Vec::new();
        };
        let gl = &self.context.gl;
        let count = 4 * light.size.element_product();
        let read = |kind, into: &js_sys::Object| {
            light.current().bind();
            // It fails only on a lost context, which the next frame replaces.
            let _ = gl.read_pixels_with_opt_array_buffer_view(
                0,
                0,
                light.size.x as i32,
                light.size.y as i32,
                Gl::RGBA,
                kind,
                Some(into),
            );
        };
        let values: Vec<f32> = if light.format == LightFormat::EightBit {
            let bytes = js_sys::Uint8Array::new_with_length(count);
            read(Gl::UNSIGNED_BYTE, &bytes);
            bytes
                .to_vec()
                .into_iter()
                .map(|level| f32::from(level) / 255.0)
                .collect()
        } else {
            let floats = js_sys::Float32Array::new_with_length(count);
            read(Gl::FLOAT, &floats);
            floats.to_vec()
        };
        let mean = |row: &[f32]| {
            row.chunks(4).flat_map(|pixel| &pixel[..3]).sum::<f32>() / light.size.x as f32
        };
        values.chunks(4 * light.size.x as usize).map(mean).collect()
    }

    fn show(
        &mut self,
        size: UVec2,
        panes: &mut BTreeMap<u32, Pane>,
        kernels: &mut Kernels,
    ) -> Result<()> {
        let context = &self.context;
        let Context { gl, canvas, .. } = context;
        if [canvas.width(), canvas.height()] != size.to_array() {
            canvas.set_width(size.x);
            canvas.set_height(size.y);
        }
        gl.bind_framebuffer(Gl::FRAMEBUFFER, None);
        gl.clear_bufferfv_with_f32_array(
            Gl::COLOR,
            0,
            &GUTTER_COLOUR.map(|level| f32::from(level) / 255.0),
        );
        for (&number, pane) in panes.iter() {
            let Some(picture) = &pane.picture else {
                continue;
            };
            let create = |size, format| Target::new(gl, size, format);
            let light = Light::fitting(self.lights.entry(number).or_default(), picture, create);
            let mut textures = vec![
                (LIGHT.name, light.current()),
                (PREVIOUS_LIGHT.name, light.previous()),
            ];
            textures.extend(light.blooms.last().map(|bloom| (BLOOM.name, bloom)));
            let pass = Pass {
                library: &kernels.library,
                picture,
                memory: &pane.memory,
                textures,
                to_texture: false,
            };
            let [left, top] = picture.origin.to_array().map(u32::cast_signed);
            let [width, height] = picture.pixels.to_array().map(u32::cast_signed);
            gl.bind_framebuffer(Gl::FRAMEBUFFER, None);
            gl.viewport(left, size.y as i32 - top - height, width, height);
            context.draw(&pass, passes::composite(), Gl::TRIANGLES, 3);
        }
        Ok(())
    }
}
