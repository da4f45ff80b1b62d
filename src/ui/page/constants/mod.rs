//! The constants' column: the lesson's few first, and the game's others folded below.

mod row;

use crate::document::Document;
use crate::lesson::Lesson;
use crate::parse::Refusal;
use crate::run::Experiment;
use crate::sim::{ConstantId, constant::Kind};
use crate::ui::egui::{Align2, Button, FocusDirection, Ui, pos2, vec2};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::{Action, view::View, widgets};
use crate::workspace::{Desk, Edit};
use row::Row;

/// What a click on the board writes into a text constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub constant: ConstantId,
    pub character: char,
}

#[derive(Default)]
pub struct Constants {
    pub brush: Option<Brush>,
    /// One that has been searched for, until it has the focus.
    pub wanted: Option<ConstantId>,
    /// For which constant the last thing typed was refused, and why.
    refusal: Option<(ConstantId, Refusal)>,
    seed_refusal: Option<Refusal>,
    /// Whether rows are being shown without their meanings.
    is_brief: bool,
}

/// The lesson's few in columns that end as level as they can, each with its height.
fn packed(desk: &Desk, width: f32) -> Vec<(Vec<ConstantId>, f32)> {
    const COLUMN_MIN: f32 = 200.0;
    let height = |id: &ConstantId| {
        let constant = &desk.document().schema().constant(*id);
        Row { constant, desk, refusal: None, is_brief: true }.brief_height()
    };
    let mut ids = desk.document().first_constants();
    // A level would need the whole screen.
    ids.retain(|id| !matches!(desk.document().schema().constant(*id).kind, Kind::Text(_)));
    ids.sort_by(|a, b| height(b).total_cmp(&height(a)));
    let count = (((width + space::XL) / (COLUMN_MIN + space::XL)) as usize).max(1);
    let mut columns = vec![(Vec::new(), 0.0_f32); count];
    for id in ids {
        let lowest = columns.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is one");
        lowest.0.push(id);
        lowest.1 += height(&id);
    }
    columns
}

impl Constants {
    /// Only the lesson's own, side by side where there is room.
    pub fn show_few(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        self.show_these(ui, desk, &desk.document().first_constants(), actions);
    }

    /// As `show_few`, in the little room that a projector has.
    pub fn show_briefly(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        self.is_brief = true;
        ui.spacing_mut().item_spacing = vec2(space::XL, 0.0);
        let packed = packed(desk, ui.available_width());
        ui.columns(packed.len(), |columns| {
            for (ui, (ids, _)) in columns.iter_mut().zip(packed) {
                for id in ids {
                    ui.vertical(|ui| self.row(ui, desk, id, None, actions));
                }
            }
        });
        self.is_brief = false;
    }

    /// What `show_briefly` needs at this width.
    pub fn brief_height(desk: &Desk, width: f32) -> f32 {
        packed(desk, width).into_iter().map(|(_, height)| height).fold(0.0, f32::max)
    }

