//! Builds one function's graph, by the specification's rules for statements.

mod values;

use std::collections::{BTreeSet, HashMap};

use naga::{
    AddressSpace, Binding, Block, BuiltIn, Expression, Function, Handle, Span, Statement, TypeInner,
};

use super::graph::{Cause, Graph, Input, Node, Reach, Role};
use super::{Barrier, Summary};
use crate::source::Source;

/// In one function. More would only bury the first.
const MOST_FAULTS: usize = 20;

/// The node for what each of the function's variables holds. Pointer parameters come after the
/// variables.
type Held = Vec<Node>;

/// The ways in which a statement can end.
#[derive(Clone, Copy, Default)]
struct Behaviour {
    next: bool,
    breaks: bool,
    continues: bool,
    returns: bool,
}

impl Behaviour {
    const NEXT: Self = Self {
        next: true,
        breaks: false,
        continues: false,
        returns: false,
    };

    fn or(self, other: Self) -> Self {
        Self {
            next: self.next || other.next,
            breaks: self.breaks || other.breaks,
            continues: self.continues || other.continues,
            returns: self.returns || other.returns,
        }
    }

    fn jumps(self) -> bool {
        self.breaks || self.continues || self.returns
    }
}

pub struct Walk<'a> {
    source: &'a Source,
    function: &'a Function,
    summaries: &'a [Summary],
    graph: Graph,
    parameters: Vec<Node>,
    values: HashMap<Handle<Expression>, Node>,
    /// The node for control flow at the current statement.
    flow: Node,
    held: Held,
    /// What the variables held at each `break`, `continue` and `return` that has yet to land.
    at_breaks: Vec<Held>,
    at_continues: Vec<Held>,
    at_returns: Vec<Held>,
    result: Node,
    needs: Vec<(Node, Barrier)>,
    /// Of the current statement.
    span: Span,
}

fn varying(what: String) -> Role {
    Role::Varying(Cause { what, branch: None })
}

impl<'a> Walk<'a> {
    pub fn new(
        source: &'a Source,
        function: &'a Function,
        is_entry: bool,
        summaries: &'a [Summary],
    ) -> Self {
        let mut graph = Graph::default();
        let flow = graph.add(Role::Input(Input::ControlFlow), []);
        let result = graph.join([]);
        let mut parameters = Vec::new();
        for (position, argument) in function.arguments.iter().enumerate() {
            let varies =
                is_entry && !is_uniform_input(source, argument.ty, argument.binding.as_ref());
            let role = if varies {
                let name = argument.name.as_deref().unwrap_or_default();
                varying(format!("`{name}`"))
            } else {
                Role::Input(Input::Parameter(position))
            };
            parameters.push(graph.add(role, []));
        }
        let mut held = vec![graph.join([]); function.local_variables.len()];
        for position in 0..function.arguments.len() {
            held.push(graph.add(Role::Input(Input::Contents(position)), []));
        }
        Self {
            source,
            function,
            summaries,
            graph,
            parameters,
            values: HashMap::new(),
            flow,
            held,
            at_breaks: Vec::new(),
            at_continues: Vec::new(),
            at_returns: Vec::new(),
            result,
            needs: Vec::new(),
            span: Span::UNDEFINED,
        }
    }

    pub fn summarise(mut self, faults: &mut Vec<(Barrier, Cause)>) -> Summary {
        if self.block(&self.function.body).next {
            self.at_returns.push(self.held.clone());
        }
        let mut summary = Summary {
            result: self.graph.reach(self.result),
            ..Summary::default()
        };
        // Most functions are sound, and one search can show that.
        let everything = self.graph.join(self.needs.iter().map(|&(node, _)| node));
        let overall = self.graph.reach(everything);
        let mut faults_left = MOST_FAULTS;
        for &(node, barrier) in &self.needs {
            if summary.needs.len() == overall.inputs.len()
                && (overall.cause.is_none() || faults_left == 0)
            {
                break;
            }
            let reach = self.graph.reach(node);
            if let Some(cause) = reach.cause
                && faults_left > 0
            {
                faults.push((barrier, cause));
                faults_left -= 1;
            }
            for (input, branch) in reach.inputs {
                if !summary.needs.iter().any(|(known, ..)| *known == input) {
                    summary.needs.push((input, branch, barrier));
                }
            }
        }
        let at_returns = std::mem::take(&mut self.at_returns);
        self.merge(at_returns);
        for position in 0..self.parameters.len() {
            if self.points_to_variable(position) {
                let contents = self.held[self.function.local_variables.len() + position];
                summary
                    .contents
                    .push((position, self.graph.reach(contents)));
            }
        }
        summary
    }

