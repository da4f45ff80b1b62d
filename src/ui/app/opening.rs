//! Going from one lesson to another, and opening what comes in, without losing work.

use super::{App, Screen};
use crate::lab::{Refusal, Side, document::BYTES_MAX};
use crate::lesson::{Lesson, Opened, catalogue};
use crate::platform::Watch;
use crate::ui::{bench::Bench, home::Home, page::Page};
use std::{
    hash::{BuildHasher, Hasher},
    path::PathBuf,
    sync::Arc,
};

/// From the system's randomness where there is any, and from the clock.
fn fresh_seed() -> u64 {
    let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default();
    let mut hasher = std::hash::RandomState::new().build_hasher();
    hasher.write_u128(now.as_nanos());
    // Short enough to read out.
    2 + hasher.finish() % 1_000_000_000
}

impl App {
    pub(super) fn lesson_at(&mut self, address: &str) -> Result<Arc<Lesson>, Refusal> {
        catalogue::find(address)
            .cloned()
            .or_else(|refusal| self.memory.work(address).map(|work| work.lesson).ok_or(refusal))
    }

    pub(super) fn leave(&mut self) {
        self.store();
        if let Some(bench) = self.screen.bench() {
            self.edits.insert(bench.lesson.address(), std::mem::take(&mut bench.edits));
        }
        self.last_moving = None;
    }

    pub(super) fn go_home(&mut self) {
        self.leave();
        let resume =
            self.memory.progress.last.clone().and_then(|address| self.lesson_at(&address).ok());
        self.screen = Screen::Home(Home::new(resume));
    }

    pub(super) fn visit(&mut self, lesson: Arc<Lesson>) {
        self.leave();
        let address = lesson.address();
        let work = self.memory.work(&address).map(|work| work.carried_over_to(&lesson));
        let mut work = work.unwrap_or_else(|| Opened::lesson(lesson));
        let is_new_unknown = work.lacks_its_own_unknown();
        if is_new_unknown {
            work.experiment.seed = fresh_seed();
        }
        let mut bench = Bench::new(work, self.edits.remove(&address).unwrap_or_default());
        // A lesson that is not built in can only be found again by way of its stored work.
        bench.is_unsaved = is_new_unknown || bench.lesson.own_text.is_some();
        self.screen = Screen::Lesson(Page::new(bench).into());
        self.memory.change_progress(|progress| progress.last = Some(address.clone()));
    }

    /// Reloads the file whenever it is saved, if it is the lesson on the screen.
    pub fn watch_lesson_file(&mut self, path: PathBuf) {
        if self.screen.bench().is_some_and(|bench| bench.lesson.is_from_its_own_file) {
            self.watch = Some(Watch::start(path, BYTES_MAX, self.files.reply()));
        }
    }

    pub(super) fn open_bytes(&mut self, name: &str, bytes: &[u8], path: Option<PathBuf>) {
        let opened = match Opened::from_bytes(bytes) {
            Ok(opened) => opened,
            Err(refusal) => {
                return self.notices.complain(format!("{name} was not opened: {refusal}"));
            }
        };
        self.notices.clear_errors();
        self.notices.say(format!("{name} is open"));
        if !opened.lesson.is_from_its_own_file {
            return self.open(opened);
        }
        match self.screen.bench().filter(|bench| bench.lesson.address() == opened.lesson.address())
        {
            Some(bench) => {
                let earlier = bench.work();
                bench.reload(opened.lesson);
                let mut settings = earlier
                    .experiment
                    .settings
                    .iter()
                    .zip(&earlier.lesson.experiment.settings)
                    .zip(bench.player.settings());
                let overrides_own = settings.any(|((own, given), now)| own != given && own != now);
                self.notices.say(format!("{name} is reloaded"));
                if overrides_own {
                    self.keep_earlier_work(&earlier);
                }
            }
            None => {
                self.address.show(&opened.lesson.address());
                self.visit(opened.lesson);
            }
        }
        path.into_iter().for_each(|path| self.watch_lesson_file(path));
    }

    pub(super) fn replace_script(
        &mut self,
        setting: usize,
        side: Option<Side>,
        text: Option<String>,
    ) {
        let Some(bench) = self.screen.bench() else { return };
        let given = bench
            .lesson
            .exercise
            .iter()
            .flat_map(|exercise| [&exercise.starter, &exercise.solution]);
        let is_own = bench
            .typed(setting, side)
            .is_some_and(|typed| given.into_iter().all(|text| text != typed));
        let earlier = is_own.then(|| bench.work());
        bench.edits.end_gesture();
        match text {
            Some(text) => bench.type_script(setting, side, &text),
            None => bench.set_script(setting, side, ""),
        }
        earlier.into_iter().for_each(|work| self.keep_earlier_work(&work));
    }

    /// Undo brings it back too, but only until the app is closed.
    pub(super) fn keep_earlier_work(&mut self, work: &Opened) {
        if let Some(name) = self.memory.keep_earlier_work(work) {
            self.notices.say(format!("Your own changes are kept under Presets, as “{name}”"));
        }
    }

    pub(super) fn open(&mut self, mut opened: Opened) {
        if self.screen.bench().is_none_or(|bench| !Arc::ptr_eq(&bench.lesson, &opened.lesson)) {
            self.address.show(&opened.lesson.address());
            self.visit(opened.lesson.clone());
        }
        let Some(bench) = self.screen.bench() else { return };
        let earlier = bench.work();
        if opened.lacks_its_own_unknown() {
            opened.experiment.seed = earlier.experiment.seed;
        }
        let loses_notebook = earlier.notebook.is_some() && earlier.notebook != opened.notebook;
        let loses_settings = earlier.is_own_work()
            && (&earlier.experiment, &earlier.drafts) != (&opened.experiment, &opened.drafts);
        let loses_plots = earlier.plots.iter().any(|plot| !opened.plots.contains(plot));
        bench.open(opened);
        if loses_settings || loses_plots || loses_notebook {
            self.keep_earlier_work(&earlier);
        }
    }
}
