//! The History sheet: a lesson's earlier versions, when each was made, and how it differs from the present.

use super::backup;
use crate::document::{Document, Part, Preset, TextBox};
use crate::parse::names::shortened;
use crate::run::SettingId;
use crate::sim::Value;
use crate::store::{Key, Store, Timestamp};
use crate::ui::egui::{Atom, AtomExt, Button, Label, Role, ScrollArea, Ui, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Desk, Edit, StoreCommand};
use std::sync::Arc;

/// Where messages send the user.
pub const HISTORY_PLACE: &str = "Presets, in “History and backup”";
const ROWS_SHOWN: usize = 8;
/// A part's text is shown up to this many lines.
const LINES_MAX: usize = 14;

#[derive(Default)]
pub struct History {
    /// The version whose differences are laid out in full.
    opened: Option<(Key, Arc<Preset>)>,
}

impl History {
    /// Returns whether something was brought back.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: Option<&Desk>,
        store: &Store,
        actions: &mut Vec<Action>,
    ) -> bool {
        let mut is_done = false;
        widgets::scrolling(ui, ui.ctx().content_rect().height() - 140.0, |ui| {
            match (desk, self.opened.clone()) {
                (Some(desk), Some((key, version))) => {
                    is_done = self.details(
                        ui,
                        &age(key.time, store.now()),
                        &version,
                        desk.document(),
                        actions,
                    );
                    return;
                }
                (Some(desk), None) => is_done = self.list(ui, desk, store, actions),
                (None, _) => {
                    _ = ui.label(
                        Type::Control.quiet("Each lesson has its own history. Open one to see it."),
                    )
                }
            }
            ui.separator();
            is_done |= backup::show(ui, store, actions);
        });
        is_done
    }

    fn list(&mut self, ui: &mut Ui, desk: &Desk, store: &Store, actions: &mut Vec<Action>) -> bool {
        let present = desk.document();
        let mut versions = store.history(desk.lesson());
        versions.retain(|(_, version)| {
            version.recording.is_some() || !differences(&version.document, present).is_empty()
        });
        let heading = |ui: &mut Ui| {
            ui.add(
                Label::new(Type::Heading.text(format!("Earlier work on {}", present.lesson.topic)))
                    .truncate(),
            )
        };
        widgets::row(CONTROL_HEIGHT).show(ui, heading, |ui| {
            if !versions.is_empty() && widgets::confirmed_button(ui, "Clear…", "Clear it for good")
            {
                actions.push(StoreCommand::ClearHistory.into());
            }
        });
        if versions.is_empty() {
            ui.label(
                Type::Control.quiet("There is none yet. Whatever you replace will be kept here."),
            );
            return false;
        }
        ui.label(
            Type::Control.quiet("Each line says how it differed from now. Click it to see more."),
        );

        let mut is_done = false;
        let height = ROWS_SHOWN.min(versions.len()) as f32 * (CONTROL_HEIGHT + space::XS);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = space::XS;
            let rows = ScrollArea::vertical()
                .id_salt("versions")
                .max_height(height)
                .min_scrolled_height(height);
            rows.show_rows(ui, CONTROL_HEIGHT, versions.len(), |ui, shown| {
                for (key, version) in &versions[shown] {
                    is_done |= self.row(ui, key, version, present, store, actions);
                }
                widgets::follow_focus(ui);
            });
        });
        is_done
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        key: &Key,
        version: &Arc<Preset>,
        present: &Document,
        store: &Store,
        actions: &mut Vec<Action>,
    ) -> bool {
        let when = age(key.time, store.now());
        let summary = summary(version, present);
        let line = |ui: &mut Ui| {
            let atoms =
                (Type::Caption.quiet(&when), summary.as_str().atom_shrink(true), Atom::grow());
            let button = Button::selectable(false, atoms)
                .gap(space::M)
                .truncate()
                .min_size(vec2(ui.available_width(), 0.0));
            widgets::named(ui.add(button), Role::Button, &format!("{when}: {summary}"))
        };
        let bring_back = |ui: &mut Ui| {
            ui.add_space(space::M);
            widgets::named(ui.button("Bring back"), Role::Button, &format!("Bring back: {summary}"))
        };
        let (line, bring_back) = widgets::row(CONTROL_HEIGHT).show(ui, line, bring_back);
        if line.clicked() {
            self.opened = Some((key.clone(), version.clone()));
        } else if bring_back.clicked() {
            actions.push(all_of(version, present));
        }
        bring_back.clicked()
    }

    fn details(
        &mut self,
        ui: &mut Ui,
        when: &str,
        version: &Preset,
        present: &Document,
        actions: &mut Vec<Action>,
    ) -> bool {
        let mut is_done = false;
        let back = |ui: &mut Ui| {
            let back = widgets::icon_button(ui, widgets::Icon::Previous, "Back to the list");
            ui.label(Type::Heading.text(when));
            back
        };
        let (back, all) = widgets::row(CONTROL_HEIGHT)
            .show(ui, back, |ui| widgets::primary(ui, "Bring back all", 0.0));
        if back.clicked() {
            self.opened = None;
        } else if all.clicked() {
            actions.push(all_of(version, present));
            is_done = true;
        }
        for part in differences(&version.document, present) {
            let words = words_for(part, &version.document);
            Palette::of(ui).card().inner_margin(space::S).show(ui, |ui| {
                let label = |ui: &mut Ui| ui.add(Label::new(&words).truncate());
                let button = |ui: &mut Ui| {
                    widgets::named(
                        ui.button("Only this"),
                        Role::Button,
                        &format!("Bring back only: {words}"),
                    )
                };
                if widgets::row(CONTROL_HEIGHT).show(ui, label, button).1.clicked() {
                    actions
                        .push(Edit::BringBack(version.document.clone().into(), vec![part]).into());
                    is_done = true;
                }
                for text in texts_of(part, &version.document) {
                    widgets::prose::code(ui, &first_lines(&text));
                }
            });
        }
        is_done
    }
}

