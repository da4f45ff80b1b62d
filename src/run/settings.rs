//! All that is set in an experiment at one time.

use super::{Setting, SettingId, Side, declared::Declared, scripts};
use crate::script::DeclaredPlot;
use crate::sim::{ConstantId, ProbeId, RuleId, Schema, Value, rule::Script};
use indexmap::IndexMap;
use std::{fmt, ops::Index, sync::Arc};

/// One for each of a game's constants and rules, and for each constant that their scripts declare.
#[derive(Clone)]
pub struct Settings {
    declared: Arc<Declared>,
    /// The constants in the schema's order, and then the scripts.
    all: IndexMap<SettingId, Setting>,
}

/// Of a constant that no script declares any more.
static ABSENT: Setting = Setting { a: Value::Choice(""), b: None };

impl Settings {
    pub fn defaults(game: &Arc<Schema>) -> Self {
        let mut all = IndexMap::new();
        for constant in game.constants.values() {
            all.insert(constant.id.into(), Setting::on_both(constant.default.clone()));
        }
        for rule in game.rules {
            all.insert(rule.id().into(), Setting::on_both(Value::Text("".into())));
        }
        Self { declared: Declared::of(game, std::iter::empty()).into(), all }
    }

    /// With all that its scripts declare.
    pub fn schema(&self) -> &Arc<Schema> {
        &self.declared.schema
    }

    /// The schema without that.
    pub fn game(&self) -> &Arc<Schema> {
        &self.declared.game
    }

    pub fn declared_plots(&self) -> &[DeclaredPlot] {
        &self.declared.plots
    }

    /// What any script on either board plots.
    pub fn plotted(&self) -> impl Iterator<Item = ProbeId> {
        self.schema().probes.keys().skip(self.game().probes.len()).copied()
    }

    /// A value that is asked for by its place, as `plot_1`, has the name that the script gives it.
    pub fn proper_id(&self, id: ProbeId) -> ProbeId {
        let by_place = scripts::place_of(id).filter(|_| !self.schema().probes.contains_key(&id));
        by_place.and_then(|place| self.plotted().nth(place)).unwrap_or(id)
    }

    /// What the text gives a constant, if a script declares it.
    pub fn in_the_text(&self, id: impl Into<SettingId>) -> Option<&Setting> {
        let SettingId::Constant(id) = id.into() else { return None };
        self.declared.in_the_text(id)
    }

    /// A rule's script, ready to run.
    pub fn script(&self, rule: RuleId, side: Side) -> Option<Arc<dyn Script>> {
        self.declared.script(rule, side)
    }

    pub fn has(&self, id: impl Into<SettingId>) -> bool {
        self.all.contains_key(&id.into())
    }

    /// A script brings its constants with it. A constant that is not there, or that cannot have the value, stays as it is.
    pub fn put(&mut self, id: impl Into<SettingId>, setting: Setting) {
        let id = id.into();
        if !self.has(id) || self[id] == setting || !self.allows(id, &setting) {
            return;
        }
        self.all.insert(id, setting);
        if let SettingId::Script(_) = id {
            self.declare();
        }
    }

    /// With no side, sets both boards, unless B has its own value.
    pub fn set(&mut self, id: impl Into<SettingId>, side: Option<Side>, value: Value) {
        let id = id.into();
        let mut setting = self[id].clone();
        setting.set(side, value);
        self.put(id, setting);
    }

    /// The value may have been meant for another text's constant of that name.
    fn allows(&self, id: SettingId, setting: &Setting) -> bool {
        let SettingId::Constant(id) = id else { return true };
        setting.values().all(|value| self.schema().constant(id).allows(value))
    }

    fn declare(&mut self) {
        let declared = Declared::of(self.game(), self.scripts());
        let mut all = IndexMap::new();
        for constant in declared.schema.constants.values() {
            let new = declared.default_of(constant);
            let was = self.schema().constants.get(&constant.id);
            let setting = match was
                .filter(|_| self[constant.id].values().all(|value| constant.allows(value)))
            {
                Some(was) => self[constant.id].under_new_text(&self.declared.default_of(was), &new),
                None => new,
            };
            all.insert(constant.id.into(), setting);
        }
        all.extend(self.scripts().map(|(id, setting)| (id.into(), setting.clone())));
        *self = Self { declared: declared.into(), all };
    }

    pub fn iter(&self) -> impl Iterator<Item = (SettingId, &Setting)> {
        self.all.iter().map(|(id, setting)| (*id, setting))
    }

    pub fn constants(&self) -> impl Iterator<Item = (ConstantId, &Setting)> {
        self.iter().filter_map(|(id, setting)| match id {
            SettingId::Constant(id) => Some((id, setting)),
            SettingId::Script(_) => None,
        })
    }

    pub fn scripts(&self) -> impl Iterator<Item = (RuleId, &Setting)> {
        self.iter().filter_map(|(id, setting)| match id {
            SettingId::Script(id) => Some((id, setting)),
            SettingId::Constant(_) => None,
        })
    }

    /// Scripts come first, so that each can be put in turn.
    pub fn in_order(&self) -> impl Iterator<Item = (SettingId, &Setting)> {
        let scripts = self.scripts().map(|(id, setting)| (id.into(), setting));
        scripts.chain(self.constants().map(|(id, setting)| (id.into(), setting)))
    }

    /// What must be put into `other`, in turn, to make it like these.
    pub fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (SettingId, &'a Setting)> {
        self.in_order().filter(|(id, _)| self.differs_in(*id, other))
    }

    /// Equal values count too if their texts give different ones, since a change of text would part them.
    pub fn differs_in(&self, id: SettingId, other: &Self) -> bool {
        self[id] != other[id] || self.in_the_text(id) != other.in_the_text(id)
    }

    /// Whether B has a value of its own for anything.
    pub fn is_split(&self) -> bool {
        self.all.values().any(|setting| setting.b.is_some())
    }

    /// Makes B follow A in everything.
    pub fn join(&mut self) {
        for (id, setting) in self.clone().in_order() {
            self.put(id, Setting::on_both(setting.a.clone()));
        }
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.game() == other.game() && self.all == other.all
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.all.fmt(f)
    }
}

impl<Id: Into<SettingId>> Index<Id> for Settings {
    type Output = Setting;

    fn index(&self, id: Id) -> &Setting {
        self.all.get(&id.into()).unwrap_or(&ABSENT)
    }
}
