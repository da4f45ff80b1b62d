//! The keys that work anywhere, except while typing.

use super::egui::{Context, Event, Id, Key, Modifiers, Popup};
use super::{Action, Sheet, bench::Bench};
use crate::lab::Time;

const ADVANCE: Time = Time::from_seconds(0.1);

const ZOOM_STEP: f64 = 1.4;

/// For the help sheet.
pub const LISTED: &[(&str, &str)] = &[
    ("P", "Pause or play"),
    (",  .", "One step back or on"),
    ("N", "Advance 0.1 s"),
    ("R", "Restart"),
    ("Home  End", "Start or end of the run"),
    ("E", "Play to the next event"),
    ("D", "Where A and B first differ"),
    ("+  −  0", "Zoom the boards"),
    ("← →  Space", "Take over and play"),
    ("↑  Z  C", "Turn, turn back and hold, in Blocks"),
    ("Esc", "Hand back to the autopilot"),
    ("PgUp  PgDn", "Previous or next lesson"),
    ("F  H", "Present; there, hide the plots"),
    ("L", "Share a link and a QR code"),
    ("/  Ctrl+K", "Find a lesson or a constant"),
    ("Tab", "Go from control to control"),
    ("Ctrl+Z  Ctrl+Y", "Undo or redo an edit"),
    ("Ctrl+S  Ctrl+O", "Save or open a preset"),
    ("Ctrl+C  Ctrl+V", "Copy or paste a preset"),
    ("M", "Sound on or off"),
    ("?", "This help"),
];

pub fn handle(ctx: &Context, mut bench: Option<&mut Bench>, actions: &mut Vec<Action>) {
    let is_typing = ctx.text_edit_focused();
    // By now, Esc has already ended the typing that it was meant for.
    let id = Id::unique("was typing");
    let was_in_use = ctx
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_typing))
        || Popup::is_any_open(ctx);
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::Key { key: Key::S, pressed: true, modifiers, .. } if modifiers.command => {
                actions.push(Action::SaveFile)
            }
            Event::Key { key: Key::O, pressed: true, modifiers, .. } if modifiers.command => {
                actions.push(Action::OpenFile)
            }
            Event::Key { key: Key::K, pressed: true, modifiers, .. } if modifiers.command => {
                actions.push(Action::Show(Sheet::Find(Default::default())))
            }
            _ if is_typing => {}
            Event::Text(text) if text == "/" => {
                actions.push(Action::Show(Sheet::Find(Default::default())))
            }
            Event::Key { key: Key::Escape, pressed: true, .. } => {
                let is_playing = bench.as_ref().is_some_and(|bench| bench.is_by_player());
                actions.extend((!is_playing && !was_in_use).then_some(Action::Leave));
            }
            Event::Copy => actions.push(Action::CopyPreset),
            Event::Paste(text) => actions.push(Action::OpenText(text)),
            Event::Key { key: Key::Questionmark, pressed: true, .. } => {
                actions.push(Action::Show(Sheet::Help))
            }
            Event::Key {
                key: Key::M,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::NONE,
                ..
            } => actions.push(Action::ToggleSound),
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                if let Some(bench) = &mut bench {
                    on_lesson(key, repeat, modifiers, bench, actions);
                }
            }
            _ => {}
        }
    }
}

fn on_lesson(
    key: Key,
    is_repeat: bool,
    modifiers: Modifiers,
    bench: &mut Bench,
    actions: &mut Vec<Action>,
) {
    match key {
        Key::Z if modifiers.command && !modifiers.shift => bench.undo(),
        Key::Z | Key::Y if modifiers.command => bench.redo(),
        _ if modifiers.command || modifiers.alt => {}
        Key::Comma => bench.player.step_by(-1),
        Key::Period => bench.player.step_by(1),
        Key::N => {
            bench.player.clock.is_paused = true;
            bench.player.seek(bench.player.now() + ADVANCE);
        }
        Key::Plus | Key::Equals => bench.camera.zoom_by(ZOOM_STEP, None),
        Key::Minus => bench.camera.zoom_by(1.0 / ZOOM_STEP, None),
        Key::Num0 => bench.camera = Default::default(),
        _ if is_repeat => {}
        Key::P => bench.player.clock.is_paused ^= true,
        Key::R => bench.restart(),
        Key::E => bench.play_to_next_event(),
        Key::D => bench.player.find_first_difference(bench.lesson.duration),
        Key::Home => bench.player.seek(Time::ZERO),
        Key::End => bench.player.seek(bench.player.end()),
        Key::PageUp => actions.push(Action::TurnPage(-1)),
        Key::PageDown => actions.push(Action::TurnPage(1)),
        Key::F => actions.push(Action::TogglePresenting),
        Key::H => actions.push(Action::TogglePredicting),
        Key::L => actions.push(Action::Share),
        _ => {}
    }
}
