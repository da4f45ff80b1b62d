//! The Code tab: a rule's script or a world, edited while the boards run.

mod editor;
mod exercise;
mod margin;
mod stages;
mod status;
mod variables;

use super::constants::Constants;
use crate::document::{Control, Document, TextBox};
use crate::run::{SettingId, Side, scripts};
use crate::script::{source::call_around, vocabulary::words_for};
use crate::sim::{ConstantId, Rule, RuleId, Value};
use crate::store::Preferences;
use crate::ui::egui::{Id, Key, Label, Modifiers, RichText, Ui, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Desk, Edit, StoreCommand, Transport};
use crate::world;
use editor::{Editor, Look};
use exercise::ExerciseCard;
use std::time::Duration;

const TEXT_SIZES: [f32; 2] = [13.5, 22.0];
/// A mistake is marked in red only once the typing has paused for so many seconds.
const PATIENCE: f64 = 0.9;
const FIRST_LINE: &str = "circle(vec(cos(t), sin(t)), 0.2);";

pub struct Code {
    /// `None` in a game with no rules.
    shown: Option<ScriptPlace>,
    editor: Editor,
    margin: margin::Margin,
    status: status::Status,
    exercise: ExerciseCard,
    pub stages: stages::Stages,
    wants_focus: bool,
    typed_at: f64,
}

/// Which script is in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ScriptPlace {
    rule: RuleId,
    /// `None` is both boards.
    side: Option<Side>,
}

impl ScriptPlace {
    fn of_exercise(document: &Document) -> Option<Self> {
        let exercise = document.lesson.exercise.as_ref()?;
        Some(Self { rule: exercise.rule, side: exercise.side })
    }

    fn is_a_world(self) -> bool {
        self.rule == RuleId::WORLD
    }

    fn text_box(self) -> TextBox {
        TextBox::Setting(self.rule.into(), self.side)
    }

    /// Gives nothing while the rule is the built-in one.
    fn typed(self, document: &Document) -> Option<&str> {
        let text = document.typed(self.text_box());
        (!text.is_empty() || document.drafts.contains_key(&self.text_box())).then_some(text)
    }
}

impl Code {
    /// Opens on what was being worked on, or else on the lesson's exercise.
    pub fn new(document: &Document) -> Self {
        let draft = document.drafts.keys().find_map(|text_box| match *text_box {
            TextBox::Setting(SettingId::Script(rule), side) => Some(ScriptPlace { rule, side }),
            _ => None,
        });
        let scripted = document.settings.scripts().find(|(_, script)| script.has_text()).map(
            |(rule, script)| {
                let is_on_b = |b: &Value| rule != RuleId::WORLD && !b.text().is_empty();
                let side = script.b.as_ref().map(|b| if is_on_b(b) { Side::B } else { Side::A });
                ScriptPlace { rule, side }
            },
        );
        let first = document
            .lesson
            .schema()
            .rules
            .first()
            .map(|rule| ScriptPlace { rule: rule.id(), side: None });
        Self {
            shown: draft.or(scripted).or(ScriptPlace::of_exercise(document)).or(first),
            exercise: ExerciseCard::default(),
            stages: Default::default(),
            wants_focus: document.lesson.game().is_a_world() && scripted.is_none(),
            editor: Editor::default(),
            margin: Default::default(),
            status: Default::default(),
            typed_at: f64::NEG_INFINITY,
        }
    }

    /// Puts the exercise's starter in the editor, unless something has been typed for it already.
    pub fn start_exercise(&mut self, document: &Document, actions: &mut Vec<Action>) {
        let (Some(exercise), Some(place)) =
            (&document.lesson.exercise, ScriptPlace::of_exercise(document))
        else {
            return;
        };
        self.shown = Some(place);
        self.wants_focus = true;
        self.stages.end();
        let given =
            document.lesson.experiment.settings[place.rule].on(place.side.unwrap_or_default());
        if place.typed(document).is_none_or(|typed| place.is_a_world() && typed == given.text()) {
            actions.push(
                Edit::ReplaceScript(place.rule, place.side, Some(exercise.starter.clone())).into(),
            );
        }
    }

