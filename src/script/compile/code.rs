//! The WebAssembly of one function, as it is being written.
//!
//! Every value lives in locals, and nothing is left on the stack between two operations. So any
//! expression may jump, and the engine's own optimiser sorts the locals out.

use crate::script::{
    memory::Cell,
    types::{LANE_BYTES, Type},
};
use wasm_encoder::{
    BlockType, BranchHint, Function, Instruction, InstructionSink, MemArg, ValType,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Local(u32, ValType),
    Number(f64),
    Whole(i32),
}

#[derive(Clone, Debug)]
pub struct Value {
    pub ty: Type,
    pub lanes: Vec<Operand>,
}

/// A block that is open, by its depth.
#[derive(Clone, Copy, Debug)]
pub struct Label(u32);

#[derive(Default)]
pub struct Code {
    bytes: Vec<u8>,
    locals: Vec<ValType>,
    parameter_count: usize,
    /// Locals are used again once their statement or block has ended, as the engines are slow with many.
    in_use: Vec<Operand>,
    free: Vec<Operand>,
    depth: u32,
    /// The offsets of the `if`s that are seldom taken.
    rare_ifs: Vec<usize>,
    /// The fuel that one pass through all of it takes.
    pub cost: i32,
}

pub struct Finished {
    pub function: Function,
    pub hints: Vec<BranchHint>,
}

impl Operand {
    pub fn ty(self) -> ValType {
        match self {
            Self::Local(_, ty) => ty,
            Self::Number(_) => ValType::F64,
            Self::Whole(_) => ValType::I32,
        }
    }
}

impl Value {
    pub const NOTHING: Self = Self { ty: Type::Nothing, lanes: Vec::new() };

    pub fn of(ty: Type, lane: Operand) -> Self {
        Self { ty, lanes: vec![lane] }
    }

    pub fn number(lane: Operand) -> Self {
        Self::of(Type::Number, lane)
    }

    pub fn truth(lane: Operand) -> Self {
        Self::of(Type::Truth, lane)
    }
}

fn at(offset: u32) -> MemArg {
    MemArg { offset: offset.into(), align: 2, memory_index: 0 }
}

impl Code {
    /// Returns the parameters too.
    pub fn new(parameters: &[ValType]) -> (Self, Vec<Operand>) {
        let mut code = Self { parameter_count: parameters.len(), ..Self::default() };
        let parameters = parameters.iter().map(|ty| code.lasting_local(*ty)).collect();
        (code, parameters)
    }

