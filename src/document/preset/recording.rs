//! A run's log as lines of a preset, such as `1.25 press left` or `3.5 set BALL_R 7 | 9`.

use super::file::RecordedRun;
use crate::parse::{NameOf, Place, Refusal, Typed, names};
use crate::run::{Change, Entry, Experiment, Setting, SettingId, Time};
use crate::sim::{Button, InputEvent, number::NumberError, vec2};
use serde_json::Value as Node;

/// Parts A's value from B's.
const OWN_VALUE: &str = " | ";
/// No game's board reaches this far, in its own units. A world's may.
const POINT_MAX: f64 = 1e9;

/// The words for buttons are part of the format.
const BUTTONS: [(Button, &str); 8] = [
    (Button::Left, "left"),
    (Button::Right, "right"),
    (Button::Up, "up"),
    (Button::Down, "down"),
    (Button::Action, "action"),
    (Button::Pointer, "pointer"),
    (Button::Back, "back"),
    (Button::Swap, "swap"),
];

/// Gives nothing unless the experiment is a recorded one.
pub fn write(experiment: &Experiment) -> Option<RecordedRun> {
    let seconds = Some(experiment.recorded?.seconds());
    let hashes = experiment.ending.iter().map(|hash| format!("{hash:016x}")).collect();
    Some(RecordedRun { seconds, hashes, log: experiment.log.iter().map(line_of).collect() })
}

fn line_of(Entry { time, change }: &Entry) -> String {
    let word = |button| BUTTONS.iter().find(|(each, _)| each == button).map_or("", |each| each.1);
    let what = match change {
        Change::Input(InputEvent::Press(button)) => format!("press {}", word(button)),
        Change::Input(InputEvent::Release(button)) => format!("release {}", word(button)),
        Change::Input(InputEvent::Point(at)) => format!("point {} {}", at.x, at.y),
        Change::Input(InputEvent::Luck(luck)) => format!("luck {luck}"),
        Change::Input(InputEvent::Player) => "player".into(),
        Change::Input(InputEvent::Autopilot) => "autopilot".into(),
        Change::Edit(SettingId::Script(id), setting) => {
            format!("rule {id} {}", setting.values().map(Node::from).collect::<Node>())
        }
        Change::Edit(id, Setting { a, b: None }) => format!("set {id} {a}"),
        Change::Edit(id, Setting { a, b: Some(b) }) => format!("set {id} {a}{OWN_VALUE}{b}"),
    };
    format!("{} {what}", time.seconds())
}

pub fn read(experiment: &mut Experiment, run: &RecordedRun) -> Result<(), Refusal> {
    let end = Time::checked(run.seconds.ok_or(Refusal::NoRunLength)?)?;
    let mut earliest = Time::ZERO;
    // A logged script may declare constants that later lines set.
    let mut present = experiment.clone();
    for (index, line) in run.log.iter().enumerate() {
        let place = Place::LogEntry(index + 1);
        let entry = match entry_of(&present, line) {
            Ok(entry) if (earliest..=end).contains(&entry.time) => entry,
            Ok(_) => return Err(Refusal::LogOutOfOrder.within(place)),
            Err(refusal) => return Err(refusal.within(place)),
        };
        if let Change::Edit(id @ SettingId::Script(_), setting) = &entry.change {
            present.settings.put(*id, setting.clone());
        }
        earliest = entry.time;
        experiment.log.push(entry);
    }
    for hash in &run.hashes {
        experiment.ending.push(u64::from_str_radix(hash, 16).map_err(|_| Refusal::Hash)?);
    }
    experiment.recorded = Some(end);
    Ok(())
}

fn entry_of(experiment: &Experiment, line: &str) -> Result<Entry, Refusal> {
    let (time, rest) = first_word(line);
    let (verb, rest) = first_word(rest);
    let (first, rest) = first_word(rest);
    let change = match verb {
        "press" => Change::Input(InputEvent::Press(button(first)?)),
        "release" => Change::Input(InputEvent::Release(button(first)?)),
        "point" => {
            let max = if experiment.game().is_a_world() { f64::MAX } else { POINT_MAX };
            Change::Input(InputEvent::Point(vec2(number(first, max)?, number(rest, max)?)))
        }
        "luck" => Change::Input(InputEvent::Luck(number(first, POINT_MAX)? as u32)),
        "player" => Change::Input(InputEvent::Player),
        "autopilot" => Change::Input(InputEvent::Autopilot),
        "set" => {
            let id = names::constant(experiment.schema(), first)?;
            if experiment.game().constant(id).restarts {
                return Err(Refusal::ChangesDuringRun(id));
            }
            let values: Vec<Typed> =
                rest.splitn(2, OWN_VALUE).map(|text| Typed::Text(text.into())).collect();
            edit(experiment, id.into(), &values)?
        }
        "rule" => {
            let id = names::rule(experiment.schema(), first)?;
            let scripts: Vec<Typed> = serde_json::from_str(rest).unwrap_or_default();
            if !(1..=2).contains(&scripts.len()) {
                return Err(Refusal::LoggedRule);
            }
            edit(experiment, id.into(), &scripts)?
        }
        _ => return Err(Refusal::LoggedVerb),
    };
    Ok(Entry { time: Time::checked(number(time, POINT_MAX)?)?, change })
}

/// `values` are A's, and then B's if it has its own.
fn edit(experiment: &Experiment, id: SettingId, values: &[Typed]) -> Result<Change, Refusal> {
    let a = experiment.value_for(id, &values[0])?;
    let b = values.get(1).map(|b| experiment.value_for(id, b)).transpose()?;
    Ok(Change::Edit(id, Setting { a, b }))
}

fn first_word(text: &str) -> (&str, &str) {
    text.trim_start().split_once(' ').unwrap_or((text.trim(), ""))
}

fn button(word: &str) -> Result<Button, Refusal> {
    Ok(names::find(NameOf::Button, word, BUTTONS, |each| each.1)?.0)
}

/// These are written by the program, so a comma or a unit is not expected.
fn number(text: &str, max: f64) -> Result<f64, Refusal> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.abs() <= max);
    Ok(value.ok_or_else(|| NumberError::NoNumber(names::shortened(text)))?)
}
