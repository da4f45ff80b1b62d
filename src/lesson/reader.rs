//! Looks up the names in a lesson file, and gives every refusal its line.

use crate::parse::{Place, Refusal, Typed, names, text::line_at};
use crate::run::{Experiment, SettingId, Side};
use crate::sim::{ConstantId, ProbeId, RuleId, Schema};
use crate::world;
use indexmap::IndexMap;
use toml::Spanned;

/// The most claims, plots or experiments in a lesson, and the most values in a claim.
pub const LIST_MAX: usize = 100;

pub type Name = Spanned<String>;
pub type Values = IndexMap<Name, Typed>;

pub struct Reader<'a> {
    pub text: &'a str,
    /// As far as it has been read.
    pub experiment: Experiment,
}

pub fn on_line<T, U>(
    text: &str,
    field: &Spanned<T>,
    read: impl FnOnce(&T) -> Result<U, Refusal>,
) -> Result<U, Refusal> {
    read(field.get_ref())
        .map_err(|refusal| refusal.within(Place::Line(line_at(text, field.span().start))))
}

impl Reader<'_> {
    pub fn at<T, U>(
        &self,
        field: &Spanned<T>,
        read: impl FnOnce(&T) -> Result<U, Refusal>,
    ) -> Result<U, Refusal> {
        on_line(self.text, field, read)
    }

    /// Reads a field that may be left out.
    pub fn optional<T, U>(
        &self,
        field: &Option<Spanned<T>>,
        read: impl FnOnce(&T) -> Result<U, Refusal>,
    ) -> Result<Option<U>, Refusal> {
        field.as_ref().map(|field| self.at(field, read)).transpose()
    }

    pub fn each<T, U>(
        &self,
        fields: &[Spanned<T>],
        read: impl Fn(&T) -> Result<U, Refusal>,
    ) -> Result<Vec<U>, Refusal> {
        fields.iter().map(|field| self.at(field, &read)).collect()
    }

    /// Refuses `field` unless `holds`.
    pub fn require<T>(
        &self,
        field: &Spanned<T>,
        holds: bool,
        refusal: Refusal,
    ) -> Result<(), Refusal> {
        self.at(field, |_| if holds { Ok(()) } else { Err(refusal) })
    }

    pub fn probe(&self, name: &Name) -> Result<ProbeId, Refusal> {
        self.at(name, |name| names::probe(self.experiment.schema(), name))
    }

    pub fn constant(&self, name: &Name) -> Result<ConstantId, Refusal> {
        self.at(name, |name| names::constant(self.experiment.schema(), name))
    }

    pub fn set_world(
        &mut self,
        side: Option<Side>,
        text: &Option<Spanned<String>>,
    ) -> Result<(), Refusal> {
        let Some(text) = text else { return Ok(()) };
        // A mistake in it is named by the file's line.
        let quotes = &self.text[text.span()];
        let first_line = line_at(self.text, text.span().start)
            + usize::from(quotes.get(3..4).is_some_and(|next| "\r\n".contains(next)));
        if let Err(Refusal::Script(fault)) =
            Typed::Text(text.get_ref().clone()).script_for(world::schema(), RuleId::WORLD)
            && quotes.contains('\n')
        {
            return Err(Refusal::Malformed(fault.mistake.message)
                .within(Place::Line(first_line + fault.mistake.line - 1)));
        }
        on_line(self.text, text, |text| {
            if !self.experiment.game().is_a_world() {
                return Err(Refusal::WorldInAGame);
            }
            self.experiment.set(side, RuleId::WORLD, &Typed::Text(text.clone()))
        })
    }

    /// The lesson's experiment with these values set. `find` looks up a constant's name, or a rule's.
    pub fn changed<Id: Into<SettingId>>(
        &self,
        find: fn(&Schema, &str) -> Result<Id, Refusal>,
        both: &Values,
        b: &Values,
    ) -> Result<Experiment, Refusal> {
        let mut experiment = self.experiment.clone();
        for (side, values) in [(None, both), (Some(Side::B), b)] {
            for (name, typed) in values {
                self.at(name, |name| {
                    experiment.set(side, find(self.experiment.schema(), name)?, typed)
                })?;
            }
        }
        Ok(experiment)
    }
}
