//! Blocks, `if`, `switch`, `try` and `return`: all that decides where a value comes from.

use super::{
    Compiler, Stop, Walk,
    code::{Operand, Value},
};
use crate::script::{
    fault::FaultKind,
    memory,
    syntax::{Arm, Case, Kind, LIST_CHANGERS, Node, Pattern},
    types::Type,
};
use wasm_encoder::{Instruction::*, ValType};

/// What becomes of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sink {
    Discard,
    /// It goes into the locals of the join at this place in the frame.
    Join(usize),
    /// It is the result of a rule or a formula.
    Result,
}

/// Where the values of several branches meet.
#[derive(Clone, Default)]
pub struct Join {
    pub value: Option<Value>,
    /// Whether some branch gives no value.
    pub has_nothing: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn new_join(&mut self) -> Sink {
        self.frame.joins.push(Join::default());
        Sink::Join(self.frame.joins.len() - 1)
    }

    /// The value of something that has branches or statements.
    pub(super) fn joined(&mut self, walk: impl FnOnce(&mut Self, Sink) -> Walk<()>) -> Walk<Value> {
        let place = self.frame.joins.len();
        let sink = self.new_join();
        let line = self.line;
        self.apart(|compiler| walk(compiler, sink))?;
        self.line = line;
        match self.frame.joins[place].clone() {
            Join { value: Some(value), .. } => Ok(value),
            Join { has_nothing: true, .. } => {
                self.mistake("this gives no value, and one is needed")
            }
            Join { .. } => self.fault(FaultKind::NoValue, &[]),
        }
    }

    pub(super) fn deliver(&mut self, value: Value, sink: Sink) -> Walk<()> {
        let place = match sink {
            Sink::Discard => return Ok(()),
            Sink::Result => return self.deliver_result(value),
            Sink::Join(place) => place,
        };
        if value.ty == Type::Nothing {
            self.frame.joins[place].has_nothing = true;
            return self.fault(FaultKind::NoValue, &[]);
        }
        let code = &mut self.frame.code;
        let target = self.frame.joins[place].value.get_or_insert_with(|| {
            let lanes = value.ty.lanes().into_iter().map(|lane| code.lasting_local(lane)).collect();
            Value { ty: value.ty.clone(), lanes }
        });
        let target = target.clone();
        if !self.unify(&target.ty, &value.ty) {
            return self.mistake(format!("one way gives {}, and another {}", target.ty, value.ty));
        }
        for (local, lane) in target.lanes.into_iter().zip(value.lanes) {
            self.frame.code.set(local, lane);
        }
        Ok(())
    }

    /// Walks the body of a function or of the script, which `return` can leave.
    pub(super) fn with_exit(&mut self, sink: Sink, body: &'a Node) -> Walk<()> {
        let exit = self.frame.code.begin_block();
        self.frame.exit = Some((exit, sink));
        self.apart(|compiler| match &body.kind {
            Kind::Block(statements) => compiler.statements(statements, sink),
            _ => compiler.flow(body, sink),
        })?;
        self.frame.code.end(exit);
        Ok(())
    }

    /// Walks any node, and hands its value to `sink`.
    pub(super) fn flow(&mut self, node: &'a Node, sink: Sink) -> Walk<()> {
        self.within(node, |compiler| compiler.flow_within(node, sink))
    }

    fn flow_within(&mut self, node: &'a Node, sink: Sink) -> Walk<()> {
        match &node.kind {
            Kind::Block(statements) => self
                .apart(|compiler| compiler.statements(statements, sink))?
                .ok_or(Stop::Unreachable),
            Kind::If { test, then, otherwise } => self.branch(test, then, otherwise, sink),
            Kind::Switch { value, arms, cases, default } => {
                self.switch(value, arms, cases, *default, sink)
            }
            Kind::Loop { test, body } => {
                self.around_loop(node, |compiler| compiler.plain_loop(test.as_ref(), body, sink))
            }
            Kind::For { item, counter, over, body } => self.around_loop(node, |compiler| {
                compiler.for_loop(item, counter.as_deref(), over, body, sink)
            }),
            Kind::Break(value) => self.break_out(value),
            Kind::Continue => self.go_round_again(),
            Kind::Return(value) => {
                let (exit, sink) = self.frame.exit.expect("a function has an exit");
                self.flow(value, sink)?;
                self.frame.code.jump(exit);
                Err(Stop::Unreachable)
            }
            Kind::Throw(value) => self.throw(value),
            Kind::Try { body, name, catch } => self.try_catch(body, name.as_deref(), catch, sink),
            Kind::Let { name, is_constant, value } => {
                self.let_statement(node, name, *is_constant, value)?;
                self.deliver(Value::NOTHING, sink)
            }
            Kind::Assign { target, operator, value } => {
                self.assign(target, *operator, value)?;
                self.deliver(Value::NOTHING, sink)
            }
            Kind::List(items) if sink == Sink::Result => self.deliver_results(items),
            Kind::Call(name, arguments) => {
                let value = self.call(name, arguments, sink != Sink::Discard)?;
                if !self.has_an_effect(name) && !LIST_CHANGERS.contains(&name.as_str()) {
                    self.check_it_is_used(&value, sink)?;
                }
                self.note_in_the_margin(&value)?;
                self.deliver(value, sink)
            }
            _ => {
                let value = self.value(node)?;
                self.note_in_the_margin(&value)?;
                self.deliver(value, sink)
            }
        }
    }

