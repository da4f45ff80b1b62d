//! What is done around a loop so that each time round is short. None of it changes a result.

use super::{
    Compiler, Walk,
    code::Operand,
    names::{Binding, Variable},
    place::{Home, Place},
};
use crate::script::{
    memory,
    syntax::{Kind, LIST_CHANGERS, Node},
    types::Type,
};
use wasm_encoder::ValType;

fn is_resized(list: &str, whole_loop: &Node) -> bool {
    let is_it = |node: &Node| matches!(&node.kind, Kind::Name(name) if name == list);
    whole_loop.has(&|kind| match kind {
        Kind::Assign { target, .. } => is_it(target),
        Kind::Call(call, arguments) => {
            LIST_CHANGERS.contains(&call.as_str()) && arguments.iter().take(1).any(is_it)
        }
        _ => false,
    })
}

fn uses(whole_loop: &Node, variable: &Variable) -> bool {
    whole_loop.has(&|kind| matches!(kind, Kind::Name(name) if name == variable.name))
}

/// An item of a list has none, and is left alone here, since it can be reached by another name too.
fn lanes_of<'v>(variable: &'v mut Variable) -> &'v mut [Operand] {
    match &mut variable.binding {
        Binding::Place(Place { home: Home::Lanes(lanes), .. }) => lanes,
        _ => &mut [],
    }
}

impl<'a> Compiler<'a> {
    /// `walk` writes the loop itself.
    pub(super) fn around_loop(
        &mut self,
        whole_loop: &'a Node,
        walk: impl FnOnce(&mut Self) -> Walk<()>,
    ) -> Walk<()> {
        const LANES_MAX: usize = 100;
        let mut used = self.frame.variables.clone();
        used.retain(|variable| uses(whole_loop, variable));
        let lanes: usize = used.iter_mut().map(|variable| lanes_of(variable).len()).sum();
        let can_leave = whole_loop.has(&|kind| matches!(kind, Kind::Return(_)));
        if self.is_world() && self.frame.is_top_level() && !can_leave && lanes <= LANES_MAX {
            self.outlined(whole_loop, used, walk)
        } else {
            self.hoisted(whole_loop, walk)
        }
    }

    /// Makes the loop a function of the variables that it uses. Among the rest of the text, Cranelift
    /// keeps its numbers on the stack, as they would not outlast the calls there.
    fn outlined(
        &mut self,
        whole_loop: &'a Node,
        mut used: Vec<Variable<'a>>,
        walk: impl FnOnce(&mut Self) -> Walk<()>,
    ) -> Walk<()> {
        let outer: Vec<Operand> =
            used.iter_mut().flat_map(|variable| lanes_of(variable).to_vec()).collect();
        let types: Vec<ValType> = outer.iter().map(|lane| lane.ty()).collect();
        let key = (format!("loop {}", self.instances.len()), Vec::new(), false);
        let index = self.add_instance(key, types.clone());
        self.write_instance(index, String::new(), |compiler, inner| {
            for (lane, parameter) in used.iter_mut().flat_map(lanes_of).zip(&inner) {
                *lane = *parameter;
            }
            compiler.frame.variables = used;
            compiler.noting_faults(|compiler| {
                compiler.apart(|compiler| compiler.hoisted(whole_loop, walk)).map(drop)
            })?;
            for lane in inner {
                compiler.frame.code.push(lane);
            }
            Ok(types)
        })?;
        self.call_instance(index, &outer, |code| {
            outer.iter().rev().for_each(|lane| code.pop_into(*lane))
        });
        Ok(())
    }

    fn hoisted(&mut self, whole_loop: &Node, walk: impl FnOnce(&mut Self) -> Walk<()>) -> Walk<()> {
        let mut pinned = Vec::new();
        for (place, mut variable) in self.frame.variables.clone().into_iter().enumerate() {
            let is_a_list =
                matches!(variable.binding, Binding::Place(Place { ty: Type::List(_), .. }));
            if !uses(whole_loop, &variable)
                || variable.extent.is_some()
                || variable.as_whole.is_some()
            {
                continue;
            }
            let name = variable.name;
            match lanes_of(&mut variable) {
                [header] if is_a_list && !is_resized(name, whole_loop) => {
                    self.frame.variables[place].extent = Some(self.extent_of(*header));
                    pinned.push(place);
                }
                // Cranelift would put off working them out until their use, within the loop. A store makes it do so here.
                lanes => {
                    for lane in lanes.iter().filter(|lane| lane.ty() == ValType::F64) {
                        self.frame.code.write(memory::FAULT_VALUES[0], *lane);
                    }
                }
            }
        }
        let outcome = walk(self);
        for place in pinned {
            self.frame.variables[place].extent = None;
        }
        outcome
    }
}