    pub fn show_these(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        ids: &[ConstantId],
        actions: &mut Vec<Action>,
    ) {
        let across = ((ui.available_width() / 270.0) as usize).max(1);
        for ids in ids.chunks(across) {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.x = space::XL;
                ui.columns(across, |columns| {
                    for (ui, id) in columns.iter_mut().zip(ids) {
                        ui.vertical(|ui| self.row(ui, desk, *id, None, actions));
                    }
                });
            });
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        id: ConstantId,
        held: Option<Brush>,
        actions: &mut Vec<Action>,
    ) {
        let is_wanted = self.wanted == Some(id);
        if is_wanted {
            // With nothing focused, the next control to be laid out takes the focus.
            ui.memory_mut(|memory| {
                memory.stop_text_input();
                memory.move_focus(FocusDirection::Next);
            });
        }
        let refusal = self.refusal.as_ref().filter(|(on, _)| *on == id).map(|(_, refusal)| refusal);
        let constant = &desk.document().schema().constant(id);
        let row = Row { constant, desk, refusal, is_brief: self.is_brief };
        let mut character = held.filter(|brush| brush.constant == id).map(|brush| brush.character);
        for asked in ui.push_id(id, |ui| row.show(ui, &mut character)).inner {
            self.refusal =
                asked.map(|action| actions.push(action)).err().map(|refusal| (id, refusal));
        }
        if is_wanted {
            ui.ctx().request_repaint();
            self.wanted.take_if(|_| ui.memory(|memory| memory.focused().is_some()));
        }
        self.brush = self.brush.or(character.map(|character| Brush { constant: id, character }));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, view: &mut View, actions: &mut Vec<Action>) {
        let document = desk.document();
        // A brush lasts only while its palette can be seen, to put it down again.
        let held = self.brush.take();
        for id in document.first_constants() {
            self.row(ui, desk, id, held, actions);
        }
        if document.offered.0.is_some() {
            ui.label(Type::Caption.quiet("Whoever made this preset chose its controls."));
            if ui.button("Show all controls").clicked() {
                actions.push(Edit::OfferEverything.into());
            }
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        self.others(ui, desk, held, actions);
        if !desk.lesson().game().overlays.is_empty() {
            widgets::fold("Overlays").show_unindented(ui, |ui| overlays(ui, desk.lesson(), view));
        }
        // It would empty the page.
        if desk.lesson().is_a_bare_world() {
            return;
        }
        ui.add_space(space::S);
        let is_changed = Edit::ResetToLesson
            .applied_to(document, desk.boards())
            .is_ok_and(|reset| reset != *document);
        if ui.add_enabled(is_changed, Button::new("Reset to lesson")).clicked() {
            self.refusal = None;
            actions.push(Edit::ResetToLesson.into());
        }
    }

    fn others(&mut self, ui: &mut Ui, desk: &Desk, held: Option<Brush>, actions: &mut Vec<Action>) {
        let document = desk.document();
        let given = &document.lesson.experiment;
        let first = document.first_constants();
        let others: Vec<ConstantId> =
            document.experiment().shown_constants().filter(|id| !first.contains(id)).collect();
        let group_of = |id: &ConstantId| &document.schema().constants[id].group;
        let must_open = self.wanted.is_some_and(|id| others.contains(&id));
        let fold = widgets::fold("All constants").open(must_open.then_some(true)).show_unindented(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = space::S;
                for group in others.chunk_by(|a, b| group_of(a) == group_of(b)) {
                    ui.label(Type::Caption.quiet(group_of(&group[0]).to_uppercase()));
                    for id in group {
                        self.row(ui, desk, *id, held, actions);
                    }
                }
                self.seed(ui, document, actions);
            },
        );

        let is_reseeded = document.seed != given.seed && given.hidden.is_none();
        let changed = others.iter().filter(|id| document.settings[**id] != *document.home_of(**id));
        if let count @ 1.. = changed.count() + usize::from(is_reseeded) {
            let at = pos2(ui.max_rect().right(), fold.header_response.rect.center().y);
            let words = format!("{count} changed");
            ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                words,
                Type::Caption.font(),
                Palette::of(ui).accent,
            );
        }
    }

    fn seed(&mut self, ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
        let field = |ui: &mut Ui| widgets::value_field(ui, "seed", &document.seed.to_string(), "");
        let (_, typed) = widgets::row(26.0).show(ui, |ui| ui.label(Type::Name.text("seed")), field);
        if let Some(seed) = typed.as_deref().map(Experiment::parse_seed) {
            self.seed_refusal =
                seed.map(|seed| actions.push(Action::Typed(Edit::Seed(seed)))).err();
        }
        ui.label(match &self.seed_refusal {
            Some(refusal) => Type::Caption.text(refusal.to_string()).color(Palette::of(ui).bad),
            None => Type::Caption.quiet("Each seed gives a different run"),
        });
    }
}

fn overlays(ui: &mut Ui, lesson: &Lesson, view: &mut View) {
    ui.spacing_mut().interact_size.y = 28.0;
    for overlay in &lesson.schema().overlays {
        // The others could give a hidden constant away.
        if lesson.experiment.hidden.is_some() && !lesson.overlays.contains(overlay.name) {
            continue;
        }
        let mut is_on = view.overlays.contains(overlay.name);
        if ui.checkbox(&mut is_on, overlay.title).changed() && !view.overlays.remove(overlay.name) {
            view.overlays.insert(overlay.name);
        }
    }
}
