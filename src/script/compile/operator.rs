//! Arithmetic and comparisons. All numbers behave as in a maths lesson.

use super::{
    Compiler, Walk,
    code::{Operand, Value},
};
use crate::script::{
    fault::FaultKind,
    machine,
    syntax::{Kind, Node},
    types::Type,
    wording,
};
use wasm_encoder::{Instruction, Instruction::*, ValType};

/// The fuel for slow operations, where a sum takes 1.
pub const DIVISION_COST: i32 = 4;
const LIBM_COST: i32 = 80;

impl<'a> Compiler<'a> {
    pub(super) fn operator(&mut self, symbol: &str, operands: &'a [Node]) -> Walk<Value> {
        match operands {
            [a] => {
                let a = self.value(a)?;
                self.unary(symbol, a)
            }
            [a, b] => {
                let a = self.value(a)?;
                let b = self.value(b)?;
                self.binary(symbol, a, b)
            }
            _ => self.mistake(format!("{symbol} stands between two values")),
        }
    }

    fn unary(&mut self, symbol: &str, a: Value) -> Walk<Value> {
        let code = &mut self.frame.code;
        match (symbol, &a.ty) {
            ("+", Type::Number | Type::Vector) => Ok(a),
            ("-", Type::Number | Type::Vector) => {
                let lanes = a.lanes.iter().map(|lane| code.number(F64Neg, &[*lane])).collect();
                Ok(Value { ty: a.ty, lanes })
            }
            ("!", Type::Truth) => Ok(Value::truth(code.whole(I32Eqz, &a.lanes))),
            _ => self.mistake(format!("{symbol} does not work on {}", a.ty)),
        }
    }

    pub(super) fn binary(&mut self, symbol: &str, a: Value, b: Value) -> Walk<Value> {
        use Type::{Number, Text, Truth, Vector};
        let comparison = match symbol {
            "==" => Some(F64Eq),
            "!=" => Some(F64Ne),
            "<" => Some(F64Lt),
            "<=" => Some(F64Le),
            ">" => Some(F64Gt),
            ">=" => Some(F64Ge),
            _ => None,
        };
        let both = [a.lanes.first(), b.lanes.first()]
            .map(|lane| lane.copied().unwrap_or(Operand::Whole(0)));
        let code = &mut self.frame.code;
        match (symbol, &a.ty, &b.ty) {
            ("+", Number, Number) | ("+", Vector, Vector) => {
                Ok(self.lane_by_lane("+", F64Add, &a, &b))
            }
            ("-", Number, Number) | ("-", Vector, Vector) => {
                Ok(self.lane_by_lane("-", F64Sub, &a, &b))
            }
            ("*", Number, Number | Vector) | ("*", Vector, Number) => {
                Ok(self.lane_by_lane("*", F64Mul, &a, &b))
            }
            ("/", Number | Vector, Number) => self.divide(&a, &b),
            ("%", Number, Number) => Ok(self.call_libm("%", &both, FaultKind::Operator("%"))),
            ("**", Number, Number) => Ok(self.power(both, FaultKind::Operator("**"))),
            (_, Number, Number) if let Some(comparison) = comparison => {
                Ok(Value::truth(code.whole(comparison, &both)))
            }
            ("==" | "!=", Vector, Vector) => {
                code.apply(F64Eq, &both).apply(F64Eq, &[a.lanes[1], b.lanes[1]]).apply(I32And, &[]);
                Ok(Value::truth(code.whole(I32Eq, &[Operand::Whole((symbol == "==").into())])))
            }
            ("==", Truth, Truth) | ("==", Text, Text) => Ok(Value::truth(code.whole(I32Eq, &both))),
            ("!=" | "^", Truth, Truth) | ("!=", Text, Text) => {
                Ok(Value::truth(code.whole(I32Ne, &both)))
            }
            ("&", Truth, Truth) => Ok(Value::truth(code.whole(I32And, &both))),
            ("|", Truth, Truth) => Ok(Value::truth(code.whole(I32Or, &both))),
            _ => self.mistake(words_for(symbol, comparison.is_some(), &a.ty, &b.ty)),
        }
    }

    /// A number beside a vector goes with both of its lanes.
    fn each_lane(&mut self, instruction: Instruction, a: &Value, b: &Value) -> Value {
        let wider = if a.ty == Type::Vector { a } else { b };
        let mut lanes = Vec::new();
        for lane in 0..wider.lanes.len() {
            let pair = [a, b].map(|value| value.lanes[lane.min(value.lanes.len() - 1)]);
            lanes.push(self.frame.code.number(instruction.clone(), &pair));
        }
        Value { ty: wider.ty.clone(), lanes }
    }

