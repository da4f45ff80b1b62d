//! Text that could run in a world, but would quietly do nothing, or not what was meant.

use super::{Compiler, Walk, code::Value, control::Sink, declare::INTEGRATORS};
use crate::script::{
    syntax::{Function, Kind, Node},
    types::Type,
};

/// Whether the variable is ever handed on as a whole, and so may find its way back into a list.
fn is_handed_on(kind: &Kind, name: &str) -> bool {
    let is_it = |node: &Node| matches!(&node.kind, Kind::Name(each) if each == name);
    match kind {
        Kind::Assign { value, .. }
        | Kind::Let { value, .. }
        | Kind::Return(value)
        | Kind::Break(value) => is_it(value),
        Kind::Call(_, all) | Kind::List(all) | Kind::Block(all) => all.iter().any(is_it),
        Kind::Record(fields) => fields.iter().any(|(_, value)| is_it(value)),
        _ => false,
    }
}

impl Compiler<'_> {
    pub(super) fn check_new_variable(&self, name: &str, value: &Node) -> Walk<()> {
        let integrates =
            || self.tree.has(&|kind| matches!(kind, Kind::Call(call, _) if call == "integrate"));
        let has_a_part_changed = |kind: &Kind| matches!(kind, Kind::Assign { target, .. } if matches!(target.kind, Kind::Field(..)) && target.root() == Some(name));
        // A for of the same name changes the items themselves.
        let is_also_an_item = |kind: &Kind| matches!(kind, Kind::For { item, .. } if item == name);
        let is_top_level = self.frame.is_top_level();
        match (name, &value.kind) {
            _ if !self.is_world() || self.frame.inlined_from.is_some() => Ok(()),
            _ if is_top_level && self.interface.kept.iter().any(|kept| kept.name == name) => {
                self.mistake(format!("let makes a new {name}, which is not kept. To change the kept one, leave out let"))
            }
            ("dt", _) if is_top_level && integrates() => {
                self.mistake("integrate would not use this dt. For another step, write const STEP_H = 0.01;")
            }
            ("INTEGRATOR", Kind::Text(text)) if !INTEGRATORS.contains(&text.as_str()) => {
                self.mistake(format!("the integrators are {}", INTEGRATORS.join(", ")))
            }
            (_, Kind::Index(..))
                if self.tree.has(&has_a_part_changed)
                    && !self.tree.has(&|kind| is_handed_on(kind, name) || is_also_an_item(kind)) =>
            {
                self.mistake(format!("{name} is a copy, so changing it leaves the list as it was. Put it back with list[n] = {name};"))
            }
            _ => Ok(()),
        }
    }

    /// A function gets copies. If it is called only to change one, nothing would happen.
    pub(super) fn check_arguments_are_not_lost(
        &mut self,
        function: &Function,
        arguments: &[Value],
        is_wanted: bool,
    ) -> Walk<()> {
        let has_an_effect = function
            .body
            .has(&|kind| matches!(kind, Kind::Call(name, _) if self.has_an_effect(name)));
        let changed = function.parameters.iter().zip(arguments).find(|(name, value)| {
            let is_a_whole = matches!(value.ty, Type::List(_) | Type::Record(_));
            function.body.may_change(name) && (is_a_whole || !has_an_effect)
        });
        match changed {
            Some((name, _)) if self.is_world() && !is_wanted => {
                self.line = function.body.line;
                let function = &function.name;
                self.mistake(format!(
                    "{function} changes only its own copy of {name}. End it with {name}, and write x = {function}(x)"
                ))
            }
            _ => Ok(()),
        }
    }

    /// As in `v.rotate(1);`, which leaves `v` as it was.
    pub(super) fn check_it_is_used(&self, value: &Value, sink: Sink) -> Walk<()> {
        if self.is_world()
            && sink == Sink::Discard
            && value.ty != Type::Nothing
            && self.frame.name.is_empty()
        {
            return self.mistake(
                "this is worked out and then not used. Give it to a variable, as in x = …",
            );
        }
        Ok(())
    }
}
