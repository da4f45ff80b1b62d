//! The Code tab: a rule's script, edited while the boards run.

use super::{exercise::ExerciseCard, variables};
use crate::lab::{Side, scripts};
use crate::lesson::exercise::Exercise;
use crate::script;
use crate::sim::{Rule, constant::Slider, maths::round_spacing, number, rule::Mistake};
use crate::ui::egui::{Id, Label, Ui};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::{Action, bench::Bench, widgets};

const TEXT_SIZES: [f32; 2] = [14.0, 22.0];

pub struct Code {
    target: Target,
    exercise: ExerciseCard,
    wants_focus: bool,
    /// The last draft that was compiled, and what is wrong with it.
    judged: Option<(String, Mistake)>,
}

/// Which script is in the editor.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Target {
    rule: usize,
    /// `None` is both boards.
    side: Option<Side>,
}

impl Code {
    /// Opens on what was being worked on, or else on the lesson's exercise.
    pub fn new(bench: &Bench) -> Self {
        let (first, settings) =
            (bench.lesson.experiment.game.script_setting(0), bench.player.settings());
        let draft = bench.drafts().first().map(|draft| (draft.setting, draft.side));
        let scripted =
            (first..settings.len()).find(|index| settings[*index].has_text()).map(|index| {
                let side = settings[index]
                    .b
                    .as_ref()
                    .map(|b| if b.text().is_empty() { Side::A } else { Side::B });
                (index, side)
            });
        let exercise =
            bench.lesson.exercise.as_ref().map(|exercise| (exercise.setting, exercise.side));
        let (setting, side) = draft.or(scripted).or(exercise).unwrap_or((first, None));
        Self {
            target: Target { rule: setting - first, side },
            exercise: ExerciseCard::default(),
            wants_focus: false,
            judged: None,
        }
    }

