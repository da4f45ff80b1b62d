//! Turns keys, the pointer and touch into a run's input.

use crate::sim::{Button, Vec2};
use crate::ui::Action;
use crate::ui::egui::{self, Event, EventFilter, Key, Response};
use crate::ui::painter::Viewport;
use crate::workspace::{Desk, Play};

/// So many seconds after a game ends, presses are still taken to be meant for it.
const RESTART_GUARD: f64 = 0.7;

const KEYS: [(Key, Button); 9] = [
    (Key::ArrowLeft, Button::Left),
    (Key::ArrowRight, Button::Right),
    (Key::ArrowUp, Button::Up),
    (Key::ArrowDown, Button::Down),
    (Key::X, Button::Up),
    (Key::Z, Button::Back),
    (Key::C, Button::Swap),
    (Key::Space, Button::Action),
    (Key::Enter, Button::Action),
];

#[derive(Default)]
pub struct Controls {
    /// False while a sheet covers the boards.
    pub takes_keys: bool,
    /// Set when a game begins, for the boards to take the keyboard.
    pub wants_keys: bool,
    /// The presses of this frame, which the run has not heard of yet.
    pressed: Vec<Button>,
    /// The board that was last pressed. The pointer goes on steering by it when it overshoots onto the other.
    pressed_board: Option<usize>,
    was_pressed: bool,
    /// Whether anything else had the focus in the last frame. A key that ends typing must not also play.
    was_elsewhere: bool,
    /// Seconds since the game was last seen going, and when that was.
    over_for: f64,
    going_at: f64,
}

impl Controls {
    fn press(&mut self, desk: &Desk, button: Button, at: Option<Vec2>, actions: &mut Vec<Action>) {
        // A key that was still steering when the game ended must not start the next.
        let can_restart =
            matches!(button, Button::Action | Button::Pointer) && self.over_for >= RESTART_GUARD;
        if can_restart || !desk.playback().run.is_over() {
            self.pressed.push(button);
            actions.push(Play::Press(button, at).into());
        }
    }

    /// Only at the run's end: in a replay, the log has its own releases.
    fn release_if_held(&self, desk: &Desk, button: Button, actions: &mut Vec<Action>) {
        let is_held = desk.playback().is_at_end() && desk.boards()[0].input.is_held(button);
        if is_held || self.pressed.contains(&button) {
            actions.push(Play::Release(button).into());
        }
    }

    /// Call it first in each frame.
    pub fn begin(&mut self, now: f64, desk: &Desk) {
        self.pressed.clear();
        if !desk.playback().run.is_over() {
            self.going_at = now;
        }
        self.over_for = now - self.going_at;
    }

    pub fn pointer(
        &mut self,
        response: &Response,
        viewports: &[Viewport],
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) {
        let (position, has_moved) = response.ctx.input(|input| {
            (
                input.pointer.interact_pos(),
                input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))),
            )
        });
        let under = position
            .and_then(|at| viewports.iter().position(|viewport| viewport.screen.contains(at)));
        // Two fingers, or another button, move the camera.
        let is_primary = response
            .ctx
            .input(|input| input.pointer.primary_down() && input.multi_touch().is_none());
        let is_down = response.is_pointer_button_down_on() && is_primary;
        // A quick tap begins and ends within one frame.
        let is_new =
            (is_down || response.clicked_by(egui::PointerButton::Primary)) && !self.was_pressed;
        self.was_pressed = is_down;
        if is_new {
            response.request_focus();
            self.pressed_board = under;
        }

        let viewport = self.pressed_board.or(under).and_then(|index| viewports.get(index));
        let world = viewport.zip(position).map(|(viewport, at)| viewport.to_world(at));
        let world = world.zip(viewport).map(|(at, viewport)| rounded_for(at, viewport));
        let is_near = position.is_some_and(|at| response.rect.expand(60.0).contains(at));
        let is_live = desk.playback().is_at_end()
            && !desk.playback().clock.is_paused
            && !desk.playback().run.is_over();
        let is_busy_elsewhere = response.ctx.dragged_id().is_some_and(|id| id != response.id);
        let steers = is_down || is_near && !is_busy_elsewhere && desk.is_by_player();
        match world {
            _ if !desk.document().schema().buttons.contains(&Button::Pointer)
                && !desk.is_by_player() => {}
            Some(_) if is_new => self.press(desk, Button::Pointer, world, actions),
            Some(at) if has_moved && steers && is_live => actions.push(Play::Point(at).into()),
            _ => {}
        }
        if !is_down {
            self.release_if_held(desk, Button::Pointer, actions);
        }
    }

    /// The game gets its keys while the boards have the focus, or nothing has.
    pub fn keys(&mut self, response: &Response, desk: &Desk, actions: &mut Vec<Action>) {
        let ctx = &response.ctx;
        if std::mem::take(&mut self.wants_keys) {
            response.request_focus();
        }
        let is_elsewhere = ctx
            .memory(|memory| memory.focused().is_some_and(|id| id != response.id))
            || egui::Popup::is_any_open(ctx);
        let was_elsewhere = std::mem::replace(&mut self.was_elsewhere, is_elsewhere);
        let listens =
            self.takes_keys && !is_elsewhere && !was_elsewhere && ctx.input(|input| input.focused);

        let buttons = &desk.document().schema().buttons;
        for event in ctx.input(|input| input.events.clone()).into_iter().filter(|_| listens) {
            let Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event else {
                continue;
            };
            if key == Key::Escape && desk.is_by_player() {
                actions.push(Play::HandBack.into());
                self.pressed_board = None;
            } else if let Some((_, button)) = KEYS.iter().find(|(each, button)| {
                *each == key && buttons.contains(button) && !modifiers.alt && !modifiers.command
            }) {
                response.request_focus();
                // The arrow that takes over must not also move the focus on.
                ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                self.press(desk, *button, None, actions);
            }
        }
        let arrows =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));

        for &button in buttons.iter().filter(|button| **button != Button::Pointer) {
            let is_down = KEYS
                .iter()
                .any(|(key, each)| *each == button && ctx.input(|input| input.key_down(*key)));
            if !(listens && is_down) {
                self.release_if_held(desk, button, actions);
            }
        }
    }
}

/// Finer than any screen, and short to write in a recorded run.
fn rounded_for(at: Vec2, viewport: &Viewport) -> Vec2 {
    let decimals = 5.0 - libm::log10(viewport.world.size().x).floor();
    let factor = libm::pow(10.0, decimals);
    (at * factor).round() / factor
}
