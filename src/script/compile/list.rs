//! Lists. Each belongs to one variable, and giving it to another copies it.
//!
//! They take their room from the top of the heap, which is given back only when the call ends.

use super::{
    Compiler, Walk,
    assemble::HEAP_TOP,
    code::{Operand, Value},
    place::Place,
};
use crate::script::{
    fault::FaultKind,
    memory::{self, LIST_CAPACITY, LIST_HEADER_BYTES, LIST_ITEMS, LIST_LENGTH},
    syntax::{Kind, Node},
    types::Type,
};
use wasm_encoder::{Instruction::*, ValType::I32};

/// An index as it was given, and as an `i32`.
#[derive(Clone, Copy)]
pub struct Position {
    number: Operand,
    whole: Operand,
    is_surely_whole: bool,
}

/// How many items a list has, and where they are.
#[derive(Clone, Copy)]
pub struct Extent {
    pub count: Operand,
    pub items: Operand,
}

impl<'a> Compiler<'a> {
    pub(super) fn extent_of(&mut self, header: Operand) -> Extent {
        let code = &mut self.frame.code;
        Extent {
            count: code.load(I32, header, LIST_LENGTH),
            items: code.load(I32, header, LIST_ITEMS),
        }
    }

    /// Returns the address of that much new room.
    pub(super) fn allocate(&mut self, bytes: Operand) -> Operand {
        let code = &mut self.frame.code;
        code.put().global_get(HEAP_TOP);
        let address = code.pop(I32);
        let top = code.whole(I32Add, &[address, bytes]);
        let is_full = code.whole(I32GtU, &[top, Operand::Whole(memory::BYTES as i32)]);
        self.fault_if(is_full, FaultKind::OutOfMemory, &[]);
        self.frame.code.push(top).put().global_set(HEAP_TOP);
        address
    }

    pub(super) fn bytes_for(&mut self, count: Operand, item: &Type) -> Operand {
        self.frame.code.whole(I32Mul, &[count, Operand::Whole(item.bytes() as i32)])
    }

    pub(super) fn copy_bytes(&mut self, to: Operand, from: Operand, bytes: Operand) {
        /// A copy takes this much fuel, and one more for every 16 bytes.
        const COPY_COST: i32 = 20;
        self.frame.code.cost += COPY_COST;
        let fuel = self.frame.code.whole(I32ShrU, &[bytes, Operand::Whole(4)]);
        self.burn(fuel);
        self.frame.code.apply(MemoryCopy { src_mem: 0, dst_mem: 0 }, &[to, from, bytes]);
    }

    /// Returns the header of a list whose items are at `items`.
    pub(super) fn list_over(&mut self, items: Operand, count: Operand) -> Operand {
        let header = self.allocate(Operand::Whole(LIST_HEADER_BYTES as i32));
        for (offset, value) in [(LIST_LENGTH, count), (LIST_CAPACITY, count), (LIST_ITEMS, items)] {
            self.frame.code.store(header, offset, value);
        }
        header
    }

    /// Zeros and empty lists.
    pub(super) fn empty(&mut self, ty: &Type) -> Walk<Value> {
        let mut value = self.blank(ty);
        for (lane, _) in ty.lists() {
            value.lanes[lane] = self.list_over(Operand::Whole(0), Operand::Whole(0));
        }
        Ok(value)
    }

    pub(super) fn list(&mut self, node: &Node, items: &'a [Node]) -> Walk<Value> {
        let Some((first, others)) = items.split_first() else {
            let ty = Type::list_of(self.unknown_at(node)?);
            return self.empty(&ty);
        };
        let first = self.item_value(first, None)?;
        let size = first.ty.bytes();
        let ty = Type::list_of(first.ty.clone());
        self.check_size(&ty)?;
        let address = self.allocate(Operand::Whole((size * items.len() as u32) as i32));
        self.frame.code.store_lanes(address, 0, &first.lanes);
        for (index, item) in (1..).zip(others) {
            let locals = self.frame.code.locals_in_use();
            let value = self.item_value(item, Some(&first.ty))?;
            self.frame.code.store_lanes(address, index * size, &value.lanes);
            self.frame.code.free_locals_from(locals);
        }
        Ok(Value::of(ty, self.list_over(address, Operand::Whole(items.len() as i32))))
    }