    fn points_to_variable(&self, parameter: usize) -> bool {
        let ty = self.function.arguments[parameter].ty;
        self.source.module().types[ty].inner.pointer_space() == Some(AddressSpace::Function)
    }

    /// The variables hold whatever any of these routes left in them.
    fn merge(&mut self, routes: Vec<Held>) {
        for variable in 0..self.held.len() {
            let mut nodes = routes.iter().map(|route| route[variable]);
            let Some(first) = nodes.next() else {
                return;
            };
            self.held[variable] = if nodes.clone().all(|node| node == first) {
                first
            } else {
                self.graph.join(nodes.chain([first]))
            };
        }
    }

    fn block(&mut self, block: &Block) -> Behaviour {
        let mut behaviour = Behaviour::NEXT;
        for (statement, span) in block.span_iter() {
            if span.is_defined() {
                self.span = *span;
            }
            // The block goes on only if this statement does.
            behaviour.next = false;
            behaviour = behaviour.or(self.statement(statement));
            if !behaviour.next {
                break;
            }
        }
        behaviour
    }

    fn statement(&mut self, statement: &Statement) -> Behaviour {
        match *statement {
            Statement::Emit(ref range) => {
                for handle in range.clone() {
                    self.value(handle);
                }
            }
            Statement::Block(ref block) => return self.block(block),
            Statement::If {
                condition,
                ref accept,
                ref reject,
            } => {
                return self.branch(condition, [accept, reject], false);
            }
            Statement::Switch {
                selector,
                ref cases,
            } => {
                let arms = cases.iter().filter(|case| !case.fall_through);
                return self.branch(selector, arms.map(|case| &case.body), true);
            }
            Statement::Loop {
                ref body,
                ref continuing,
                break_if,
            } => {
                return self.repeat(body, continuing, break_if);
            }
            Statement::Break => {
                self.at_breaks.push(self.held.clone());
                return Behaviour {
                    breaks: true,
                    ..Behaviour::default()
                };
            }
            Statement::Continue => {
                self.at_continues.push(self.held.clone());
                return Behaviour {
                    continues: true,
                    ..Behaviour::default()
                };
            }
            Statement::Return { value } => {
                if let Some(value) = value {
                    let value = self.here(value);
                    self.graph.link(self.result, value);
                }
                self.at_returns.push(self.held.clone());
                return Behaviour {
                    returns: true,
                    ..Behaviour::default()
                };
            }
            Statement::Store { pointer, value } => {
                let value = self.here(value);
                self.assign(pointer, value);
            }
            Statement::ControlBarrier(_) => self.require_uniform(self.flow, false),
            Statement::WorkGroupUniformLoad { pointer, result } => {
                let address = self.value(pointer);
                self.require_uniform(self.flow, false);
                self.require_uniform(address, true);
                self.values.insert(result, self.flow);
            }
            Statement::Call {
                function,
                ref arguments,
                result,
            } => self.call(&self.summaries[function.index()], arguments, result),
            _ => {}
        }
        Behaviour::NEXT
    }

    /// For the barrier that is the current statement.
    fn require_uniform(&mut self, node: Node, is_address: bool) {
        let line = self.source.line(self.span);
        self.needs.push((node, Barrier { line, is_address }));
    }

    fn condition(&mut self, condition: Handle<Expression>) -> Node {
        let value = self.value(condition);
        let span = self.function.expressions.get_span(condition);
        let is_named = self.function.named_expressions.contains_key(&condition);
        let line = if span.is_defined() && !is_named {
            self.source.line(span)
        } else {
            self.source.line(self.span)
        };
        let branch = self.graph.add(Role::Branch(line), [value]);
        self.graph.join([branch, self.flow])
    }

