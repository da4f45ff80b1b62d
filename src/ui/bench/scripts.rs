//! Typing scripts on a bench.

use super::Bench;
use crate::lab::{
    Setting, Side,
    plot::{Plot, PlotFields},
    scripts::{self, Draft},
};
use crate::script;
use crate::sim::{Value, constant::Kind};

impl Bench {
    pub fn drafts(&self) -> &[Draft] {
        &self.drafts
    }

    /// What was typed for a rule on one board or both, whether or not it compiles.
    pub fn typed(&self, setting: usize, side: Option<Side>) -> Option<&str> {
        let draft = self.drafts.iter().find(|draft| (draft.setting, draft.side) == (setting, side));
        let running = self.player.settings()[setting].on(side.unwrap_or_default()).text();
        draft.map(|draft| draft.text.as_str()).or((!running.is_empty()).then_some(running))
    }

    /// Text that compiles takes effect. Any other is kept as a draft, and the last good rule runs on.
    pub fn type_script(&mut self, setting: usize, side: Option<Side>, text: &str) {
        let game = self.lesson.experiment.game;
        let Kind::Script(rule) = game.settable[setting].kind else { return };
        if script::compile(game, rule, text).is_ok() {
            self.set_script(setting, side, text);
        } else {
            self.begin_gesture(setting);
            self.drafts.retain(|draft| (draft.setting, draft.side) != (setting, side));
            self.drafts.push(Draft { setting, side, text: text.into() });
        }
    }

    /// With no text, goes back to the built-in rule.
    pub fn set_script(&mut self, index: usize, side: Option<Side>, text: &str) {
        self.begin_gesture(index);
        self.drafts.retain(|draft| (draft.setting, draft.side) != (index, side));
        let value = Value::Text(text.into());
        let mut setting = self.player.settings()[index].clone();
        match side {
            None => setting = Setting { a: value, b: None },
            side => setting.set(side, value),
        }
        if !setting.has_text() {
            setting.b = None;
        }
        self.player.set(index, setting);
    }

    pub(super) fn follow_script_plots(&mut self) {
        let (experiment, game) = (&self.lesson.experiment, self.lesson.experiment.game);
        let names = scripts::plot_names(game, self.player.settings());
        if !names
            .iter()
            .map(|name| &**name)
            .eq(self.script_plots.iter().map(|plot| &*plot.fields.title))
        {
            let plots =
                names.iter().zip(&game.probes[game.own_probes..]).filter_map(|(name, probe)| {
                    let (title, caption) = (name.to_string(), "Plotted by your script".into());
                    let fields = PlotFields {
                        title,
                        caption,
                        y: vec![probe.name.into()],
                        ..PlotFields::default()
                    };
                    Plot::new(fields, experiment, self.lesson.duration).ok()
                });
            self.script_plots = plots.collect();
        }
    }
}
