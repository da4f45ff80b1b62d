//! The Find sheet: lessons and constants, from the keyboard.

use crate::games;
use crate::lesson::{Lesson, catalogue};
use crate::sim::{ConstantId, Schema};
use crate::store::Store;
use crate::ui::egui::{AtomExt, Button, EventFilter, Key, Modifiers, Role, TextEdit, Ui, vec2};
use crate::ui::theme::{Type, space};
use crate::ui::{Action, widgets};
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
    constant: Option<ConstantId>,
}

/// A constant of the present game is shown on the present lesson, and another's on a lesson about it.
fn everything(present: Option<&Arc<Lesson>>, store: &Store) -> Vec<Found> {
    let mut all = Vec::new();
    for lesson in store.own_lessons().iter().chain(catalogue::all()) {
        let course = if lesson.is_built_in() { &lesson.schema().title } else { "Your own lesson" };
        let about = format!("{course} · {}", lesson.title);
        all.push(Found {
            name: lesson.topic.clone(),
            about,
            lesson: lesson.clone(),
            constant: None,
        });
    }
    for game in games::all() {
        all.extend(constants_of(game, present));
    }
    let lessons = store.own_lessons().iter().chain(catalogue::all());
    all.extend(lessons.filter(|lesson| lesson.game().is_a_world()).flat_map(sliders_of));
    all.sort_by_key(|found| present.is_none_or(|lesson| lesson.game() != found.lesson.game()));
    all
}

fn constants_of(game: &Arc<Schema>, present: Option<&Arc<Lesson>>) -> Vec<Found> {
    let course = catalogue::course(game);
    let mut all = Vec::new();
    for (&id, constant) in &game.constants {
        let here =
            present.filter(|lesson| lesson.game() == game && lesson.experiment.shows_constant(id));
        let about_it = course.iter().copied().find(|lesson| lesson.sliders.contains(&id));
        if let Some(lesson) = here.or(about_it).or(course.last().copied()) {
            let about = format!("{} · {}", game.title, constant.meaning);
            all.push(Found {
                name: id.to_string(),
                about,
                lesson: lesson.clone(),
                constant: Some(id),
            });
        }
    }
    all
}

/// Each world has its own.
fn sliders_of(world: &Arc<Lesson>) -> impl Iterator<Item = Found> {
    world.sliders.iter().map(|&id| Found {
        name: id.to_string(),
        about: format!("{} · {}", world.topic, world.schema().constant(id).meaning),
        lesson: world.clone(),
        constant: Some(id),
    })
}

/// Whether a word of `text` begins with `typed`, but for a slip or another country's spelling.
fn nearly_has(text: &str, typed: &str) -> bool {
    let length = typed.chars().count();
    let slips = match length {
        ..4 => 0,
        4..9 => 1,
        _ => 2,
    };
    text.split(|letter: char| !letter.is_alphanumeric()).any(|word| {
        let start = |length| word.chars().take(length).collect::<String>();
        let mut lengths = length - slips..=length + slips;
        lengths.any(|length| strsim::osa_distance(&start(length), typed) <= slips)
    })
}

/// Every word must occur, or failing that nearly so. Those that have them in their names come first.
fn search(typed: &str, present: Option<&Arc<Lesson>>, store: &Store) -> Vec<Found> {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', '/'], " ");
    let typed = plain(typed);
    let words_of = |found: &Found| {
        let id = if found.constant.is_none() { &found.lesson.id } else { "" };
        plain(&format!("{} {} {id}", found.name, found.about))
    };
    let mut all = everything(present, store);
    let has_all = |text: &str| typed.split_whitespace().all(|word| text.contains(word));
    let is_forgiving = !all.iter().any(|found| has_all(&words_of(found)));
    let is_in = |text: &str| {
        let has = |word| text.contains(word) || is_forgiving && nearly_has(text, word);
        typed.split_whitespace().all(has)
    };
    all.retain(|found| is_in(&words_of(found)));
    all.sort_by_key(|found| (plain(&found.name) != typed.trim(), !is_in(&plain(&found.name))));
    all.truncate(SHOWN_MAX);
    all
}

impl Find {
    /// Returns whether something was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        present: Option<&Arc<Lesson>>,
        store: &Store,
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

        let all = search(&self.typed, present, store);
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
        actions.push(Action::visit(lesson));
        actions.extend(constant.map(Action::GoToConstant));
        true
    }
}
