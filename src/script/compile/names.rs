//! Variables, and what a name means where it stands.

use super::{
    Compiler, Purpose, Walk,
    code::{Operand, Value},
    list::Extent,
    place::{Home, Place, Root},
};
use crate::script::{
    mark::COLOURS,
    memory::{self, Cell},
    source,
    syntax::{Function, Kind, Node},
    types::Type,
    vocabulary::WORLD_VALUES,
};
use crate::sim::{Button, constant::nearest_name};
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub binding: Binding<'a>,
    /// The same number as an `i32`, for the counter of a loop.
    pub as_whole: Option<Operand>,
    /// Of a list, within a loop that cannot resize it.
    pub extent: Option<Extent>,
    /// The text that it always holds, if it does.
    pub text: Option<&'a str>,
    /// The places in the interface of the constants from which it was worked out.
    pub constants_read: BTreeSet<usize>,
}

#[derive(Clone)]
pub enum Binding<'a> {
    Place(Place<'a>),
    Function(&'a Function),
}

impl<'a> Compiler<'a> {
    pub(super) fn new_root(&mut self) -> Root {
        self.variable_count += 1;
        Root { variable: self.variable_count, depth: 0 }
    }

    pub(super) fn bind(&mut self, name: &'a str, binding: Binding<'a>) {
        let constants_read = BTreeSet::new();
        self.frame.variables.push(Variable {
            name,
            binding,
            as_whole: None,
            extent: None,
            text: None,
            constants_read,
        });
    }

    /// The value's lanes become the variable's own.
    pub(super) fn define(&mut self, name: &'a str, value: Value, is_constant: bool) {
        let place = Place {
            ty: value.ty,
            home: Home::Lanes(value.lanes),
            root: Some(self.new_root()),
            constant: is_constant.then_some(name),
        };
        self.bind(name, Binding::Place(place));
    }

    pub(super) fn last_defined(&mut self) -> &mut Variable<'a> {
        self.frame.variables.last_mut().expect("one has just been defined")
    }

    pub(super) fn variable(&self, name: &str) -> Option<&Variable<'a>> {
        let own = &self.frame.variables[self.frame.inlined_from.unwrap_or(0)..];
        // A word of the prelude must not see a constant that happens to have one of its names.
        let sees_constants = self.frame.inlined_from.is_none() || name == "INTEGRATOR";
        let constants = self.constants.iter().filter(|_| sees_constants);
        constants.chain(own).rfind(|variable| variable.name == name)
    }

    pub(super) fn let_statement(
        &mut self,
        node: &'a Node,
        name: &'a str,
        is_constant: bool,
        value: &'a Node,
    ) -> Walk<()> {
        if matches!(&value.kind, Kind::Call(word, _) if word == "keep") && self.is_world() {
            return self.keep(name, is_constant, value);
        }
        self.check_new_variable(name, value)?;
        let read_before = std::mem::take(&mut self.frame.constants_read);
        let locals = self.frame.code.locals_in_use();
        let start = self.start_of(node, name, value);
        let constants_read = self.frame.constants_read.clone();
        self.frame.constants_read.extend(read_before);
        let start = start?;

        // Its lanes wait on the stack while the locals that worked them out are freed.
        for lane in &start.lanes {
            self.frame.code.push(*lane);
        }
        self.frame.code.free_locals_from(locals);
        let own = self.frame.code.pop_value(&start.ty);
        // A constant's value stands beside its slider.
        if self.interface.constants.iter().all(|each| each.constant.id.name() != name) {
            self.note_in_the_margin(&own)?;
        }
        self.define(name, own.clone(), is_constant);
        self.last_defined().constants_read = constants_read;
        if let Kind::Text(text) = &value.kind
            && !self.tree.main.may_change(name)
            && !self.tree.functions.iter().any(|function| function.body.may_change(name))
        {
            self.last_defined().text = Some(text);
        }
        if is_constant && self.frame.is_top_level() {
            self.share_with_functions(name, &own)?;
        }
        Ok(())
    }

    fn start_of(&mut self, node: &'a Node, name: &'a str, value: &'a Node) -> Walk<Value> {
        if matches!(value.kind, Kind::Nothing) {
            // `let x;` takes its type from what is assigned to it later.
            let ty = self.unknown_at(node)?;
            return self.empty(&ty);
        }
        if let Some(declared) = self.named_control(name, value)? {
            return Ok(declared);
        }
        let start = self.value(value)?;
        if start.ty == Type::Nothing {
            return self.mistake(format!("this gives no value to call {name}"));
        }
        Ok(start)
    }

    pub(super) fn share_with_functions(&mut self, name: &'a str, value: &Value) -> Walk<()> {
        let mut shared = self.last_defined().clone();
        let cell = self.cell(value.lanes.len())?;
        self.frame.code.store_lanes(Operand::Whole(0), cell.0, &value.lanes);
        shared.binding = Binding::Place(Place::constant(name, value.ty.clone(), cell));
        self.constants.push(shared);
        Ok(())
    }

    /// A rule's or a formula's variables are given in cells.
    pub(super) fn take_inputs(&mut self) -> Walk<()> {
        let names: Vec<&'a str> = match self.purpose {
            Purpose::Rule(_, rule) => rule.inputs.iter().map(|input| input.name).collect(),
            Purpose::Formula(names) => names.into(),
            Purpose::World => Vec::new(),
        };
        self.interface.inputs = self.cell(names.len())?;
        self.interface.results = self.cell(self.result_count())?;
        for (index, name) in names.into_iter().enumerate() {
            let is_used =
                self.tree.main.has(&|kind| matches!(kind, Kind::Name(used) if used == name));
            if is_used {
                let cell = self.interface.inputs.lane(index);
                let value = self.frame.code.load_value(&Type::Number, Operand::Whole(0), cell.0);
                self.interface.inputs_used.push(index);
                self.define(name, value, false);
            }
        }
        Ok(())
    }

    pub(super) fn named(&mut self, name: &'a str) -> Walk<Place<'a>> {
        if let Some(variable) = self.variable(name).cloned() {
            self.frame.constants_read.extend(variable.constants_read);
            if let Binding::Place(place) = variable.binding {
                return Ok(place);
            }
        } else if let Some(place) = self.given(name)? {
            return Ok(place);
        }
        if self.function_named(name).is_some() {
            return self.mistake("a function is no value. Give it a name with fn, and call it");
        }
        self.refuse(self.words_for_unknown(name))
    }

    /// What a script can read without having defined it.
    fn given(&mut self, name: &'a str) -> Walk<Option<Place<'a>>> {
        let in_cell = |ty: Type, cell: Cell| Ok(Some(Place::constant(name, ty, cell)));
        if self.is_world() && matches!(name, "pointer" | "playing") {
            self.interface.listen_to(Button::Pointer);
        }
        match (self.purpose, name) {
            (_, "PI") => {
                let pi = Value::number(Operand::Number(std::f64::consts::PI));
                Ok(Some(Place { constant: Some(name), ..Place::of(pi) }))
            }
            // The prelude may change it.
            (Purpose::World, "t") if self.frame.inlined_from.is_some() => {
                let root = Some(self.new_root());
                Ok(Some(Place {
                    root,
                    constant: None,
                    ..Place::constant(name, Type::Number, memory::TIME)
                }))
            }
            (Purpose::World, "t") => in_cell(Type::Number, memory::TIME),
            (Purpose::World, "dt" | "STEP_H") => in_cell(Type::Number, memory::STEP),
            (Purpose::World, "pointer") => in_cell(Type::Vector, memory::POINTER),
            (Purpose::World, "playing") => in_cell(Type::Truth, memory::PLAYING),
            (Purpose::World, "INTEGRATOR") => self.integrator().map(Some),
            (Purpose::Rule(_, rule), _)
                if self.frame.inlined_from.is_some()
                    && let Some(index) =
                        rule.inputs.iter().position(|input| input.name == name) =>
            {
                in_cell(Type::Number, self.interface.inputs.lane(index))
            }
            (Purpose::Rule(schema, _), _) => {
                let constant = schema.constants.values().find(|each| each.id.name() == name);
                constant.map(|constant| self.games_constant(constant)).transpose()
            }
            _ => Ok(None),
        }
    }

    fn words_for_unknown(&self, name: &str) -> String {
        let mut known: Vec<&str> = vec!["PI"];
        let mut inputs = Vec::new();
        match self.purpose {
            Purpose::Rule(schema, rule) => {
                inputs.extend(rule.inputs.iter().map(|input| input.name));
                known.extend(schema.constants.keys().map(|id| id.name()));
            }
            Purpose::World => known.extend(WORLD_VALUES.iter().map(|word| word.name())),
            Purpose::Formula(names) => inputs.extend(names),
        }
        let is_defined = self
            .tree
            .main
            .has(&|kind| matches!(kind, Kind::Let { name: each, .. } if each == name));
        let line = source::code_on(self.text, self.line).trim_start();
        let is_assigned = line.strip_prefix(name).map(str::trim_start);
        let is_assigned =
            is_assigned.is_some_and(|rest| rest.starts_with('=') && !rest.starts_with("=="));

        if let Some(advice) = crate::script::wording::advice_on(line) {
            advice.into()
        } else if !self.frame.name.is_empty() && (is_defined || inputs.contains(&name)) {
            format!(
                "a function cannot see {name}: hand it over as an argument, or make it a const at the top"
            )
        } else if is_defined {
            format!("{name} is not known here: its let comes later, or is within other braces")
        } else if is_assigned && self.is_world() {
            format!("a new variable begins with let: let {name} = …")
        } else if is_assigned {
            format!("a new variable begins with let. For the result, leave out \"{name} =\"")
        } else if self.is_world() && COLOURS.iter().any(|(colour, _)| *colour == name) {
            format!("a colour goes in quotes: \"{name}\"")
        } else if name == "dt" && inputs.contains(&"h") {
            "there is no dt. The length of the step is h".into()
        } else {
            let own = self.constants.iter().chain(&self.frame.variables).map(|each| each.name);
            let nearest = nearest_name(name, known.into_iter().chain(inputs).chain(own));
            format!("there is no {name}. Did you mean {}?", nearest.unwrap_or_default())
        }
    }
}