    fn branch<'b>(
        &mut self,
        condition: Handle<Expression>,
        arms: impl IntoIterator<Item = &'b Block>,
        is_switch: bool,
    ) -> Behaviour {
        let before = self.flow;
        let held = self.held.clone();
        let breaks_before = self.at_breaks.len();
        let inside = self.condition(condition);
        let mut behaviour = Behaviour::default();
        let mut ends = Vec::new();
        let mut routes = Vec::new();
        for arm in arms {
            self.flow = inside;
            self.held = held.clone();
            let own = self.block(arm);
            behaviour = behaviour.or(own);
            ends.push(self.flow);
            if own.next {
                routes.push(self.held.clone());
            }
        }
        if is_switch {
            routes.extend(self.at_breaks.drain(breaks_before..));
            behaviour.next |= behaviour.breaks;
            behaviour.breaks = false;
        }
        self.merge(routes);
        // Invocations rejoin after a branch only if none of them can have jumped elsewhere.
        self.flow = if behaviour.jumps() {
            self.graph.join(ends)
        } else {
            before
        };
        behaviour
    }

    fn repeat(
        &mut self,
        body: &Block,
        continuing: &Block,
        break_if: Option<Handle<Expression>>,
    ) -> Behaviour {
        let before = self.flow;
        let breaks_before = self.at_breaks.len();
        let continues_before = self.at_continues.len();
        let top = self.graph.join([before]);
        let is_while = self.source.is_while(self.span);
        let mut changed = BTreeSet::new();
        self.find_changes(body, &mut changed);
        self.find_changes(continuing, &mut changed);
        for &variable in &changed {
            self.held[variable] = self.graph.join([self.held[variable]]);
        }
        let held_at_top = self.held.clone();
        self.flow = top;

        let mut behaviour = self.block(body);
        if behaviour.next || behaviour.continues {
            let mut routes = self.at_continues.split_off(continues_before);
            if behaviour.next {
                routes.push(self.held.clone());
            }
            self.merge(routes);
            self.block(continuing);
            if let Some(condition) = break_if {
                self.flow = self.condition(condition);
                self.at_breaks.push(self.held.clone());
                behaviour.breaks = true;
            }
            self.graph.link(top, self.flow);
            for variable in changed {
                self.graph.link(held_at_top[variable], self.held[variable]);
            }
        } else if is_while {
            // Chromium is stricter than the specification: it takes any `while` to go round again.
            self.graph.link(top, self.flow);
        }
        let routes = self.at_breaks.split_off(breaks_before);
        self.merge(routes);
        if !behaviour.returns {
            self.flow = before;
        }
        Behaviour {
            next: behaviour.breaks,
            returns: behaviour.returns,
            ..Behaviour::default()
        }
    }

    fn call(
        &mut self,
        callee: &Summary,
        arguments: &[Handle<Expression>],
        result: Option<Handle<Expression>>,
    ) {
        for &(input, branch, barrier) in &callee.needs {
            let node = self.input(input, branch, arguments);
            self.needs.push((node, barrier));
        }
        let value = self.apply(&callee.result, arguments);
        if let Some(result) = result {
            self.values.insert(result, value);
        }
        let left: Vec<_> = callee
            .contents
            .iter()
            .map(|(position, reach)| (arguments[*position], self.apply(reach, arguments)))
            .collect();
        for (pointer, value) in left {
            self.assign(pointer, value);
        }
    }

    /// The caller's node for one of a callee's inputs.
    fn input(
        &mut self,
        input: Input,
        branch: Option<u32>,
        arguments: &[Handle<Expression>],
    ) -> Node {
        let node = match input {
            Input::ControlFlow => return self.flow,
            Input::Parameter(position) => self.here(arguments[position]),
            Input::Contents(position) => self.load(arguments[position]),
        };
        self.graph
            .add(branch.map_or(Role::Plain, Role::Branch), [node, self.flow])
    }

    fn apply(&mut self, reach: &Reach, arguments: &[Handle<Expression>]) -> Node {
        let mut edges: Vec<Node> = reach
            .inputs
            .iter()
            .map(|&(input, _)| self.input(input, None, arguments))
            .collect();
        edges.push(self.flow);
        let role = match &reach.cause {
            Some(cause) => varying(cause.what.clone()),
            None => Role::Plain,
        };
        self.graph.add(role, edges)
    }
}

/// A struct of built-in values is uniform only if all of them are.
fn is_uniform_input(source: &Source, ty: Handle<naga::Type>, binding: Option<&Binding>) -> bool {
    match &source.module().types[ty].inner {
        TypeInner::Struct { members, .. } => members
            .iter()
            .all(|member| is_uniform_input(source, member.ty, member.binding.as_ref())),
        _ => matches!(
            binding,
            Some(Binding::BuiltIn(
                BuiltIn::WorkGroupId | BuiltIn::NumWorkGroups
            ))
        ),
    }
}
