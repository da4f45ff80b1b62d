//! The row of plot cards. If a lesson has more plots than fit, a card's title chooses among them.

use super::chart::ChartView;
use crate::lab::chart::titled;
use crate::ui::bench::Bench;
use crate::ui::egui::{Label, Rect, Ui, vec2};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, within};

const CARD_MIN: [f32; 2] = [310.0, 210.0];
const GAP: f32 = 14.0;

#[derive(Default)]
pub struct Plots {
    /// The lesson's plots, those on show first.
    order: Vec<(usize, ChartView)>,
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, room: Rect, bench: &Bench) {
        let specs = &bench.lesson.plots;
        self.order
            .extend((self.order.len()..specs.len()).map(|index| (index, ChartView::default())));
        let fit =
            |axis: usize| (((room.size()[axis] + GAP) / (CARD_MIN[axis] + GAP)) as usize).max(1);
        let across = fit(0).min(specs.len()).max(1);
        let down = fit(1).min(specs.len() / across).max(1);
        let grid = vec2(across as f32, down as f32);
        let stride = (room.size() + vec2(GAP, GAP)) / grid;

        for slot in 0..specs.len().min(across * down) {
            let corner = room.min + stride * vec2((slot % across) as f32, (slot / across) as f32);
            let rect = Rect::from_min_size(corner, stride - vec2(GAP, GAP));
            let inside = rect.shrink2(vec2(space::M, 10.0));
            ui.painter().add(Palette::of(ui).card().inner_margin(0).paint(rect.shrink(1.0)));
            within(ui, inside, |ui| {
                ui.push_id(slot, |ui| self.card(ui, slot, specs.len() > across * down, bench))
            });
        }
    }

    fn card(&mut self, ui: &mut Ui, slot: usize, offers_others: bool, bench: &Bench) {
        let specs = &bench.lesson.plots;
        let chart = specs[self.order[slot].0].chart(&bench.run);
        let title = Type::Heading.text(titled(&chart.title, chart.y.unit));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = space::L;
        let mut chosen = None;
        if offers_others {
            widgets::menu(&widgets::menu_button(ui, title, &chart.title, false), |ui| {
                for (index, spec) in specs.iter().enumerate() {
                    if widgets::menu_item(ui, &spec.title, "", index == self.order[slot].0) {
                        chosen = self.order.iter().position(|(each, _)| *each == index);
                    }
                }
            });
        } else {
            ui.add(Label::new(title).truncate());
        }
        self.order[slot].1.show(ui, &chart);
        if let Some(other) = chosen {
            self.order.swap(slot, other);
        }
    }
}
