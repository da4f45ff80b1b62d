//! A picture in prose. It is unpacked away from the frame, and shown when it is ready.

use crate::lesson::prose::Picture;
use crate::platform::{Pixels, unpack_picture};
use crate::ui::egui::{ColorImage, Context, Id, Image, TextureHandle, TextureOptions, Ui};
use crate::ui::theme::{CONTROL_RADIUS, Type};
use std::sync::{Arc, OnceLock};

/// So many are kept unpacked.
const KEPT_MAX: usize = 32;

/// It holds `None` once the picture has turned out to be damaged.
type Slot = Arc<OnceLock<Option<TextureHandle>>>;

fn slot_of(ctx: &Context, data: &Arc<str>) -> Slot {
    let (slot, is_new) = ctx.data_mut(|memory| {
        let kept: &mut Vec<(Arc<str>, Slot)> =
            memory.get_temp_mut_or_default(Id::unique("pictures"));
        if let Some((_, slot)) = kept.iter().find(|(each, _)| each == data) {
            return (slot.clone(), false);
        }
        kept.truncate(KEPT_MAX - 1);
        kept.insert(0, (data.clone(), Slot::default()));
        (kept[0].1.clone(), true)
    });
    if is_new {
        let (ctx, slot) = (ctx.clone(), slot.clone());
        unpack_picture(data.clone(), move |pixels| {
            let load = |Pixels { size, rgba }| {
                ctx.load_texture(
                    "picture",
                    ColorImage::from_rgba_unmultiplied(size, &rgba),
                    TextureOptions::LINEAR,
                )
            };
            slot.get_or_init(|| pixels.map(load));
            ctx.request_repaint();
        });
    }
    slot
}

pub fn show(ui: &mut Ui, picture: &Picture) {
    // One that is out of sight waits, so that a lesson with many does not keep unpacking them in turn.
    let is_near = ui.cursor().top() < ui.clip_rect().bottom() + 1000.0;
    let slot = picture.data.as_ref().filter(|_| is_near).map(|data| slot_of(ui.ctx(), data));
    match slot.as_ref().map(|slot| slot.get()) {
        Some(Some(Some(texture))) => {
            let image =
                Image::new(texture).max_width(ui.available_width()).corner_radius(CONTROL_RADIUS);
            ui.add(image.alt_text(&picture.description));
        }
        Some(None) => _ = ui.label(Type::Caption.quiet(&picture.description)),
        _ => _ = ui.label(Type::Caption.quiet(picture.in_its_place())),
    }
}
