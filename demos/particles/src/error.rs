//! What can go wrong with a GPU.

/// Why there is no GPU to use, or no longer one.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The system offers no adapter.
    #[error("no GPU adapter is available ({0})")]
    NoAdapter(String),
    /// The adapter would not give a device.
    #[error("the GPU adapter refused a device ({0})")]
    NoDevice(String),
    /// The browser neither granted a request for an adapter or a device, nor refused it.
    #[error("the browser did not answer a request for the GPU")]
    NoAnswer,
    /// The window or canvas cannot be drawn to.
    #[error("the GPU cannot draw here ({0})")]
    NoSurface(String),
    /// The device has stopped working.
    #[error("the GPU device was lost ({0})")]
    Lost(String),
    /// A buffer or texture could not be made.
    #[error("the GPU ran out of memory")]
    OutOfMemory,
    /// A call was invalid.
    #[error("the GPU reported an error: {0}")]
    Reported(String),
}