    fn statements(&mut self, statements: &'a [Node], sink: Sink) -> Walk<()> {
        let Some((last, others)) = statements.split_last() else {
            return self.deliver(Value::NOTHING, sink);
        };
        for statement in others {
            let locals = self.frame.code.locals_in_use();
            self.flow(statement, Sink::Discard)?;
            if !matches!(statement.kind, Kind::Let { .. }) {
                self.frame.code.free_locals_from(locals);
            }
        }
        self.flow(last, sink)
    }

    fn branch(
        &mut self,
        test: &'a Node,
        then: &'a Node,
        otherwise: &'a Node,
        sink: Sink,
    ) -> Walk<()> {
        let test = self.truth(test)?;
        let line = self.line;
        let taken = self.frame.code.begin_if(test);
        self.apart(|compiler| compiler.flow(then, sink))?;
        self.frame.code.put().else_();
        self.line = line;
        self.apart(|compiler| compiler.flow(otherwise, sink))?;
        self.frame.code.end(taken);
        Ok(())
    }

    fn switch(
        &mut self,
        value: &'a Node,
        arms: &'a [Arm],
        cases: &'a [Case],
        default: Option<usize>,
        sink: Sink,
    ) -> Walk<()> {
        const NONE: Operand = Operand::Whole(-1);
        let value = self.value(value)?;
        // First the arm is chosen, so that one which has several cases is written only once.
        let chosen = self.frame.code.copy(default.map_or(NONE, |arm| Operand::Whole(arm as i32)));
        let is_chosen = self.frame.code.begin_block();
        for case in cases {
            let matches = self.matches(&value, &case.pattern)?;
            let has_matched = self.frame.code.begin_if(matches);
            self.apart(|compiler| {
                let passes = compiler.truth(&arms[case.arm].guard)?;
                let code = &mut compiler.frame.code;
                let has_passed = code.begin_if(passes);
                code.set(chosen, Operand::Whole(case.arm as i32));
                code.jump(is_chosen);
                code.end(has_passed);
                Ok(())
            })?;
            self.frame.code.end(has_matched);
        }
        self.frame.code.end(is_chosen);

        let line = self.line;
        let done = self.frame.code.begin_block();
        for (place, arm) in arms.iter().enumerate() {
            let is_it = self.frame.code.whole(I32Eq, &[chosen, Operand::Whole(place as i32)]);
            let taken = self.frame.code.begin_if(is_it);
            self.apart(|compiler| compiler.flow(&arm.body, sink))?;
            self.frame.code.jump(done);
            self.frame.code.end(taken);
        }
        if default.is_none() {
            self.line = line;
            self.apart(|compiler| compiler.deliver(Value::NOTHING, sink))?;
        }
        self.frame.code.end(done);
        Ok(())
    }

    fn matches(&mut self, value: &Value, pattern: &'a Pattern) -> Walk<Operand> {
        match pattern {
            Pattern::Equal(node) => {
                let other = self.value(node)?;
                Ok(self.binary("==", value.clone(), other)?.lanes[0])
            }
            Pattern::Within { ends, is_inclusive } => {
                let [from, to] =
                    [ends.start, ends.end].map(|end| Value::number(Operand::Number(end)));
                self.is_within(value, from, to, *is_inclusive)
            }
        }
    }

    fn throw(&mut self, value: &'a Node) -> Walk<()> {
        if let Kind::Text(words) = &value.kind {
            return self.fault(FaultKind::Said(format!("this throws \"{words}\"")), &[]);
        }
        let thrown = match value.kind {
            Kind::Joined(_) => Value { ty: Type::Text, lanes: Vec::new() },
            _ => self.value(value)?,
        };
        match thrown.ty {
            Type::Number => self.fault(FaultKind::ThrownNumber, &thrown.lanes),
            other => self.fault(FaultKind::Said(format!("this throws {other}")), &[]),
        }
    }

    fn try_catch(
        &mut self,
        body: &'a Node,
        name: Option<&'a str>,
        catch: &'a Node,
        sink: Sink,
    ) -> Walk<()> {
        let done = self.frame.code.begin_block();
        let caught = self.frame.code.begin_block();
        self.frame.handlers.push(caught);
        self.apart(|compiler| compiler.flow(body, sink))?;
        self.frame.handlers.pop();
        self.frame.code.jump(done);
        self.frame.code.end(caught);

        let fault = self.frame.fault;
        let handler = self.frame.handler();
        self.frame.code.apply(I32LtS, &[fault.site, Operand::Whole(0)]).jump_if(handler);
        self.frame.code.write(memory::FAULT, Operand::Whole(0));
        self.apart(|compiler| {
            if let Some(name) = name {
                let thrown = compiler.frame.code.push(fault.values[0]).pop(ValType::F64);
                compiler.define(name, Value::number(thrown), false);
            }
            // As in Rhai, a catch gives no value of its own.
            compiler.flow(catch, Sink::Discard)?;
            compiler.deliver(Value::NOTHING, sink)
        })?;
        self.frame.code.end(done);
        Ok(())
    }
}