    fn item_value(&mut self, node: &'a Node, others: Option<&Type>) -> Walk<Value> {
        let value = self.value(node)?;
        self.check_item(&value, others.unwrap_or(&value.ty))?;
        Ok(value)
    }

    fn check_item(&mut self, value: &Value, others: &Type) -> Walk<()> {
        if value.lanes.is_empty() {
            return self.mistake("this gives no value to put into a list");
        }
        if !self.unify(others, &value.ty) {
            return self.mistake(format!(
                "all items of a list are of one kind: here {} would join {others}",
                value.ty
            ));
        }
        self.check_overflow(value);
        Ok(())
    }

    /// Gives a value copies of its own of any lists in it.
    pub(super) fn copy_lists(&mut self, mut value: Value) -> Walk<Value> {
        for (lane, item) in value.ty.lists() {
            let Extent { count, items: from } = self.extent_of(value.lanes[lane]);
            let bytes = self.bytes_for(count, &item);
            let items = self.allocate(bytes);
            self.copy_bytes(items, from, bytes);
            if !item.lists().is_empty() {
                self.repeat(count, |compiler, index| {
                    let address = compiler.address_of(&item, items, index);
                    let shared = compiler.frame.code.load_value(&item, address, 0);
                    let own = compiler.copy_lists(shared)?;
                    compiler.frame.code.store_lanes(address, 0, &own.lanes);
                    Ok(())
                })?;
            }
            value.lanes[lane] = self.list_over(items, count);
        }
        Ok(value)
    }

    pub(super) fn address_of(&mut self, item: &Type, items: Operand, index: Operand) -> Operand {
        let offset = self.bytes_for(index, item);
        self.frame.code.whole(I32Add, &[items, offset])
    }

    /// The type of its items, and its header.
    pub(super) fn list_in(&mut self, place: &Place) -> Walk<(Type, Operand)> {
        let list = self.load(place)?;
        match &list.ty {
            Type::List(item) => Ok((Type::clone(item), list.lanes[0])),
            Type::Vector => self.mistake("a vector is no list: it has .x, .y and length(v)"),
            other => self.mistake(format!("a list is needed here, not {other}")),
        }
    }

    /// Writes `body` once, to be run on each item of a list.
    pub(super) fn for_each_item(
        &mut self,
        item: &Type,
        header: Operand,
        body: impl FnOnce(&mut Self, Value) -> Walk<()>,
    ) -> Walk<()> {
        let Extent { count, items } = self.extent_of(header);
        self.repeat(count, |compiler, index| {
            compiler.require_known(item)?;
            let address = compiler.address_of(item, items, index);
            let value = compiler.frame.code.load_value(item, address, 0);
            body(compiler, value)
        })
    }

    pub(super) fn position(&mut self, index: &'a Node) -> Walk<Position> {
        let number = self.number(index)?;
        if let Kind::Name(name) = &index.kind
            && let Some(whole) = self.variable(name).and_then(|variable| variable.as_whole)
        {
            return Ok(Position { number, whole, is_surely_whole: true });
        }
        let whole = self.frame.code.whole(I32TruncSatF64S, &[number]);
        Ok(Position { number, whole, is_surely_whole: false })
    }

