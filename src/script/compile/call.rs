//! Calls: of the script's own functions, of the prelude's, and of the words that the compiler writes itself.

use super::{
    Compiler, Purpose, Walk,
    code::{Operand, Value},
    control::Sink,
    names::Binding,
    operator::DIVISION_COST,
    place::Place,
};
use crate::script::{
    fault::FaultKind,
    parse, source,
    syntax::{Function, Kind, Node, Tree},
    types::Type,
    vocabulary::{CONTROLS, FOR_WORLDS, MATHS, Takes, Word},
    wording,
};
use crate::sim::constant::nearest_name;
use std::sync::LazyLock;
use wasm_encoder::Instruction::*;

static PRELUDE: LazyLock<Tree> =
    LazyLock::new(|| parse::script(include_str!("../prelude.rhai")).expect("the prelude is valid"));

impl<'a> Compiler<'a> {
    fn words(&self) -> impl Iterator<Item = &'static Word> + use<> {
        let lists = match self.purpose {
            Purpose::Formula(_) => &[MATHS][..],
            Purpose::Rule(..) => &[MATHS, CONTROLS],
            Purpose::World => &[MATHS, CONTROLS, FOR_WORLDS],
        };
        lists.iter().copied().flatten()
    }

    pub(super) fn word_named(&self, name: &str) -> Option<&'static Word> {
        self.words().find(|word| word.name() == name)
    }

    pub(super) fn function_named(&self, name: &str) -> Option<&'a Function> {
        self.tree.functions.iter().find(|function| function.name == name)
    }

    /// A script's own function comes before a word of the same name.
    pub(super) fn own_function(&self, name: &str, count: usize) -> Option<&'a Function> {
        if self.frame.inlined_from.is_some() {
            let Binding::Function(function) = self.variable(name)?.binding else { return None };
            return Some(function);
        }
        self.tree.functions.iter().find(|each| each.name == name && each.parameters.len() == count)
    }

    pub(super) fn call(
        &mut self,
        name: &'a str,
        arguments: &'a [Node],
        is_wanted: bool,
    ) -> Walk<Value> {
        if let Some(function) = self.own_function(name, arguments.len()) {
            let values = arguments.iter().map(|node| self.lent(node)).collect::<Walk<_>>()?;
            return self.call_function(function, values, is_wanted);
        }
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            self.check_choice(name, arguments)?;
            return self.operator(name, arguments);
        }
        if let ("contains", [within, sought]) = (name, arguments) {
            return self.contains(within, sought);
        }
        let is_it = |function: &&Function| {
            function.name == name && function.parameters.len() == arguments.len()
        };
        if let Some(helper) = self.helpers.functions.iter().find(is_it) {
            return self.inline(helper, None, arguments);
        }
        let Some(word) = self.word_named(name) else { return self.no_such_function(name) };
        if let Some(function) = PRELUDE.functions.iter().find(is_it) {
            return self.inline(function, Some(word), arguments);
        }
        match (name, arguments) {
            ("len", [list]) => self.length_of(list),
            ("push", [list, item]) => self.push(list, item),
            ("pop", [list]) => self.remove(list, None),
            ("remove", [list, index]) => self.remove(list, Some(index)),
            _ if CONTROLS.iter().any(|each| each.name() == name) => self.control(word, arguments),
            _ if FOR_WORLDS.iter().any(|each| each.name() == name) => {
                self.word_for_worlds(word, arguments)
            }
            _ if arguments.len() == word.takes.len() => self.maths(word, arguments),
            _ => self.miswritten(word),
        }
    }

    /// Whether a call does anything but give a value.
    pub(super) fn has_an_effect(&self, name: &str) -> bool {
        let is_among = |words: &[Word]| words.iter().any(|word| word.name() == name);
        self.function_named(name).is_some() || is_among(CONTROLS) || is_among(FOR_WORLDS)
    }

    /// Release 0.1 found a wrong call only by making it, so one within a branch may be in a stored file.
    fn wrong_call<T>(&self, message: String) -> Walk<T> {
        let message =
            wording::advice_on(source::code_on(self.text, self.line)).map_or(message, String::from);
        if self.frame.is_top_level() { self.refuse(message) } else { self.mistake(message) }
    }

    pub(super) fn miswritten<T>(&self, word: &Word) -> Walk<T> {
        let hint =
            if word.takes.contains(&Takes::Vector) { ", where a point is vec(x, y)" } else { "" };
        self.wrong_call(format!("{} is written {}{hint}", word.name(), word.signature))
    }

    fn no_such_function<T>(&self, name: &str) -> Walk<T> {
        let own = self.tree.functions.iter().chain(&self.helpers.functions);
        if let Some(function) = own.clone().find(|function| function.name == name) {
            if function.body.has(&|kind| matches!(kind, Kind::Unsupported("this"))) {
                return self.mistake(format!(
                    "this cannot be used in {name}: hand the value over as an argument"
                ));
            }
            return self.wrong_call(format!(
                "{name} is written {name}({})",
                function.parameters.join(", ")
            ));
        }
        match name {
            "log" => self.wrong_call("the natural logarithm is ln(x)".into()),
            "curry" | "call" | "Fn" | "type_of" | "is_def_var" | "is_def_fn" => {
                self.mistake(format!("{name} cannot be used here"))
            }
            _ if FOR_WORLDS.iter().any(|word| word.name() == name) => {
                self.wrong_call(format!("{name} works only in a world"))
            }
            _ => {
                let names = self
                    .words()
                    .map(|word| -> &str { word.name() })
                    .chain(own.map(|function| function.name.as_str()));
                let nearest = nearest_name(name, names).unwrap_or_default();
                self.wrong_call(format!("there is no function {name}. Did you mean {nearest}?"))
            }
        }
    }

    /// The argument at this place of a word's call.
    pub(super) fn argument(&mut self, word: &Word, place: usize, node: &'a Node) -> Walk<Value> {
        let value = self.lent(node)?;
        match word.takes[place].wanted() {
            Some(wanted) if wanted != value.ty => self.mistake(format!(
                "{} needs {wanted} there, not {}. It is written {}",
                word.name(),
                value.ty,
                word.signature
            )),
            _ => Ok(value),
        }
    }

    fn maths(&mut self, word: &'static Word, arguments: &'a [Node]) -> Walk<Value> {
        let mut lanes = Vec::new();
        for (place, node) in arguments.iter().enumerate() {
            lanes.extend(self.argument(word, place, node)?.lanes);
        }
        let name = word.name();
        let fault = FaultKind::Function { name, arguments: lanes.len() };
        let code = &mut self.frame.code;
        let result = match name {
            "vec" => return Ok(Value { ty: Type::Vector, lanes }),
            "abs" => code.number(F64Abs, &lanes),
            "floor" => code.number(F64Floor, &lanes),
            "ceil" => code.number(F64Ceil, &lanes),
            // Adding zero makes −0 the plain 0 that a whole number is.
            "int" => code.apply(F64Trunc, &lanes).number(F64Add, &[Operand::Number(0.0)]),
            "round" => {
                // The machine's own rounding takes a half to the even side. This takes it away from 0.
                code.push(lanes[0])
                    .apply(F64Copysign, &[Operand::Number(0.5_f64.next_down()), lanes[0]]);
                code.apply(F64Add, &[]).number(F64Trunc, &[])
            }
            "sqrt" => {
                code.cost += DIVISION_COST;
                let is_negative = code.whole(F64Lt, &[lanes[0], Operand::Number(0.0)]);
                self.fault_if(is_negative, fault, &lanes);
                self.frame.code.number(F64Sqrt, &lanes)
            }
            "pow" => return Ok(self.power([lanes[0], lanes[1]], fault)),
            _ => return Ok(self.call_libm(name, &lanes, fault)),
        };
        Ok(Value::number(result))
    }

    /// Writes the function's body in the place of its call. An argument that it changes is the caller's own variable.
    fn inline(
        &mut self,
        function: &'a Function,
        word: Option<&Word>,
        arguments: &'a [Node],
    ) -> Walk<Value> {
        let mut bindings = Vec::new();
        for (place, (name, node)) in function.parameters.iter().zip(arguments).enumerate() {
            let is_called =
                function.body.has(&|kind| matches!(kind, Kind::Call(called, _) if called == name));
            bindings.push(if is_called {
                Binding::Function(self.handed_function(node)?)
            } else if function.body.may_change(name) {
                Binding::Place(self.place(node)?)
            } else if let Some(word) = word {
                Binding::Place(Place::of(self.argument(word, place, node)?))
            } else {
                Binding::Place(Place::of(Value::number(self.number(node)?)))
            });
        }
        let changes_its_arguments =
            function.parameters.iter().any(|name| function.body.may_change(name));
        let walk = |compiler: &mut Self, sink| {
            let outer = compiler.frame.inlined_from.replace(compiler.frame.variables.len());
            for (name, binding) in function.parameters.iter().zip(bindings) {
                compiler.bind(name, binding);
            }
            let outcome = compiler.flow(&function.body, sink);
            compiler.frame.inlined_from = outer;
            outcome
        };
        if changes_its_arguments {
            self.apart(|compiler| walk(compiler, Sink::Discard))?;
            return Ok(Value::NOTHING);
        }
        self.joined(walk)
    }

    fn handed_function(&self, node: &Node) -> Walk<&'a Function> {
        match &node.kind {
            Kind::Name(name) if let Some(function) = self.own_function(name, 2) => Ok(function),
            _ => self.mistake("the last argument is the name of a function of two, as in fn accel(pos, vel) { … }"),
        }
    }
}
