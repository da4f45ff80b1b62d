//! Finding out the types that a script does not show at once.

use super::{Compiler, Walk};
use crate::script::{syntax::Node, types::Type};
use indexmap::IndexMap;
use std::sync::Arc;

/// The most parts that a type may have. A list that holds itself would have no end of them.
const TYPE_SIZE_MAX: usize = 100;
/// Each walk learns at least one type, so this bounds the time that compiling takes.
const WALKS_MAX: usize = 40;

/// Where in the script an unknown type is: in which instance of a function, and at which node.
type Origin = (String, *const Node);

#[derive(Default)]
pub struct Unknowns {
    types: IndexMap<Origin, Option<Type>>,
    has_learnt: bool,
    walks: usize,
}

impl Unknowns {
    /// Whether the last walk has learnt anything, so that another is due.
    pub fn has_learnt(&mut self) -> bool {
        self.walks += 1;
        std::mem::take(&mut self.has_learnt)
    }

    /// With all that has been learnt filled in. `room` counts down the parts that it may still have.
    fn filled_in(&self, ty: &Type, room: &mut usize) -> Option<Type> {
        *room = room.checked_sub(1)?;
        Some(match ty {
            Type::Unknown(number) if let Some(known) = &self.types[*number] => {
                self.filled_in(known, room)?
            }
            Type::List(item) => Type::list_of(self.filled_in(item, room)?),
            Type::Record(fields) => {
                let fields =
                    fields.iter().map(|(name, ty)| Some((name.clone(), self.filled_in(ty, room)?)));
                Type::Record(Arc::new(fields.collect::<Option<_>>()?))
            }
            other => other.clone(),
        })
    }
}

impl Compiler<'_> {
    /// The type that goes with this place in the script, as far as it is known.
    pub(super) fn unknown_at(&mut self, node: &Node) -> Walk<Type> {
        self.unknown_in(self.frame.name.clone(), node)
    }

    pub(super) fn unknown_in(&mut self, instance: String, node: &Node) -> Walk<Type> {
        let entry = self.unknowns.types.entry((instance, node));
        let unknown = Type::Unknown(entry.index());
        entry.or_default();
        match self.unknowns.filled_in(&unknown, &mut { TYPE_SIZE_MAX }) {
            Some(ty) => Ok(ty),
            None => self.too_nested(),
        }
    }

    pub(super) fn check_size(&self, ty: &Type) -> Walk<()> {
        if ty.size() > TYPE_SIZE_MAX { self.too_nested() } else { Ok(()) }
    }

    fn too_nested<T>(&self) -> Walk<T> {
        self.mistake("these lists and records are nested too deeply, or have too many parts")
    }

    /// Whether the two can be one type. Whatever that says of unknown types is learnt.
    pub(super) fn unify(&mut self, a: &Type, b: &Type) -> bool {
        match (a, b) {
            (Type::Unknown(_), Type::Unknown(_)) => true,
            (Type::Unknown(number), known) | (known, Type::Unknown(number)) => {
                let unknowns = &mut *self.unknowns;
                if known.has_unknown(*number) || unknowns.walks >= WALKS_MAX {
                    return false;
                }
                if unknowns.types[*number].is_none() {
                    unknowns.types[*number] = Some(known.clone());
                    unknowns.has_learnt = true;
                }
                // Otherwise it was learnt earlier in this walk, and the next walk compares the two.
                true
            }
            (Type::List(a), Type::List(b)) => self.unify(a, b),
            (Type::Record(a), Type::Record(b)) => {
                a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| self.unify(a, b))
            }
            _ => a == b,
        }
    }
}
