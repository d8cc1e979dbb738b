//! The device, and what has gone wrong with it.

use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use wgsl::Module;

#[cfg(target_arch = "wasm32")]
use crate::browser::{in_time, with_known_limits};
use crate::error::Error;
use crate::pipelines::Pipelines;

/// A device and its compiled pipelines. Clones share both.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Rc<Pipelines>,
    /// One mistake repeats on every frame, so only the first is kept.
    first_error: Arc<OnceLock<Error>>,
}

impl Gpu {
    /// Asks for a device with the largest buffers that the adapter allows, able to draw to
    /// `surface` if one is given.
    pub async fn request(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = in_time(instance.request_adapter(&options))
            .await?
            .map_err(|error| Error::NoAdapter(error.to_string()))?;
        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            ..Default::default()
        };
        let required_features = adapter.features()
            & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::BGRA8UNORM_STORAGE);
        let descriptor = wgpu::DeviceDescriptor {
            required_features,
            required_limits,
            ..Default::default()
        };
        let (device, queue) = in_time(with_known_limits(|| adapter.request_device(&descriptor)))
            .await?
            .map_err(|error| Error::NoDevice(error.to_string()))?;

        let first_error = Arc::new(OnceLock::new());
        let reported = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            reported.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => Error::OutOfMemory,
                other => Error::Reported(other.to_string()),
            });
        }));
        let gpu = Self {
            pipelines: Rc::new(Pipelines::new(device.clone())),
            adapter,
            device,
            queue,
            first_error,
        };
        gpu.on_loss(|| {});
        Ok(gpu)
    }

    /// A native device with no window. The `WGPU_BACKEND` variable can choose the API.
    #[cfg(not(target_arch = "wasm32"))]
    pub async fn headless() -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::request(&wgpu::Instance::new(descriptor), None).await
    }

    /// Calls `notify` when the device is lost, for a program that may be idle at the time.
    pub fn on_loss(&self, notify: impl Fn() + Send + 'static) {
        let first_error = self.first_error.clone();
        self.device.set_device_lost_callback(move |_, message| {
            first_error.get_or_init(|| Error::Lost(message));
            notify();
        });
    }

    /// Compiles a kernel without using it, and gives the device's reason if it refuses.
    /// `size` is for its `override WORKGROUP_SIZE`, if it has one.
    pub async fn refusal(&self, module: Arc<Module>, size: Option<u32>) -> Option<String> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        // Not the shared cache, which would remember the failure and report nothing next time.
        Pipelines::new(self.device.clone())
            .compute(module.clone(), size.filter(|_| module.takes_size));
        scope.pop().await.map(|error| error.to_string())
    }

    /// The wgpu device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// What scenes need to know in order to plan for this device.
    pub fn description(&self) -> plan::Device {
        let info = self.adapter.get_info();
        let limits = self.device.limits();
        let software = info.device_type == wgpu::DeviceType::Cpu;
        plan::Device {
            name: info.name,
            tier: plan::Tier::WebGpu,
            software,
            comfortable_count: if software { 100_000 } else { u32::MAX },
            largest_binding: limits
                .max_storage_buffer_binding_size
                .min(limits.max_buffer_size),
            largest_texture_side: limits.max_texture_dimension_2d,
        }
    }

    /// The first error or loss, if there has been one.
    pub fn check(&self) -> Result<(), Error> {
        match self.first_error.get() {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }
}

/// Natively, wgpu has answered by the time that it returns.
#[cfg(not(target_arch = "wasm32"))]
async fn in_time<T>(request: impl Future<Output = T>) -> Result<T, Error> {
    Ok(request.await)
}

/// Natively, wgpu itself checks the limits, and knows them all.
#[cfg(not(target_arch = "wasm32"))]
fn with_known_limits<T>(request_device: impl FnOnce() -> T) -> T {
    request_device()
}
