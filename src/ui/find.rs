//! The Find sheet: lessons and constants, from the keyboard.

use super::egui::{AtomExt, Button, EventFilter, Key, Modifiers, Role, TextEdit, Ui, vec2};
use super::theme::{Type, space};
use super::{Action, widgets};
use crate::games;
use crate::lesson::{Lesson, catalogue};
use crate::sim::GameKind;
use std::sync::Arc;

const SHOWN_MAX: usize = 9;

#[derive(Default)]
pub struct Find {
    typed: String,
    chosen: usize,
}

struct Found {
    name: String,
    /// What else it is known by.
    about: String,
    lesson: Arc<Lesson>,
    constant: Option<usize>,
}

/// A constant of the present game is shown on the present lesson, and another's on a lesson about it.
fn everything(present: Option<&Arc<Lesson>>) -> Vec<Found> {
    let lesson = |lesson: &Arc<Lesson>| Found {
        name: lesson.topic.clone(),
        about: format!("{} · {}", lesson.experiment.game.about.title, lesson.title),
        lesson: lesson.clone(),
        constant: None,
    };
    let constants = |game: &'static GameKind| {
        let (course, here) =
            (catalogue::course(game), present.filter(|lesson| lesson.experiment.game == game));
        game.constants().iter().enumerate().filter_map(move |(index, constant)| {
            let can_set = |lesson: &&Arc<Lesson>| lesson.experiment.check_settable(index).is_ok();
            let about_it = course.iter().copied().find(|lesson| lesson.sliders.contains(&index));
            let lesson = here.filter(can_set).or(about_it).or(course.last().copied())?.clone();
            let about = format!("{} · {}", game.about.title, constant.meaning);
            Some(Found { name: constant.name.clone(), about, lesson, constant: Some(index) })
        })
    };
    let mut all: Vec<Found> = catalogue::all()
        .iter()
        .map(lesson)
        .chain(games::all().iter().flat_map(constants))
        .collect();
    all.sort_by_key(|found| {
        present.is_none_or(|lesson| lesson.experiment.game != found.lesson.experiment.game)
    });
    all
}

/// Every word must occur. Those that have them in their names come first.
fn search(typed: &str, present: Option<&Arc<Lesson>>) -> Vec<Found> {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', '/'], " ");
    let typed = plain(typed);
    let is_in = |text: &str| typed.split_whitespace().all(|word| plain(text).contains(word));
    let id = |found: &Found| {
        if found.constant.is_none() { found.lesson.id().to_owned() } else { String::new() }
    };
    let mut all = everything(present);
    all.retain(|found| is_in(&format!("{} {} {}", found.name, found.about, id(found))));
    all.sort_by_key(|found| (plain(&found.name) != typed.trim(), !is_in(&found.name)));
    all.truncate(SHOWN_MAX);
    all
}

impl Find {
    /// Returns whether something was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        present: Option<&Arc<Lesson>>,
        actions: &mut Vec<Action>,
    ) -> bool {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, enter) =
            (pressed(Key::ArrowDown), pressed(Key::ArrowUp), pressed(Key::Enter));
        let edit = TextEdit::singleline(&mut self.typed)
            .hint_text("A lesson or a constant")
            .char_limit(60);
        let field = ui.add(edit.desired_width(f32::INFINITY).margin(space::S));
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Search"));
        field.request_focus();
        let arrows =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(field.id, arrows));

        let all = search(&self.typed, present);
        let from = if field.changed() { 0 } else { self.chosen };
        self.chosen = (from + down).saturating_sub(up).min(all.len().saturating_sub(1));
        let mut taken = all.get(self.chosen).filter(|_| enter > 0);
        // The sheet keeps its height, so that the field stays where it is.
        let height = (SHOWN_MAX as f32 * 34.0).min(ui.ctx().content_rect().height() - 220.0);
        widgets::scrolling(ui, height, |ui| {
            ui.set_min_height(height);
            ui.spacing_mut().item_spacing.y = space::XS;
            for (place, found) in all.iter().enumerate() {
                let name = if found.constant.is_some() { Type::Name } else { Type::Control }
                    .text(&found.name);
                let about = Type::Caption.quiet(&found.about).atom_shrink(true);
                let row = Button::selectable(place == self.chosen, (name, about))
                    .gap(space::M)
                    .truncate();
                let response = ui.add(row.min_size(vec2(ui.available_width(), 0.0)));
                if place == self.chosen && down + up > 0 {
                    response.scroll_to_me(None);
                }
                if widgets::named(
                    response,
                    Role::Button,
                    &format!("{}: {}", found.name, found.about),
                )
                .clicked()
                {
                    taken = Some(found);
                }
            }
            if all.is_empty() {
                ui.label(Type::Control.quiet("Nothing has all of those words."));
            }
        });
        let Some(Found { lesson, constant, .. }) = taken else { return false };
        actions.extend(
            (!present.is_some_and(|present| Arc::ptr_eq(present, lesson)))
                .then(|| Action::Visit(lesson.clone())),
        );
        actions.extend(constant.map(Action::GoToConstant));
        true
    }
}