fn all_of(version: &Preset, present: &Document) -> Action {
    match version.recording {
        Some(_) => Action::open(version),
        None => Edit::BringBack(
            version.document.clone().into(),
            differences(&version.document, present),
        )
        .into(),
    }
}

fn age(then: Timestamp, now: Timestamp) -> String {
    if then == Timestamp::default() {
        return "Long ago".into();
    }
    match now.since(then).as_secs() / 60 {
        0 => "Just now".into(),
        1 => "A minute ago".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / (24 * 60)),
    }
}

/// What the user had made comes before what they had not made yet.
fn differences(version: &Document, present: &Document) -> Vec<Part> {
    let untouched = Document::new(version.lesson.clone());
    let mut parts = version.differences(present);
    // A named preset holds no answers, and must not wipe out the student's.
    parts.retain(|part| {
        !matches!(part, Part::Answer | Part::Solution) || !version.agrees_on(*part, &untouched)
    });
    parts.sort_by_key(|part| version.agrees_on(*part, &untouched));
    parts
}

fn summary(version: &Preset, present: &Document) -> String {
    let mut words: Vec<String> = differences(&version.document, present)
        .into_iter()
        .map(|part| words_for(part, &version.document))
        .collect();
    words.extend(version.recording.as_ref().map(|_| "a recorded run".into()));
    words.join(" · ")
}

/// How one part of `document` stands, in a few words.
fn words_for(part: Part, document: &Document) -> String {
    let quoted = |what: &str, text: Option<&str>| match text.filter(|text| !text.is_empty()) {
        Some(text) => format!("{what} “{}”", shortened(&text.replace('\n', " "))),
        None => format!("no {what}"),
    };
    let counted = |count: usize, what: &str| match count {
        0 => format!("no {what}s"),
        1 => format!("1 {what}"),
        count => format!("{count} {what}s"),
    };
    let draft = document.drafts_of(part).next().map(|(_, text)| text.as_str());
    match part {
        Part::Lesson => quoted("the lesson as", Some(&document.lesson.title)),
        Part::Notebook => {
            format!("notebook with {}", counted(document.notebook.row_count(), "row"))
        }
        Part::Note => quoted("note", document.note.as_deref()),
        Part::Report => quoted("report", Some(&document.report.words)),
        Part::Setting(id) if draft.is_some() => quoted(&format!("unfinished {id}"), draft),
        Part::Setting(id @ SettingId::Script(_)) => {
            let script =
                document.settings[id].values().map(Value::text).rfind(|text| !text.is_empty());
            let none = if document.lesson.game().is_a_world() {
                "a blank page".into()
            } else {
                format!("built-in {id}")
            };
            script.map_or(none, |script| quoted(id.name(), Some(script)))
        }
        Part::Setting(id) if !document.settings.has(id) => format!("no {id}"),
        Part::Setting(id) => format!("{id} {}", document.settings[id].brief()),
        Part::Seed if document.lesson.experiment.hidden.is_some() => "another unknown".into(),
        Part::Seed => format!("seed {}", document.seed),
        Part::Plots => counted(document.plots.len(), "added plot"),
        Part::Pins => counted(document.pins.len(), "pinned run"),
        Part::Tuning => format!("tuning with {}", counted(document.tuning.goals.len(), "goal")),
        Part::Name => quoted("name", document.name.as_deref()),
        Part::Controls if document.offered.0.is_none() => "all controls".into(),
        Part::Controls => "only some controls".into(),
        Part::LinkControls => "other controls in links".into(),
        Part::Answer => quoted("answer", Some(&document.answers.unknown)),
        Part::Solution if document.answers.solution.is_some() => "exercise solved".into(),
        Part::Solution => "exercise not solved".into(),
    }
}

/// What a few words cannot show of a part.
fn texts_of(part: Part, document: &Document) -> Vec<String> {
    let mut texts: Vec<String> = match part {
        Part::Lesson => document.lesson.own_text.iter().cloned().collect(),
        Part::Note => document.note.iter().cloned().collect(),
        Part::Report => vec![document.report.author.clone(), document.report.words.clone()],
        Part::Notebook => {
            vec![document.notebook.in_plain_text(), document.typed(TextBox::Result).into()]
        }
        Part::Plots => {
            vec![document.plots.iter().map(|plot| format!("{}\n", plot.title)).collect()]
        }
        Part::Tuning => {
            vec![[&document.tuning.free[..], &document.tuning.goals].concat().join("\n")]
        }
        Part::Setting(id) => {
            let values =
                document.settings[id].values().filter(|value| matches!(value, Value::Text(_)));
            values
                .map(Value::to_string)
                .chain(document.drafts_of(part).map(|(_, text)| text.clone()))
                .collect()
        }
        _ => Vec::new(),
    };
    texts.retain(|text| !text.trim().is_empty());
    texts
}

fn first_lines(text: &str) -> String {
    let mut lines: Vec<String> =
        text.lines().take(LINES_MAX).map(|line| line.chars().take(300).collect()).collect();
    if let more @ 1.. = text.lines().count() - lines.len() {
        lines.push(format!("… and {more} more"));
    }
    lines.join("\n")
}
