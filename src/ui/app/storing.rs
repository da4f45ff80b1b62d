//! Storing work, progress and best scores as they change.

use super::App;
use crate::platform::Store;
use crate::ui::egui::Context;
use std::time::Duration;

impl App {
    pub(super) fn store_when_due(&mut self, ctx: &Context) {
        let Some(bench) = self.screen.bench() else { return };
        let best = self.memory.progress.best.get(&bench.lesson.address()).copied();
        let is_newly_done = bench.is_engaged && !self.memory.is_done(&bench.lesson);
        if bench.is_unsaved || is_newly_done || bench.best > best {
            let now = ctx.input(|input| input.time);
            match self.last_stored + Store::REST - now {
                wait if wait > 0.0 => ctx.request_repaint_after(Duration::from_secs_f64(wait)),
                _ => {
                    self.store();
                    self.last_stored = now;
                }
            }
        }
    }

    pub(super) fn store(&mut self) {
        let Some(bench) = self.screen.bench() else { return };
        if std::mem::take(&mut bench.is_unsaved) {
            self.memory.store_work(&bench.work());
        }
        let address = bench.lesson.address();
        self.memory.change_progress(|progress| {
            progress.done.extend(bench.is_engaged.then(|| address.clone()));
            if let Some(score) = bench.best {
                let best = progress.best.entry(address.clone()).or_insert(score);
                *best = best.max(score);
            }
        });
    }
}
