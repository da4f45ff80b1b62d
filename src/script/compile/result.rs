//! What a rule or a formula gives.

use super::{
    Compiler, Purpose, Walk,
    code::{Operand, Value},
};
use crate::script::{fault::FaultKind, memory, source, syntax::Node, types::Type};
use wasm_encoder::{
    Instruction::{F64ConvertI32U, I32Ne},
    ValType::I32,
};

impl<'a> Compiler<'a> {
    pub(super) fn result_count(&self) -> usize {
        match self.purpose {
            Purpose::Rule(_, rule) => rule.results.len(),
            _ => 1,
        }
    }

    fn words_for_wrong_result(&self, ty: &Type) -> String {
        let Purpose::Rule(_, rule) = self.purpose else {
            return format!("it gives {ty}, and not a number");
        };
        let names: Vec<&str> = rule.results.iter().map(|result| result.name).collect();
        let wanted = match names[..] {
            [name] => format!("a number, the {name}"),
            _ => format!("a list of {} numbers, [{}]", names.len(), names.join(", ")),
        };
        match ty {
            Type::Nothing => {
                format!(
                    "there is no result. The last line must give {wanted}, whichever way an if goes"
                )
            }
            Type::List(_) => format!("the result is a list that does not fit: it must be {wanted}"),
            _ => format!("the result is {ty}, but it must be {wanted}"),
        }
    }

    /// The run may never take this way, so it is a fault only if it does.
    fn wrong_result(&mut self, ty: &Type) -> Walk<()> {
        self.wrong_result.get_or_insert(ty.clone());
        self.line = source::last_line(self.text);
        self.fault(FaultKind::Said(self.words_for_wrong_result(ty)), &[])
    }

    fn write_results(&mut self, lanes: &[Operand]) -> Walk<()> {
        self.frame.code.store_lanes(Operand::Whole(0), self.interface.results.0, lanes);
        self.has_result = true;
        Ok(())
    }

    pub(super) fn deliver_result(&mut self, value: Value) -> Walk<()> {
        let count = self.result_count();
        let is_a_rule = matches!(self.purpose, Purpose::Rule(..));
        match &value.ty {
            Type::Number if count == 1 => self.write_results(&value.lanes),
            Type::Truth if !is_a_rule => {
                self.interface.gives_truth = true;
                let number = self.frame.code.number(F64ConvertI32U, &value.lanes);
                self.write_results(&[number])
            }
            Type::List(item) if **item == Type::Number && is_a_rule => {
                let code = &mut self.frame.code;
                let length = code.load(I32, value.lanes[0], memory::LIST_LENGTH);
                let is_wrong = code.whole(I32Ne, &[length, Operand::Whole(count as i32)]);
                self.fault_if(
                    is_wrong,
                    FaultKind::Said(self.words_for_wrong_result(&value.ty)),
                    &[],
                );
                let items = self.frame.code.load(I32, value.lanes[0], memory::LIST_ITEMS);
                let mut lanes = Vec::new();
                for index in 0..count as u32 {
                    lanes.extend(
                        self.frame.code.load_value(item, items, index * item.bytes()).lanes,
                    );
                }
                self.write_results(&lanes)
            }
            other => self.wrong_result(other),
        }
    }

    /// A list that is written out as the result need not be made.
    pub(super) fn deliver_results(&mut self, items: &'a [Node]) -> Walk<()> {
        let values = items.iter().map(|item| self.lent(item)).collect::<Walk<Vec<Value>>>()?;
        let fits = values.len() == self.result_count()
            && values.iter().all(|value| value.ty == Type::Number);
        if !fits || matches!(self.purpose, Purpose::Formula(_)) {
            return self.wrong_result(&Type::list_of(Type::Nothing));
        }
        self.write_results(&values.into_iter().flat_map(|value| value.lanes).collect::<Vec<_>>())
    }

    /// Refuses a script that gives the wrong thing whichever way it goes.
    pub(super) fn check_for_a_result(&mut self) -> Walk<()> {
        let Some(ty) = self.wrong_result.clone().filter(|_| !self.has_result) else {
            return Ok(());
        };
        self.line = source::last_line(self.text);
        let message = self.words_for_wrong_result(&ty);
        // A script that goes on for ever, or throws, before it gets there may be in a stored file.
        let is_plain = !self.tree.has(&|kind| {
            use crate::script::syntax::Kind::{Loop, Throw, Try};
            matches!(kind, Loop { .. } | Throw(_) | Try { .. })
        });
        if ty == Type::Nothing && is_plain { self.refuse(message) } else { self.mistake(message) }
    }
}
