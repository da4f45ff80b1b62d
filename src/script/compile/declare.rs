//! The constants and the plots that a script has because its text uses them.

use super::{
    Compiler, Purpose, Walk,
    code::{Operand, Value},
    place::Place,
};
use crate::script::{
    interface::{ConstantCell, DeclaredPlot, Source},
    mark::COLOURS,
    memory, source,
    syntax::{Kind, Node},
    types::Type,
    vocabulary::Word,
};
use crate::sim::{
    self, Constant, ConstantId, ProbeId, ProbeInfo, Unit,
    constant::{self, Slider, same_name},
    id::intern,
    maths::round_spacing,
};

const PLOTS_MAX: usize = 100;
pub const INTEGRATORS: [&str; 4] =
    ["explicit-euler", "semi-implicit-euler", "velocity-verlet", "rk4"];

/// The name of a plot's dashed line.
fn theory_of(id: ProbeId) -> ProbeId {
    ProbeId::new(intern(&format!("{id}_theory")))
}

impl<'a> Compiler<'a> {
    /// Gives the script a cell for the constant's value.
    fn constant_cell(&mut self, constant: Constant, source: Source) -> Walk<Place<'a>> {
        let cells = &self.interface.constants;
        let known =
            cells.iter().position(|each| each.constant.id == constant.id && each.source == source);
        let place = known.unwrap_or(cells.len());
        if let constant::Kind::Choice(choices) = &constant.kind {
            for choice in choices {
                self.text_value(choice);
            }
        }
        if known.is_none() {
            let cell = self.cell(1)?;
            self.interface.constants.push(ConstantCell { constant, source, cell });
        }
        self.frame.constants_read.insert(place);
        let ConstantCell { constant, source, cell } = &self.interface.constants[place];
        let ty = match source {
            Source::Toggle => Type::Truth,
            _ if constant.is_number() => Type::Number,
            _ => Type::Text,
        };
        Ok(Place::constant(constant.id.name(), ty, *cell))
    }

    pub(super) fn games_constant(&mut self, constant: &Constant) -> Walk<Place<'a>> {
        self.constant_cell(constant.clone(), Source::Game)
    }

    /// A world that calls `integrate` gets this constant, unless it has its own.
    pub(super) fn integrator(&mut self) -> Walk<Place<'a>> {
        let mut constant = Constant::one_of(INTEGRATORS.into());
        constant.id = ConstantId::new("INTEGRATOR");
        constant.default = sim::Value::Choice("semi-implicit-euler");
        constant.meaning = "How integrate takes a step".into();
        self.constant_cell(constant, Source::Script)
    }

    fn declare(&mut self, name: &str, mut constant: Constant, source: Source) -> Walk<Value> {
        // It must be one word, as on the command line.
        let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
        let mut unique = name.clone();
        for number in 2.. {
            let mut own =
                self.interface.constants.iter().filter(|each| each.source != Source::Game);
            match own.find(|each| same_name(each.constant.id.name(), &unique)) {
                Some(other)
                    if other.constant.default != constant.default || other.source != source =>
                {
                    if self.is_world() {
                        return self
                            .mistake(format!("there is a constant {} already", other.constant.id));
                    }
                    unique = format!("{name}_{number}");
                }
                Some(other) => {
                    unique = other.constant.id.to_string();
                    break;
                }
                None => break,
            }
        }
        constant.id = ConstantId::new(intern(&unique));
        constant.meaning = source::comment_on(self.text, self.line).into();
        let place = self.constant_cell(constant, source)?;
        self.load(&place)
    }

    /// The value of `const NAME = slider(…)` and its like, which take their name from the variable.
    pub(super) fn named_control(&mut self, name: &'a str, value: &'a Node) -> Walk<Option<Value>> {
        if name == "STEP_H" && self.is_world() {
            return self.step_length(value).map(Some);
        }
        let Kind::Call(word, arguments) = &value.kind else { return Ok(None) };
        if self.own_function(word, arguments.len()).is_some()
            || matches!(self.purpose, Purpose::Formula(_))
        {
            return Ok(None);
        }
        let has_a_name = matches!(arguments.first(), Some(Node { kind: Kind::Text(_), .. }));
        let (constant, source) = match (word.as_str(), &arguments[..]) {
            ("slider", _) if !has_a_name => (self.slider(arguments)?, Source::Script),
            ("count", _) => (self.count(arguments)?, Source::Script),
            ("choice", [_, _, ..]) => (self.choice(name, arguments)?, Source::Script),
            ("toggle", [Node { kind: Kind::Truth(is_on), .. }]) => {
                let mut constant = Constant::one_of(vec!["false", "true"]);
                constant.default = sim::Value::Choice(if *is_on { "true" } else { "false" });
                (constant, Source::Toggle)
            }
            _ => return Ok(None),
        };
        self.declare(name, constant, source).map(Some)
    }

    fn step_length(&mut self, value: &'a Node) -> Walk<Value> {
        let given = match &value.kind {
            Kind::Call(word, arguments) if word == "slider" => {
                self.slider(arguments)?.default.number()
            }
            _ => value.plain_number(),
        };
        let Some(given) = given else {
            return self.mistake("STEP_H is a plain number, such as 1/120");
        };
        let mut constant = Constant::step(given);
        if let Err(error) = constant.check(given) {
            return self.mistake(format!("STEP_H: {error}"));
        }
        constant.unit = "s".into();
        self.declare("STEP_H", constant, Source::Script)?;
        self.load(&Place::constant("STEP_H", Type::Number, memory::STEP))
    }

    fn slider(&mut self, arguments: &'a [Node]) -> Walk<Constant> {
        const NOTCHES: f64 = 300.0;
        let (numbers, unit) = match arguments {
            [numbers @ .., Node { kind: Kind::Text(unit), .. }] => (numbers, unit.as_str()),
            numbers => (numbers, ""),
        };
        let numbers: Option<Vec<f64>> = numbers.iter().map(Node::plain_number).collect();
        match numbers.as_deref() {
            Some(&[value, from, to]) if from < to && (to - from).is_normal() => {
                let slider = Slider::even(from, to, round_spacing((to - from) / NOTCHES));
                Ok(Constant::unbounded(value, intern(unit), slider))
            }
            Some([_, _, _]) => {
                self.refuse("a slider's value comes first, then its lowest, and then its highest")
            }
            _ => self.refuse(
                "write a slider with plain numbers, as const NAME = slider(value, lowest, highest)",
            ),
        }
    }

    fn count(&mut self, arguments: &'a [Node]) -> Walk<Constant> {
        let mut constant = self.slider(arguments)?;
        if let constant::Kind::Number { slider: Slider::Even { from, by, .. }, whole, .. } =
            &mut constant.kind
        {
            *whole = true;
            *from = from.ceil();
            *by = by.ceil();
        }
        match constant.default.number() {
            Some(value) if value.fract() != 0.0 => {
                self.mistake(format!("a count is a whole number, and not {value}"))
            }
            _ => Ok(constant),
        }
    }

    fn choice(&mut self, name: &str, arguments: &'a [Node]) -> Walk<Constant> {
        let mut choices: Vec<&str> = Vec::new();
        for node in arguments {
            let choice = self.fixed_text(node, "a choice")?;
            if name == "INTEGRATOR" && !INTEGRATORS.contains(&choice) {
                return self.mistake(format!("the integrators are {}", INTEGRATORS.join(", ")));
            }
            if choices.iter().any(|other| same_name(other, choice)) {
                return self.mistake(format!("\"{choice}\" is there twice"));
            }
            choices.push(intern(choice));
        }
        Ok(Constant::one_of(choices))
    }

    /// Text that is known before the run.
    pub(super) fn fixed_text(&self, node: &'a Node, what: &str) -> Walk<&'a str> {
        match &node.kind {
            Kind::Text(text) if !text.trim().is_empty() => Ok(text),
            Kind::Name(name) if let Some(text) = self.variable(name).and_then(|each| each.text) => {
                Ok(text)
            }
            _ => self.mistake(format!("{what} is fixed text in quotes, such as \"speed\"")),
        }
    }

    /// A comparison with a misspelt choice would just never be true.
    pub(super) fn check_choice(&mut self, symbol: &str, operands: &'a [Node]) -> Walk<()> {
        let (
            "==" | "!=",
            [Node { kind: Kind::Name(name), .. }, Node { kind: Kind::Text(text), .. }],
        ) = (symbol, operands)
        else {
            return Ok(());
        };
        if self.frame.inlined_from.is_some() || self.named(name)?.constant.is_none() {
            return Ok(());
        }
        let constant = self.interface.constants.iter().find(|each| each.constant.id.name() == name);
        match constant.map(|each| &each.constant.kind) {
            Some(constant::Kind::Choice(choices)) if !choices.contains(&text.as_str()) => self
                .refuse(format!("{name} is never \"{text}\": it is one of {}", choices.join(", "))),
            _ => Ok(()),
        }
    }

    pub(super) fn control(&mut self, word: &'static Word, arguments: &'a [Node]) -> Walk<Value> {
        match (word.name(), arguments) {
            ("slider", [Node { kind: Kind::Text(name), .. }, rest @ ..]) => {
                let constant = self.slider(rest)?;
                let name = if name.trim().is_empty() { "slider" } else { name.trim() };
                self.declare(name, constant, Source::Script)
            }
            ("plot", [name, value]) => self.plot(name, value, ""),
            ("plot", [name, value, unit]) => {
                self.plot(name, value, self.fixed_text(unit, "a unit")?)
            }
            ("theory", [name, value]) => {
                let of = ProbeId::new(intern(self.fixed_text(name, "a plot's name")?));
                let value = Value::number(self.number(value)?);
                self.theories.push((of, self.line));
                self.write_probe(theory_of(of), "", value.lanes[0])?;
                Ok(value)
            }
            ("plot" | "theory", _) => self.miswritten(word),
            (name, _) => {
                self.refuse(format!("give a {name} a name: const NAME = {};", word.signature))
            }
        }
    }

    fn plot(&mut self, name: &'a Node, value: &'a Node, unit: &str) -> Walk<Value> {
        let name = self.fixed_text(name, "a plot's name")?;
        if COLOURS.iter().any(|(colour, _)| *colour == unit) {
            return self.mistake("a plot's third argument is its unit. It has its board's colour");
        }
        let id = |ending: &str| ProbeId::new(intern(&format!("{name}{ending}")));
        let value = self.value(value)?;
        let plot = match value.ty {
            Type::Number => DeclaredPlot { title: name.into(), x: None, y: id(""), theory: None },
            Type::Vector => {
                DeclaredPlot { title: name.into(), x: Some(id("_x")), y: id("_y"), theory: None }
            }
            other => {
                return self.mistake(format!("a plot takes a number or a vector, not {other}"));
            }
        };
        for (probe, lane) in plot.x.into_iter().chain([plot.y]).zip(&value.lanes) {
            self.write_probe(probe, unit, *lane)?;
        }
        if !self.interface.plots.contains(&plot) {
            self.interface.plots.push(plot);
        }
        Ok(value)
    }

    fn write_probe(&mut self, id: ProbeId, unit: &str, value: Operand) -> Walk<()> {
        if let Purpose::Rule(game, _) = self.purpose
            && game.probes.keys().any(|probe| same_name(probe.name(), id.name()))
        {
            return self
                .refuse(format!("the game has a probe {id} already: give the plot another name"));
        }
        let known = self.interface.probes.iter().find(|(probe, _)| probe.id == id);
        let cell = match known {
            Some((_, cell)) => *cell,
            None if self.interface.probes.len() >= PLOTS_MAX => {
                return self.mistake(format!("a script can plot at most {PLOTS_MAX} values"));
            }
            None => {
                let probe = ProbeInfo { unit: Unit::Symbol(unit.into()), ..ProbeInfo::plotted(id) };
                let cell = self.cell(1)?;
                self.interface.probes.push((probe, cell));
                cell
            }
        };
        self.check_overflow(&Value::number(value));
        self.frame.code.write(cell, value);
        Ok(())
    }

    /// Puts each theory on its plot, wherever in the text that is.
    pub(super) fn check_theories(&mut self) -> Walk<()> {
        for (of, line) in std::mem::take(&mut self.theories) {
            let Some(plot) =
                self.interface.plots.iter_mut().find(|plot| plot.y == of && plot.x.is_none())
            else {
                self.line = line;
                return self.mistake(format!(
                    "there is no plot(\"{of}\", number) for this theory to go on"
                ));
            };
            plot.theory = Some(theory_of(of));
            let probes = &mut self.interface.probes;
            let unit = probes
                .iter()
                .find(|(probe, _)| probe.id == of)
                .map(|(probe, _)| probe.unit.clone());
            for (probe, _) in probes.iter_mut().filter(|(probe, _)| probe.id == theory_of(of)) {
                probe.is_theory = true;
                probe.unit = unit.clone().expect("a plot has its probe");
            }
        }
        Ok(())
    }
}
