//! The keys that work anywhere, except while typing.

use super::egui::{Context, Event, Id, Key, Modifiers, Popup};
use super::{Action, sheets::Sheet, top_bar, view::View, widgets};
use crate::run::Time;
use crate::store::Store;
use crate::workspace::{Command, Desk, Transport};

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
    ("B", "Fill the window with the boards"),
    ("← →  Space", "Take over and play"),
    ("↑  Z  C", "Turn, turn back and hold, in Blocks"),
    ("Esc", "Hand back to the autopilot"),
    ("PgUp  PgDn", "Previous or next stage or lesson"),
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

pub fn handle(
    ctx: &Context,
    mut lesson: Option<(&Desk, &mut View)>,
    store: &Store,
    actions: &mut Vec<Action>,
) {
    let is_typing = ctx.text_edit_focused();
    // By now, Esc has already ended the typing that it was meant for.
    let id = Id::unique("was typing");
    let was_in_use = ctx
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_typing))
        || Popup::is_any_open(ctx);
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::Key { key, pressed: true, modifiers, .. }
                if modifiers.command
                    && let Some(action) = with_command(key) =>
            {
                // A value that is being typed is finished first, as if by Enter.
                widgets::finish_value_field(ctx);
                actions.push(action);
            }
            _ if is_typing => {}
            Event::Text(text) if text == "/" => {
                actions.push(Action::Show(Sheet::Find(Default::default())))
            }
            Event::Key { key: Key::Escape, pressed: true, .. } => {
                let is_playing = lesson.as_ref().is_some_and(|(desk, _)| desk.is_by_player());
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
            } => actions.push(top_bar::toggle_sound(store)),
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                if let Some((_, view)) = &mut lesson {
                    actions.extend(on_lesson(key, repeat, modifiers, view));
                }
            }
            _ => {}
        }
    }
}

/// These work while typing too.
fn with_command(key: Key) -> Option<Action> {
    match key {
        Key::S => Some(Action::SaveFile),
        Key::O => Some(Action::OpenFile),
        Key::K => Some(Action::Show(Sheet::Find(Default::default()))),
        _ => None,
    }
}

/// egui's text boxes delete on Ctrl+H, K, U and W, as Emacs does. People press those for the app or the browser.
pub fn drop_keys_that_delete_text(ctx: &Context) {
    let deletes = |event: &Event| matches!(event, Event::Key { key: Key::H | Key::K | Key::U | Key::W, modifiers, .. } if modifiers.ctrl);
    ctx.input_mut(|input| input.events.retain(|event| !deletes(event)));
}

fn on_lesson(key: Key, is_repeat: bool, modifiers: Modifiers, view: &mut View) -> Option<Action> {
    let is_plain = !modifiers.command && !modifiers.alt;
    match key {
        Key::Plus | Key::Equals if is_plain => view.camera.zoom_by(ZOOM_STEP, None),
        Key::Minus if is_plain => view.camera.zoom_by(1.0 / ZOOM_STEP, None),
        Key::Num0 if is_plain => view.camera = Default::default(),
        Key::B if is_plain && !is_repeat => view.fills_window = !view.fills_window,
        _ => {}
    }
    Some(match key {
        Key::Z if modifiers.command && !modifiers.shift => Command::Undo.into(),
        Key::Z | Key::Y if modifiers.command => Command::Redo.into(),
        _ if !is_plain => return None,
        Key::Comma => Transport::Step(-1).into(),
        Key::Period => Transport::Step(1).into(),
        Key::N => Transport::Advance(ADVANCE).into(),
        _ if is_repeat => return None,
        Key::P => Transport::TogglePause.into(),
        Key::R => Transport::Restart.into(),
        Key::E => Transport::PlayToNext(view.marks).into(),
        Key::D => Transport::FindFirstDifference.into(),
        Key::Home => Transport::Seek(Time::ZERO).into(),
        Key::End => Transport::SeekToEnd.into(),
        Key::PageUp => Action::TurnPage(-1),
        Key::PageDown => Action::TurnPage(1),
        Key::F => Action::TogglePresenting,
        Key::H => Action::TogglePredicting,
        Key::L => Action::Share,
        _ => return None,
    })
}
