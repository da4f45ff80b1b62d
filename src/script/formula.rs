//! A formula: one expression over named numbers, written as on a calculator.

use super::{
    Program,
    compile::{Purpose, compile},
    linked::CALL_FUEL,
    machine,
    memory::{self, Cells},
    parse, source,
    syntax::Tree,
    units::{KnownUnits, Units},
};
use crate::sim::rule::Mistake;
use indexmap::IndexSet;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

const BYTES_MAX: usize = 500;

/// A formula whose names need not be known yet.
pub struct Outline(Tree);

fn as_a_script(text: &str) -> Result<String, String> {
    if text.len() > BYTES_MAX {
        return Err(format!("a formula has at most {BYTES_MAX} characters"));
    }
    let mut text = text.trim().to_owned();
    // A zero before a leading minus makes −x² the negative of a square, as it is on paper.
    for (written, meant) in [
        ("^", "**"),
        ("²", "**2"),
        ("×", "*"),
        ("−", "-"),
        ("π", "PI"),
        ("≥", ">="),
        ("≤", "<="),
        ("(-", "(0-"),
    ] {
        text = text.replace(written, meant);
    }
    text.insert_str(0, if text.starts_with('-') { "0" } else { "" });
    Ok(text)
}

impl Outline {
    pub fn of(text: &str) -> Result<Self, String> {
        parse::formula(&as_a_script(text)?).map(Self).map_err(|mistake| mistake.message)
    }

    /// Each once, in the order in which they are written. `PI` is none of them.
    pub fn names(&self) -> Vec<&str> {
        let names: IndexSet<&str> =
            self.0.main.names().into_iter().filter(|name| *name != "PI").collect();
        names.into_iter().collect()
    }

    /// Those of what it gives, if they can be told.
    pub fn units(&self, known: &KnownUnits) -> Option<Units> {
        Units::of_node(&self.0.main, known)
    }

    /// A function in it that takes radians, and is given degrees.
    pub fn given_degrees(&self, known: &KnownUnits) -> Option<&str> {
        Units::given_degrees(&self.0.main, known)
    }

    /// Adds those of its other names, as far as they follow from what it is to give.
    pub fn deduce_units(&self, given: Option<&Units>, known: &mut KnownUnits) {
        for _ in self.names() {
            Units::deduce(&self.0.main, given, known);
        }
    }
}

pub struct Formula(Program);

impl Formula {
    pub fn new(text: &str, names: &[&str]) -> Result<Self, String> {
        let text = as_a_script(text)?;
        Self::compile(&text, names).map_err(|mistake| mistake.message)
    }

    /// For one that is wanted in every frame.
    pub fn remembered(text: &str, names: &[&str]) -> Result<Arc<Self>, String> {
        const REMEMBERED_MAX: usize = 1000;
        static REMEMBERED: Mutex<BTreeMap<String, Result<Arc<Formula>, String>>> =
            Mutex::new(BTreeMap::new());
        let mut remembered = REMEMBERED.lock().expect("compiling does not panic");
        if remembered.len() == REMEMBERED_MAX {
            remembered.clear();
        }
        let entry = remembered.entry(format!("{names:?} {text}"));
        entry.or_insert_with(|| Self::new(text, names).map(Arc::new)).clone()
    }

    fn compile(text: &str, names: &[&str]) -> Result<Self, Mistake> {
        source::check_powers(text)?;
        let compiled = compile(
            Purpose::Formula(names),
            text,
            &parse::formula(text)?,
            &parse::script("")?,
            false,
        );
        Ok(Self(Program::new(compiled.map_err(|flaw| flaw.mistake)?, text)))
    }

    /// The places of the names that it mentions.
    pub fn names_used(&self) -> &[usize] {
        &self.0.interface.inputs_used
    }

    /// Whether it asks a question, such as `cleared > 0`. True counts as 1.
    pub fn gives_truth(&self) -> bool {
        self.0.interface.gives_truth
    }

    /// `None` if a variable that it uses has no value, or if it gives no number, as 1/0 does not.
    pub fn value(&self, values: &[Option<f64>]) -> Option<f64> {
        let interface = &self.0.interface;
        let outcome = machine::with(|machine| {
            let cells = self.0.begin(machine, &[], &[]);
            cells.set_whole(memory::FUEL, CALL_FUEL);
            for place in &interface.inputs_used {
                let Some(value) = values[*place] else { return Ok(None) };
                cells.set_number(interface.inputs.lane(*place), value);
            }
            self.0.run(machine)?;
            Ok(Some(machine.cells().number(interface.results)))
        });
        outcome.ok()?.filter(|value| value.is_finite())
    }
}
