//! The graph of the uniformity analysis. An edge from A to B says that A is uniform only if B is.

use std::collections::VecDeque;

pub type Node = usize;

/// Why a value may differ between the invocations of a workgroup.
#[derive(Clone, Debug)]
pub struct Cause {
    pub what: String,
    /// The line of the nearest branch that depends on it, if there is one.
    pub branch: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub enum Role {
    #[default]
    Plain,
    Branch(u32),
    Varying(Cause),
    /// Something that the caller decides.
    Input(Input),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    ControlFlow,
    Parameter(usize),
    /// What a pointer parameter points to.
    Contents(usize),
}

/// All that a node depends on, in terms that make sense outside its function.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    pub cause: Option<Cause>,
    /// Each with the line of the nearest branch on the way to it.
    pub inputs: Vec<(Input, Option<u32>)>,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<(Role, Vec<Node>)>,
}

impl Graph {
    pub fn add(&mut self, role: Role, edges: impl IntoIterator<Item = Node>) -> Node {
        self.nodes.push((role, edges.into_iter().collect()));
        self.nodes.len() - 1
    }

    pub fn join(&mut self, edges: impl IntoIterator<Item = Node>) -> Node {
        self.add(Role::Plain, edges)
    }

    pub fn link(&mut self, from: Node, to: Node) {
        self.nodes[from].1.push(to);
    }

    pub fn reach(&self, start: Node) -> Reach {
        let mut reach = Reach::default();
        let mut seen = vec![false; self.nodes.len()];
        let mut queue = VecDeque::from([(start, None)]);
        while let Some((node, mut branch)) = queue.pop_front() {
            if seen[node] {
                continue;
            }
            seen[node] = true;
            match &self.nodes[node].0 {
                Role::Plain => {}
                Role::Branch(line) => branch = Some(*line),
                Role::Input(input) => reach.inputs.push((*input, branch)),
                Role::Varying(cause) => {
                    reach.cause.get_or_insert_with(|| Cause {
                        what: cause.what.clone(),
                        branch: branch.or(cause.branch),
                    });
                }
            }
            queue.extend(self.nodes[node].1.iter().map(|&next| (next, branch)));
        }
        reach
    }
}
