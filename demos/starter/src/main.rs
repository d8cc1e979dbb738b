//! Runs the program in `sand.wgsl`, in a window or on a web page's canvas.

use std::error::Error;
use std::sync::Arc;

use lab::{Lab, View};
use particles::{Executor, Gpu, Screen, wgpu};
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
    lab: Lab,
    pointer: Option<[f32; 2]>,
    pressed: bool,
    last_frame: Instant,
}

impl Running {
    // ANCHOR: open
    async fn open(window: Arc<Window>) -> Result<Self, Box<dyn Error>> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone())?;
        let gpu = Gpu::request(&instance, Some(&surface)).await?;

        // The book's shaders draw the picture.
        let book = library::book();
        let text = include_str!("sand.wgsl");
        let program = compiler::program::compile("sand.wgsl".parse()?, text, &book)
            .map_err(|findings| format!("sand.wgsl, {}", findings[0]))?;
        Ok(Self {
            lab: program.open(&book, gpu.description()),
            screen: Screen::new(&gpu, surface)?,
            executor: Executor::new(&gpu),
            window,
            gpu,
            pointer: None,
            pressed: false,
            last_frame: Instant::now(),
        })
    }
    // ANCHOR_END: open

    // ANCHOR: draw
    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let elapsed = self.last_frame.elapsed().as_secs_f64();
        self.last_frame = Instant::now();
        let frame = self.lab.frame(elapsed, self.view());
        self.screen.show(&mut self.executor, &frame);
        for sample in self.executor.samples() {
            self.lab.observe(&sample);
        }
        self.window.request_redraw();

        if let Some(fault) = &self.lab.readings().fault {
            return Err(format!("sand.wgsl, {fault}").into());
        }
        Ok(self.gpu.check()?)
    }
    // ANCHOR_END: draw

    fn view(&self) -> View {
        let pixel_ratio = self.window.scale_factor();
        let size = self.window.inner_size().to_logical(pixel_ratio);
        View {
            pixel_ratio: pixel_ratio as f32,
            pointer: self.pointer.map(Into::into),
            pressed: self.pressed,
            ..View::new(size.width, size.height)
        }
    }
}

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
        let Some(running) = &mut self.running else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::CursorMoved { position, .. } => {
                let position = position.to_logical::<f32>(running.window.scale_factor());
                running.pointer = Some(position.into());
            }
            WindowEvent::MouseInput { state, .. } => running.pressed = state.is_pressed(),
            WindowEvent::RedrawRequested => {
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
