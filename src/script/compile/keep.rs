//! A world's state. Between steps it is plain bytes: each kept value, with each list as its length and its items.

use super::{
    Compiler, Walk,
    assemble::HEAP_TOP,
    code::{Operand, Value},
};
use crate::script::{
    interface::KeptCell,
    memory::{self, Cell},
    syntax::{Kind, Node},
    types::{LANE_BYTES, Type},
};
use wasm_encoder::{Instruction::*, ValType::I32};

const LANE: Operand = Operand::Whole(LANE_BYTES as i32);

#[derive(Clone)]
pub struct KeptVariable {
    value: Value,
    /// Whether this step has got as far as its `let`.
    is_reached: Operand,
    /// It holds the addresses of the start and the end of the value's bytes, or 0 if there are none yet.
    cell: Cell,
}

impl<'a> Compiler<'a> {
    pub(super) fn keep(&mut self, name: &'a str, is_constant: bool, call: &'a Node) -> Walk<()> {
        let Kind::Call(_, arguments) = &call.kind else { unreachable!("it is a call of keep") };
        let [start] = &arguments[..] else {
            return self.mistake("keep is written let name = keep(start);");
        };
        if !self.frame.is_top_level() {
            return self
                .mistake("keep goes outside all braces, so that its value is there in every step");
        }
        if self.interface.kept.iter().any(|kept| kept.name == name) {
            return self
                .mistake(format!("{name} is kept already: to change it, leave out let and keep"));
        }
        let cell = self.cell(1)?;
        let locals = self.frame.code.locals_in_use();
        let cursor = self.frame.code.read(I32, cell);
        let is_new = self.frame.code.whole(I32Eqz, &[cursor]);

        let first_time = self.frame.code.begin_if(is_new);
        let read_before = std::mem::take(&mut self.frame.constants_read);
        let value = self.joined(|compiler, sink| compiler.flow(start, sink))?;
        self.check_overflow(&value);
        for place in std::mem::replace(&mut self.frame.constants_read, read_before) {
            self.interface.constants[place].constant.restarts = true;
        }
        self.frame.code.put().else_();
        let loaded = self.load_saved(&value.ty, cursor)?;
        for (local, lane) in value.lanes.iter().zip(loaded.lanes) {
            self.frame.code.set(*local, lane);
        }
        self.frame.code.end(first_time);
        self.frame.code.free_locals_from(locals);

        let is_reached = self.frame.code.lasting_local(I32);
        self.frame.code.set(is_reached, Operand::Whole(1));
        self.interface.kept.push(KeptCell { name: name.into(), shape: shape_of(&value.ty), cell });
        self.frame.kept.push(KeptVariable { value: value.clone(), is_reached, cell });
        self.note_in_the_margin(&value)?;
        self.define(name, value.clone(), is_constant);
        if is_constant {
            self.share_with_functions(name, &value)?;
        }
        Ok(())
    }

    fn advance(&mut self, cursor: Operand, bytes: Operand) {
        self.frame.code.apply(I32Add, &[cursor, bytes]).pop_into(cursor);
    }

    /// Reads a value at `cursor`, and moves that past it. First come its lanes, and then its lists' items.
    fn load_saved(&mut self, ty: &Type, cursor: Operand) -> Walk<Value> {
        let mut value = self.frame.code.load_value(ty, cursor, 0);
        self.advance(cursor, Operand::Whole(ty.bytes() as i32));
        for (lane, item) in ty.lists() {
            let count = value.lanes[lane];
            let bytes = self.bytes_for(count, &item);
            let items = if item.lists().is_empty() {
                // These can stay where they are.
                let items = self.frame.code.copy(cursor);
                self.advance(cursor, bytes);
                items
            } else {
                let items = self.allocate(bytes);
                self.repeat(count, |compiler, index| {
                    let loaded = compiler.load_saved(&item, cursor)?;
                    let address = compiler.address_of(&item, items, index);
                    compiler.frame.code.store_lanes(address, 0, &loaded.lanes);
                    Ok(())
                })?;
                items
            };
            value.lanes[lane] = self.list_over(items, count);
        }
        Ok(value)
    }

    fn save(&mut self, value: &Value) -> Walk<()> {
        let mut lanes = value.lanes.clone();
        for (lane, _) in value.ty.lists() {
            lanes[lane] = self.frame.code.load(I32, value.lanes[lane], memory::LIST_LENGTH);
        }
        let bytes = self.frame.code.whole(I32Mul, &[LANE, Operand::Whole(lanes.len() as i32)]);
        let address = self.allocate(bytes);
        self.frame.code.store_lanes(address, 0, &lanes);
        for (lane, item) in value.ty.lists() {
            let header = value.lanes[lane];
            if item.lists().is_empty() {
                let from = self.frame.code.load(I32, header, memory::LIST_ITEMS);
                let bytes = self.bytes_for(lanes[lane], &item);
                let to = self.allocate(bytes);
                self.copy_bytes(to, from, bytes);
            } else {
                self.for_each_item(&item, header, |compiler, item| compiler.save(&item))?;
            }
        }
        Ok(())
    }

    pub(super) fn heap_top(&mut self) -> Operand {
        self.frame.code.put().global_get(HEAP_TOP);
        self.frame.code.pop(I32)
    }

    /// Writes all kept values one after another, at the top of the heap.
    pub(super) fn save_kept(&mut self) -> Walk<()> {
        let saved_at = self.heap_top();
        self.frame.code.write(memory::SAVED_AT, saved_at);
        for KeptVariable { value, is_reached, cell } in self.frame.kept.clone() {
            let locals = self.frame.code.locals_in_use();
            let start = self.heap_top();
            let reached = self.frame.code.begin_if(is_reached);
            self.save(&value)?;
            // After an early `return`, it stays as it was.
            self.frame.code.put().else_();
            let old_start = self.frame.code.read(I32, cell);
            let old_end = self.frame.code.read(I32, cell.upper_half());
            let bytes = self.frame.code.whole(I32Sub, &[old_end, old_start]);
            let to = self.allocate(bytes);
            self.copy_bytes(to, old_start, bytes);
            self.frame.code.end(reached);

            let end = self.heap_top();
            self.frame.code.write(cell, start);
            self.frame.code.write(cell.upper_half(), end);
            self.frame.code.free_locals_from(locals);
        }
        Ok(())
    }
}

/// The type as another script would have it too: the numbers of unknown types are the compiler's own.
fn shape_of(ty: &Type) -> Type {
    match ty {
        Type::Unknown(_) => Type::Nothing,
        Type::List(item) => Type::list_of(shape_of(item)),
        Type::Record(fields) => {
            let fields = fields.iter().map(|(name, field)| (name.clone(), shape_of(field)));
            Type::Record(std::sync::Arc::new(fields.collect()))
        }
        other => other.clone(),
    }
}