    /// Keeps the text of the stage that has been reached in the editor.
    pub fn follow_stage(&mut self, document: &Document) {
        if self.stages.follow(document) {
            let side = document.settings[RuleId::WORLD].b.is_some().then_some(Side::A);
            self.shown = Some(ScriptPlace { rule: RuleId::WORLD, side });
            self.editor.must_show_added = true;
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        preferences: &Preferences,
        constants: &mut Constants,
        actions: &mut Vec<Action>,
    ) {
        let document = desk.document();
        self.stages.show(ui, desk, actions);
        let Some(place) = self.shown.map(|place| choose(ui, place, document)) else { return };
        self.shown = Some(place);
        let rule = document.lesson.game().rule(place.rule);
        let typed = place.typed(document);
        let status = self.edit(ui, desk, place, preferences, actions);
        footer(ui, status, place, document, preferences, actions);
        if place.is_a_world() && typed.is_none() {
            examples(ui, place, actions);
        }

        let is_declared = |id: &ConstantId| {
            document.settings.in_the_text(*id).is_some() && document.offers(Control::Constant(*id))
        };
        let declared: Vec<ConstantId> =
            document.experiment().shown_constants().filter(is_declared).collect();
        constants.show_these(ui, desk, &declared, actions);
        if let Some(exercise) = &document.lesson.exercise {
            let given =
                document.lesson.experiment.settings[place.rule].on(place.side.unwrap_or_default());
            let is_begun = |typed: &&str| {
                !place.is_a_world() || *typed != given.text() || *typed == exercise.starter
            };
            let attempt = typed
                .filter(|_| Some(place) == ScriptPlace::of_exercise(document))
                .filter(is_begun);
            if self.exercise.show(ui, exercise, attempt, desk, actions) {
                self.start_exercise(document, actions);
            }
        }
        variables::show(ui, desk, rule, place.side.unwrap_or_default());
    }

    /// Shows the editor, and returns what is to be said under it.
    fn edit(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        place: ScriptPlace,
        preferences: &Preferences,
        actions: &mut Vec<Action>,
    ) -> RichText {
        let document = desk.document();
        let game = document.lesson.game();
        let rule = game.rule(place.rule);
        let built_in = scripts::built_in(rule, &document.settings, place.side.unwrap_or_default());
        let mut text = place.typed(document).unwrap_or(built_in).to_owned();
        let id = Id::unique(("script", document.lesson.address(), place));
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        if has_focus && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter)) {
            actions.push(Transport::Restart.into());
        }

        let now = ui.input(|input| input.time);
        let patience_left = Duration::try_from_secs_f64(self.typed_at + PATIENCE - now).ok();
        let is_patient = patience_left.is_some() || self.editor.is_offering_names();
        if let Some(left) = patience_left {
            ui.ctx().request_repaint_after(left);
        }
        let trouble = self.status.trouble(place, desk);
        let look = Look {
            id,
            size: TEXT_SIZES[usize::from(preferences.large_code)],
            rows: if place.is_a_world() && !preferences.large_code { 14 } else { 7 },
            hint: &if place.is_a_world() {
                format!("Type here. Try {FIRST_LINE}")
            } else {
                String::new()
            },
            marked: trouble.as_ref().filter(|_| !is_patient).map(|each| each.mistake.line),
            added: if place.side == Some(Side::B) { &[] } else { self.stages.added(document) },
            values: self.margin.values(ui, desk, place, &text),
            game,
            rule,
        };
        if self.editor.show(ui, &mut text, &look) {
            self.typed_at = now;
            actions.push(Edit::Type(place.text_box(), text.clone()).into());
        }

