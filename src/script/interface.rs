//! All that is known of a script without running it, and the cells through which the app talks to it.

use super::{fault::FaultSite, memory::Cell, types::Type};
use crate::sim::{Button, Constant, ProbeId, ProbeInfo};
use indexmap::IndexSet;
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Interface {
    pub constants: Vec<ConstantCell>,
    /// Each cell holds NaN until the script plots something.
    pub probes: Vec<(ProbeInfo, Cell)>,
    pub plots: Vec<DeclaredPlot>,
    pub events: IndexSet<&'static str>,
    /// Those that a world listens to.
    pub buttons: Vec<Button>,
    /// The texts that stand in it, by their ids.
    pub texts: BTreeMap<i32, String>,
    /// Of the header and all cells together.
    pub(super) cell_bytes: u32,
    pub(super) faults: Vec<FaultSite>,
    /// The first of a rule's or a formula's.
    pub(super) inputs: Cell,
    pub(super) results: Cell,
    /// The places of the inputs that it mentions.
    pub(super) inputs_used: Vec<usize>,
    /// Whether a formula gives true or false, as 1 or 0.
    pub(super) gives_truth: bool,
    pub(super) kept: Vec<KeptCell>,
    pub(super) margin: Vec<MarginCell>,
}

/// It holds a number as it is, a choice as the id of its text, and a toggle as 0 or 1.
#[derive(Debug)]
pub struct ConstantCell {
    pub constant: Constant,
    pub source: Source,
    pub(super) cell: Cell,
}

/// Who has declared a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Game,
    Script,
    /// The script, as true or false.
    Toggle,
}

/// A plot that is there because a script calls `plot`.
#[derive(Clone, Debug, PartialEq)]
pub struct DeclaredPlot {
    pub title: String,
    /// `None` is time.
    pub x: Option<ProbeId>,
    pub y: ProbeId,
    pub theory: Option<ProbeId>,
}

/// It holds the addresses of the start and the end of a kept value's bytes, or 0 while there are none.
#[derive(Debug)]
pub(super) struct KeptCell {
    pub name: String,
    pub shape: Type,
    pub cell: Cell,
}

/// Its first lane says whether the line was reached, and the others hold its value.
#[derive(Debug)]
pub(super) struct MarginCell {
    pub line: usize,
    pub ty: Type,
    pub cell: Cell,
}

impl Interface {
    pub(super) fn listen_to(&mut self, button: Button) {
        if !self.buttons.contains(&button) {
            self.buttons.push(button);
        }
    }

    pub fn text(&self, id: i32) -> &str {
        self.texts.get(&id).map_or("", String::as_str)
    }
}
