//! `loop`, `while`, `do` and `for`. Each time round burns the fuel that its body takes.

use super::{
    Compiler, Stop, Walk,
    code::{Label, Operand, Value},
    control::Sink,
    list::Extent,
    names::Binding,
};
use crate::script::{
    fault::FaultKind,
    syntax::{Kind, LoopTest, Node},
    types::Type,
};
use wasm_encoder::Instruction::*;

/// The fuel for going round once, besides that of the body.
const ROUND_COST: i32 = 4;

#[derive(Clone, Copy)]
pub struct LoopLabels {
    /// Past the loop and the delivery of its value.
    broken: Label,
    /// The end of the body.
    round: Label,
    sink: Sink,
}

/// A loop that is open.
#[derive(Clone, Copy)]
struct Loop {
    /// A jump to this ends the loop in the ordinary way.
    ended: Label,
    start: Label,
    cost_before: i32,
    line: usize,
}

impl<'a> Compiler<'a> {
    fn begin_loop(&mut self) -> Loop {
        let code = &mut self.frame.code;
        Loop {
            ended: code.begin_block(),
            start: code.begin_loop(),
            cost_before: code.cost,
            line: self.line,
        }
    }

    fn burn_a_round(&mut self, open: Loop) {
        self.line = open.line;
        self.burn(Operand::Whole(ROUND_COST + self.frame.code.cost - open.cost_before));
    }

    /// Writes a loop over the whole numbers from 0 up to `count`.
    pub(super) fn repeat(
        &mut self,
        count: Operand,
        body: impl FnOnce(&mut Self, Operand) -> Walk<()>,
    ) -> Walk<()> {
        let index = self.frame.code.copy(Operand::Whole(0));
        // With the test at its foot, each time round takes one jump and not two.
        let has_any = self.frame.code.begin_if(count);
        let open = self.begin_loop();
        self.apart(|compiler| body(compiler, index))?;
        self.burn_a_round(open);
        let code = &mut self.frame.code;
        code.apply(I32Add, &[index, Operand::Whole(1)]).pop_into(index);
        code.apply(I32LtU, &[index, count]).jump_if(open.start);
        code.end(has_any);
        Ok(())
    }

    fn body(&mut self, body: &'a Node, labels: LoopLabels) -> Walk<()> {
        self.frame.loops.push(labels);
        let outcome = self.apart(|compiler| compiler.flow(body, Sink::Discard));
        self.frame.loops.pop();
        outcome.map(drop)
    }

    /// A loop that ends with no `break` gives nothing.
    fn after_loop(&mut self, broken: Label, sink: Sink) -> Walk<()> {
        self.apart(|compiler| compiler.deliver(Value::NOTHING, sink))?;
        self.frame.code.end(broken);
        Ok(())
    }

    pub(super) fn break_out(&mut self, value: &'a Node) -> Walk<()> {
        let Some(&LoopLabels { broken, sink, .. }) = self.frame.loops.last() else {
            return self.mistake("break belongs in the body of a loop");
        };
        self.flow(value, sink)?;
        self.frame.code.jump(broken);
        Err(Stop::Unreachable)
    }

    pub(super) fn go_round_again(&mut self) -> Walk<()> {
        let Some(labels) = self.frame.loops.last() else {
            return self.mistake("continue belongs in the body of a loop");
        };
        self.frame.code.jump(labels.round);
        Err(Stop::Unreachable)
    }

    pub(super) fn plain_loop(
        &mut self,
        test: Option<&'a LoopTest>,
        body: &'a Node,
        sink: Sink,
    ) -> Walk<()> {
        let broken = self.frame.code.begin_block();
        let open = self.begin_loop();
        if let Some(test) = test.filter(|test| !test.comes_last) {
            self.loop_test(test, open)?;
        }
        // As in Rhai, `continue` in a `do` loop goes round again with no test.
        let round = self.frame.code.begin_block();
        self.body(body, LoopLabels { broken, round, sink })?;
        if let Some(test) = test.filter(|test| test.comes_last) {
            self.loop_test(test, open)?;
        }
        self.frame.code.end(round);
        self.burn_a_round(open);
        self.frame.code.jump(open.start);
        self.frame.code.end(open.ended);
        if test.is_none() {
            self.frame.code.end(broken);
            return Ok(());
        }
        self.after_loop(broken, sink)
    }

