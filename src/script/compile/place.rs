//! Where a value lives: a variable, or a field or an item of one. Reading and assigning both go by way of that.

use super::{
    Compiler, Walk,
    code::{Operand, Value},
};
use crate::script::{
    fault::FaultKind,
    memory::Cell,
    syntax::{Kind, Node},
    types::{LANE_BYTES, Type},
};
use crate::sim::constant::nearest_name;
use wasm_encoder::Instruction::*;

#[derive(Clone)]
pub struct Place<'a> {
    pub ty: Type,
    pub home: Home,
    /// A value that was only just worked out has none.
    pub root: Option<Root>,
    /// The name of the constant of which it is a part.
    pub constant: Option<&'a str>,
}

#[derive(Clone)]
pub enum Home {
    Lanes(Vec<Operand>),
    Memory { address: Operand, offset: u32 },
}

/// The variable of which a place is a part, and how many lists deep within it.
#[derive(Clone, Copy)]
pub struct Root {
    pub variable: usize,
    pub depth: usize,
}

impl<'a> Place<'a> {
    pub fn of(value: Value) -> Self {
        Self { ty: value.ty, home: Home::Lanes(value.lanes), root: None, constant: None }
    }

    pub fn constant(name: &'a str, ty: Type, cell: Cell) -> Self {
        let home = Home::Memory { address: Operand::Whole(0), offset: cell.0 };
        Self { ty, home, root: None, constant: Some(name) }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn place(&mut self, node: &'a Node) -> Walk<Place<'a>> {
        self.within(node, |compiler| match &node.kind {
            Kind::Name(name) => compiler.named(name),
            Kind::Field(whole, name) => {
                let whole = compiler.place(whole)?;
                compiler.field(whole, name)
            }
            Kind::Index(list, index) => {
                let position = compiler.position(index)?;
                let pinned = match &list.kind {
                    Kind::Name(name) => {
                        compiler.variable(name).and_then(|variable| variable.extent)
                    }
                    _ => None,
                };
                let list = compiler.place(list)?;
                let (item, header) = compiler.list_in(&list)?;
                let extent = pinned.unwrap_or_else(|| compiler.extent_of(header));
                let index = compiler.checked_index(extent.count, position);
                Ok(compiler.item_at(&list, &item, extent.items, index))
            }
            _ => compiler.value(node).map(Place::of),
        })
    }

    fn field(&mut self, whole: Place<'a>, name: &str) -> Walk<Place<'a>> {
        self.require_known(&whole.ty)?;
        let fields = whole.ty.fields();
        let Some((_, ty, lane)) = fields.iter().find(|(each, ..)| *each == name).cloned() else {
            return self.mistake(match nearest_name(name, fields.iter().map(|(each, ..)| *each)) {
                _ if self.word_named(name).is_some() => {
                    format!("{name} is a function: write .{name}()")
                }
                Some(nearest) => format!("{} has no {name}. Did you mean {nearest}?", whole.ty),
                None => format!("{} has no {name}", whole.ty),
            });
        };
        let home = match whole.home {
            Home::Lanes(lanes) => Home::Lanes(lanes[lane..][..ty.lanes().len()].into()),
            Home::Memory { address, offset } => {
                Home::Memory { address, offset: offset + lane as u32 * LANE_BYTES }
            }
        };
        Ok(Place { ty, home, root: whole.root, constant: whole.constant })
    }

    /// `items` is the address of the list's first item.
    pub(super) fn item_at(
        &mut self,
        list: &Place<'a>,
        item: &Type,
        items: Operand,
        index: Operand,
    ) -> Place<'a> {
        let size = Operand::Whole(item.bytes() as i32);
        let address = self.frame.code.apply(I32Mul, &[index, size]).whole(I32Add, &[items]);
        Place {
            ty: item.clone(),
            home: Home::Memory { address, offset: 0 },
            root: list.root.map(|root| Root { depth: root.depth + 1, ..root }),
            constant: list.constant,
        }
    }

    /// Nothing of an unknown type can be there: its list is always empty, or its variable is never set.
    pub(super) fn require_known(&mut self, ty: &Type) -> Walk<()> {
        if matches!(ty, Type::Unknown(_)) { self.fault(FaultKind::NoValue, &[]) } else { Ok(()) }
    }

    pub(super) fn known(&mut self, value: Value) -> Walk<Value> {
        self.require_known(&value.ty).map(|()| value)
    }

    /// Any lists in the value are still the place's own.
    pub(super) fn load(&mut self, place: &Place) -> Walk<Value> {
        self.require_known(&place.ty)?;
        let code = &mut self.frame.code;
        Ok(match &place.home {
            Home::Memory { address, offset } => code.load_value(&place.ty, *address, *offset),
            Home::Lanes(lanes) => {
                // The variable may change before its value is used.
                let copy = |lane: &Operand| {
                    if matches!(lane, Operand::Local(..)) { code.copy(*lane) } else { *lane }
                };
                Value { ty: place.ty.clone(), lanes: lanes.iter().map(copy).collect() }
            }
        })
    }

    pub(super) fn is_a_constant<T>(&self, name: &str) -> Walk<T> {
        self.mistake(format!("{name} is a constant, so the script cannot change it"))
    }

    /// Refuses to change a constant or a value that has no variable.
    pub(super) fn check_changeable(&self, place: &Place) -> Walk<()> {
        match place {
            Place { constant: Some(name), .. } => self.is_a_constant(name),
            Place { root: None, .. } => {
                self.mistake("only a variable, or a part of one, can be changed")
            }
            _ => Ok(()),
        }
    }

    /// Items would move away under a `for` that is going through them.
    pub(super) fn check_not_walked(&self, place: &Place) -> Walk<()> {
        let holds = |walked: &Root| {
            place
                .root
                .is_some_and(|root| root.variable == walked.variable && root.depth <= walked.depth)
        };
        if self.frame.walked_lists.iter().any(holds) {
            return self.mistake(
                "a list cannot gain or lose items while a for goes through it. Fill a new list, or use while",
            );
        }
        Ok(())
    }

    pub(super) fn store(&mut self, place: &Place, value: &Value) -> Walk<()> {
        self.check_changeable(place)?;
        if !place.ty.lists().is_empty() {
            self.check_not_walked(place)?;
        }
        if value.ty == Type::Nothing || !self.unify(&place.ty, &value.ty) {
            return self
                .mistake(format!("this holds {}, so it cannot be given {}", place.ty, value.ty));
        }
        self.check_overflow(value);
        let code = &mut self.frame.code;
        match &place.home {
            Home::Memory { address, offset } => code.store_lanes(*address, *offset, &value.lanes),
            Home::Lanes(locals) => {
                for (local, lane) in locals.iter().zip(&value.lanes) {
                    code.set(*local, *lane);
                }
            }
        }
        Ok(())
    }

    pub(super) fn assign(
        &mut self,
        target: &'a Node,
        operator: Option<&'static str>,
        value: &'a Node,
    ) -> Walk<()> {
        let line = self.line;
        let mut value = self.value(value)?;
        let place = self.place(target)?;
        self.line = line;
        if let Some(operator) = operator {
            let old = self.load(&place)?;
            value = self.binary(operator, old, value)?;
        }
        self.store(&place, &value)?;
        self.note_in_the_margin(&value)
    }
}
