//! The edge of a side column, which can be dragged to resize it.

use crate::store::{Preferences, SideColumn, Store};
use crate::ui::Action;
use crate::ui::egui::{CursorIcon, Id, Rect, Role, Sense, Stroke, Ui};
use crate::ui::theme::Palette;
use crate::ui::widgets;
use crate::workspace::StoreCommand;

const COLUMN_MIN: f32 = 260.0;
const GRIP: f32 = 7.0;

#[derive(Default)]
pub struct Dividers {
    /// The column that is being resized, and its share of the window so far.
    dragged: Option<(SideColumn, f32)>,
}

impl Dividers {
    /// The boards always keep about a third of the window.
    pub fn width_of(&self, column: SideColumn, window: f32, store: &Store) -> f32 {
        let (usual, most) = match column {
            SideColumn::Prose => ((window * 0.3).min(500.0), window * 0.4),
            SideColumn::Constants => ((window * 0.212).min(350.0), window * 0.3),
            SideColumn::Editor => ((window * 0.48).min(760.0), window * 0.66),
        };
        let dragged = self.dragged.filter(|(each, _)| *each == column).map(|(_, share)| share);
        let chosen = dragged.or(store.preferences().column_shares.get(&column).copied());
        chosen.map_or(usual, |share| share * window).min(most).max(COLUMN_MIN).round()
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        column: SideColumn,
        window: Rect,
        store: &Store,
        actions: &mut Vec<Action>,
    ) {
        let width = self.width_of(column, window.width(), store);
        // It lies outside the column, clear of its scroll bar.
        let (edge, grip) = match column {
            SideColumn::Prose => (window.left() + width, GRIP),
            _ => (window.right() - width, -GRIP),
        };
        let across = edge.min(edge + grip)..=edge.max(edge + grip);
        let rect = Rect::from_x_y_ranges(across, window.y_range());
        let name = if column == SideColumn::Prose { "Resize the text" } else { "Resize the tools" };
        let response = ui.interact(rect, Id::unique(name), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, Role::Splitter, name)
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        if response.hovered() || response.dragged() {
            ui.painter().vline(edge, window.y_range(), Stroke::new(2.0, Palette::of(ui).accent));
        }
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let from_the_side = match column {
                SideColumn::Prose => pointer.x - window.left(),
                _ => window.right() - pointer.x,
            };
            self.dragged = Some((column, from_the_side / window.width()));
        }

        let mut column_shares = store.preferences().column_shares.clone();
        if response.double_clicked() {
            column_shares.remove(&column);
        } else if response.drag_stopped() {
            column_shares.extend(self.dragged.take());
        } else {
            return;
        }
        let preferences = Preferences { column_shares, ..store.preferences().clone() };
        actions.push(StoreCommand::SetPreferences(preferences).into());
    }
}
