//! The value of any node.

use super::{
    Compiler, Stop, Walk,
    code::{Operand, Value},
};
use crate::script::{
    fault::FaultKind,
    interface::MarginCell,
    syntax::{Kind, Node},
    types::{Type, text_id},
};
use std::{collections::BTreeMap, sync::Arc};
use wasm_encoder::Instruction::I32Eq;

/// These keep the compiler within its stack, and the engines within their time.
const NESTING_MAX: usize = 250;
const CODE_BYTES_MAX: usize = 600_000;
const LOCALS_MAX: usize = 3000;

impl<'a> Compiler<'a> {
    /// Every step down the tree comes through here.
    pub(super) fn within<T>(
        &mut self,
        node: &Node,
        walk: impl FnOnce(&mut Self) -> Walk<T>,
    ) -> Walk<T> {
        // A word of the prelude has the line of its call.
        if self.frame.inlined_from.is_none() && node.line > 0 {
            self.line = node.line;
        }
        if self.nesting > NESTING_MAX {
            return self.mistake("this is nested too deeply");
        }
        let code = &self.frame.code;
        if self.bytes_elsewhere + code.len() > CODE_BYTES_MAX || code.local_count() > LOCALS_MAX {
            return self.mistake("this script is too large: loops and functions can shorten it");
        }
        self.nesting += 1;
        let outcome = walk(self);
        self.nesting -= 1;
        outcome
    }

    /// Any lists in it are its own.
    pub(super) fn value(&mut self, node: &'a Node) -> Walk<Value> {
        let line = self.line;
        let value = self.within(node, |compiler| compiler.value_within(node))?;
        self.line = line;
        Ok(value)
    }

    /// Any lists in it may still be a variable's, so it is only to be read.
    pub(super) fn lent(&mut self, node: &'a Node) -> Walk<Value> {
        let line = self.line;
        let place = self.place(node)?;
        let value = self.load(&place)?;
        self.line = line;
        Ok(value)
    }

    fn value_within(&mut self, node: &'a Node) -> Walk<Value> {
        match &node.kind {
            Kind::Nothing => Ok(Value::NOTHING),
            Kind::Number(number) if !number.is_finite() => self.fault(FaultKind::Overflow, &[]),
            Kind::Number(number) => Ok(Value::number(Operand::Number(*number))),
            Kind::Truth(truth) => Ok(Value::truth(Operand::Whole((*truth).into()))),
            Kind::Text(text) => Ok(self.text_value(text)),
            Kind::Joined(_) => {
                self.mistake("text with ${…} in it can only be drawn, by text(pos, `…`)")
            }
            Kind::List(items) => self.list(node, items),
            Kind::Record(fields) => self.record(fields),
            Kind::Name(_) | Kind::Field(..) | Kind::Index(..) => {
                let value = self.lent(node)?;
                self.copy_lists(value)
            }
            Kind::Call(name, arguments) => self.call(name, arguments, true),
            Kind::And(operands) => self.short_circuit(operands, false),
            Kind::Or(operands) => self.short_circuit(operands, true),
            Kind::Unsupported(what) => self.mistake(format!("{what} cannot be used here")),
            Kind::Break(_) | Kind::Continue | Kind::Return(_) | Kind::Throw(_) => {
                self.flow(node, super::control::Sink::Discard)?;
                Err(Stop::Unreachable)
            }
            _ => self.joined(|compiler, sink| compiler.flow(node, sink)),
        }
    }

    pub(super) fn text_value(&mut self, text: &str) -> Value {
        let id = text_id(text);
        self.interface.texts.entry(id).or_insert_with(|| text.into());
        Value::of(Type::Text, Operand::Whole(id))
    }

    fn record(&mut self, fields: &'a [(String, Node)]) -> Walk<Value> {
        let mut values = BTreeMap::new();
        for (name, node) in fields {
            let value = self.value(node)?;
            if value.lanes.is_empty() {
                return self.mistake(format!("this gives no value for {name}"));
            }
            values.insert(name.clone(), value);
        }
        let types = values.iter().map(|(name, value)| (name.clone(), value.ty.clone()));
        let ty = Type::Record(Arc::new(types.collect()));
        self.check_size(&ty)?;
        Ok(Value { ty, lanes: values.into_values().flat_map(|value| value.lanes).collect() })
    }

    /// `&&` ends at the first that is false, and `||` at the first that is true.
    fn short_circuit(&mut self, operands: &'a [Node], ends_at: bool) -> Walk<Value> {
        let ends_at = Operand::Whole(ends_at.into());
        let outcome = self.frame.code.copy(ends_at);
        let done = self.frame.code.begin_block();
        self.apart(|compiler| {
            for operand in operands {
                let holds = compiler.truth(operand)?;
                compiler.frame.code.set(outcome, holds);
                compiler.frame.code.apply(I32Eq, &[holds, ends_at]).jump_if(done);
            }
            Ok(())
        })?;
        self.frame.code.end(done);
        Ok(Value::truth(outcome))
    }

    fn of_type(&mut self, node: &'a Node, ty: Type) -> Walk<Operand> {
        let value = self.value(node)?;
        if value.ty != ty {
            return self.mistake(format!("{ty} is needed here, not {}", value.ty));
        }
        Ok(value.lanes[0])
    }

    pub(super) fn number(&mut self, node: &'a Node) -> Walk<Operand> {
        self.of_type(node, Type::Number)
    }

    pub(super) fn truth(&mut self, node: &'a Node) -> Walk<Operand> {
        self.of_type(node, Type::Truth)
    }

    /// Leaves the value of the present line where the editor can show it.
    pub(super) fn note_in_the_margin(&mut self, value: &Value) -> Walk<()> {
        if !self.has_margin || self.frame.inlined_from.is_some() {
            return Ok(());
        }
        let lanes = match value.ty {
            Type::Number | Type::Truth | Type::Text | Type::Vector => value.lanes.clone(),
            Type::List(_) => {
                let count = crate::script::memory::LIST_LENGTH;
                vec![self.frame.code.load(wasm_encoder::ValType::I32, value.lanes[0], count)]
            }
            _ => return Ok(()),
        };
        // The first lane says that the line was reached.
        let cell = self.cell(1 + lanes.len())?;
        let cost = self.frame.code.cost;
        self.frame.code.store_lanes(
            Operand::Whole(0),
            cell.0,
            &[&[Operand::Whole(1)], &lanes[..]].concat(),
        );
        self.frame.code.cost = cost;
        self.interface.margin.push(MarginCell { line: self.line, ty: value.ty.clone(), cell });
        Ok(())
    }
}
