//! A run's log as lines of a preset, such as `1.25 press left` or `3.5 set BALL_R 7 | 9`.

use crate::lab::{
    Change, Experiment, Refusal, Setting, Time, document::Typed, experiment::Entry, names,
};
use crate::refuse;
use crate::sim::{Button, InputEvent, number, vec2};
use serde_json::Value as Node;

/// Parts A's value from B's.
const OWN_VALUE: &str = " | ";
/// No board reaches this far, in its own units.
const POINT_MAX: f64 = 1e9;

fn name_of(button: Button) -> String {
    format!("{button:?}").to_lowercase()
}

pub fn lines(experiment: &Experiment) -> Vec<String> {
    let line = |Entry { time, change }: &Entry| {
        let what = match change {
            Change::Input(InputEvent::Press(button)) => format!("press {}", name_of(*button)),
            Change::Input(InputEvent::Release(button)) => format!("release {}", name_of(*button)),
            Change::Input(InputEvent::Point(at)) => format!("point {} {}", at.x, at.y),
            Change::Input(InputEvent::Luck(luck)) => format!("luck {luck}"),
            Change::Input(InputEvent::Player) => "player".into(),
            Change::Input(InputEvent::Autopilot) => "autopilot".into(),
            Change::Constant(index, Setting { a, b })
                if *index >= experiment.game.constants().len() =>
            {
                let scripts: Node = [a].into_iter().chain(b).map(Node::from).collect();
                format!("rule {} {scripts}", experiment.game.settable[*index].name)
            }
            Change::Constant(index, Setting { a, b }) => {
                let b = b.as_ref().map(|b| format!("{OWN_VALUE}{b}")).unwrap_or_default();
                format!("set {} {a}{b}", experiment.game.settable[*index].name)
            }
        };
        format!("{} {what}", time.seconds())
    };
    experiment.log.iter().map(line).collect()
}

pub fn read(
    experiment: &mut Experiment,
    seconds: Option<Node>,
    log: Option<Node>,
) -> Result<(), Refusal> {
    let Some(end) = seconds.as_ref().and_then(Node::as_f64).map(Time::checked).transpose()? else {
        refuse!("seconds must give the length of the run");
    };
    let Ok(lines) = log.map_or(Ok(Vec::new()), serde_json::from_value::<Vec<String>>) else {
        refuse!("log must be a list of lines of text");
    };
    let mut earliest = Time::ZERO;
    for (index, line) in lines.iter().enumerate() {
        let entry = entry(experiment, line).and_then(|entry| {
            match (earliest..=end).contains(&entry.time) {
                true => Ok(entry),
                false => refuse!("times must be in order, and within the run"),
            }
        });
        let entry =
            entry.map_err(|refusal| refusal.within(format!("entry {} of the log", index + 1)))?;
        earliest = entry.time;
        experiment.log.push(entry);
    }
    experiment.recorded = Some(end);
    Ok(())
}

fn first_word(text: &str) -> (&str, &str) {
    text.trim_start().split_once(' ').unwrap_or((text.trim(), ""))
}

fn entry(experiment: &Experiment, line: &str) -> Result<Entry, Refusal> {
    let game = experiment.game;
    let number = |text: &str| {
        // These are written by the program, so a comma or a unit is not expected.
        text.trim().parse().ok().filter(|value: &f64| value.abs() <= POINT_MAX).ok_or_else(|| {
            Refusal(number::NumberError::NoNumber(names::shortened(text)).to_string())
        })
    };
    let button = |name: &str| {
        let names = Button::ALL.map(name_of);
        Ok(Button::ALL[names::find("button", name, names.iter().map(String::as_str))?])
    };
    let (time, rest) = first_word(line);
    let (verb, rest) = first_word(rest);
    let (first, rest) = first_word(rest);
    let change = match verb {
        "press" => Change::Input(InputEvent::Press(button(first)?)),
        "release" => Change::Input(InputEvent::Release(button(first)?)),
        "point" => Change::Input(InputEvent::Point(vec2(number(first)?, number(rest)?))),
        "luck" => Change::Input(InputEvent::Luck(number(first)? as u32)),
        "player" => Change::Input(InputEvent::Player),
        "autopilot" => Change::Input(InputEvent::Autopilot),
        "set" => {
            let index = names::constant(game, first)?;
            let constant = &game.settable[index];
            if constant.restarts {
                refuse!("{} cannot change during a run", constant.name);
            }
            let value = |text: &str| Typed::Text(text.into()).value_for(game, index);
            let (a, b) = rest.split_once(OWN_VALUE).map_or((rest, None), |(a, b)| (a, Some(b)));
            Change::Constant(index, Setting { a: value(a)?, b: b.map(value).transpose()? })
        }
        "rule" => {
            let index = names::rule(game, first)?;
            let scripts: Vec<Typed> = serde_json::from_str(rest).unwrap_or_default();
            let ([a] | [a, _]) = &scripts[..] else {
                refuse!("a rule takes a JSON list of one script, or of two")
            };
            let b = scripts.get(1).map(|b| b.value_for(game, index)).transpose()?;
            Change::Constant(index, Setting { a: a.value_for(game, index)?, b })
        }
        _ => {
            refuse!(
                "after its time must come press, release, point, luck, player, autopilot, set or rule"
            )
        }
    };
    if let Change::Constant(index, _) = change {
        experiment.check_settable(index)?;
    }
    Ok(Entry { time: Time::checked(number(time)?)?, change })
}
