//! Whatever is done, in whatever order, all that was made can be found.

use crate::computer::{Computer, DAY, MINUTE, Tab, readings};
use crate::properties::{config, pick};
use crate::{lesson, seconds};
use proptest::prelude::*;
use std::{collections::BTreeSet, time::Duration};
use tweaklab::document::{Document, Part, Preset};
use tweaklab::sim::{Button, Random};
use tweaklab::workspace::{Command, Edit, NotebookEdit, Play, StoreCommand, Transport};

const TUNNELLING: &str = "breakout/tunnelling";
const FIND_G: &str = "swing/find-g";
const RULE: &str = "pieces";

/// Each thing carries a number that no other has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Made {
    Script(String),
    Note(String),
    Reading(u32),
    Lesson(String),
}

fn made_in(document: &Document) -> Vec<Made> {
    let mut made: Vec<Made> =
        readings(document).into_iter().map(|value| Made::Reading(value as u32)).collect();
    let scripts = document.settings.scripts().flat_map(|(_, script)| script.values());
    made.extend(scripts.map(|script| Made::Script(script.text().into())));
    made.extend(document.drafts.values().cloned().map(Made::Script));
    made.extend(document.note.clone().map(Made::Note));
    made.extend(document.lesson.own_text.clone().map(Made::Lesson));
    made
}

/// One person with two tabs. The model of what must be kept is just the list of what they made.
struct Person {
    computer: Computer,
    tabs: [Tab; 2],
    random: Random,
    made: BTreeSet<Made>,
    count: u32,
    /// Those that were saved before a tab with unstored work was closed.
    backups: Vec<Vec<u8>>,
}

impl Person {
    fn new(seed: u64) -> Self {
        let computer = Computer::default();
        Self {
            tabs: [computer.open(TUNNELLING), computer.open(TUNNELLING)],
            computer,
            random: Random::new(seed),
            made: BTreeSet::new(),
            count: 1000,
            backups: Vec::new(),
        }
    }

    fn act(&mut self) {
        self.count += 1;
        match self.random.below(20) {
            0..6 => self.make(),
            6..9 => self.move_through_time(),
            9..12 => self.replace(),
            12 | 13 => self.move_a_slider(),
            14 => self.go_elsewhere(),
            15 => self.open_a_link(),
            16 => self.tabs.swap(0, 1),
            17 => self.computer.set_full(self.random.below(3) == 0),
            18 => self.reload(),
            _ => self.tabs[1].rest(),
        }
        let pauses = [Duration::ZERO, Duration::from_secs(1), MINUTE, DAY, 40 * DAY];
        self.computer.wait(*pick(&pauses, &mut self.random));
        // As often as not, the next thing happens before there has been time to save.
        if self.random.below(2) == 0 {
            self.tabs[0].rest();
        }
        for tab in &self.tabs {
            let running = tab.desk().playback().run.experiment();
            assert_eq!(running.last_settings(), tab.document().settings);
            assert_eq!(running.seed, tab.document().seed);
        }
    }

    fn make(&mut self) {
        let number = self.count;
        let tab = &mut self.tabs[0];
        let allows_scripts = tab.desk().lesson().experiment.allows_scripts();
        let made = match self.random.below(4) {
            0 | 1 if allows_scripts => {
                let ending = pick(&["", "", " + unfinished"], &mut self.random);
                let script = format!("{number} / 1000{ending}");
                tab.type_script(RULE, &script);
                Made::Script(script)
            }
            2 => {
                let note = format!("Note {number}");
                tab.edit(Edit::TypeNote(note.clone()));
                Made::Note(note)
            }
            _ => {
                tab.type_row(number.into());
                Made::Reading(number)
            }
        };
        assert!(made_in(tab.document()).contains(&made));
        self.made.insert(made);
    }

    fn move_through_time(&mut self) {
        let commands = [
            Command::Transport(Transport::Seek(seconds(0.0))),
            Command::Transport(Transport::Step(-3)),
            Command::Transport(Transport::SeekToEnd),
            Command::Transport(Transport::Restart),
            Command::Transport(Transport::TogglePause),
            Command::Play(Play::Press(Button::Action, None)),
            Command::Play(Play::HandBack),
        ];
        let tab = &mut self.tabs[0];
        tab.rest();
        let before = tab.document().clone();
        tab.0.frame(0.05);
        tab.apply(pick(&commands, &mut self.random).clone());
        tab.0.frame(0.05);
        assert_eq!(*tab.document(), before);
    }

