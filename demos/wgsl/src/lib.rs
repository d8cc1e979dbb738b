//! WGSL as text.
//!
//! A [`Library`] holds [`File`]s. A [`Shader`] names one of them, and the library links it with the
//! files that it needs into a [`Module`], which is what a GPU or the interpreter compiles.

mod binding;
pub mod declaration;
mod file;
pub mod layout;
mod library;
mod link;
pub mod listing;
#[cfg(feature = "reflect")]
pub mod reflect;
mod shader;
pub mod token;

pub use binding::{Binding, BindingKind, TexelFormat};
pub use file::{File, Files};
pub use library::Library;
pub use link::Module;
pub use shader::Shader;
