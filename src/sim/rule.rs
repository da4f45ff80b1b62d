//! Rules: the small decisions of a game that a user's script may take over.

use super::{ProbeId, RuleId, Value};
use std::{any::Any, fmt, ops::RangeInclusive, sync::Arc};

/// The most inputs and results that a rule has together.
const NUMBERS_MAX: usize = 12;

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub meaning: &'static str,
    pub inputs: &'static [Argument],
    /// A script gives one number, or a list of them. A world gives none.
    pub results: &'static [Output],
    /// Functions that its script is handed, in the language itself. They see its inputs.
    pub helpers: &'static str,
    /// Scripts that do what the built-in Rust does. The first whose choice a board has is the one
    /// for that board. The last is for any other.
    pub built_in: &'static [BuiltIn],
}

#[derive(Debug)]
pub struct Argument {
    pub name: &'static str,
    pub unit: &'static str,
    pub meaning: &'static str,
    /// A typical value, with which a script is tried before it is used.
    pub example: f64,
}

#[derive(Debug)]
pub struct Output {
    pub name: &'static str,
    pub unit: &'static str,
    /// Anything else is a fault, so the game can rely on it.
    pub allowed: RangeInclusive<f64>,
}

#[derive(Debug)]
pub struct BuiltIn {
    /// A constant's name and one of its choices.
    pub when: Option<(&'static str, &'static str)>,
    pub script: &'static str,
}

/// A compiled replacement for a rule.
pub trait Script: Any + Send + Sync {
    fn call(&self, call: &mut Call) -> Result<(), Mistake>;
    /// The value of each line in such a call.
    fn margin(&self, call: &Call) -> Vec<LineValue>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct LineValue {
    /// From 1.
    pub line: usize,
    pub value: String,
}

pub struct Call<'a> {
    pub inputs: &'a [f64],
    /// The board's constants, in the order of their declaration.
    pub constants: &'a [Value],
    pub results: &'a mut [f64],
    /// The latest values of the board's own plots, by name.
    pub plotted: &'a mut [(ProbeId, Option<f64>)],
    /// By all of the board's scripts, so far in this step.
    pub fuel_spent: &'a mut u64,
}

/// What is wrong with a script, in plain words.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    pub message: String,
}

/// A mistake that showed while a game ran.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub rule: RuleId,
    pub mistake: Mistake,
}

/// One board's scripts, through which its game calls its rules.
#[derive(Clone, Default)]
pub struct Rules {
    rules: &'static [Rule],
    /// One for each rule, or none at all if nothing is scripted or watched.
    slots: Vec<Slot>,
    constants: Arc<[Value]>,
    pub plotted: Vec<(ProbeId, Option<f64>)>,
    fuel_spent: u64,
    pub fault: Option<Fault>,
}

#[derive(Clone, Default)]
struct Slot {
    script: Option<Arc<dyn Script>>,
    has_been_called: bool,
    /// The inputs of the last call, and then its results.
    latest: Option<[f64; NUMBERS_MAX]>,
}

impl Rule {
    pub fn id(&self) -> RuleId {
        RuleId::new(self.name)
    }

    /// Whether its script is a whole game.
    pub fn is_a_world(&self) -> bool {
        self.results.is_empty()
    }
}

impl Argument {
    pub const fn new(
        name: &'static str,
        unit: &'static str,
        meaning: &'static str,
        example: f64,
    ) -> Self {
        Self { name, unit, meaning, example }
    }
}

impl Output {
    pub const fn new(name: &'static str, unit: &'static str, allowed: RangeInclusive<f64>) -> Self {
        Self { name, unit, allowed }
    }
}

impl BuiltIn {
    pub const fn always(script: &'static str) -> Self {
        Self { when: None, script }
    }

    pub const fn when(constant: &'static str, choice: &'static str, script: &'static str) -> Self {
        Self { when: Some((constant, choice)), script }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.rule {
            RuleId::WORLD => write!(f, "the world, {}", self.mistake),
            rule => write!(f, "rule {rule}, {}", self.mistake),
        }
    }
}

impl Rules {
    pub fn new(rules: &'static [Rule]) -> Self {
        Self { rules, ..Self::default() }
    }

    /// From now on, remembers each rule's last call.
    pub fn watch(&mut self) {
        self.slots.resize(self.rules.len(), Slot::default());
    }

    pub fn set_script(&mut self, rule: &Rule, script: Option<Arc<dyn Script>>) {
        if script.is_some() || !self.slots.is_empty() {
            self.watch();
            let index = self.index_of(rule);
            self.slots[index].script = script;
        }
    }

