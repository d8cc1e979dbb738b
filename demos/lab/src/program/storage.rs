//! How large a program's buffers and textures are, and which of them each name stands for.

use glam::UVec2;
use plan::{BufferId, Device, Op, Plan, Texture, Wiring};
use text::Name;
use text::number::grouped;
use wgsl::TexelFormat;
use wgsl::layout::Scalar;

use super::variables::Variables;
use super::{Program, Storage, StorageKind};
use crate::readings::Fault;

/// In all its buffers and textures together.
pub const MOST_BYTES: u64 = 1 << 30;
/// A slot apart, since a program may give its own buffers the names that the drawing passes use.
const SLOT: u32 = 100;

pub fn id(name: Name) -> BufferId {
    BufferId { name, slot: SLOT }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Bytes(u64),
    Texels(UVec2, TexelFormat),
}

impl Size {
    fn bytes(self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Texels(sides, format) => {
                u64::from(sides.element_product()) * u64::from(format.bytes())
            }
        }
    }
}

/// The size of each of the program's buffers and textures, unless one is past a limit.
pub fn sizes(program: &Program, variables: Variables, device: &Device) -> Result<Vec<Size>, Fault> {
    let mut sizes = Vec::new();
    let mut total = 0;
    for storage in &program.storage {
        let size = storage.size(variables, device)?;
        total += size.bytes();
        if total > MOST_BYTES {
            let name = storage.name;
            let total = mebibytes(total);
            let most = mebibytes(MOST_BYTES);
            let message = format!(
                "`{name}` brings the program's memory to {total}, over the limit of {most}"
            );
            return Err(storage.size.fault(message));
        }
        sizes.push(size);
    }
    Ok(sizes)
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", grouped(bytes.div_ceil(1 << 20)))
}

impl Storage {
    /// The type of one of a buffer's first words, or `None` for padding.
    pub fn scalar_at(&self, word: usize) -> Option<Scalar> {
        match &self.kind {
            StorageKind::Buffer { scalars, .. } => *scalars.get(word)?,
            StorageKind::Texture(_) => None,
        }
    }

    fn size(&self, variables: Variables, device: &Device) -> Result<Size, Fault> {
        let [x, y, _] = self.size.evaluate(variables.settings, variables.size)?;
        let refuse = |problem: String| Err(self.size.fault(format!("`{}` {problem}", self.name)));
        if x == 0 || y == 0 {
            return refuse("would be empty, which WebGPU does not allow".to_owned());
        }
        match self.kind {
            StorageKind::Buffer {
                fixed_bytes,
                stride,
                least_bytes,
                ..
            } => {
                let bytes = least_bytes.max(fixed_bytes + stride * u64::from(x));
                if bytes > device.largest_binding {
                    let bytes = mebibytes(bytes);
                    let most = mebibytes(device.largest_binding);
                    return refuse(format!(
                        "needs {bytes}, over this device's limit of {most} a buffer"
                    ));
                }
                Ok(Size::Bytes(bytes))
            }
            StorageKind::Texture(format) => {
                let most = device
                    .largest_texture_side
                    .min(Device::default().largest_texture_side);
                if x.max(y) > most {
                    return refuse(format!(
                        "would be {x} by {y}, over the limit of {most} a side"
                    ));
                }
                Ok(Size::Texels(UVec2::new(x, y), format))
            }
        }
    }
}

/// A program's buffers and textures, as its swaps have left them.
#[derive(Clone)]
pub struct Memory {
    pub sizes: Vec<Size>,
    /// What each name stands for now.
    ids: Vec<BufferId>,
}

impl Memory {
    /// Has the plan fill all of them with zeros.
    pub fn zeroed(program: &Program, sizes: Vec<Size>, plan: &mut Plan) -> Self {
        let ids: Vec<BufferId> = program
            .storage
            .iter()
            .map(|storage| id(storage.name))
            .collect();
        for (&id, &size) in ids.iter().zip(&sizes) {
            match size {
                Size::Bytes(_) => plan.work.push(Op::Clear(id)),
                Size::Texels(size, format) => plan.textures.push(Texture {
                    id,
                    size,
                    format,
                    bytes: None,
                }),
            }
        }
        Self { sizes, ids }
    }

    pub fn declare(&self, program: &Program, plan: &mut Plan) {
        for (storage, size) in program.storage.iter().zip(&self.sizes) {
            if let Size::Bytes(bytes) = size {
                plan.storage(id(storage.name), *bytes);
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        self.sizes.iter().map(|size| size.bytes()).sum()
    }

    pub fn id(&self, storage: usize) -> BufferId {
        self.ids[storage]
    }

    /// Returns false, and does nothing, if the two differ in size.
    pub fn swap(&mut self, [first, second]: [usize; 2]) -> bool {
        let are_alike = self.sizes[first] == self.sizes[second];
        if are_alike {
            self.ids.swap(first, second);
        }
        are_alike
    }

    /// Gives each of the program's bindings what its name stands for now.
    pub fn wiring(&self, program: &Program) -> Wiring {
        let mut wiring = Wiring::default();
        for (storage, &id) in program.storage.iter().zip(&self.ids) {
            wiring = wiring.and(&storage.name, id);
        }
        for uniform in &program.uniforms {
            wiring = wiring.and(&uniform.name, id(uniform.name));
        }
        wiring
    }
}
