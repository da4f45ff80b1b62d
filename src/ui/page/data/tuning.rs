//! The Tune view: the free constants, the goals, and what the search has found.

use super::{
    form::{self, entry, number_row},
    free_constants,
};
use crate::document::Document;
use crate::measure::tune::{self, TuneFields, TuneJob, Verdict};
use crate::parse::Refusal;
use crate::run::Job;
use crate::sim::{
    ConstantId,
    number::{exact, with_unit},
};
use crate::ui::egui::{Label, Ui};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::{Action, sheets::Sheet, widgets};
use crate::workspace::{Command, Desk, Edit};

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let document = desk.document();
    let mut fields = document.tuning.clone();
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.spacing_mut().interact_size.y = CONTROL_HEIGHT - space::S;

    goals(ui, &mut fields, document);
    player(ui, document, actions);
    ui.add_space(space::XS);
    ui.label(Type::Heading.text("What may change"));
    free_constants::show(ui, document, &mut fields.free);
    widgets::fold("Seeds and time").show(ui, |ui| effort(ui, &mut fields, document, actions));

    if fields != document.tuning {
        actions.push(Action::Typed(Edit::AskOfTuning(fields)));
    }
    ui.add_space(space::XS);
    ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
    search(ui, desk, actions);
}

/// There is always one empty box more.
fn goals(ui: &mut Ui, fields: &mut TuneFields, document: &Document) {
    let quantities = form::listed_quantities(document);
    let probe =
        document.lesson.headline.map_or(quantities[quantities.len().min(2) - 1], Into::into);
    let mut goals = fields.goals.clone();
    let names: Vec<&str> = quantities.iter().map(|quantity| quantity.name()).collect();
    let heading = |ui: &mut Ui| ui.label(Type::Heading.text("Goals"));
    let menu = |ui: &mut Ui| widgets::dropdown(ui, "Measures", "Measures", &names);
    if let Some(place) = widgets::row(CONTROL_HEIGHT - space::S).show(ui, heading, menu).1 {
        let id = ui.scope_id().with(("goal", goals.len()));
        ui.memory_mut(|memory| memory.request_focus(id));
        goals.push(format!("{} = ", names[place]));
    }
    goals.push(String::new());
    for (place, goal) in goals.iter_mut().enumerate() {
        let hint = if place == 0 { "A goal, such as seconds = 90" } else { "Another goal" };
        entry(
            ui,
            ui.scope_id().with(("goal", place)),
            &format!("Goal {}", place + 1),
            hint,
            goal,
            f32::INFINITY,
        );
    }
    while goals.pop_if(|goal| goal.is_empty()).is_some() {}

    ui.label(
        Type::Caption.quiet(format!(
            "Or: max {probe}, min {probe}, median({probe}) = 5, {probe} > 0 = 70 %"
        )),
    );
    fields.goals = goals;
}

/// Sets both of the autopilot's slips to one level.
fn player(ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
    let [Some(delay), Some(error)] =
        ConstantId::PILOT_SLIPS.map(|id| document.settings.game().constants.get(&id))
    else {
        return;
    };
    let mut levels = vec![("perfect", [0.0; 2])];
    levels.extend(
        delay
            .named
            .iter()
            .zip(error.named)
            .map(|((name, delay), (_, error))| (*name, [*delay, *error])),
    );
    let present =
        ConstantId::PILOT_SLIPS.map(|id| document.settings[id].a.number().unwrap_or_default());
    let current =
        levels.iter().find(|(_, values)| *values == present).map_or("my own", |(name, _)| name);
    let names: Vec<&str> = levels.iter().map(|(name, _)| *name).collect();
    if let Some(place) =
        form::row(ui, "Played by", |ui| widgets::dropdown(ui, "Played by", current, &names))
    {
        actions.push(
            Edit::SetNumbers(ConstantId::PILOT_SLIPS.into_iter().zip(levels[place].1).collect())
                .into(),
        );
    }
    ui.label(Type::Caption.quiet("The levels are a model, not fitted to people"));
}