    /// Puts the exercise's starter in the editor, unless something has been typed for it already.
    pub fn start_exercise(&mut self, exercise: &Exercise, bench: &mut Bench) {
        (self.target, self.wants_focus) = (Target::of(exercise, bench), true);
        if bench.typed(exercise.setting, exercise.side).is_none() {
            bench.type_script(exercise.setting, exercise.side, &exercise.starter);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Bench,
        is_large: bool,
        actions: &mut Vec<Action>,
    ) {
        let lesson = bench.lesson.clone();
        let game = lesson.experiment.game;
        self.choose_target(ui, bench);
        let Target { rule: index, side } = self.target;
        let (rule, setting) = (&game.about.rules[index], game.script_setting(index));
        ui.add_space(-space::XS);
        ui.label(Type::Caption.quiet(rule.meaning));

        let typed = bench.typed(setting, side).map(String::from);
        let built_in =
            scripts::built_in(game, rule, bench.player.settings(), side.unwrap_or_default());
        let mut text = typed.clone().unwrap_or_else(|| built_in.into());
        let mistake = self.mistake(rule, setting, bench);
        let id = Id::unique(("script", lesson.address(), setting, side.map(Side::letter)));
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let size = TEXT_SIZES[usize::from(is_large)];
        if widgets::editor(
            ui,
            id,
            &mut text,
            size,
            mistake.as_ref().map(|(mistake, _)| mistake.line),
        )
        .changed()
        {
            bench.type_script(setting, side, &text);
        }

        let is_split = bench.player.settings()[setting].on(Side::A)
            != bench.player.settings()[setting].on(Side::B);
        let status = |ui: &mut Ui| {
            let size = if is_large { Type::Body } else { Type::Control };
            ui.add(
                Label::new(match &mistake {
                    Some((Mistake { line, message }, outcome)) => size
                        .text(format!("Line {line}: {message}\n{outcome}"))
                        .color(Palette::of(ui).bad),
                    None if side.is_none() && is_split => size.text(
                        "A and B have different rules. This is A's, and typing here replaces both.",
                    ),
                    None if typed.is_some() => {
                        size.text("Your script is running").color(Palette::of(ui).good)
                    }
                    None => size.quiet("This is what the built-in rule does. Change it."),
                })
                .wrap(),
            );
        };
        // In a narrow column, the words get a line of their own.
        let has_room = ui.available_width() > 480.0;
        if !has_room {
            status(ui);
        }
        widgets::sides(
            ui,
            CONTROL_HEIGHT,
            |ui| has_room.then(|| status(ui)),
            |ui| {
                if ui.button(if is_large { "Smaller" } else { "Larger" }).clicked() {
                    actions.push(Action::ToggleLargeCode);
                }
                if typed.is_some() && ui.button("Use the built-in").clicked() {
                    actions.push(Action::ReplaceScript { setting, side, text: None });
                }
            },
        );

        if let Some(moved) = sliders(ui, &text) {
            bench.type_script(setting, side, &moved);
        }
        if let Some(exercise) = &lesson.exercise {
            let attempt = typed.as_deref().filter(|_| self.target == Target::of(exercise, bench));
            if self.exercise.show(ui, exercise, attempt, bench, actions) {
                self.start_exercise(exercise, bench);
            }
        }
        variables::show(ui, bench, index, side.unwrap_or_default());
    }

    fn choose_target(&mut self, ui: &mut Ui, bench: &Bench) {
        let names: Vec<&str> =
            bench.lesson.experiment.game.about.rules.iter().map(|rule| rule.name).collect();
        let Target { rule, side } = &mut self.target;
        ui.horizontal_wrapped(|ui| {
            *rule = widgets::dropdown(ui, "Rule", names[*rule], &names).unwrap_or(*rule);
            ui.label(Type::Control.quiet("on"));
            ui.spacing_mut().item_spacing.x = space::XS;
            widgets::tabs(
                ui,
                side,
                &[(Some(Side::A), "A"), (Some(Side::B), "B"), (None, "Both")],
                0.0,
            );
        });
    }

    /// What is wrong with the text in the editor, and what follows from that.
    fn mistake(
        &mut self,
        rule: &'static Rule,
        setting: usize,
        bench: &Bench,
    ) -> Option<(Mistake, &'static str)> {
        let side = self.target.side;
        if let Some(draft) =
            bench.drafts().iter().find(|draft| (draft.setting, draft.side) == (setting, side))
        {
            if self.judged.as_ref().is_none_or(|(text, _)| *text != draft.text) {
                let mistake =
                    script::compile(bench.lesson.experiment.game, rule, &draft.text).err();
                self.judged = mistake.map(|mistake| (draft.text.clone(), mistake));
            }
            return Some((self.judged.as_ref()?.1.clone(), "The last good rule keeps running."));
        }
        let boards =
            bench.player.boards().iter().filter(|board| side.is_none_or(|side| side == board.side));
        let fault = boards
            .filter_map(|board| board.rules.fault.as_ref())
            .find(|fault| fault.rule == rule.name)?;
        Some((fault.mistake.clone(), "The run waits here until this is mended."))
    }
}

impl Target {
    fn of(exercise: &Exercise, bench: &Bench) -> Self {
        Self {
            rule: exercise.setting - bench.lesson.experiment.game.script_setting(0),
            side: exercise.side,
        }
    }
}

/// The script's own sliders. Returns its text with a value changed, if one was moved.
fn sliders(ui: &mut Ui, text: &str) -> Option<String> {
    const NOTCHES: f64 = 200.0;
    let mut moved = None;
    for (index, own) in script::sliders(text).unwrap_or_default().iter().enumerate() {
        let slider = Slider::even(own.from, own.to, round_spacing((own.to - own.from) / NOTCHES));
        let track = |ui: &mut Ui| {
            ui.label(Type::Name.text(&own.name));
            widgets::slider(ui, &own.name, slider, own.value, None, Palette::of(ui).violet)
        };
        let reading = |ui: &mut Ui| {
            ui.add_sized([48.0, space::XL], Label::new(number::rounded(own.value, 4)))
        };
        let (value, _) =
            ui.push_id(index, |ui| widgets::sides(ui, space::XL, track, reading)).inner;
        moved = moved.or(value.map(|value| own.moved_to(value.clamp(own.from, own.to), text)));
    }
    moved
}
