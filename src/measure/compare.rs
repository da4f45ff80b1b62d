//! Set-ups side by side. A set-up is what a preset has on its board A.

use crate::parse::Refusal;
use crate::run::{Setting, SettingId, Settings, Side};
use crate::sim::Value;

/// One thing in which set-ups differ, with each one's value. A script's slider may be missing from some.
pub struct Difference {
    pub id: SettingId,
    pub values: Vec<Option<Value>>,
}

impl Difference {
    /// Each value in a few characters.
    pub fn in_brief(&self) -> Vec<String> {
        let brief = |value: &Value| Setting::on_both(value.clone()).brief();
        let mut cells: Vec<String> =
            self.values.iter().map(|value| value.as_ref().map_or("-".into(), brief)).collect();
        // Two long texts may look alike in brief, so each is told by the first set-up that has it.
        for (cell, value) in cells.iter_mut().zip(&self.values) {
            if value.as_ref().is_some_and(|value| value.text().contains('\n')) {
                let first = self.values.iter().position(|each| each == value).unwrap_or_default();
                *cell = format!("text {}, {cell}", first + 1);
            }
        }
        cells
    }
}

pub fn differences(set_ups: &[&Settings]) -> Vec<Difference> {
    let mut differences: Vec<Difference> = Vec::new();
    for (id, _) in set_ups.iter().flat_map(|settings| settings.in_order()) {
        let values: Vec<_> =
            set_ups.iter().map(|each| each.has(id).then(|| each[id].a.clone())).collect();
        if values.iter().any(|value| *value != values[0])
            && differences.iter().all(|each| each.id != id)
        {
            differences.push(Difference { id, values });
        }
    }
    differences
}

pub fn check_same_game(own: &Settings, other: &Settings) -> Result<(), Refusal> {
    let [own, other] = [own, other].map(Settings::game);
    if own == other || own.is_a_world() && other.is_a_world() {
        return Ok(());
    }
    Err(Refusal::OtherGame { own: own.title.clone(), other: other.title.clone() })
}

/// Gives one board of `settings` the set-up of `other`. The other board stays as it is.
pub fn put_on(settings: &Settings, side: Side, other: &Settings) -> Result<Settings, Refusal> {
    check_same_game(settings, other)?;
    let mut new = settings.clone();
    let mut put = |id: SettingId| {
        let kept = settings.has(id).then(|| settings[id].on(side.other()));
        let taken = other.has(id).then(|| &other[id].a);
        let (Some(kept), Some(taken)) = (kept.or(taken), taken.or(kept)) else { return };
        let [a, b] = if side == Side::A { [taken, kept] } else { [kept, taken] };
        new.put(id, Setting { a: a.clone(), b: (a != b).then(|| b.clone()) });
    };
    // The scripts come first, and may set their constants anew.
    other.in_order().for_each(|(id, _)| put(id));
    settings.constants().for_each(|(id, _)| put(id.into()));
    Ok(new)
}
