//! An entry point's workgroup size and built-in inputs.

use naga::{Binding, BuiltIn, EntryPoint, Handle, Type, TypeInner};

use super::{Lowering, Result, Words};
use crate::limits::{MOST_LANES, MOST_LANES_IN_Z};
use crate::op::Op;
use crate::program::{LOCAL_INDEX, Register, WORKGROUP_COUNT, WORKGROUP_ID};

impl Lowering<'_> {
    pub(super) fn workgroup_size(&mut self, entry: &EntryPoint) -> Result<[u32; 3]> {
        let mut size = entry.workgroup_size;
        let line = self.line;
        for (side, expression) in size
            .iter_mut()
            .zip(entry.workgroup_size_overrides.unwrap_or_default())
        {
            if let Some(expression) = expression {
                let words = self.module_constant(expression)?;
                *side = self.code.constant_in(words[0]).unwrap_or(0);
            }
        }
        self.line = line;
        let lanes = size
            .iter()
            .fold(1u64, |lanes, &side| lanes.saturating_mul(side.into()));
        if !(1..=u64::from(MOST_LANES)).contains(&lanes) || size[2] > MOST_LANES_IN_Z {
            let [x, y, z] = size;
            return self.refuse(format!(
                "a workgroup of {x} x {y} x {z} has {lanes} invocations; WebGPU allows 1 to \
                 {MOST_LANES}, and at most {MOST_LANES_IN_Z} along z"
            ));
        }
        Ok(size)
    }

    /// The value of one of the entry point's parameters.
    pub(super) fn input(
        &mut self,
        ty: Handle<Type>,
        binding: Option<&Binding>,
        size: [u32; 3],
    ) -> Result<Words> {
        if let TypeInner::Struct { members, .. } = &self.source.module().types[ty].inner {
            let fields = members
                .iter()
                .map(|member| self.input(member.ty, member.binding.as_ref(), size));
            return Ok(fields.collect::<Result<Vec<_>>>()?.concat());
        }
        Ok(match binding {
            Some(Binding::BuiltIn(BuiltIn::LocalInvocationIndex)) => vec![LOCAL_INDEX],
            Some(Binding::BuiltIn(BuiltIn::LocalInvocationId)) => self.local_id(size).to_vec(),
            Some(Binding::BuiltIn(BuiltIn::WorkGroupId)) => WORKGROUP_ID.to_vec(),
            Some(Binding::BuiltIn(BuiltIn::NumWorkGroups)) => WORKGROUP_COUNT.to_vec(),
            Some(Binding::BuiltIn(BuiltIn::GlobalInvocationId)) => {
                let local = self.local_id(size);
                let global = |axis: usize| {
                    let side = self.code.constant(size[axis]);
                    let corner = self.code.binary(Op::Multiply, WORKGROUP_ID[axis], side);
                    self.code.binary(Op::Add, corner, local[axis])
                };
                (0..3).map(global).collect()
            }
            _ => return self.unsupported("subgroups"),
        })
    }

    fn local_id(&mut self, [x, y, z]: [u32; 3]) -> [Register; 3] {
        if y * z == 1 {
            return [LOCAL_INDEX, self.code.constant(0), self.code.constant(0)];
        }
        let [x, y] = [x, y].map(|side| self.code.constant(side));
        let row = self.code.binary(Op::DivideU, LOCAL_INDEX, x);
        [
            self.code.binary(Op::RemainderU, LOCAL_INDEX, x),
            self.code.binary(Op::RemainderU, row, y),
            self.code.binary(Op::DivideU, row, y),
        ]
    }
}