    fn loop_test(&mut self, test: &'a LoopTest, open: Loop) -> Walk<()> {
        self.apart(|compiler| {
            let holds = compiler.truth(&test.test)?;
            let ends_if = Operand::Whole(test.ends_if.into());
            compiler.frame.code.apply(I32Eq, &[holds, ends_if]).jump_if(open.ended);
            Ok(())
        })
        .map(drop)
    }

    pub(super) fn for_loop(
        &mut self,
        item: &'a str,
        counter: Option<&'a str>,
        over: &'a Node,
        body: &'a Node,
        sink: Sink,
    ) -> Walk<()> {
        let broken = self.frame.code.begin_block();
        let each_time = |compiler: &mut Self, index: Operand| {
            if let Some(counter) = counter {
                let count = compiler.frame.code.number(F64ConvertI32S, &[index]);
                compiler.define(counter, Value::number(count), false);
            }
            let round = compiler.frame.code.begin_block();
            compiler.body(body, LoopLabels { broken, round, sink })?;
            compiler.frame.code.end(round);
            Ok(())
        };
        match &over.kind {
            Kind::Call(dots, ends) if dots == ".." || dots == "..=" => {
                self.count_through(item, ends, dots == "..=", body, each_time)?
            }
            _ => self.go_through(item, over, body, each_time)?,
        }
        self.after_loop(broken, sink)
    }

    fn count_through(
        &mut self,
        name: &'a str,
        ends: &'a [Node],
        is_inclusive: bool,
        body: &'a Node,
        each_time: impl FnOnce(&mut Self, Operand) -> Walk<()>,
    ) -> Walk<()> {
        let [from, to] = ends else { return self.mistake("a range has two ends") };
        let from = self.number(from)?;
        let to = self.number(to)?;
        let code = &mut self.frame.code;
        let first = code.whole(I32TruncSatF64S, &[from]);
        let is_not_whole = code.apply(F64ConvertI32S, &[first]).whole(F64Ne, &[from]);
        self.fault_if(is_not_whole, FaultKind::RangeStart, &[from]);

        let code = &mut self.frame.code;
        let end = if is_inclusive {
            code.apply(F64Floor, &[to]).number(F64Add, &[Operand::Number(1.0)])
        } else {
            code.number(F64Ceil, &[to])
        };
        // The fuel ends long before the largest count would.
        let span = code.apply(F64Sub, &[end, from]).whole(I32TruncSatF64S, &[]);
        let is_forward = code.whole(I32GtS, &[span, Operand::Whole(0)]);
        let count = code.whole(Select, &[span, Operand::Whole(0), is_forward]);
        self.repeat(count, |compiler, index| {
            let code = &mut compiler.frame.code;
            let whole = code.whole(I32Add, &[first, index]);
            let number = code.number(F64ConvertI32S, &[whole]);
            compiler.define(name, Value::number(number), false);
            // As an index, it then needs no converting back.
            compiler.last_defined().as_whole = (!body.may_change(name)).then_some(whole);
            each_time(compiler, index)
        })
    }

    fn go_through(
        &mut self,
        name: &'a str,
        over: &'a Node,
        body: &'a Node,
        each_time: impl FnOnce(&mut Self, Operand) -> Walk<()>,
    ) -> Walk<()> {
        // In a world the variable is the item itself. In a rule it is a copy, as it always was.
        let place = self.place(over)?;
        let mut list = self.load(&place)?;
        if !self.is_world() {
            list = self.copy_lists(list)?;
        }
        let Type::List(item) = &list.ty else {
            return self.mistake(format!(
                "for goes through a list or a range such as 0..5, and not {}",
                list.ty
            ));
        };
        let Extent { count, items } = self.extent_of(list.lanes[0]);

        let walked = self.frame.walked_lists.len();
        if self.is_world() {
            self.frame.walked_lists.extend(place.root);
        }
        let outcome = self.repeat(count, |compiler, index| {
            let mut item = compiler.item_at(&place, item, items, index);
            if !compiler.is_world() {
                item.constant = None;
                item.root = Some(compiler.new_root());
            } else if let Some(constant) = item.constant.filter(|_| body.may_change(name)) {
                return compiler.is_a_constant(constant);
            }
            compiler.bind(name, Binding::Place(item));
            each_time(compiler, index)
        });
        self.frame.walked_lists.truncate(walked);
        outcome
    }
}