    fn replace(&mut self) {
        let tab = &mut self.tabs[0];
        let history = tab.history();
        match self.random.below(7) {
            0 => tab.apply(Command::Undo),
            1 => tab.apply(Command::Redo),
            2 => tab.edit(Edit::ResetToLesson),
            3 if !tab.desk().lesson().suggestions.is_empty() => tab.edit(Edit::Apply(Some(0))),
            4 if !readings(tab.document()).is_empty() => {
                tab.edit(Edit::Notebook(NotebookEdit::RemoveRow(0)))
            }
            5 if !history.is_empty() => {
                let version = pick(&history, &mut self.random);
                tab.edit(Edit::BringBack(version.clone().into(), version.parts()));
            }
            _ => tab.edit(Edit::Apply(None)),
        }
    }

    fn move_a_slider(&mut self) {
        let tab = &mut self.tabs[0];
        let before = tab.document().clone();
        let id = before.lesson.sliders[0];
        let given = before.lesson.experiment.settings[id].a.number().unwrap();
        tab.set(id.name(), given * self.random.between(0.5, 0.9));
        assert_eq!(tab.document().differences(&before), [Part::Setting(id.into())]);
        if self.random.below(4) == 0 {
            tab.apply(Command::Undo);
            assert_eq!(*tab.document(), before);
        }
    }

    fn go_elsewhere(&mut self) {
        let tab = &mut self.tabs[0];
        match self.random.below(3) {
            0 => tab.visit(TUNNELLING),
            1 => tab.visit(FIND_G),
            _ => {
                let text = format!(
                    "+++\nid = 'breakout/mine'\ntitle = 'Mine?'\nsliders = ['BALL_SPEED']\n+++\nEdition {}",
                    self.count
                );
                tab.open_text(&text);
                self.made.extend(tab.document().lesson.own_text.clone().map(Made::Lesson));
            }
        }
    }

    fn open_a_link(&mut self) {
        let id = *pick(&[TUNNELLING, FIND_G], &mut self.random);
        let preset = match self.random.below(2) {
            0 => Preset::from(Document::new(lesson(id))),
            _ => self.tabs[1].desk().preset(false),
        };
        self.tabs[0].open_text(&preset.to_link("").unwrap());
    }

    fn reload(&mut self) {
        let tab = &mut self.tabs[0];
        tab.rest();
        let before = tab.document().clone();
        tab.0.shut_down();
        let is_stored = !tab.0.store().holds_failed_work();
        // The app warns of this, and offers a backup.
        if !is_stored {
            self.backups.push(tab.0.store().backup().unwrap());
        }
        *tab = self.computer.start();
        if is_stored {
            tab.visit(&before.lesson.address());
            assert_eq!(made_in(tab.document()), made_in(&before));
            assert_eq!(tab.document().settings, before.settings);
        } else {
            tab.visit(TUNNELLING);
        }
    }

    /// What a new visit finds, years later, in the documents and their histories.
    fn finds(&mut self) -> BTreeSet<Made> {
        self.computer.set_full(false);
        for tab in &mut self.tabs {
            tab.rest();
            tab.0.shut_down();
        }
        self.computer.wait(1000 * DAY);
        let mut tab = self.computer.start();
        for backup in &self.backups {
            tab.apply(Command::Store(StoreCommand::Restore(backup[..].into())));
        }
        let mut addresses = vec![TUNNELLING.to_owned(), FIND_G.to_owned()];
        addresses.extend(tab.0.store().own_lessons().iter().map(|lesson| lesson.address()));
        let mut found = BTreeSet::new();
        for address in addresses {
            tab.visit(&address);
            found.extend(made_in(tab.document()));
            found.extend(tab.history().iter().flat_map(made_in));
        }
        assert_eq!(tab.0.store().set_aside(), []);
        found
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn all_that_was_made_can_be_found(seed: u64) {
        let mut person = Person::new(seed);
        for _ in 0..200 {
            person.act();
        }
        let found = person.finds();
        let lost: Vec<_> = person.made.difference(&found).collect();
        prop_assert!(person.made.len() > 20 && lost.is_empty(), "{lost:?}");
    }
}