    pub fn finish(mut self) -> Finished {
        self.put().end();
        let locals = self.locals[self.parameter_count..].iter().copied();
        let mut function = Function::new_with_locals_types(locals);
        let hint = |offset| BranchHint {
            branch_func_offset: (function.byte_len() + offset) as u32,
            branch_hint_value: 0,
        };
        let hints = self.rare_ifs.into_iter().map(hint).collect();
        function.raw(self.bytes);
        Finished { function, hints }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn local_count(&self) -> usize {
        self.locals.len()
    }

    pub fn put(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    /// One that is never used for anything else.
    pub fn lasting_local(&mut self, ty: ValType) -> Operand {
        self.locals.push(ty);
        Operand::Local(self.locals.len() as u32 - 1, ty)
    }

    pub fn local(&mut self, ty: ValType) -> Operand {
        let local = match self.free.iter().rposition(|each| each.ty() == ty) {
            Some(place) => self.free.swap_remove(place),
            None => self.lasting_local(ty),
        };
        self.in_use.push(local);
        local
    }

    pub fn locals_in_use(&self) -> usize {
        self.in_use.len()
    }

    pub fn free_locals_from(&mut self, count: usize) {
        self.free.extend(self.in_use.drain(count..));
    }

    pub fn push(&mut self, operand: Operand) -> &mut Self {
        match operand {
            Operand::Local(index, _) => self.put().local_get(index),
            Operand::Number(number) => self.put().f64_const(number.into()),
            Operand::Whole(whole) => self.put().i32_const(whole),
        };
        self
    }

    pub fn pop_into(&mut self, local: Operand) {
        let Operand::Local(index, _) = local else { unreachable!("only a local is written to") };
        self.put().local_set(index);
    }

    pub fn pop(&mut self, ty: ValType) -> Operand {
        let local = self.local(ty);
        self.pop_into(local);
        local
    }

    /// Takes a value's lanes from the stack, on which the last is the highest.
    pub fn pop_value(&mut self, ty: &Type) -> Value {
        let mut lanes: Vec<Operand> =
            ty.lanes().into_iter().rev().map(|lane| self.pop(lane)).collect();
        lanes.reverse();
        Value { ty: ty.clone(), lanes }
    }

    pub fn set(&mut self, local: Operand, value: Operand) {
        self.push(value).pop_into(local);
    }

    pub fn copy(&mut self, operand: Operand) -> Operand {
        self.push(operand).pop(operand.ty())
    }

    /// Leaves its result on the stack.
    pub fn apply(&mut self, instruction: Instruction, operands: &[Operand]) -> &mut Self {
        for operand in operands {
            self.push(*operand);
        }
        wasm_encoder::Encode::encode(&instruction, &mut self.bytes);
        self
    }

    pub fn number(&mut self, instruction: Instruction, operands: &[Operand]) -> Operand {
        self.cost += 1;
        self.apply(instruction, operands).pop(ValType::F64)
    }

    pub fn whole(&mut self, instruction: Instruction, operands: &[Operand]) -> Operand {
        self.cost += 1;
        self.apply(instruction, operands).pop(ValType::I32)
    }

    pub fn load(&mut self, ty: ValType, address: Operand, offset: u32) -> Operand {
        self.push(address);
        match ty {
            ValType::F64 => self.put().f64_load(at(offset)),
            ValType::I64 => self.put().i64_load(at(offset)),
            _ => self.put().i32_load(at(offset)),
        };
        self.pop(ty)
    }

    pub fn store(&mut self, address: Operand, offset: u32, value: Operand) {
        self.push(address).push(value);
        match value.ty() {
            ValType::F64 => self.put().f64_store(at(offset)),
            ValType::I64 => self.put().i64_store(at(offset)),
            _ => self.put().i32_store(at(offset)),
        };
    }

    pub fn load_value(&mut self, ty: &Type, address: Operand, offset: u32) -> Value {
        let mut lanes = Vec::new();
        for (index, lane) in (0..).zip(ty.lanes()) {
            self.cost += 1;
            lanes.push(self.load(lane, address, offset + index * LANE_BYTES));
        }
        Value { ty: ty.clone(), lanes }
    }

    /// It fills each lane's eight bytes, so that equal values have equal bytes.
    pub fn store_lanes(&mut self, address: Operand, offset: u32, lanes: &[Operand]) {
        for (index, lane) in (0..).zip(lanes) {
            let offset = offset + index * LANE_BYTES;
            self.cost += 1;
            if lane.ty() == ValType::I32 {
                self.push(address).push(*lane).put().i64_extend_i32_u().i64_store(at(offset));
            } else {
                self.store(address, offset, *lane);
            }
        }
    }

    pub fn read(&mut self, ty: ValType, cell: Cell) -> Operand {
        self.load(ty, Operand::Whole(0), cell.0)
    }

    pub fn write(&mut self, cell: Cell, value: Operand) {
        self.store(Operand::Whole(0), cell.0, value);
    }

    fn opened(&mut self) -> Label {
        self.depth += 1;
        Label(self.depth)
    }

    /// A jump to it goes to its end.
    pub fn begin_block(&mut self) -> Label {
        self.put().block(BlockType::Empty);
        self.opened()
    }

    /// A jump to it goes to its start.
    pub fn begin_loop(&mut self) -> Label {
        self.put().loop_(BlockType::Empty);
        self.opened()
    }

    pub fn begin_if(&mut self, test: Operand) -> Label {
        self.push(test).put().if_(BlockType::Empty);
        self.opened()
    }

    /// The engine moves its body out of the way.
    pub fn begin_rare_if(&mut self, test: Operand) -> Label {
        self.push(test);
        self.rare_ifs.push(self.bytes.len());
        self.put().if_(BlockType::Empty);
        self.opened()
    }

    /// Ends this block, and any that are still open within it.
    pub fn end(&mut self, label: Label) {
        while self.depth >= label.0 {
            self.put().end();
            self.depth -= 1;
        }
    }

    /// The label that the next block will get.
    pub fn next_label(&self) -> Label {
        Label(self.depth + 1)
    }

    pub fn jump(&mut self, label: Label) {
        let distance = self.depth - label.0;
        self.put().br(distance);
    }

    /// Jumps if what is on the stack is true.
    pub fn jump_if(&mut self, label: Label) {
        let distance = self.depth - label.0;
        self.put().br_if(distance);
    }
}
