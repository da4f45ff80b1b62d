//! A script's own functions. Each is compiled once for every set of types that it is called with.

use super::{
    Compiler, Walk,
    assemble::{CALL_DEPTH, IMPORT_COUNT},
    code::{Code, Finished, Label, Operand, Value},
    control::{Join, Sink},
    keep::KeptVariable,
    loops::LoopLabels,
    names::Variable,
    place::Root,
};
use crate::script::{
    fault::{CALL_DEPTH_MAX, FaultKind},
    memory,
    syntax::Function,
    types::Type,
};
use std::collections::BTreeSet;
use wasm_encoder::{Instruction::*, ValType};

/// The fuel for a call itself.
const CALL_COST: i32 = 10;

/// All that is known of the function that is being written.
pub struct Frame<'a> {
    /// With the types of its arguments. The script's top level has none.
    pub name: String,
    /// False for the top level itself, and true for any loop that has been taken out of it.
    is_called: bool,
    pub code: Code,
    pub variables: Vec<Variable<'a>>,
    /// Within a word of the prelude, the variables before this place cannot be seen.
    pub inlined_from: Option<usize>,
    pub fault: FaultLocals,
    /// What is left. It is in its cell only when one function hands over to another.
    pub fuel: Operand,
    /// Where a fault goes: the function's end, and then each `try` that is open.
    pub handlers: Vec<Label>,
    /// Where `return` goes, and what becomes of its value.
    pub exit: Option<(Label, Sink)>,
    pub joins: Vec<Join>,
    pub loops: Vec<LoopLabels>,
    /// The lists that a `for` is going through.
    pub walked_lists: Vec<Root>,
    pub kept: Vec<KeptVariable>,
    /// The places in the interface of the constants that have been read.
    pub constants_read: BTreeSet<usize>,
    /// How many branches, loops and blocks the walk is within.
    pub branches: usize,
}

#[derive(Clone, Copy)]
pub struct FaultLocals {
    pub site: Operand,
    pub values: [Operand; 2],
}

/// A function's name, the types of its arguments, and whether its value is wanted.
pub type InstanceKey = (String, Vec<Type>, bool);

#[derive(Default)]
pub struct Instance {
    /// These are missing while it is being written.
    pub function: Option<Finished>,
    result: Option<Type>,
    pub parameters: Vec<ValType>,
    pub result_lanes: Vec<ValType>,
    calls_itself: bool,
    constants_read: BTreeSet<usize>,
}

impl Default for Frame<'_> {
    fn default() -> Self {
        Self::new(String::new(), &[]).0
    }
}

impl Frame<'_> {
    fn new(name: String, parameters: &[ValType]) -> (Self, Vec<Operand>) {
        let (mut code, parameters) = Code::new(parameters);
        let fault = FaultLocals {
            site: code.lasting_local(ValType::I32),
            values: [(); 2].map(|()| code.lasting_local(ValType::F64)),
        };
        let fuel = code.lasting_local(ValType::I32);
        let frame = Self {
            name,
            is_called: false,
            fuel,
            code,
            variables: Vec::new(),
            inlined_from: None,
            fault,
            handlers: Vec::new(),
            exit: None,
            joins: Vec::new(),
            loops: Vec::new(),
            walked_lists: Vec::new(),
            kept: Vec::new(),
            constants_read: BTreeSet::new(),
            branches: 0,
        };
        (frame, parameters)
    }

    pub fn handler(&self) -> Label {
        *self.handlers.last().expect("a function is within its own handler")
    }

    fn take_fuel(&mut self) {
        let left = self.code.read(ValType::I32, memory::FUEL);
        self.code.set(self.fuel, left);
    }

    pub fn is_top_level(&self) -> bool {
        !self.is_called && self.branches == 1 && self.inlined_from.is_none()
    }
}

impl<'a> Compiler<'a> {
    /// Writes `body` so that the fuel that is left, and any fault which leaves it, are noted in memory.
    pub(super) fn noting_faults(&mut self, body: impl FnOnce(&mut Self) -> Walk<()>) -> Walk<()> {
        self.frame.take_fuel();
        let done = self.frame.code.begin_block();
        let faulted = self.frame.code.begin_block();
        self.frame.handlers.push(faulted);
        body(self)?;
        let Frame { code, fault, .. } = &mut self.frame;
        code.jump(done);
        code.end(faulted);
        code.write(memory::FAULT, fault.site);
        for (cell, value) in memory::FAULT_VALUES.into_iter().zip(fault.values) {
            code.write(cell, value);
        }
        code.end(done);
        let Frame { code, fuel, .. } = &mut self.frame;
        let left = code.whole(I32Sub, &[*fuel, Operand::Whole(code.cost)]);
        code.write(memory::FUEL, left);
        Ok(())
    }

    pub(super) fn call_function(
        &mut self,
        function: &'a Function,
        arguments: Vec<Value>,
        is_wanted: bool,
    ) -> Walk<Value> {
        self.check_arguments_are_not_lost(function, &arguments, is_wanted)?;
        let types: Vec<Type> = arguments.iter().map(|value| value.ty.clone()).collect();
        let name = format!("{}{types:?}{is_wanted}", function.name);
        let key = (function.name.clone(), types.clone(), is_wanted);
        let index = match self.instances.get_index_of(&key) {
            Some(index) => index,
            None => {
                let index = self.add_instance(key, types.iter().flat_map(Type::lanes).collect());
                self.write_instance(index, name.clone(), |compiler, parameters| {
                    let result =
                        compiler.write_body(function, index, &types, parameters, is_wanted)?;
                    Ok(compiler.instances[index].result.insert(result).lanes())
                })?;
                index
            }
        };
        let result = match self.instances[index].result.clone() {
            Some(result) => result,
            None if !is_wanted => Type::Nothing,
            // It calls itself, so what it gives is known only from an earlier walk.
            None => {
                self.instances[index].calls_itself = true;
                self.unknown_in(name, &function.body)?
            }
        };
        let lanes: Vec<Operand> = arguments.into_iter().flat_map(|value| value.lanes).collect();
        let value = self.call_instance(index, &lanes, |code| code.pop_value(&result));
        self.known(value)
    }

