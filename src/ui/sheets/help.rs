//! The help sheet.

use crate::ui::egui::{Grid, Ui, vec2};
use crate::ui::shortcuts;
use crate::ui::theme::{Type, space};

pub fn show(ui: &mut Ui) {
    ui.label(
        "The boards play themselves until you click one. Drag a constant, or click its value to type \
         one, even beyond the slider's ends. The fork beside it gives board B a value of its own.",
    );
    ui.spacing_mut().interact_size.y = space::XL;
    Grid::new("keys").spacing(vec2(space::XL, space::XS)).show(ui, |ui| {
        for (keys, meaning) in shortcuts::LISTED {
            ui.label(Type::Name.text(*keys));
            ui.label(Type::Control.quiet(*meaning));
            ui.end_row();
        }
    });
    let about = format!(
        "tweaklab {}. Your work stays on this computer. Presets has its history, and makes a backup.",
        env!("CARGO_PKG_VERSION")
    );
    ui.label(Type::Caption.quiet(about));
}
