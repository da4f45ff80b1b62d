//! A program that has been given its places among a board's constants and plots.

use super::{
    Program,
    machine::{self, Machine},
    margin, memory,
    memory::Cells,
    source,
};
use crate::sim::{
    Rule, Schema,
    number::rounded,
    rule::{Call, LineValue, Mistake, Script},
};
use std::sync::Arc;

/// What one call of a rule may spend, and all calls in one step of a board. A sum takes 1.
pub(super) const CALL_FUEL: i32 = 2_000_000;
const STEP_FUEL: u64 = 100_000_000;

#[derive(Debug)]
pub struct Linked {
    pub program: Arc<Program>,
    pub game: Arc<Schema>,
    pub rule: &'static Rule,
    /// For each of the program's constants, its place among the board's.
    pub constants: Vec<usize>,
    /// For each of its probes, the place among those that the board's scripts plot.
    pub probes: Vec<usize>,
}

impl Linked {
    /// `program` is its own, with or without a margin.
    #[inline]
    fn run(&self, program: &Program, call: &Call, machine: &mut Machine) -> Result<(), Mistake> {
        let cells = program.begin(machine, &self.constants, call.constants);
        cells.set_whole(memory::FUEL, CALL_FUEL);
        for (lane, input) in call.inputs.iter().enumerate() {
            cells.set_number(program.interface.inputs.lane(lane), *input);
        }
        program.run(machine)
    }

    /// What the program has plotted, each with its place on the board.
    pub(super) fn plotted(&self, cells: &[u8]) -> impl Iterator<Item = (usize, f64)> {
        let values = self.program.interface.probes.iter().map(|(_, cell)| cells.number(*cell));
        self.probes.iter().copied().zip(values).filter(|(_, value)| !value.is_nan())
    }

    fn on_last_line(&self, message: String) -> Mistake {
        Mistake { line: source::last_line(self.program.text()), message }
    }

    fn read_results(&self, cells: &[u8], results: &mut [f64]) -> Result<(), Mistake> {
        for (lane, (result, output)) in results.iter_mut().zip(self.rule.results).enumerate() {
            *result = cells.number(self.program.interface.results.lane(lane));
            if !result.is_finite() {
                return Err(
                    self.on_last_line(format!("the {} has grown too large to hold", output.name))
                );
            } else if !output.allowed.contains(result) {
                let ends = &output.allowed;
                let [found, min, max] =
                    [*result, *ends.start(), *ends.end()].map(|value| rounded(value, 6));
                return Err(self.on_last_line(format!(
                    "the {} is {found}, but it must be from {min} to {max}",
                    output.name
                )));
            }
        }
        Ok(())
    }
}

impl Script for Linked {
    fn call(&self, call: &mut Call) -> Result<(), Mistake> {
        machine::with(|machine| {
            self.run(&self.program, call, machine)?;
            let cells = machine.cells();
            *call.fuel_spent += (CALL_FUEL - cells.whole(memory::FUEL)) as u64;
            if *call.fuel_spent > STEP_FUEL {
                let message = "this is called so often in one step that it takes too long in all";
                return Err(self.on_last_line(message.into()));
            }
            for (place, value) in self.plotted(cells) {
                call.plotted[place].1 = Some(value);
            }
            self.read_results(cells, call.results)
        })
    }

    fn margin(&self, call: &Call) -> Vec<LineValue> {
        let Some(program) = self.program.with_margin(&self.game, self.rule) else {
            return Vec::new();
        };
        let values = machine::with(|machine| {
            // The lines before a fault have their values all the same.
            let _ = self.run(program, call, machine);
            Ok(margin::read(&program.interface, machine.cells()))
        });
        values.unwrap_or_default()
    }
}

/// A stored script that this release cannot run stops the run when it is first called.
impl Script for Mistake {
    fn call(&self, _: &mut Call) -> Result<(), Mistake> {
        Err(self.clone())
    }

    fn margin(&self, _: &Call) -> Vec<LineValue> {
        Vec::new()
    }
}
