//! Making a clip's file while the app goes on.

use super::App;
use crate::document::clip::{Clip, Next};
use crate::picture::{fonts, gif::Gif};
use crate::platform::{SvgPainter, files::content, make_way};
use crate::run::job::budget;
use crate::ui::{egui::Context, export};
use std::sync::{
    Arc, Weak,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

/// In a browser the run and the frames share a thread. In milliseconds.
const SLICE: u64 = 10;

/// It lives for as long as its clip is being made.
#[derive(Default)]
pub struct Filming {
    has_begun: AtomicBool,
    per_cent: AtomicU32,
    is_cancelled: AtomicBool,
}

async fn gif_of(mut clip: Clip, filming: Arc<Filming>) -> Result<Vec<u8>, String> {
    filming.has_begun.store(true, Relaxed);
    let painter = SvgPainter::new(fonts::IN_PICTURES);
    let mut gif = Gif::default();
    while !filming.is_cancelled.load(Relaxed) {
        match clip.next(&budget(SLICE)).map_err(|refusal| refusal.to_string())? {
            Next::Frame(svg) => {
                let pixels = painter.pixels_of(&svg).await?;
                gif.add(pixels.size, &pixels.rgba).map_err(|error| error.to_string())?;
            }
            Next::NotYet => {}
            Next::Done => return gif.finish().map_err(|error| error.to_string()),
        }
        let (done, all) = clip.progress();
        filming.per_cent.store(100 * done / all, Relaxed);
        make_way().await;
    }
    Err("it was cancelled".into())
}

impl App {
    pub(super) fn save_clip(&mut self, clip: Clip) {
        let Some(desk) = self.workspace.desk() else { return };
        if self.filming.upgrade().is_some() {
            return self.notices.say("A clip is being made already");
        }
        let filming = Arc::new(Filming::default());
        self.filming = Arc::downgrade(&filming);
        let name = desk.document().file_stem() + ".gif";
        self.files.save(("GIF", &["gif"]), name, content(|_| gif_of(clip, filming)));
    }

    pub(super) fn show_filming(&self, ctx: &Context) {
        let Some(filming) = Weak::upgrade(&self.filming) else { return };
        let share = f64::from(filming.per_cent.load(Relaxed)) / 100.0;
        if filming.has_begun.load(Relaxed) && export::show_progress(ctx, "Making the clip", share) {
            filming.is_cancelled.store(true, Relaxed);
        }
        ctx.request_repaint_after_secs(0.1);
    }
}
