//! The grid of plot cards. If there are more plots than fit, a card's title chooses among them.

mod card;
mod chart;
mod underlay;

pub use chart::{ChartView, Pick};

use crate::lesson::Lesson;
use crate::measure::{plot::Plot, tune::TuneJob};
use crate::picture::chart::{Bounds, Chart};
use crate::ui::Action;
use crate::ui::egui::{Rect, Ui, vec2};
use crate::ui::theme::{Palette, space};
use crate::ui::widgets::within;
use crate::workspace::Desk;
use card::{Card, plain_card};

pub const CARD_MIN: [f32; 2] = [310.0, 210.0];
const GAP: f32 = 14.0;

/// Whose plots are on show.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Lesson,
    Notebook,
    /// The search, once there is one.
    Tuning,
}

#[derive(Default)]
pub struct Plots {
    /// Those on show come first.
    cards: Vec<Card>,
    /// How many were on show in the last frame.
    shown: usize,
    /// Whether they have been shown in this frame.
    is_drawn: bool,
    pub source: Source,
    /// Those of the charts that are not of the run.
    other_views: Vec<ChartView>,
    /// The title of one that would give the prediction away.
    held_back: Option<String>,
}

impl Plots {
    pub fn holding_back(lesson: &Lesson) -> Self {
        Self {
            held_back: lesson.prediction.as_ref().and_then(|each| each.plot.clone()),
            ..Self::default()
        }
    }

    pub fn notebook_zoom(&self) -> Option<Bounds> {
        self.other_views.first()?.zoomed
    }

    pub fn show(&mut self, ui: &mut Ui, room: Rect, desk: &Desk, actions: &mut Vec<Action>) {
        self.follow(desk);
        let others: Option<Vec<Chart>> = match self.source {
            Source::Lesson => None,
            Source::Notebook => Some(desk.lab().charts().into()),
            Source::Tuning => desk.tuning().map(TuneJob::charts),
        };
        let count = others.as_ref().map_or(self.cards.len(), Vec::len);
        self.other_views.resize(others.as_ref().map_or(0, Vec::len), ChartView::default());
        let fit =
            |axis: usize| (((room.size()[axis] + GAP) / (CARD_MIN[axis] + GAP)) as usize).max(1);
        let across = fit(0).min(count).max(1);
        let down = fit(1).min(count / across).max(1);
        let stride = (room.size() + vec2(GAP, GAP)) / vec2(across as f32, down as f32);
        let slots = count.min(across * down);
        self.shown = if others.is_some() { 0 } else { slots };
        self.is_drawn = true;

        let titles: Vec<String> = self.cards.iter().map(|card| card.plot.title.clone()).collect();
        for slot in 0..slots {
            let corner = room.min + stride * vec2((slot % across) as f32, (slot / across) as f32);
            let rect = Rect::from_min_size(corner, stride - vec2(GAP, GAP));
            ui.painter().add(Palette::of(ui).card().inner_margin(0).paint(rect.shrink(1.0)));
            if let Some(chart) = others.as_ref().map(|charts| &charts[slot]) {
                within(ui, rect.shrink2(vec2(space::M, space::S)), |ui| {
                    ui.push_id(slot, |ui| plain_card(ui, chart, &mut self.other_views[slot]))
                });
                continue;
            }
            let card =
                |ui: &mut Ui| self.cards[slot].show(ui, &titles[self.shown..], desk, actions);
            if let Some(other) = within(ui, rect.shrink2(vec2(space::M, space::S)), |ui| {
                ui.push_id(slot, card).inner
            }) {
                self.cards.swap(slot, self.shown + other);
            }
        }
    }

    /// Gives the plot of that title the last place on show, unless it has one.
    pub fn bring_into_view(&mut self, title: &str, desk: &Desk) {
        self.held_back.take_if(|held| held == title);
        let was_there = self.cards.iter().take(self.shown).any(|card| card.plot.title == title);
        self.follow(desk);
        if let Some(place) =
            self.cards.iter().position(|card| card.plot.title == title).filter(|_| !was_there)
        {
            // The first plot keeps its place if there is room for both.
            let slot = self.shown.saturating_sub(1).min(place);
            self.cards[slot..=place].rotate_right(1);
        }
    }

    /// Shows the plot that answers the prediction, if it is still held back.
    pub fn stop_holding_back(&mut self, desk: &Desk) {
        if let Some(title) = self.held_back.clone() {
            self.bring_into_view(&title, desk);
        }
    }

    /// The plots that this frame has shown.
    pub fn take_on_show(&mut self) -> Vec<Plot> {
        let count = if std::mem::take(&mut self.is_drawn) { self.shown } else { 0 };
        self.cards.iter().take(count).map(|card| card.plot.clone()).collect()
    }

    /// Keeps one card for each plot. A plot that is added takes the last place on show.
    fn follow(&mut self, desk: &Desk) {
        self.cards.retain(|card| desk.plots().contains(&card.plot));
        for (index, plot) in desk.plots().iter().enumerate() {
            let is_held_back = self.held_back.as_ref() == Some(&plot.title);
            if !is_held_back && self.cards.iter().all(|card| card.plot != *plot) {
                let is_own = index >= desk.lesson().plots.len();
                let place = if is_own { self.shown.max(2) - 1 } else { index };
                self.cards.insert(place.min(self.cards.len()), Card::new(plot.clone()));
            }
        }
    }
}
