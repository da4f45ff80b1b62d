//! A script that has been compiled, and the running of it.

use super::{
    compile::{self, Compiled, Purpose},
    interface::{Interface, Source},
    machine::{Machine, Module},
    memory::{self, Cells},
    parse, source,
    syntax::{Kind, Tree},
    types::text_id,
};
use crate::sim::{Rule, Schema, Value, rule::Mistake};
use indexmap::IndexMap;
use std::sync::{Arc, Mutex, OnceLock};

pub const BYTES_MAX: usize = 20_000;
/// So many programs are remembered, as a replay goes through every text that was typed.
const REMEMBERED_MAX: usize = 256;

#[derive(Debug)]
pub struct Program {
    pub interface: Interface,
    text: Box<str>,
    /// The header and the cells as each call begins with them.
    blank: Vec<u8>,
    module: Module,
    /// Why it may be no more than the first half of what someone is typing.
    unfinished: Option<Mistake>,
    /// The same script, made to leave each line's value behind. That is slower.
    with_margin: OnceLock<Option<Box<Self>>>,
}

#[derive(Clone, Debug)]
pub struct Flaw {
    pub mistake: Mistake,
    /// Whether no release has ever run such a script. If one may have, a stored file with it must still open.
    pub was_always_refused: bool,
}

impl From<Mistake> for Flaw {
    fn from(mistake: Mistake) -> Self {
        Self { mistake, was_always_refused: true }
    }
}

impl Program {
    /// `game` is the schema with nothing that scripts have added.
    pub fn of(game: &Schema, rule: &'static Rule, text: &str) -> Result<Arc<Self>, Flaw> {
        type Remembered = IndexMap<(String, &'static str, String), Result<Arc<Program>, Flaw>>;
        static REMEMBERED: Mutex<Option<Remembered>> = Mutex::new(None);
        let mut remembered = REMEMBERED.lock().expect("compiling does not panic");
        let remembered = remembered.get_or_insert_default();

        let key = (game.id.clone(), rule.name, text.to_owned());
        let outcome = remembered
            .shift_remove(&key)
            .unwrap_or_else(|| Self::compile(game, rule, text, false).map(Arc::new));
        if remembered.len() == REMEMBERED_MAX {
            remembered.shift_remove_index(0);
        }
        if text.len() <= BYTES_MAX {
            remembered.insert(key, outcome.clone());
        }
        outcome
    }

    fn compile(
        game: &Schema,
        rule: &'static Rule,
        text: &str,
        has_margin: bool,
    ) -> Result<Self, Flaw> {
        if text.len() > BYTES_MAX {
            let message = format!("a script has at most {BYTES_MAX} characters");
            return Err(Mistake { line: 1, message }.into());
        }
        source::check_powers(text)?;
        let tree = parse::script(text)?;
        let helpers = parse::script(rule.helpers)?;
        let purpose = if rule.is_a_world() { Purpose::World } else { Purpose::Rule(game, rule) };
        let compiled =
            compile::compile(purpose, text, &tree, &helpers, has_margin).map_err(|flaw| Flaw {
                was_always_refused: flaw.was_always_refused || rule.is_a_world(),
                ..flaw
            })?;
        Ok(Self { unfinished: unfinished(&tree, text), ..Self::new(compiled, text) })
    }

    pub(super) fn new(Compiled { wasm, interface }: Compiled, text: &str) -> Self {
        let mut blank = vec![0; interface.cell_bytes as usize];
        blank.set_whole(memory::HEAP_TOP, memory::HEAP as i32);
        for (_, cell) in &interface.probes {
            blank.set_number(*cell, f64::NAN);
        }
        let module = Module::new(wasm);
        Self {
            interface,
            text: text.into(),
            blank,
            module,
            unfinished: None,
            with_margin: OnceLock::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its WebAssembly module.
    pub fn wasm(&self) -> &[u8] {
        self.module.bytes()
    }

    /// What marks it as half typed, though it compiles.
    pub fn unfinished(&self) -> Option<&Mistake> {
        self.unfinished.as_ref()
    }

    /// It has the same constants, probes and kept values.
    pub(super) fn with_margin(&self, game: &Schema, rule: &'static Rule) -> Option<&Self> {
        self.with_margin
            .get_or_init(|| Self::compile(game, rule, &self.text, true).ok().map(Box::new))
            .as_deref()
    }

    /// Returns the cells of the next call. `places` says where each of its constants is among `values`.
    #[inline]
    pub(super) fn begin<'a>(
        &self,
        machine: &'a mut Machine,
        places: &[usize],
        values: &[Value],
    ) -> &'a mut [u8] {
        let cells = machine.begin(&self.blank);
        for (constant, place) in self.interface.constants.iter().zip(places) {
            match (&values[*place], constant.source) {
                (Value::Number(number), _) => cells.set_number(constant.cell, *number),
                (word, Source::Toggle) => {
                    cells.set_whole(constant.cell, (word.text() == "true").into())
                }
                (word, _) => cells.set_whole(constant.cell, text_id(word.text())),
            }
        }
        cells
    }

    #[inline]
    pub(super) fn run(&self, machine: &mut Machine) -> Result<(), Mistake> {
        machine.run(&self.module)?;
        let cells = machine.cells();
        match cells.whole(memory::FAULT).unsigned_abs() as usize {
            0 => Ok(()),
            site => Err(self.interface.faults[site - 1].mistake(cells)),
        }
    }
}

/// On the way to `x += v * dt;` lies `x += v`, and on the way to `x / 0.5` lies `x / 0`.
fn unfinished(tree: &Tree, text: &str) -> Option<Mistake> {
    let divides_by_zero = |kind: &Kind| match kind {
        Kind::Call(operator, operands) if operator == "/" => {
            operands.last().is_some_and(|divisor| matches!(divisor.kind, Kind::Number(0.0)))
        }
        Kind::Assign { operator: Some("/"), value, .. } => matches!(value.kind, Kind::Number(0.0)),
        _ => false,
    };
    if let Some(node) = tree.find(&divides_by_zero) {
        return Some(Mistake { line: node.line, message: "this divides by 0".into() });
    }
    let Kind::Block(statements) = &tree.main.kind else { return None };
    let is_open = matches!(statements.last()?.kind, Kind::Assign { .. } | Kind::Let { .. });
    let line = source::last_line(text);
    let is_ended = source::code_on(text, line).trim_end().ends_with([';', '}', '{']);
    let ends_the_text = text.lines().skip(line).all(|rest| !rest.contains('}'));
    (is_open && !is_ended && ends_the_text)
        .then(|| Mistake { line, message: "end this line with a ;".into() })
}
