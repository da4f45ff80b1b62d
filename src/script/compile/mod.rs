//! Checks a script's types and writes its WebAssembly, in one walk through its tree.
//!
//! Some types, such as that of the items of `[]`, show only further down. The walk notes them, and is
//! made again until it learns nothing new.

mod assemble;
mod call;
mod code;
mod control;
mod declare;
mod draw;
mod expression;
mod function;
mod guard;
mod hoist;
mod keep;
mod list;
mod loops;
mod names;
mod operator;
mod pitfalls;
mod place;
mod result;
mod unify;

use super::{
    fault::FaultSite,
    interface::Interface,
    memory::{self, Cell},
    program::Flaw,
    syntax::{Kind, Tree},
    types::Type,
};
use crate::sim::{ProbeId, Rule, Schema, rule::Mistake};
use function::{Frame, Instance, InstanceKey};
use indexmap::IndexMap;
use names::Variable;
use unify::Unknowns;

/// What a script is for. That decides which words it has, and what it must give.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Rule(&'a Schema, &'static Rule),
    World,
    /// With the names of its variables.
    Formula(&'a [&'a str]),
}

/// Why the walk through a piece of the tree has ended early.
enum Stop {
    Flaw(Flaw),
    /// What follows is never reached, as after `break`.
    Unreachable,
}

type Walk<T> = Result<T, Stop>;

pub struct Compiled {
    pub wasm: Vec<u8>,
    pub interface: Interface,
}

struct Compiler<'a> {
    purpose: Purpose<'a>,
    text: &'a str,
    tree: &'a Tree,
    /// The functions that a rule is handed.
    helpers: &'a Tree,
    /// Whether each line leaves its latest value in a cell.
    has_margin: bool,
    has_try: bool,
    has_view: bool,
    unknowns: &'a mut Unknowns,
    interface: Interface,
    /// The plot of each call of `theory`, and its line.
    theories: Vec<(ProbeId, usize)>,
    /// Whether some way through a rule gives the right kind of result, and what another gives.
    has_result: bool,
    wrong_result: Option<Type>,
    /// The function that is being written.
    frame: Frame<'a>,
    instances: IndexMap<InstanceKey, Instance>,
    /// Those that functions can see too.
    constants: Vec<Variable<'a>>,
    /// Where the walk is.
    line: usize,
    nesting: usize,
    /// The bytes of the functions that are finished or waiting.
    bytes_elsewhere: usize,
    variable_count: usize,
}

pub fn compile(
    purpose: Purpose,
    text: &str,
    tree: &Tree,
    helpers: &Tree,
    has_margin: bool,
) -> Result<Compiled, Flaw> {
    let mut unknowns = Unknowns::default();
    loop {
        let header = match purpose {
            Purpose::World => memory::WORLD_HEADER_BYTES,
            _ => memory::RULE_HEADER_BYTES,
        };
        let compiler = Compiler {
            purpose,
            text,
            tree,
            helpers,
            has_margin,
            has_try: tree.has(&|kind| matches!(kind, Kind::Try { .. })),
            has_view: tree.has(&|kind| matches!(kind, Kind::Call(name, _) if name == "view")),
            unknowns: &mut unknowns,
            interface: Interface { cell_bytes: header, ..Interface::default() },
            theories: Vec::new(),
            has_result: false,
            wrong_result: None,
            frame: Frame::default(),
            instances: IndexMap::new(),
            constants: Vec::new(),
            line: 1,
            nesting: 0,
            bytes_elsewhere: 0,
            variable_count: 0,
        };
        let outcome = compiler.assemble();
        if !unknowns.has_learnt() {
            return outcome;
        }
    }
}

impl Compiler<'_> {
    fn is_world(&self) -> bool {
        matches!(self.purpose, Purpose::World)
    }

    fn flaw(&self, message: impl Into<String>, was_always_refused: bool) -> Flaw {
        Flaw { mistake: Mistake { line: self.line, message: message.into() }, was_always_refused }
    }

    fn mistake<T>(&self, message: impl Into<String>) -> Walk<T> {
        Err(Stop::Flaw(self.flaw(message, false)))
    }

    fn refuse<T>(&self, message: impl Into<String>) -> Walk<T> {
        Err(Stop::Flaw(self.flaw(message, true)))
    }

    /// Room for so many lanes, which the app can write and read.
    fn cell(&mut self, lanes: usize) -> Walk<Cell> {
        let cell = Cell(self.interface.cell_bytes);
        self.interface.cell_bytes = cell.lane(lanes).0;
        if self.interface.cell_bytes > memory::MARKS {
            return self.mistake("this script has too many constants and plots");
        }
        Ok(cell)
    }

    /// Fault sites count from 1. Those of limits are negative.
    fn site(&mut self, site: FaultSite) -> i32 {
        let sign = if site.kind.is_a_limit() { -1 } else { 1 };
        let sites = &mut self.interface.faults;
        if sites.last() != Some(&site) {
            sites.push(site);
        }
        sign * sites.len() as i32
    }
}