fn effort(ui: &mut Ui, fields: &mut TuneFields, document: &Document, actions: &mut Vec<Action>) {
    let mut complain =
        |refusal: Refusal| actions.push(Action::Say(format!("That was not done: {refusal}")));
    let mut trials = fields.trials.unwrap_or(tune::TRIALS).to_string();
    if number_row(ui, "Seeds for each", &mut trials, "") {
        fields.trials = form::parse_trials(&trials)
            .map_err(&mut complain)
            .ok()
            .map(|trials| trials.min(u32::MAX.into()))
            .or(fields.trials);
    }
    let mut seconds = exact(fields.seconds.unwrap_or(document.lesson.duration.seconds()));
    if number_row(ui, "Longest run", &mut seconds, "s") {
        fields.seconds = form::parse_duration(&seconds)
            .map_err(complain)
            .ok()
            .map(|time| time.seconds())
            .or(fields.seconds);
    }
}

fn search(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let palette = Palette::of(ui);
    let fields = &desk.document().tuning;
    let brief = desk.document().brief();
    if let Some(job) = desk.tuning().filter(|job| !job.is_done()) {
        let progress = |ui: &mut Ui| ui.add(Label::new(job.progress_in_words()).wrap());
        if widgets::row(CONTROL_HEIGHT).show(ui, progress, |ui| ui.button("Cancel")).1.clicked() {
            actions.push(Command::StopTuning.into());
        }
        return;
    }
    // It can be clicked at any time, since a value that is still being typed may be what it lacks.
    if widgets::primary(ui, "Search", 96.0).clicked() {
        actions.push(Command::Tune.into());
    }
    if let Err(refusal) = &brief
        && !fields.goals.is_empty()
        && !fields.free.is_empty()
    {
        ui.label(Type::Caption.text(refusal.to_string()).color(palette.bad));
    }
    let Some(job @ TuneJob { verdict: Some(verdict), .. }) = desk.tuning() else { return };
    let shown = palette.card().inner_margin(space::M).show(ui, |ui| match verdict {
        Ok(verdict) => {
            let is_outdated = !brief.is_ok_and(|brief| brief.asks_the_same_as(&job.brief));
            result(ui, verdict, is_outdated, desk.document(), actions)
        }
        Err(refusal) => {
            _ = ui.colored_label(palette.bad, format!("The search has stopped: {refusal}"))
        }
    });
    // Once for each search, its result is brought into view.
    let id = ui.scope_id().with("runs of the result on show");
    if ui.data(|data| data.get_temp(id)) != Some(job.runs()) {
        ui.data_mut(|data| data.insert_temp(id, job.runs()));
        shown.response.scroll_to_me(None);
    }
}

fn result(
    ui: &mut Ui,
    verdict: &Verdict,
    is_outdated: bool,
    document: &Document,
    actions: &mut Vec<Action>,
) {
    let palette = Palette::of(ui);
    let line = |ui: &mut Ui, left, right| {
        widgets::row(18.0).show(ui, |ui| ui.add(Label::new(left).truncate()), |ui| ui.label(right))
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    for (id, value) in &verdict.constants {
        let value = with_unit(&exact(*value), &document.schema().constant(*id).unit);
        line(ui, Type::Name.text(id.name()), Type::Control.text(value));
    }
    ui.separator();
    for judged in &verdict.goals {
        let (mark, colour) =
            if judged.is_met { ("", palette.good) } else { ("missed: ", palette.bad) };
        line(
            ui,
            Type::Control.text(&judged.goal.text),
            Type::Control.text(format!("{mark}{}", judged.figure())).color(colour),
        );
    }
    let remarks = [&[verdict.summary()][..], &verdict.remarks].concat();
    ui.label(Type::Caption.quiet(remarks.join(" ")));
    if is_outdated {
        ui.label(
            Type::Caption
                .text("The game or the goals have changed since this search.")
                .color(palette.violet),
        );
    }
    let is_applied = verdict
        .constants
        .iter()
        .all(|(id, value)| document.settings[*id].a.number() == Some(*value));
    let can_apply = verdict.constants.iter().all(|(id, _)| document.settings.has(*id));
    if !is_applied && can_apply && ui.button("Apply").clicked() {
        actions.push(Edit::SetNumbers(verdict.constants.clone()).into());
    } else if is_applied && ui.button("Take them as code…").clicked() {
        actions.push(Action::Show(Sheet::Code(Default::default())));
    }
}
