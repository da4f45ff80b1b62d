//! Putting the workspace's news into words.

use super::{App, Screen};
use crate::run::{ending::Ending, playback::Arrival};
use crate::sim::number::rounded;
use crate::store::ReadTrouble;
use crate::ui::{egui::Context, export::Export, sheets::history::HISTORY_PLACE};
use crate::workspace::News;

impl App {
    pub(super) fn tell_news(&mut self, ctx: &Context) {
        for news in self.workspace.take_news() {
            self.tell(ctx, news);
            ctx.request_repaint();
        }
    }

    fn tell(&mut self, ctx: &Context, news: News) {
        let notices = &mut self.notices;
        match news {
            News::Arrived(arrival) => {
                let is_paired = self.workspace.desk().is_some_and(|desk| desk.boards().len() == 2);
                notices.say(words_for(arrival, is_paired));
            }
            News::Ending(ending @ Ending::Different) => notices.complain(ending.to_string()),
News::Ending(ending) => notices.say(ending.to_string()),
News::GameBegun => {
                if let Screen::Lesson(page) = &mut self.screen {
                    page.give_keys_to_the_boards();
                }
            }
            News::Replaced => notices.say(format!("What you had before is kept under {HISTORY_PLACE}")),
            News::Merged(_) => {
                notices.say(format!("Changes from another window are taken in. The rest is under {HISTORY_PLACE}"))
            }
            News::Recorded(Ok(rows)) => notices.say(format!("Added {rows} rows")),
            News::Recorded(Err(refusal)) => notices.complain(format!("No rows were added: {refusal}")),
            // The bar says that it is not.
            News::PresetKept(_) if self.workspace.store().save_trouble().is_some() => {}
            News::PresetKept(name) => notices.say(format!("Kept as “{name}”")),
            News::Restored { entries: 0 } => notices.say("All that the backup holds is here already"),
            News::Restored { .. } => notices.say(
                "The backup is restored. Where you have newer work, that stays, and the backup's is in the lesson's history.",
            ),
            News::ReadTrouble(ReadTrouble::SetAside(refusal)) => notices.complain(format!(
                "Something stored could not be read ({refusal}). It is set aside under {HISTORY_PLACE}."
            )),
            News::ReadTrouble(ReadTrouble::NoAnswer(error)) => notices.complain(format!(
                "Your stored work cannot be read just now: {error}. Nothing will be written over it."
            )),
            News::Table { stem, form, bytes: Ok(bytes) } => {
                self.deliver(ctx, Export::table(stem, form, bytes))
            }
            News::Table { bytes: Err(refusal), .. } => {
                notices.complain(format!("The data was not exported: {refusal}"))
            }
        }
    }
}

fn words_for(arrival: Arrival, is_paired: bool) -> String {
    match arrival {
        Arrival::PausedOn(event, side) if is_paired => {
            format!("Paused at: {event}, on {}", side.letter())
        }
        Arrival::PausedOn(event, _) => format!("Paused at: {event}"),
        Arrival::EndOfReplay => "The replay has ended. Play goes on from here.".into(),
        Arrival::FirstDifference(time) => {
            format!("A and B first differ at {} s", rounded(time.seconds(), 5))
        }
        Arrival::NoDifferenceBy(time) => {
            format!("A and B play alike for all of {} s", rounded(time.seconds(), 4))
        }
    }
}
