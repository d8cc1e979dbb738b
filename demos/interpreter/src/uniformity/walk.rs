//! Builds one function's graph, by the specification's rules for statements and expressions.

use std::collections::HashMap;

use naga::{
    AddressSpace, Binding, Block, BuiltIn, Expression, Function, FunctionArgument, Handle, Statement,
    StorageAccess, TypeInner,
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
    const NEXT: Self = Self { next: true, breaks: false, continues: false, returns: false };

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
    line: u32,
}

fn varying(what: String) -> Role {
    Role::Varying(Cause { what, branch: None })
}

impl<'a> Walk<'a> {
    pub fn new(source: &'a Source, function: &'a Function, is_entry: bool, summaries: &'a [Summary]) -> Self {
        let mut graph = Graph::default();
        let (flow, result) = (graph.add(Role::Input(Input::ControlFlow), []), graph.join([]));
        let role = |(position, argument): (usize, &FunctionArgument)| match is_entry
            && !is_uniform_input(source, argument.ty, argument.binding.as_ref())
        {
            true => varying(format!("`{}`", argument.name.as_deref().unwrap_or_default())),
            false => Role::Input(Input::Parameter(position)),
        };
        let parameters =
            function.arguments.iter().enumerate().map(|argument| graph.add(role(argument), [])).collect();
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
            line: 1,
        }
    }

    pub fn summarise(mut self, faults: &mut Vec<(Barrier, Cause)>) -> Summary {
        if self.block(&self.function.body).next {
            self.at_returns.push(self.held.clone());
        }
        let mut summary = Summary { result: self.graph.reach(self.result), ..Summary::default() };
        // Most functions are sound, and one search can show that.
        let everything = self.graph.join(self.needs.iter().map(|&(node, _)| node));
        let (overall, mut faults_left) = (self.graph.reach(everything), 20);
        for &(node, barrier) in &self.needs {
            if summary.needs.len() == overall.inputs.len() && (overall.cause.is_none() || faults_left == 0) {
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
        for position in (0..self.parameters.len()).filter(|&position| self.points_to_variable(position)) {
            summary.contents.push((
                position,
                self.graph.reach(self.held[self.function.local_variables.len() + position]),
            ));
        }
        summary
    }

    fn points_to_variable(&self, parameter: usize) -> bool {
        self.source.module.types[self.function.arguments[parameter].ty].inner.pointer_space()
            == Some(AddressSpace::Function)
    }

    /// The variables hold whatever any of these routes left in them.
    fn merge(&mut self, routes: Vec<Held>) {
        for variable in 0..self.held.len() {
            let mut nodes: Vec<Node> = routes.iter().map(|route| route[variable]).collect();
            nodes.dedup();
            self.held[variable] = if let [only] = nodes[..] { only } else { self.graph.join(nodes) };
        }
    }

    fn block(&mut self, block: &Block) -> Behaviour {
        let mut behaviour = Behaviour::NEXT;
        for (statement, span) in block.span_iter() {
            if span.is_defined() {
                self.line = self.source.line(*span);
            }
            behaviour = Behaviour { next: false, ..behaviour }.or(self.statement(statement));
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
            Statement::If { condition, ref accept, ref reject } => {
                return self.branch(condition, [accept, reject], false);
            }
            Statement::Switch { selector, ref cases } => {
                return self.branch(
                    selector,
                    cases.iter().filter(|case| !case.fall_through).map(|case| &case.body),
                    true,
                );
            }
            Statement::Loop { ref body, ref continuing, break_if } => {
                return self.repeat(body, continuing, break_if);
            }
            Statement::Break => {
                self.at_breaks.push(self.held.clone());
                return Behaviour { breaks: true, ..Behaviour::default() };
            }
            Statement::Continue => {
                self.at_continues.push(self.held.clone());
                return Behaviour { continues: true, ..Behaviour::default() };
            }
            Statement::Return { value } => {
                if let Some(value) = value.map(|value| self.here(value)) {
                    self.graph.link(self.result, value);
                }
                self.at_returns.push(self.held.clone());
                return Behaviour { returns: true, ..Behaviour::default() };
            }
            Statement::Store { pointer, value } => {
                let value = self.here(value);
                self.assign(pointer, value);
            }
            Statement::ControlBarrier(_) => {
                self.needs.push((self.flow, Barrier { line: self.line, is_address: false }))
            }
            Statement::WorkGroupUniformLoad { pointer, result } => {
                let address = self.value(pointer);
                self.needs.extend(
                    [(self.flow, false), (address, true)]
                        .map(|(node, is_address)| (node, Barrier { line: self.line, is_address })),
                );
                self.values.insert(result, self.flow);
            }
            Statement::Call { function, ref arguments, result } => {
                self.call(&self.summaries[function.index()], arguments, result)
            }
            _ => {}
        }
        Behaviour::NEXT
    }

    fn condition(&mut self, condition: Handle<Expression>) -> Node {
        let (value, span) = (self.value(condition), self.function.expressions.get_span(condition));
        let is_named = self.function.named_expressions.contains_key(&condition);
        let line = if span.is_defined() && !is_named { self.source.line(span) } else { self.line };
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
            behaviour = Behaviour { next: behaviour.next || behaviour.breaks, breaks: false, ..behaviour };
        }
        self.merge(routes);
        // Invocations rejoin after a branch only if none of them can have jumped elsewhere.
        self.flow = if behaviour.jumps() { self.graph.join(ends) } else { before };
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
        let held_at_top: Held = self.held.iter().map(|&node| self.graph.join([node])).collect();
        (self.flow, self.held) = (top, held_at_top.clone());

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
            held_at_top.into_iter().zip(&self.held).for_each(|(start, &end)| self.graph.link(start, end));
        }
        let routes = self.at_breaks.split_off(breaks_before);
        self.merge(routes);
        if !behaviour.returns {
            self.flow = before;
        }
        Behaviour { next: behaviour.breaks, returns: behaviour.returns, ..Behaviour::default() }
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
        left.into_iter().for_each(|(pointer, value)| self.assign(pointer, value));
    }

    /// The caller's node for one of a callee's inputs.
    fn input(&mut self, input: Input, branch: Option<u32>, arguments: &[Handle<Expression>]) -> Node {
        let node = match input {
            Input::ControlFlow => return self.flow,
            Input::Parameter(position) => self.here(arguments[position]),
            Input::Contents(position) => self.load(arguments[position]),
        };
        self.graph.add(branch.map_or(Role::Plain, Role::Branch), [node, self.flow])
    }

    fn apply(&mut self, reach: &Reach, arguments: &[Handle<Expression>]) -> Node {
        let mut edges: Vec<Node> =
            reach.inputs.iter().map(|&(input, _)| self.input(input, None, arguments)).collect();
        edges.push(self.flow);
        self.graph.add(reach.cause.as_ref().map_or(Role::Plain, |cause| varying(cause.what.clone())), edges)
    }

    /// A value as used at this point, where it is no more uniform than the control flow.
    fn here(&mut self, handle: Handle<Expression>) -> Node {
        let value = self.value(handle);
        self.graph.join([value, self.flow])
    }

    /// The variable or parameter that a pointer leads into.
    fn root(&self, mut pointer: Handle<Expression>) -> &'a Expression {
        while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
            self.function.expressions[pointer]
        {
            pointer = base;
        }
        &self.function.expressions[pointer]
    }

    /// Its position in `held`, if it is one of those that the analysis follows.
    fn followed(&self, root: &Expression) -> Option<usize> {
        match *root {
            Expression::LocalVariable(local) => Some(local.index()),
            Expression::FunctionArgument(position) if self.points_to_variable(position as usize) => {
                Some(self.function.local_variables.len() + position as usize)
            }
            _ => None,
        }
    }

    fn assign(&mut self, pointer: Handle<Expression>, value: Node) {
        let (root, address) = (self.root(pointer), self.value(pointer));
        if let Some(variable) = self.followed(root) {
            let is_partial = !std::ptr::eq(root, &self.function.expressions[pointer]);
            self.held[variable] =
                if is_partial { self.graph.join([value, address, self.held[variable]]) } else { value };
        }
    }

    fn load(&mut self, pointer: Handle<Expression>) -> Node {
        let (root, address) = (self.root(pointer), self.value(pointer));
        if let Some(variable) = self.followed(root) {
            return self.graph.join([address, self.held[variable]]);
        }
        let (name, space) = match *root {
            Expression::GlobalVariable(global) => (
                &self.source.module.global_variables[global].name,
                Some(self.source.module.global_variables[global].space),
            ),
            Expression::FunctionArgument(position) => {
                let argument = &self.function.arguments[position as usize];
                (&argument.name, self.source.module.types[argument.ty].inner.pointer_space())
            }
            _ => return address,
        };
        match space {
            Some(AddressSpace::Uniform) => address,
            Some(AddressSpace::Storage { access }) if !access.contains(StorageAccess::STORE) => address,
            _ => self.graph.add(
                varying(format!(
                    "`{}` (a variable that invocations can write)",
                    name.as_deref().unwrap_or_default()
                )),
                [],
            ),
        }
    }

    fn value(&mut self, handle: Handle<Expression>) -> Node {
        if let Some(&node) = self.values.get(&handle) {
            return node;
        }
        let operands = match self.function.expressions[handle] {
            Expression::FunctionArgument(position) => return self.parameters[position as usize],
            Expression::Load { pointer } => {
                let node = self.load(pointer);
                return *self.values.entry(handle).or_insert(node);
            }
            Expression::AtomicResult { .. } => {
                return self.graph.add(varying("the result of an atomic function".to_owned()), []);
            }
            Expression::Compose { ref components, .. } => components.clone(),
            Expression::Access { base: a, index: b } | Expression::Binary { left: a, right: b, .. } => {
                vec![a, b]
            }
            Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
            Expression::Math { arg, arg1, arg2, arg3, .. } => {
                [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect()
            }
            Expression::AccessIndex { base: only, .. }
            | Expression::Splat { value: only, .. }
            | Expression::Swizzle { vector: only, .. }
            | Expression::Unary { expr: only, .. }
            | Expression::As { expr: only, .. }
            | Expression::Bitcast { expr: only, .. }
            | Expression::Relational { argument: only, .. } => vec![only],
            _ => Vec::new(),
        };
        let edges: Vec<Node> = operands.into_iter().map(|operand| self.value(operand)).collect();
        let node = self.graph.join(edges);
        *self.values.entry(handle).or_insert(node)
    }
}

/// A struct of built-in values is uniform only if all of them are.
fn is_uniform_input(source: &Source, ty: Handle<naga::Type>, binding: Option<&Binding>) -> bool {
    match &source.module.types[ty].inner {
        TypeInner::Struct { members, .. } => {
            members.iter().all(|member| is_uniform_input(source, member.ty, member.binding.as_ref()))
        }
        _ => matches!(binding, Some(Binding::BuiltIn(BuiltIn::WorkGroupId | BuiltIn::NumWorkGroups))),
    }
}