    pub fn script(&self, rule: &Rule) -> Option<&Arc<dyn Script>> {
        self.slots.get(self.index_of(rule))?.script.as_ref()
    }

    /// Notes whether the game has called a rule's present script.
    pub fn set_called(&mut self, rule: &Rule, has_been_called: bool) {
        let index = self.index_of(rule);
        if let Some(slot) = self.slots.get_mut(index) {
            slot.has_been_called = has_been_called;
        }
    }

    pub fn constants(&self) -> &Arc<[Value]> {
        &self.constants
    }

    /// The value of each line of a rule's script, for the inputs of its last call.
    pub fn margin(&self, rule: &Rule) -> Vec<LineValue> {
        let Some((script, latest)) = self.script(rule).zip(self.latest(rule)) else {
            return Vec::new();
        };
        script.margin(&Call {
            inputs: &latest[..rule.inputs.len()],
            constants: &self.constants,
            results: &mut [],
            plotted: &mut [],
            fuel_spent: &mut 0,
        })
    }

    pub fn set_constants(&mut self, constants: Arc<[Value]>) {
        self.constants = constants;
    }

    pub fn begin_step(&mut self) {
        self.fuel_spent = 0;
    }

    /// The inputs of a rule's last call, and then its results.
    pub fn latest(&self, rule: &Rule) -> Option<&[f64]> {
        let numbers = self.slots.get(self.index_of(rule))?.latest.as_ref()?;
        Some(&numbers[..rule.inputs.len() + rule.results.len()])
    }

    /// Whether anyone looks at the inputs of a call: a script, or the Code tab.
    pub fn is_watched(&self) -> bool {
        !self.slots.is_empty()
    }

    #[inline]
    pub fn is_scripted(&self, rule: &Rule) -> bool {
        !self.slots.is_empty() && self.slots[self.index_of(rule)].script.is_some()
    }

    /// Whether the game has called a rule's present script.
    pub fn has_run_script(&self, rule: &Rule) -> bool {
        self.is_scripted(rule) && self.slots[self.index_of(rule)].has_been_called
    }

    /// What the rule's script gives, or else `built_in`. After a fault, the built-in rules finish the step.
    #[inline]
    pub fn call<const I: usize, const R: usize>(
        &mut self,
        rule: &'static Rule,
        inputs: [f64; I],
        built_in: impl FnOnce() -> [f64; R],
    ) -> [f64; R] {
        let mut results = built_in();
        if !self.slots.is_empty() {
            self.call_slot(rule, &inputs, &mut results);
        }
        results
    }

    /// The same for drawing: it leaves no trace.
    pub fn peek<const I: usize, const R: usize>(
        &self,
        rule: &'static Rule,
        inputs: [f64; I],
        built_in: impl FnOnce() -> [f64; R],
    ) -> [f64; R] {
        if self.is_scripted(rule) { self.clone().call(rule, inputs, built_in) } else { built_in() }
    }

    /// Calls a rule's script for no other reason than to see whether it faults.
    pub fn try_call(mut self, rule: &'static Rule, inputs: &[f64]) -> Result<(), Mistake> {
        self.watch();
        self.call_slot(rule, inputs, &mut vec![0.0; rule.results.len()]);
        self.fault.map_or(Ok(()), |fault| Err(fault.mistake))
    }

    fn index_of(&self, rule: &Rule) -> usize {
        self.rules
            .iter()
            .position(|each| each.name == rule.name)
            .expect("a game lists all of its rules")
    }

    fn call_slot(&mut self, rule: &'static Rule, inputs: &[f64], results: &mut [f64]) {
        debug_assert_eq!((inputs.len(), results.len()), (rule.inputs.len(), rule.results.len()));
        if self.fault.is_some() {
            return;
        }
        let (index, mut latest) = (self.index_of(rule), [f64::NAN; NUMBERS_MAX]);
        let (given, scripted) = latest[..inputs.len() + results.len()].split_at_mut(inputs.len());
        given.copy_from_slice(inputs);
        match &self.slots[index].script {
            None => scripted.copy_from_slice(results),
            Some(script) => {
                let (constants, plotted, fuel_spent) =
                    (&self.constants, &mut self.plotted, &mut self.fuel_spent);
                match script.call(&mut Call {
                    inputs,
                    constants,
                    results: scripted,
                    plotted,
                    fuel_spent,
                }) {
                    Ok(()) => results.copy_from_slice(scripted),
                    Err(mistake) => self.fault = Some(Fault { rule: rule.id(), mistake }),
                }
            }
        }
        self.slots[index].latest = Some(latest);
        self.slots[index].has_been_called = true;
    }
}
