//! What a script can use: its rule's inputs and the game's constants, with their latest values.

use crate::run::Side;
use crate::script::vocabulary::{self, Word};
use crate::sim::{
    ConstantId, Rule, Value,
    number::{rounded, with_unit},
};
use crate::ui::egui::{self, Align, Label, Layout, Ui, vec2};
use crate::ui::theme::{Type, space};
use crate::ui::widgets;
use crate::workspace::Desk;

/// The columns keep their widths, so that changing values do not shake the table.
fn row(ui: &mut Ui, name: &str, value: &str, meaning: &str) {
    let cell = |ui: &mut Ui, width: f32, align: Align, text: egui::RichText| {
        ui.allocate_ui_with_layout(vec2(width, space::L), Layout::top_down(align), |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(text).truncate());
        });
    };
    let has_room = ui.available_width() > 400.0;
    ui.horizontal_top(|ui| {
        cell(ui, 120.0, Align::Min, Type::Name.text(name));
        cell(ui, 92.0, Align::Max, Type::Caption.text(value));
        has_room.then(|| ui.add(Label::new(Type::Caption.quiet(meaning)).wrap()));
    });
    if !has_room && !meaning.is_empty() {
        ui.add(Label::new(Type::Caption.quiet(meaning)).wrap());
    }
}

pub fn show(ui: &mut Ui, desk: &Desk, rule: &Rule, side: Side) {
    if rule.is_a_world() {
        return words_of_worlds(ui);
    }
    let lesson = desk.lesson();
    let board = desk.boards().get(side as usize).unwrap_or(&desk.boards()[0]);
    let latest = |place: usize, unit: &str| {
        let value = board
            .rules
            .latest(rule)
            .map(|numbers| numbers[place])
            .filter(|value| value.is_finite());
        with_unit(&value.map_or("…".into(), |value| rounded(value, 4)), unit)
    };
    let constant = |ui: &mut Ui, id: ConstantId| {
        let constant = lesson.schema().constant(id);
        let value = match board.settings[id].on(side) {
            Value::Text(_) => return,
            Value::Choice(choice) => format!("\"{choice}\""),
            number => with_unit(&number.to_string(), &constant.unit),
        };
        row(ui, id.name(), &value, &constant.meaning);
    };

    ui.spacing_mut().item_spacing = vec2(space::M, 3.0);
    ui.label(Type::Heading.text("Variables"));
    for (place, input) in rule.inputs.iter().enumerate() {
        row(ui, input.name, &latest(place, input.unit), input.meaning);
    }
    if !rule.helpers.is_empty() {
        row(
            ui,
            "accel(θ, ω)",
            "rad/s²",
            "A function: how fast omega changes at that angle and rate",
        );
    }
    for id in lesson.sliders.iter().filter(|id| lesson.game().constants.contains_key(*id)) {
        constant(ui, *id);
    }
    ui.add_space(space::XS);
    ui.label(Type::Heading.text(if rule.results.len() == 1 {
        "Result"
    } else {
        "Result, as a list"
    }));
    for (place, result) in (rule.inputs.len()..).zip(rule.results) {
        row(ui, result.name, &latest(place, result.unit), "");
    }

    ui.add_space(space::XS);
    widgets::fold("Other constants").show_unindented(ui, |ui| {
        for id in lesson.experiment.shown_constants().filter(|id| !lesson.sliders.contains(id)) {
            constant(ui, id);
        }
    });
    widgets::fold("How to write a rule").show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::S;
        ui.label("The last line is the result. Earlier lines end in a semicolon.");
        let example = "const GAIN = slider(1, 0, 2);\nplot(\"twice\", GAIN * 2);\nif GAIN > 1 { GAIN ** 2 } else { 1 / 2 }";
        widgets::prose::code(ui, example);
        words(ui, vocabulary::MATHS);
    });
}

fn words_of_worlds(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (title, lists) in [
        (
            "Words for state, input and drawing",
            &[vocabulary::FOR_WORLDS, vocabulary::WORLD_VALUES][..],
        ),
        ("Words for sliders and plots", &[vocabulary::CONTROLS]),
        ("Words for maths, vectors and lists", &[vocabulary::MATHS]),
    ] {
        widgets::fold(title)
            .show_unindented(ui, |ui| lists.iter().for_each(|list| words(ui, list)));
    }
}

fn words(ui: &mut Ui, words: &[Word]) {
    ui.spacing_mut().item_spacing = vec2(space::M, 3.0);
    ui.spacing_mut().interact_size.y = space::L;
    for word in words {
        ui.horizontal_wrapped(|ui| {
            ui.label(Type::Name.text(word.signature));
            ui.label(Type::Caption.quiet(word.help));
        });
    }
}
