//! Writes random sound kernels, in which each invocation folds much of what it sees into a hash.

mod expression;
mod types;

use types::{BOOL, Type, U32};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// In the function address space.
    Local,
    Writable,
    Fixed,
}

/// The jumps that a statement may make.
#[derive(Clone, Copy, Default)]
struct Jumps {
    breaks: bool,
    continues: bool,
    returns: bool,
}

struct Generator {
    random: fastrand::Rng,
    /// Few types, so that values often fit. All can be in buffers.
    types: Vec<Type>,
    scope: Vec<(String, Type, Role)>,
    /// Each function's result, value parameter, and what its pointer parameter points to.
    functions: Vec<(Type, Type, Type)>,
    result: Option<Type>,
    names: u32,
    calls_left: u32,
}

pub struct Kernel {
    pub text: String,
    pub groups: [u32; 3],
}

pub fn kernel(seed: u64) -> Kernel {
    let (scope, functions, result) = Default::default();
    let random = fastrand::Rng::with_seed(seed);
    Generator {
        random,
        types: vec![U32],
        scope,
        functions,
        result,
        names: 0,
        calls_left: 0,
    }
    .kernel()
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn host_type(&mut self) -> Type {
        self.types[self.random.usize(..self.types.len())].clone()
    }

    fn any_type(&mut self) -> Type {
        match self.random.u8(..8) {
            0 => BOOL,
            1 | 2 => U32,
            _ => self.host_type(),
        }
    }

    fn name(&mut self, ty: Type, role: Role) -> String {
        self.names += 1;
        self.scope.push((format!("v{}", self.names), ty, role));
        format!("v{}", self.names)
    }

    fn declare_types(&mut self) -> String {
        let mut text = String::new();
        for number in 0..8 {
            let kind = self.pick(&["u32", "i32", "f32"]);
            let size = self.random.u32(2..=4);
            let ty = match (number, self.host_type()) {
                (0, _) => Type::Scalar(kind),
                (1 | 2, _) => Type::Vector(size, kind),
                (3, _) => {
                    let rows = self.random.u32(2..=4);
                    Type::Matrix(size, rows)
                }
                (4 | 6, element) => {
                    let length = self.random.usize(1..=(24 / element.scalars()).max(1));
                    Type::Array(element.into(), length as u32)
                }
                _ => {
                    let members: Vec<_> = (0..size).map(|_| self.host_type()).collect();
                    text += &format!("struct S{number} {{");
                    for (at, member) in members.iter().enumerate() {
                        let layout = self.pick(&["", "", "@align(32)", "@size(20)"]);
                        let layout = if member.scalars() < 4 { layout } else { "" };
                        text += &format!(" {layout} m{at}: {member},");
                    }
                    text += " }\n";
                    Type::Struct(number, members.into())
                }
            };
            self.types.push(ty);
        }
        for (columns, rows) in (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows)))
        {
            let ty = Type::Matrix(columns, rows);
            let small = |at| format!("clamp(m[{at}], vec{rows}(-9.0), vec{rows}(9.0)),");
            let small: String = (0..columns).map(small).collect();
            text += &format!(
                "fn small{columns}x{rows}(m: {ty}) -> {ty} {{ return {ty}({small}) ; }}\n"
            );
        }
        text
    }

    fn function(&mut self) -> String {
        let result = self.any_type();
        let value = self.any_type();
        let outer = self.scope.len();
        let pointee = self.any_type();
        self.scope.extend([
            ("a".into(), value.clone(), Role::Fixed),
            ("(*p)".into(), pointee.clone(), Role::Local),
        ]);
        self.result = Some(result.clone());
        self.calls_left = 2;
        let body = self.statements(
            3,
            2,
            Jumps {
                returns: true,
                ..Jumps::default()
            },
        );
        let number = self.functions.len();
        let last = self.expression(&result, 1);
        let text = format!(
            "fn f{number}(a: {value}, p: ptr<function, {pointee}>) -> {result} {{\n{body}return \
             {last};\n}}\n"
        );
        self.scope.truncate(outer);
        self.functions.push((result, value, pointee));
        text
    }

    fn kernel(mut self) -> Kernel {
        let types = self.declare_types();
        let [x, y, z] = [9, 3, 2].map(|most| self.random.u32(1..=most));
        let groups = [3, 2, 2].map(|most| self.random.u32(1..=most));
        let record = self.types[7 + self.random.usize(..2)].clone();
        let private = self.any_type();
        let shared = self.host_type();
        self.scope = vec![
            ("table[me]".into(), record.clone(), Role::Fixed),
            ("records[me]".into(), record.clone(), Role::Writable),
            ("own".into(), private.clone(), Role::Writable),
        ];
        let cooperates = self.random.bool();
        if cooperates {
            self.scope
                .push(("tile[lane]".into(), shared.clone(), Role::Writable));
        }
        let functions: String = (0..3).map(|_| self.function()).collect();

        self.result = None;
        self.calls_left = 6;
        let mut body = String::new();
        for (.., pointee) in self.functions.clone() {
            body += &format!(
                "var {}: {pointee};\n",
                self.name(pointee.clone(), Role::Local)
            );
        }
        body += &self.statements(4, 3, Jumps::default());
        if cooperates {
            let neighbour = self.name(shared.clone(), Role::Fixed);
            let inside = self.block(2, Jumps::default());
            self.scope.pop();
            body += &format!(
                "for (var round = 0u; round <= group.x; round++) {{
                    workgroupBarrier();
                    let {neighbour} = tile[(lane + round + 1u) % LANES];
                    if lane == round % LANES {{ news = hash; }}
                    atomicAdd(&tally, hash);
                    let heard = workgroupUniformLoad(&news);
                    note(heard + atomicLoad(&tally));
                    if heard % 4u == 0u {{ continue; }}
                    {inside}
                }}\n"
            );
        }
        body += &self.statements(
            3,
            3,
            Jumps {
                returns: true,
                ..Jumps::default()
            },
        );
        body += &(0..12).map(|_| self.note()).collect::<String>();
        let lanes = x * y * z;
        let text = format!(
            "{types}override KNOB = 3u; override TWICE = KNOB * 2u; const LANES = {lanes}u;
            struct Totals {{
                sum: atomic<u32>, low: atomic<i32>, high: atomic<u32>, bits: atomic<u32>
            }}
            @group(0) @binding(0) var<storage, read_write> hashes: array<u32>;
            @group(0) @binding(1) var<storage, read_write> totals: Totals;
            @group(0) @binding(2) var<storage, read_write> records: array<{record}>;
            @group(0) @binding(3) var<storage> table: array<{record}>;
            @group(0) @binding(4) var<uniform> params: vec4u;
            var<workgroup> tile: array<{shared}, LANES>;
            var<workgroup> news: u32; var<workgroup> tally: atomic<u32>;
            var<private> own: {private}; var<private> hash = 7u;
            var<private> me: u32; var<private> lane: u32;
            fn same(word: u32) -> u32 {{ return word; }}
            fn note(word: u32) -> bool {{
                hash = (hash ^ word ^ (hash >> 15u)) * 2654435761u + 1u;
                return hash > 1u << 31u;
            }}
            {functions}fn finish() {{ hashes[me] = hash; atomicAdd(&totals.sum, hash); }}
            @compute @workgroup_size({x}, {y}, {z})
            fn main(@builtin(global_invocation_id) id: vec3u,
                @builtin(local_invocation_index) index: u32,
                @builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u,
                @builtin(num_workgroups) groups: vec3u) {{
            me = id.x + {x} * groups.x * (id.y + {y} * groups.y * id.z); lane = index;
            note(me * params.x + dot(local, vec3u(1, 10, 100))
                + arrayLength(&records) + arrayLength(&table));
            {body}finish();\n}}\n"
        );
        Kernel { text, groups }
    }

    fn note(&mut self) -> String {
        let (scalar, _) = self
            .path(&[Role::Local, Role::Writable, Role::Fixed])
            .pop()
            .unwrap();
        format!("note(u32(i32({scalar})));\n")
    }

    fn statements(&mut self, count: u32, depth: u32, jumps: Jumps) -> String {
        (0..count)
            .map(|_| self.statement(depth, jumps) + "\n" + &self.note())
            .collect()
    }

    fn block(&mut self, depth: u32, jumps: Jumps) -> String {
        let outer = self.scope.len();
        let count = self.random.u32(1..=3);
        let mut text = self.statements(count, depth, jumps);
        if self.random.u8(..4) == 0 {
            text += &self.jump(jumps);
        }
        self.scope.truncate(outer);
        format!("{{\n{text}}}")
    }

    fn jump(&mut self, jumps: Jumps) -> String {
        match (self.random.u8(..5), self.result.clone()) {
            (0 | 1, _) if jumps.continues => "continue;".into(),
            (0..=3, _) if jumps.breaks => "break;".into(),
            (_, Some(ty)) if jumps.returns => format!("return {};", self.expression(&ty, 1)),
            _ if jumps.returns => "finish(); return;".into(),
            _ => String::new(),
        }
    }

    fn statement(&mut self, depth: u32, jumps: Jumps) -> String {
        let ty = self.any_type();
        let deeper = depth.saturating_sub(1);
        let in_loop = Jumps {
            breaks: true,
            continues: true,
            ..jumps
        };
        match self.random.u8(..if depth == 0 { 10 } else { 19 }) {
            0 => format!("var {}: {ty};", self.name(ty.clone(), Role::Local)),
            choice @ (1 | 2) => {
                let value = self.expression(&ty, 2);
                let (word, role) = if choice == 1 {
                    ("var", Role::Local)
                } else {
                    ("let", Role::Fixed)
                };
                format!("{word} {} = {value};", self.name(ty, role))
            }
            3 => format!(
                "if {} {{ {} }}",
                self.expression(&BOOL, 1),
                self.jump(jumps)
            ),
            4 => {
                let start = self.pick(&[
                    "Sub(&totals.sum, u32",
                    "Min(&totals.low, i32",
                    "Max(&totals.high, u32",
                    "Xor(&totals.bits, u32",
                ]);
                format!("atomic{start}({}));", self.expression(&U32, 1))
            }
            5 if let Some((ty, ..)) = self.random.choice(self.functions.clone())
                && let Some(call) = self.call(&ty, 1) =>
            {
                format!("let {} = {call};", self.name(ty, Role::Fixed))
            }
            choice @ 5..=9 => {
                let path = self.path(&[Role::Local, Role::Writable]);
                let (place, ty) = self.random.choice(path).unwrap();
                match ty {
                    Type::Scalar("u32" | "i32") if choice < 8 => {
                        format!("{place} += {};", self.expression(&ty, 2))
                    }
                    Type::Vector(..) | Type::Array(..) | Type::Struct(..) if choice == 9 => {
                        let pointer = self.name(ty.clone(), Role::Writable);
                        self.scope.last_mut().unwrap().0 = format!("(*{pointer})");
                        format!("let {pointer} = &{place};")
                    }
                    _ => format!("{place} = {};", self.expression(&ty, 2)),
                }
            }
            10 => self.block(deeper, jumps),
            11 => format!(
                "if {} {}",
                self.expression(&BOOL, 2),
                self.block(deeper, jumps)
            ),
            12 | 13 => format!(
                "if {} {} else {}",
                self.expression(&BOOL, 2),
                self.block(deeper, jumps),
                self.block(deeper, jumps)
            ),
            14 => {
                let selector = self.expression(&U32, 1);
                let cases = self.pick(&[
                    "case 0|case 1, 3|default",
                    "default|case 2",
                    "case 1, default|case 0, 2",
                ]);
                let case = |case| {
                    format!(
                        "{case} {}",
                        self.block(
                            deeper,
                            Jumps {
                                breaks: true,
                                ..jumps
                            }
                        )
                    )
                };
                format!(
                    "switch {selector} % 5u {{ {} }}",
                    cases.split('|').map(case).collect::<String>()
                )
            }
            choice => {
                let limit = self.expression(&U32, 1);
                let count = self.name(U32, Role::Fixed);
                let body = self.block(deeper, in_loop);
                let text = match choice {
                    15 | 16 => {
                        format!("for (var {count} = 0u; {count} < {limit} % 4u; {count}++) {body}")
                    }
                    17 => format!(
                        "var {count} = 0u; while {count} < {limit} % 4u {{ {count}++; {body} }}"
                    ),
                    _ => format!(
                        "var {count} = 0u; loop {{ let early = hash; {body} continuing {{ {} \
                         note(early); {count}++; break if {count} > {limit} % 3u; }} }}",
                        self.block(deeper, Jumps::default())
                    ),
                };
                self.scope.pop();
                text
            }
        }
    }
}
