//! Play, pause, step, restart and slow motion.

use crate::sim::number::rounded;
use crate::ui::bench::Bench;
use crate::ui::egui::{Label, Ui};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon, icon_button};

pub const HEIGHT: f32 = CONTROL_HEIGHT + 2.0 * space::S + 2.0;
const PACES: [f64; 9] = [0.02, 0.05, 0.1, 0.3, 0.5, 1.0, 2.0, 4.0, 16.0];

pub fn show(ui: &mut Ui, bench: &mut Bench) {
    Palette::of(ui).card().inner_margin(space::S).show(ui, |ui| {
        ui.horizontal(|ui| {
            if widgets::primary(ui, if bench.clock.is_paused { "Play" } else { "Pause" }, 66.0)
                .clicked()
            {
                bench.clock.is_paused ^= true;
            }
            if icon_button(ui, Icon::StepBack, "One step back").clicked() {
                bench.step_by(-1);
            }
            if icon_button(ui, Icon::StepOn, "One step on").clicked() {
                bench.step_by(1);
            }
            if icon_button(ui, Icon::Restart, "Restart").clicked() {
                bench.restart();
            }
            let (clock, now) = (&mut bench.clock, bench.run.now().seconds());
            let lag = clock
                .lagging_pace()
                .map(|pace| format!("This computer manages only {}×", rounded(pace, 2)));
            let middle = |ui: &mut Ui| {
                lag.map(|lag| ui.add(Label::new(Type::Caption.quiet(lag)).truncate()))
            };
            widgets::sides(ui, CONTROL_HEIGHT, middle, |ui| {
                let name = |pace: f64| format!("{pace}×");
                if let Some(index) =
                    widgets::dropdown(ui, "Speed", &name(clock.pace), &PACES.map(name))
                {
                    clock.pace = PACES[index];
                }
                ui.label(if clock.is_paused {
                    format!("{now:.3} s")
                } else {
                    format!("{now:.1} s")
                });
            });
        });
    });
}
