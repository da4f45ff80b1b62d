//! The checks that are written into the code: faults, fuel and numbers that are no longer numbers.
//!
//! A fault is no trap. It jumps to the nearest `catch`, or out of its function, and each call looks for one.

use super::{
    Compiler, Stop, Walk,
    code::{Operand, Value},
};
use crate::script::fault::{FaultKind, FaultSite};
use wasm_encoder::{Instruction::*, ValType};

impl Compiler<'_> {
    /// Notes what the fault would be, if the next jump to the handler is taken.
    fn prepare_fault(&mut self, kind: FaultKind, values: &[Operand]) {
        let site = self.site(FaultSite { line: self.line, kind });
        let fault = self.frame.fault;
        self.frame.code.set(fault.site, Operand::Whole(site));
        for (index, local) in fault.values.into_iter().enumerate() {
            self.frame.code.set(local, values.get(index).copied().unwrap_or(Operand::Number(0.0)));
        }
    }

    pub(super) fn fault_if(&mut self, test: Operand, kind: FaultKind, values: &[Operand]) {
        let taken = self.frame.code.begin_rare_if(test);
        self.prepare_fault(kind, values);
        self.frame.code.jump(self.frame.handler());
        self.frame.code.end(taken);
    }

    pub(super) fn fault<T>(&mut self, kind: FaultKind, values: &[Operand]) -> Walk<T> {
        self.prepare_fault(kind, values);
        self.frame.code.jump(self.frame.handler());
        Err(Stop::Unreachable)
    }

    /// Faults if any of `results` is infinite or no number.
    pub(super) fn check_numbers(
        &mut self,
        results: &[Operand],
        kind: FaultKind,
        values: &[Operand],
    ) {
        let is_open = |lane: &&Operand| match lane {
            Operand::Local(_, ty) => *ty == ValType::F64,
            Operand::Number(number) => !number.is_finite(),
            Operand::Whole(_) => false,
        };
        let code = &mut self.frame.code;
        let mut count = 0;
        // x − x is 0 for any ordinary number, and NaN for any other.
        for lane in results.iter().filter(is_open) {
            code.apply(F64Sub, &[*lane, *lane]);
            if count > 0 {
                code.apply(F64Add, &[]);
            }
            count += 1;
        }
        if count > 0 {
            let sum = code.pop(ValType::F64);
            let is_bad = code.whole(F64Ne, &[sum, sum]);
            self.fault_if(is_bad, kind, values);
        }
    }

    /// Sums and products are not checked one by one, as that would double their time. An overflow
    /// stays infinite, and is found here: when it is stored, drawn or handed over.
    pub(super) fn check_overflow(&mut self, value: &Value) {
        self.check_numbers(&value.lanes, FaultKind::Overflow, &[]);
    }

    pub(super) fn burn(&mut self, fuel: Operand) {
        let left = self.frame.fuel;
        let code = &mut self.frame.code;
        code.apply(I32Sub, &[left, fuel]).pop_into(left);
        let has_run_out = code.apply(I32LtS, &[left, Operand::Whole(0)]).pop(ValType::I32);
        self.fault_if(has_run_out, FaultKind::OutOfFuel, &[]);
    }

    /// Walks a piece after which the code goes on, even if the piece itself never gets to its end.
    pub(super) fn apart<T>(&mut self, walk: impl FnOnce(&mut Self) -> Walk<T>) -> Walk<Option<T>> {
        let within = self.frame.code.next_label();
        let variables = self.frame.variables.len();
        let locals = self.frame.code.locals_in_use();
        self.frame.branches += 1;
        let outcome = walk(self);
        self.frame.branches -= 1;
        self.frame.variables.truncate(variables);
        self.frame.code.free_locals_from(locals);
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Unreachable) => {
                self.frame.code.end(within);
                Ok(None)
            }
            Err(flaw) => Err(flaw),
        }
    }
}
