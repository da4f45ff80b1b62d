//! The Code tab: a rule's script, edited while the boards run.

mod exercise;
mod variables;

use crate::document::{Document, TextBox};
use crate::parse::Refusal;
use crate::run::{SettingId, Side, scripts};
use crate::script;
use crate::sim::{RuleId, Value, constant::Slider, maths::round_spacing, number, rule::Mistake};
use crate::store::Preferences;
use crate::ui::egui::{Id, Label, RichText, Ui};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Desk, Edit, StoreCommand};
use exercise::ExerciseCard;

const TEXT_SIZES: [f32; 2] = [14.0, 22.0];

pub struct Code {
    /// `None` in a game with no rules.
    shown: Option<ScriptPlace>,
    exercise: ExerciseCard,
    wants_focus: bool,
    /// The last draft that was compiled, and what is wrong with it.
    judged: Option<(ScriptPlace, String, Option<Mistake>)>,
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
                let side =
                    script.b.as_ref().map(|b| if b.text().is_empty() { Side::A } else { Side::B });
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
            wants_focus: false,
            judged: None,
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
        if place.typed(document).is_none() {
            actions.push(
                Edit::ReplaceScript(place.rule, place.side, Some(exercise.starter.clone())).into(),
            );
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        preferences: &Preferences,
        actions: &mut Vec<Action>,
    ) {
        let document = desk.document();
        let Some(place) = self.shown.map(|place| choose(ui, place, document)) else { return };
        self.shown = Some(place);
        let rule = document.lesson.schema().rule(place.rule);
        ui.add_space(-space::XS);
        ui.label(Type::Caption.quiet(rule.meaning));

        let typed = place.typed(document);
        let built_in = scripts::built_in(rule, &document.settings, place.side.unwrap_or_default());
        let mut text = typed.unwrap_or(built_in).to_owned();
        let mistake = self.mistake(place, desk);
        let id = Id::unique(("script", document.lesson.address(), place));
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let size = TEXT_SIZES[usize::from(preferences.large_code)];
        let marked = mistake.as_ref().map(|(mistake, _)| mistake.line);
        if widgets::editor(ui, id, &mut text, size, marked).changed() {
            actions.push(Edit::Type(place.text_box(), text.clone()).into());
        }

        let size = if preferences.large_code { Type::Body } else { Type::Control };
        let status =
            Label::new(status(place, desk, mistake, Palette::of(ui)).font(size.font())).wrap();
        let buttons = |ui: &mut Ui| {
            if ui.button(if preferences.large_code { "Smaller" } else { "Larger" }).clicked() {
                let changed =
                    Preferences { large_code: !preferences.large_code, ..preferences.clone() };
                actions.push(StoreCommand::SetPreferences(changed).into());
            }
            if typed.is_some() && ui.button("Use the built-in").clicked() {
                actions.push(Edit::ReplaceScript(place.rule, place.side, None).into());
            }
        };
        // In a narrow column, the words get a line of their own.
        if ui.available_width() > 480.0 {
            widgets::row(CONTROL_HEIGHT).show(ui, |ui| ui.add(status), buttons);
        } else {
            ui.add(status);
            widgets::row(CONTROL_HEIGHT).show(ui, |_| {}, buttons);
        }

        if let Some(moved) = sliders(ui, &text) {
            actions.push(if document.drafts.contains_key(&place.text_box()) {
                Edit::Type(place.text_box(), moved).into()
            } else {
                Edit::Drag(place.rule.into(), place.side, Value::Text(moved.into())).into()
            });
        }
        if let Some(exercise) = &document.lesson.exercise {
            let attempt = typed.filter(|_| Some(place) == ScriptPlace::of_exercise(document));
            if self.exercise.show(ui, exercise, attempt, desk, actions) {
                self.start_exercise(document, actions);
            }
        }
        variables::show(ui, desk, rule, place.side.unwrap_or_default());
    }

    /// What is wrong with the text in the editor, and what follows from that.
    fn mistake(&mut self, place: ScriptPlace, desk: &Desk) -> Option<(Mistake, &'static str)> {
        let document = desk.document();
        if let Some(draft) = document.drafts.get(&place.text_box()) {
            if self
                .judged
                .as_ref()
                .is_none_or(|(judged, text, _)| *judged != place || text != draft)
            {
                let mistake = match document.mistake_in(place.text_box()) {
                    Some(Refusal::Script(fault)) => Some(fault.mistake),
                    _ => None,
                };
                self.judged = Some((place, draft.clone(), mistake));
            }
            return Some((self.judged.as_ref()?.2.clone()?, "The last good rule keeps running."));
        }
        // A fault of an earlier script has no line in this one.
        let boards = desk.boards().iter().filter(|board| {
            place.side.is_none_or(|side| side == board.side)
                && board.settings[place.rule].on(board.side)
                    == document.settings[place.rule].on(board.side)
        });
        let fault = boards
            .filter_map(|board| board.rules.fault.as_ref())
            .find(|fault| fault.rule == place.rule)?;
        Some((fault.mistake.clone(), "The run waits here until this is mended."))
    }
}

fn choose(ui: &mut Ui, mut place: ScriptPlace, document: &Document) -> ScriptPlace {
    let rules = document.lesson.schema().rules;
    let names: Vec<&str> = rules.iter().map(|rule| rule.name).collect();
    ui.horizontal_wrapped(|ui| {
        if let Some(chosen) = widgets::dropdown(ui, "Rule", place.rule.name(), &names) {
            place.rule = rules[chosen].id();
        }
        ui.label(Type::Control.quiet("on"));
        ui.spacing_mut().item_spacing.x = space::XS;
        widgets::tabs(
            ui,
            &mut place.side,
            &[(Some(Side::A), "A"), (Some(Side::B), "B"), (None, "Both")],
            0.0,
        );
    });
    place
}

fn status(
    place: ScriptPlace,
    desk: &Desk,
    mistake: Option<(Mistake, &str)>,
    palette: &Palette,
) -> RichText {
    let document = desk.document();
    let side = place.side.unwrap_or_default();
    let script = &document.settings[place.rule];
    let rule = document.lesson.schema().rule(place.rule);
    let has_run = desk.boards().iter().any(|board| {
        place.side.is_none_or(|side| side == board.side) && board.rules.has_run_script(rule)
    });
    if let Some((Mistake { line, message }, outcome)) = mistake {
        RichText::new(format!("Line {line}: {message}\n{outcome}")).color(palette.bad)
    } else if document.drafts.contains_key(&place.text_box()) {
        RichText::new("This draft is not running. Any change to it tries it again.")
    } else if place.side.is_none() && script.on(Side::A) != script.on(Side::B) {
        RichText::new("A and B have different rules. This is A's, and typing here replaces both.")
    } else if desk.playback().settings()[place.rule].on(side) != script.on(side) {
        RichText::new("The moment on show ran with an earlier rule. Restart to run this one.")
            .color(palette.violet)
    } else if place.typed(document).is_some() && !has_run {
        RichText::new("Your script is ready, but nothing on the board has used this rule since.")
            .color(palette.violet)
    } else if place.typed(document).is_some() {
        RichText::new("Your script is running").color(palette.good)
    } else {
        RichText::new("This is what the built-in rule does. Change it.").weak()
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
            ui.push_id(index, |ui| widgets::row(space::XL).show(ui, track, reading)).inner;
        moved = moved.or(value.map(|value| own.moved_to(value.clamp(own.from, own.to), text)));
    }
    moved
}