    fn lane_by_lane(
        &mut self,
        symbol: &'static str,
        instruction: Instruction,
        a: &Value,
        b: &Value,
    ) -> Value {
        let result = self.each_lane(instruction, a, b);
        // A `try` must catch an overflow just where it happens.
        if self.has_try {
            self.check_numbers(
                &result.lanes,
                FaultKind::Operator(symbol),
                &[a.lanes[0], b.lanes[0]],
            );
        }
        result
    }

    fn divide(&mut self, a: &Value, b: &Value) -> Walk<Value> {
        let divisor = b.lanes[0];
        let is_zero = self.frame.code.whole(F64Eq, &[divisor, Operand::Number(0.0)]);
        if !matches!(divisor, Operand::Number(number) if number != 0.0) {
            self.fault_if(is_zero, FaultKind::Operator("/"), &[a.lanes[0], divisor]);
        }
        self.frame.code.cost += DIVISION_COST * a.lanes.len() as i32;
        Ok(self.lane_by_lane("/", F64Div, a, b))
    }

    pub(super) fn power(&mut self, [base, exponent]: [Operand; 2], fault: FaultKind) -> Value {
        // libm makes this very product of a square.
        if exponent == Operand::Number(2.0) {
            let base = Value::number(base);
            return self.lane_by_lane("*", F64Mul, &base, &base);
        }
        self.call_libm("pow", &[base, exponent], fault)
    }

    pub(super) fn call_libm(
        &mut self,
        name: &str,
        arguments: &[Operand],
        fault: FaultKind,
    ) -> Value {
        let names = machine::OF_ONE
            .iter()
            .map(|each| each.0)
            .chain(machine::OF_TWO.iter().map(|each| each.0));
        let index = names.into_iter().position(|each| each == name).expect("it is imported");
        self.frame.code.cost += LIBM_COST;
        let result = self.frame.code.number(Call(index as u32), arguments);
        self.check_numbers(&[result], fault, arguments);
        Value::number(result)
    }

    pub(super) fn is_within(
        &mut self,
        value: &Value,
        from: Value,
        to: Value,
        is_inclusive: bool,
    ) -> Walk<Operand> {
        let is_past_start = self.binary(">=", value.clone(), from)?;
        let is_before_end =
            self.binary(if is_inclusive { "<=" } else { "<" }, value.clone(), to)?;
        Ok(self.binary("&", is_past_start, is_before_end)?.lanes[0])
    }

    /// `x in 0..5`, or `x in list`.
    pub(super) fn contains(&mut self, within: &'a Node, sought: &'a Node) -> Walk<Value> {
        if let Kind::Call(dots, ends) = &within.kind
            && let (".." | "..=", [from, to]) = (dots.as_str(), &ends[..])
        {
            let from = self.value(from)?;
            let to = self.value(to)?;
            let sought = self.value(sought)?;
            return self.is_within(&sought, from, to, dots == "..=").map(Value::truth);
        }
        let list = self.place(within)?;
        let (item, header) = self.list_in(&list)?;
        let sought = self.value(sought)?;
        let is_found = self.frame.code.push(Operand::Whole(0)).pop(ValType::I32);
        self.for_each_item(&item, header, |compiler, item| {
            let is_it = compiler.binary("==", item, sought)?;
            compiler.frame.code.apply(I32Or, &[is_found, is_it.lanes[0]]).pop_into(is_found);
            Ok(())
        })?;
        Ok(Value::truth(is_found))
    }
}

fn words_for(symbol: &str, is_comparison: bool, a: &Type, b: &Type) -> String {
    use Type::{Number, Text, Truth, Vector};
    match (symbol, a, b) {
        ("^", ..) => wording::POWER.into(),
        (".." | "..=", ..) => "a range goes only after for … in, or after in".into(),
        ("==" | "!=", Truth, Number) => {
            "this is true or false, and no number: write if it { … }".into()
        }
        ("+", Text, _) | ("+", _, Text) => wording::VALUES_IN_TEXT.into(),
        (_, Truth, Number) | (_, Number, Truth) if is_comparison => {
            "write a < b < c as a < b && b < c".into()
        }
        (_, Text, Number) | (_, Number, Text) if is_comparison => {
            "text cannot be compared with a number".into()
        }
        (_, Vector, _) | (_, _, Vector) if is_comparison => {
            "a vector has no single size to compare: take its .x, its .y or its length".into()
        }
        ("+" | "-", Vector, Number) | ("+" | "-", Number, Vector) => {
            format!(
                "{symbol} does not work on a vector and a number. Take its .x or .y, or make both vectors with vec(x, y)"
            )
        }
        ("*", Vector, Vector) => {
            "two vectors have two products: write dot(a, b) or cross(a, b)".into()
        }
        _ => format!("{symbol} does not work on {a} and {b}"),
    }
}
