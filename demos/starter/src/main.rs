//! Shows `Sand` in a window, or on a web page's canvas.

mod sand;

use std::error::Error;
use std::sync::Arc;

use particles::{Executor, Gpu, Screen, wgpu};
use wgsl::{Library, Shader};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

// ANCHOR: platform
#[cfg(not(target_arch = "wasm32"))]
use {pollster::block_on as start, std::time::Instant};
#[cfg(target_arch = "wasm32")]
use {
    wasm_bindgen_futures::spawn_local as start,
    web_time::Instant,
    winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
};

fn main() -> Result<(), Box<dyn Error>> {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
    let event_loop = EventLoop::with_user_event().build()?;
    let app = App {
        proxy: Some(event_loop.create_proxy()),
        running: None,
    };
    #[cfg(target_arch = "wasm32")]
    event_loop.spawn_app(app);
    #[cfg(not(target_arch = "wasm32"))]
    event_loop.run_app(&mut { app })?;
    Ok(())
}
// ANCHOR_END: platform

struct Running {
    window: Arc<Window>,
    gpu: Gpu,
    screen: Screen,
    executor: Executor,
    sand: sand::Sand,
    last_frame: Instant,
}

impl Running {
    // ANCHOR: running
    async fn open(window: Arc<Window>) -> Result<Self, Box<dyn Error>> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let gpu = Gpu::request(&instance, Some(&surface)).await?;
        let mut sand = sand::Sand::default();
        sand.library = Arc::new(sand::library());
        proofread(&gpu, &sand.library, "shake.wgsl").await?;
        let (screen, executor) = (Screen::new(&gpu, surface)?, Executor::new(&gpu));
        Ok(Self {
            window,
            gpu,
            screen,
            executor,
            sand,
            last_frame: Instant::now(),
        })
    }

    fn draw(&mut self) -> Result<(), particles::Error> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        // A minimised window has no size, and nor has a new canvas.
        let largest = self.gpu.device().limits().max_texture_dimension_2d;
        let pixels = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.clamp(1, largest));
        self.screen.show(
            &mut self.executor,
            &self.sand.frame(elapsed.as_secs_f64(), pixels),
        );
        self.window.request_redraw();
        self.gpu.check()
    }
    // ANCHOR_END: running
}

// ANCHOR: proofread
async fn proofread(gpu: &Gpu, library: &Library, file: &str) -> Result<(), String> {
    let source = wgpu::ShaderSource::Wgsl(
        library
            .module(&Shader::new(file, &[]))
            .source
            .clone()
            .into(),
    );
    let module = gpu
        .device()
        .create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source,
        });
    let messages = module.get_compilation_info().await.messages;
    let error = messages
        .iter()
        .find(|found| found.message_type == wgpu::CompilationMessageType::Error);
    error.map_or(Ok(()), |error| {
        let line = error
            .location
            .map(|at| format!(", line {}", at.line_number))
            .unwrap_or_default();
        Err(format!("{}{line}: {}", file, error.message))
    })
}
// ANCHOR_END: proofread

struct App {
    /// Carries `Running` back to the event loop once the device has arrived.
    proxy: Option<EventLoopProxy<Running>>,
    running: Option<Running>,
}

impl ApplicationHandler<Running> for App {
    // ANCHOR: resumed
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(proxy) = self.proxy.take() else {
            return;
        };
        let attributes = Window::default_attributes().with_title("Sand");
        #[cfg(target_arch = "wasm32")]
        let attributes = attributes.with_append(true);
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .expect("cannot open a window"),
        );
        start(async move {
            let running = Running::open(window)
                .await
                .unwrap_or_else(|error| panic!("{error}"));
            let _ = proxy.send_event(running);
        });
    }

    fn user_event(&mut self, _: &ActiveEventLoop, running: Running) {
        self.running.insert(running).window.request_redraw();
    }
    // ANCHOR_END: resumed

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.running) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, Some(running)) => {
                running.draw().unwrap_or_else(|error| panic!("{error}"));
            }
            _ => {}
        }
    }

    // The surface must go while its display still exists.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