    /// Returns its place. It is still to be written.
    pub(super) fn add_instance(&mut self, key: InstanceKey, parameters: Vec<ValType>) -> usize {
        self.instances.insert_full(key, Instance { parameters, ..Instance::default() }).0
    }

    /// `take_results` pops what it leaves on the stack.
    pub(super) fn call_instance<T>(
        &mut self,
        index: usize,
        lanes: &[Operand],
        take_results: impl FnOnce(&mut Code) -> T,
    ) -> T {
        self.frame.constants_read.extend(&self.instances[index].constants_read);
        let Frame { code, fuel, .. } = &mut self.frame;
        code.cost += CALL_COST;
        code.write(memory::FUEL, *fuel);
        let results = take_results(code.apply(Call(IMPORT_COUNT + index as u32), lanes));
        self.frame.take_fuel();

        let Frame { code, fault, .. } = &mut self.frame;
        let site = code.read(ValType::I32, memory::FAULT);
        let has_faulted = code.begin_rare_if(site);
        code.set(fault.site, site);
        for (cell, local) in memory::FAULT_VALUES.into_iter().zip(fault.values) {
            let value = code.read(ValType::F64, cell);
            code.set(local, value);
        }
        self.frame.code.jump(self.frame.handler());
        self.frame.code.end(has_faulted);
        results
    }

    /// `write` is given the parameters, and returns the types that it has left on the stack.
    pub(super) fn write_instance(
        &mut self,
        index: usize,
        name: String,
        write: impl FnOnce(&mut Self, Vec<Operand>) -> Walk<Vec<ValType>>,
    ) -> Walk<()> {
        let (frame, parameters) = Frame::new(name, &self.instances[index].parameters);
        let caller = std::mem::replace(&mut self.frame, Frame { is_called: true, ..frame });
        let line = self.line;
        self.bytes_elsewhere += caller.code.len();
        let result_lanes = write(self, parameters);
        let frame = std::mem::replace(&mut self.frame, caller);
        let instance = &mut self.instances[index];
        instance.result_lanes = result_lanes?;
        self.line = line;
        self.bytes_elsewhere += frame.code.len();
        self.bytes_elsewhere -= self.frame.code.len();
        instance.constants_read = frame.constants_read;
        instance.function = Some(frame.code.finish());
        Ok(())
    }

    /// Returns the type of its result.
    fn write_body(
        &mut self,
        function: &'a Function,
        index: usize,
        types: &[Type],
        parameters: Vec<Operand>,
        is_wanted: bool,
    ) -> Walk<Type> {
        self.line = function.body.line;
        let sink = if is_wanted { self.new_join() } else { Sink::Discard };
        self.add_to_global(CALL_DEPTH, 1);
        self.noting_faults(|compiler| {
            compiler.frame.code.put().global_get(CALL_DEPTH);
            let is_too_deep = compiler.frame.code.whole(I32GtS, &[Operand::Whole(CALL_DEPTH_MAX)]);
            compiler.fault_if(is_too_deep, FaultKind::TooDeep, &[]);
            compiler.burn(Operand::Whole(0));

            let mut lanes = parameters.into_iter();
            for (name, ty) in function.parameters.iter().zip(types) {
                let lanes = lanes.by_ref().take(ty.lanes().len()).collect();
                let mut value = Value { ty: ty.clone(), lanes };
                // The caller only lends its lists.
                if function.body.may_change(name) {
                    value = compiler.copy_lists(value)?;
                }
                compiler.define(name, value, false);
            }
            compiler.with_exit(sink, &function.body)
        })?;
        self.add_to_global(CALL_DEPTH, -1);

        let Sink::Join(join) = sink else { return Ok(Type::Nothing) };
        let Join { value, has_nothing } = self.frame.joins[join].clone();
        let expected = self.unknown_in(self.frame.name.clone(), &function.body)?;
        let value = match value {
            Some(value) => value,
            None if has_nothing => {
                return self.mistake(format!(
                    "{} gives no value: its last line must be one",
                    function.name
                ));
            }
            // It never returns.
            None => self.blank(&expected),
        };
        if self.instances[index].calls_itself && !self.unify(&expected, &value.ty) {
            return self
                .mistake(format!("{} gives both {} and {expected}", function.name, value.ty));
        }
        for lane in value.lanes {
            self.frame.code.push(lane);
        }
        Ok(value.ty)
    }

    /// Zeros, for a value that has not been given yet.
    pub(super) fn blank(&self, ty: &Type) -> Value {
        let zero =
            |lane| if lane == ValType::F64 { Operand::Number(0.0) } else { Operand::Whole(0) };
        Value { ty: ty.clone(), lanes: ty.lanes().into_iter().map(zero).collect() }
    }

    fn add_to_global(&mut self, global: u32, amount: i32) {
        self.frame.code.put().global_get(global).i32_const(amount).i32_add().global_set(global);
    }
}