    /// A negative index counts from the end.
    pub(super) fn checked_index(&mut self, count: Operand, position: Position) -> Operand {
        let code = &mut self.frame.code;
        let index = code.copy(position.whole);
        code.apply(I32GeU, &[index, count]);
        if !position.is_surely_whole {
            code.apply(F64ConvertI32S, &[index]).apply(F64Ne, &[position.number]).apply(I32Or, &[]);
        }
        let is_unusual = code.pop(I32);

        let unusual = code.begin_rare_if(is_unusual);
        let cost = code.cost;
        // The number is made again here, so that the usual way need not keep it.
        let given = if position.is_surely_whole {
            code.number(F64ConvertI32S, &[index])
        } else {
            position.number
        };
        code.apply(F64ConvertI32S, &[index]).apply(F64Ne, &[given]);
        code.apply(I32Add, &[index, count]).pop_into(index);
        let is_bad = code.apply(I32GeU, &[index, count]).whole(I32Or, &[]);
        code.write(memory::FAULT_LENGTH, count);
        code.cost = cost + 1;
        self.fault_if(is_bad, FaultKind::Index, &[given]);
        self.frame.code.end(unusual);
        index
    }

    fn list_to_change(&mut self, list: &'a Node) -> Walk<(Type, Operand)> {
        let place = self.place(list)?;
        self.check_changeable(&place)?;
        self.check_not_walked(&place)?;
        self.list_in(&place)
    }

    pub(super) fn push(&mut self, list: &'a Node, item: &'a Node) -> Walk<Value> {
        let value = self.value(item)?;
        let (item, header) = self.list_to_change(list)?;
        self.check_item(&value, &item)?;
        let code = &mut self.frame.code;
        let count = code.load(I32, header, LIST_LENGTH);
        let capacity = code.load(I32, header, LIST_CAPACITY);
        let is_full = code.whole(I32Eq, &[count, capacity]);

        // A list that is full moves to twice the room.
        let full = code.begin_rare_if(is_full);
        let cost = code.cost;
        let larger = code.apply(I32Add, &[count, count]).whole(I32Add, &[Operand::Whole(4)]);
        let old = code.load(I32, header, LIST_ITEMS);
        let room = self.bytes_for(larger, &value.ty);
        let new = self.allocate(room);
        let bytes = self.bytes_for(count, &value.ty);
        self.copy_bytes(new, old, bytes);
        let code = &mut self.frame.code;
        code.store(header, LIST_CAPACITY, larger);
        code.store(header, LIST_ITEMS, new);
        code.cost = cost + 4;
        code.end(full);

        let items = code.load(I32, header, LIST_ITEMS);
        let address = self.address_of(&value.ty, items, count);
        let code = &mut self.frame.code;
        code.store_lanes(address, 0, &value.lanes);
        let longer = code.whole(I32Add, &[count, Operand::Whole(1)]);
        code.store(header, LIST_LENGTH, longer);
        Ok(Value::NOTHING)
    }

    /// With no index, it takes the last item.
    pub(super) fn remove(&mut self, list: &'a Node, index: Option<&'a Node>) -> Walk<Value> {
        let position = index.map(|index| self.position(index)).transpose()?;
        let (item, header) = self.list_to_change(list)?;
        let count = self.frame.code.load(I32, header, LIST_LENGTH);
        let last = self.frame.code.whole(I32Sub, &[count, Operand::Whole(1)]);
        let index = match position {
            Some(position) => self.checked_index(count, position),
            None => {
                let is_empty = self.frame.code.whole(I32Eqz, &[count]);
                self.fault_if(is_empty, FaultKind::EmptyList, &[]);
                last
            }
        };
        let items = self.frame.code.load(I32, header, LIST_ITEMS);
        let address = self.address_of(&item, items, index);
        let removed = self.frame.code.load_value(&item, address, 0);
        if position.is_some() {
            let next = self.address_of(&item, address, Operand::Whole(1));
            let following = self.frame.code.whole(I32Sub, &[last, index]);
            let bytes = self.bytes_for(following, &item);
            self.copy_bytes(address, next, bytes);
        }
        self.frame.code.store(header, LIST_LENGTH, last);
        self.known(removed)
    }

    pub(super) fn length_of(&mut self, list: &'a Node) -> Walk<Value> {
        let place = self.place(list)?;
        let (_, header) = self.list_in(&place)?;
        let count = self.frame.code.load(I32, header, LIST_LENGTH);
        Ok(Value::number(self.frame.code.number(F64ConvertI32S, &[count])))
    }
}
