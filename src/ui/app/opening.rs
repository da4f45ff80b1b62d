//! Going from one lesson to another, and opening what comes in, without losing work.

use super::{App, Screen};
use crate::lab::{Refusal, Side, document::BYTES_MAX, link::Link};
use crate::lesson::{Lesson, Opened, catalogue};
use crate::platform::{Watch, page};
use crate::ui::{bench::Bench, home::Home, luck::fresh_seed, page::Page};
use std::{path::PathBuf, sync::Arc};

impl App {
    pub(super) fn lesson_at(&mut self, address: &str) -> Result<Arc<Lesson>, Refusal> {
        catalogue::find(address)
            .cloned()
            .or_else(|refusal| self.memory.work(address).map(|work| work.lesson).ok_or(refusal))
    }

    pub(super) fn leave(&mut self) {
        self.store();
        if let Some(bench) = self.screen.bench() {
            bench.before_losing_the_run();
            self.edits.insert(bench.lesson.address(), std::mem::take(&mut bench.edits));
        }
        self.last_moving = None;
    }

    pub(super) fn go_home(&mut self) {
        self.leave();
        let resume =
            self.memory.progress.last.clone().and_then(|address| self.lesson_at(&address).ok());
        self.screen = Screen::Home(Home::new(resume, self.memory.settings.is_calm()));
        page::show_status("", false);
    }

    pub(super) fn visit(&mut self, lesson: Arc<Lesson>) {
        self.leave();
        let address = lesson.address();
        let work = self.memory.work(&address).map(|work| work.carried_over_to(&lesson));
        let mut work = work.unwrap_or_else(|| Opened::lesson(lesson));
        let is_new_unknown = work.lacks_its_own_unknown();
        if is_new_unknown {
            work.experiment.seed = fresh_seed().into();
        }
        let mut bench = Bench::new(work, self.edits.remove(&address).unwrap_or_default());
        // A lesson that is not built in can only be found again by way of its stored work.
        bench.is_unsaved = is_new_unknown || bench.lesson.own_text.is_some();
        if self.memory.settings.is_calm() {
            bench.show_still();
        }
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
        if let Some(Link::Lesson(_)) = Link::parse(&String::from_utf8_lossy(bytes)) {
            self.address.show(&opened.lesson.address());
            return self.visit(opened.lesson);
        } else if !opened.lesson.is_from_its_own_file {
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
            self.visit(opened.lesson.clone());
        }
        self.address.show(&opened.lesson.address());
        let Screen::Lesson(page) = &mut self.screen else { return };
        if opened.note.is_some() {
            page.show_prose();
        }
        let bench = &mut page.bench;
        let earlier = bench.work();
        if opened.lacks_its_own_unknown() {
            opened.experiment.seed = earlier.experiment.seed;
        }
        let loses_notebook = earlier.notebook.is_some() && earlier.notebook != opened.notebook;
        let loses_settings = earlier.is_own_work()
            && (&earlier.experiment, &earlier.drafts) != (&opened.experiment, &opened.drafts);
        let loses_plots = earlier.plots.iter().any(|plot| !opened.plots.contains(plot));
        bench.open(opened);
        if self.memory.settings.is_calm() {
            bench.show_still();
        }
        if loses_settings || loses_plots || loses_notebook {
            self.keep_earlier_work(&earlier);
        }
    }
}
