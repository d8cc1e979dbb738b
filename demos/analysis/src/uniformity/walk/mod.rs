//! Builds one function's graph, by the specification's rules for statements.

mod values;

use std::collections::{BTreeSet, HashMap};

use naga::{
    AddressSpace, Binding, Block, BuiltIn, Expression, Function, FunctionArgument, Handle, Span,
    Statement, TypeInner,
};

use super::graph::{Cause, Graph, Input, Node, Reach, Role};
use super::{Barrier, Summary};
use crate::source::Source;

/// The node for what each of the function's variables holds. Pointer parameters come after the variables.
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
        let (flow, result) = (
            graph.add(Role::Input(Input::ControlFlow), []),
            graph.join([]),
        );
        let role = |(position, argument): (usize, &FunctionArgument)| match is_entry
            && !is_uniform_input(source, argument.ty, argument.binding.as_ref())
        {
            true => varying(format!(
                "`{}`",
                argument.name.as_deref().unwrap_or_default()
            )),
            false => Role::Input(Input::Parameter(position)),
        };
        let parameters = function
            .arguments
            .iter()
            .enumerate()
            .map(|argument| graph.add(role(argument), []))
            .collect();
        let mut held = vec![graph.join([]); function.local_variables.len()];
        held.extend(
            (0..function.arguments.len())
                .map(|position| graph.add(Role::Input(Input::Contents(position)), [])),
        );
        let (at_breaks, at_continues, at_returns) = Default::default();
        Self {
            source,
            function,
            summaries,
            graph,
            parameters,
            values: HashMap::new(),
            flow,
            held,
            at_breaks,
            at_continues,
            at_returns,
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
        let (overall, mut faults_left) = (self.graph.reach(everything), 20);
        for &(node, barrier) in &self.needs {
            if summary.needs.len() == overall.inputs.len()
                && (overall.cause.is_none() || faults_left == 0)
            {
                break;
            }
            let reach = self.graph.reach(node);
            if let Some(cause) = reach.cause.filter(|_| faults_left > 0) {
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
        for position in
            (0..self.parameters.len()).filter(|&position| self.points_to_variable(position))
        {
            summary.contents.push((
                position,
                self.graph
                    .reach(self.held[self.function.local_variables.len() + position]),
            ));
        }
        summary
    }

    fn points_to_variable(&self, parameter: usize) -> bool {
        self.source.module().types[self.function.arguments[parameter].ty]
            .inner
            .pointer_space()
            == Some(AddressSpace::Function)
    }

    /// The variables hold whatever any of these routes left in them.
    fn merge(&mut self, routes: Vec<Held>) {
        for variable in 0..self.held.len() {
            let mut nodes = routes.iter().map(|route| route[variable]);
            self.held[variable] = match nodes.next() {
                Some(first) if nodes.clone().any(|node| node != first) => {
                    self.graph.join(nodes.chain([first]))
                }
                first => first.unwrap_or(self.held[variable]),
            };
        }
    }

    fn block(&mut self, block: &Block) -> Behaviour {
        let mut behaviour = Behaviour::NEXT;
        for (statement, span) in block.span_iter() {
            if span.is_defined() {
                self.span = *span;
            }
            behaviour = Behaviour {
                next: false,
                ..behaviour
            }
            .or(self.statement(statement));
            if !behaviour.next {
                break;
            }
        }
        behaviour
    }

    fn statement(&mut self, statement: &Statement) -> Behaviour {
        match *statement {
            Statement::Emit(ref range) => range.clone().for_each(|handle| _ = self.value(handle)),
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
                return self.branch(
                    selector,
                    cases
                        .iter()
                        .filter(|case| !case.fall_through)
                        .map(|case| &case.body),
                    true,
                );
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
                if let Some(value) = value.map(|value| self.here(value)) {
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
            Statement::ControlBarrier(_) => self.needs.push((
                self.flow,
                Barrier {
                    line: self.source.line(self.span),
                    is_address: false,
                },
            )),
            Statement::WorkGroupUniformLoad { pointer, result } => {
                let address = self.value(pointer);
                self.needs.extend([(self.flow, false), (address, true)].map(
                    |(node, is_address)| {
                        (
                            node,
                            Barrier {
                                line: self.source.line(self.span),
                                is_address,
                            },
                        )
                    },
                ));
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

    fn condition(&mut self, condition: Handle<Expression>) -> Node {
        let (value, span) = (
            self.value(condition),
            self.function.expressions.get_span(condition),
        );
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
        let (before, held, breaks_before) = (self.flow, self.held.clone(), self.at_breaks.len());
        let inside = self.condition(condition);
        let (mut behaviour, mut ends, mut routes) = (Behaviour::default(), Vec::new(), Vec::new());
        for arm in arms {
            (self.flow, self.held) = (inside, held.clone());
            let own = self.block(arm);
            behaviour = behaviour.or(own);
            ends.push(self.flow);
            routes.extend(own.next.then(|| self.held.clone()));
        }
        if is_switch {
            routes.extend(self.at_breaks.drain(breaks_before..));
            behaviour = Behaviour {
                next: behaviour.next || behaviour.breaks,
                breaks: false,
                ..behaviour
            };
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
        let (before, breaks_before, continues_before) =
            (self.flow, self.at_breaks.len(), self.at_continues.len());
        let top = self.graph.join([before]);
        let (is_while, mut changed) = (self.source.is_while(self.span), BTreeSet::new());
        self.find_changes(body, &mut changed);
        self.find_changes(continuing, &mut changed);
        for &variable in &changed {
            self.held[variable] = self.graph.join([self.held[variable]]);
        }
        let held_at_top = self.held.clone();
        self.flow = top;

        let mut behaviour = self.block(body);
        if behaviour.next || behaviour.continues {
            let routes = self
                .at_continues
                .drain(continues_before..)
                .chain(behaviour.next.then(|| self.held.clone()))
                .collect();
            self.merge(routes);
            self.block(continuing);
            if let Some(condition) = break_if {
                self.flow = self.condition(condition);
                self.at_breaks.push(self.held.clone());
                behaviour.breaks = true;
            }
            self.graph.link(top, self.flow);
            changed
                .into_iter()
                .for_each(|variable| self.graph.link(held_at_top[variable], self.held[variable]));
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
        self.values.extend(result.map(|result| (result, value)));
        let left: Vec<_> = callee
            .contents
            .iter()
            .map(|(position, reach)| (arguments[*position], self.apply(reach, arguments)))
            .collect();
        left.into_iter()
            .for_each(|(pointer, value)| self.assign(pointer, value));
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
        self.graph.add(
            reach
                .cause
                .as_ref()
                .map_or(Role::Plain, |cause| varying(cause.what.clone())),
            edges,
        )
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