        let help = self.editor.cursor.and_then(|cursor| help_on_call(&text, cursor, rule));
        match (trouble, is_patient) {
            (Some(trouble), false) => trouble.words().color(Palette::of(ui).bad),
            (Some(trouble), true) => help.unwrap_or(trouble.words().weak()),
            (None, _) => help
                .filter(|_| place.is_a_world())
                .unwrap_or_else(|| status::standing(place, desk, Palette::of(ui))),
        }
    }
}

/// Of the word whose arguments are being typed.
fn help_on_call(text: &str, cursor: usize, rule: &Rule) -> Option<RichText> {
    let name = call_around(text, cursor)?;
    let word = words_for(rule).find(|word| word.name() == name)?;
    Some(RichText::new(format!("{}\n{}", word.signature, word.help)).weak())
}

fn choose(ui: &mut Ui, mut place: ScriptPlace, document: &Document) -> ScriptPlace {
    let rules = document.lesson.game().rules;
    let names: Vec<&str> = rules.iter().map(|rule| rule.name).collect();
    ui.horizontal_wrapped(|ui| {
        if !place.is_a_world()
            && let Some(chosen) = widgets::dropdown(ui, "Rule", place.rule.name(), &names)
        {
            place.rule = rules[chosen].id();
        }
        ui.label(Type::Control.quiet(if place.is_a_world() { "The text of board" } else { "on" }));
        ui.spacing_mut().item_spacing.x = space::XS;
        widgets::tabs(
            ui,
            &mut place.side,
            &[(Some(Side::A), "A"), (Some(Side::B), "B"), (None, "Both")],
            0.0,
        );
    });
    if !place.is_a_world() {
        ui.add_space(-space::XS);
        ui.label(Type::Caption.quiet(document.lesson.game().rule(place.rule).meaning));
    }
    place
}

fn footer(
    ui: &mut Ui,
    status: RichText,
    place: ScriptPlace,
    document: &Document,
    preferences: &Preferences,
    actions: &mut Vec<Action>,
) {
    let size = if preferences.large_code { Type::Body } else { Type::Control };
    let status = Label::new(status.font(size.font())).wrap();
    let script = &document.settings[place.rule];
    let buttons = |ui: &mut Ui| {
        if ui.button(if preferences.large_code { "Smaller" } else { "Larger" }).clicked() {
            let changed =
                Preferences { large_code: !preferences.large_code, ..preferences.clone() };
            actions.push(StoreCommand::SetPreferences(changed).into());
        }
        let Some(typed) = place.typed(document) else { return };
        if !place.is_a_world() {
            if ui.button("Use the built-in").clicked() {
                actions.push(Edit::ReplaceScript(place.rule, place.side, None).into());
            }
            return;
        }
        if ui.button("Save the text").clicked() {
            actions.push(Action::SaveWorld(typed.into()));
        }
        if place.side == Some(Side::B) && script.b.is_some() && ui.button("Use A's").clicked() {
            actions.push(Edit::ReplaceScript(place.rule, None, Some(script.a.to_string())).into());
        }
    };
    // Two lines of words have room, so that what is below stands still. In a narrow column they get a row of their own.
    if ui.available_width() > 480.0 {
        widgets::row(CONTROL_HEIGHT + space::S).show(ui, |ui| ui.add(status), buttons);
    } else {
        ui.add(status);
        widgets::row(CONTROL_HEIGHT).show(ui, |_| {}, buttons);
    }
}

fn examples(ui: &mut Ui, place: ScriptPlace, actions: &mut Vec<Action>) {
    ui.label(Type::Heading.text("Or start from an example"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        for (name, text) in world::EXAMPLES {
            if ui.button(name).clicked() {
                actions.push(Edit::ReplaceScript(place.rule, place.side, Some(text.into())).into());
                actions.push(Transport::Restart.into());
            }
        }
    });
}
