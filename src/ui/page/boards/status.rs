//! Tells screen readers how each board stands: silently on autopilot, and politely during play.

use crate::platform::page::show_status;
use crate::run::Board;
use crate::ui::egui::{Id, Rect, Role, Sense, Ui, accesskit::Live};
use std::time::Duration;

/// A sentence gets so many seconds to be read out before the next.
const REST: f64 = 2.0;

#[derive(Default)]
pub struct Status {
    said: Vec<String>,
    is_live: bool,
    next_at: f64,
}

impl Status {
    pub fn tell(&mut self, ui: &Ui, boards: &[Board], rects: &[Rect], is_live: bool) {
        let (now, sentences) =
            (ui.input(|input| input.time), boards.iter().map(Board::status).collect::<Vec<_>>());
        if (&sentences, is_live) != (&self.said, self.is_live) {
            let has_faulted = boards.iter().any(|board| board.rules.fault.is_some());
            if now >= self.next_at || is_live != self.is_live || has_faulted {
                show_status(&sentences.join(" "), is_live);
                *self = Self { said: sentences, is_live, next_at: now + REST };
            } else {
                ui.ctx().request_repaint_after(Duration::from_secs_f64(self.next_at - now));
            }
        }
        for (index, (sentence, rect)) in self.said.iter().zip(rects).enumerate() {
            let id = ui.interact(*rect, Id::unique("status").with(index), Sense::hover()).id;
            ui.ctx().accesskit_node_builder(id, |node| {
                node.set_role(Role::Status);
                node.set_label(sentence.as_str());
                node.set_live(if self.is_live { Live::Polite } else { Live::Off });
            });
        }
    }
}
