//! A slider that changes a value only when it is moved: egui's own clamps and rounds as it draws.

use crate::sim::constant::Slider;
use crate::ui::egui::{
    self, Color32, EventFilter, Key, Rect, Sense, Stroke, Ui, WidgetInfo, accesskit::Action, pos2,
    vec2,
};
use crate::ui::theme::Palette;

const HEIGHT: f32 = 20.0;
const KNOB: f32 = 7.0;

/// How far the knob's centre goes.
pub fn track_of(rect: Rect) -> egui::Rangef {
    rect.shrink2(vec2(KNOB + 1.0, 0.0)).x_range()
}

pub fn paint_track(ui: &Ui, response: &egui::Response, knob_x: f32, colour: Color32) {
    let (palette, painter, knob) =
        (Palette::of(ui), ui.painter(), pos2(knob_x, response.rect.center().y));
    let rail = Rect::from_center_size(response.rect.center(), vec2(response.rect.width(), 4.0));
    painter.rect_filled(rail, 2, palette.line);
    painter.rect_filled(rail.with_max_x(knob.x), 2, colour);
    if response.has_focus() || response.hovered() {
        painter.circle_filled(knob, KNOB + 5.0, colour.gamma_multiply(0.22));
    }
    painter.circle(knob, KNOB - 1.0, palette.surface, Stroke::new(2.0, colour));
}

/// Notches asked for by the arrow keys or a screen reader, to the right less those to the left.
pub fn nudges(ui: &Ui, response: &egui::Response) -> i64 {
    let asked =
        |action| ui.input(|input| input.num_accesskit_action_requests(response.id, action)) as i64;
    let mut nudges = asked(Action::Increment) - asked(Action::Decrement);
    if response.has_focus() {
        let filter =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let presses = |key| ui.input(|input| input.num_presses(key)) as i64;
        nudges += presses(Key::ArrowRight) + presses(Key::ArrowUp)
            - presses(Key::ArrowLeft)
            - presses(Key::ArrowDown);
    }
    nudges
}

/// A finger that sets off up or down is scrolling the column, and until it has set off nobody knows.
fn is_scrolling(ui: &Ui, response: &egui::Response) -> bool {
    const SETTING_OFF: f32 = 8.0;
    let (is_touch, moved) = ui.input(|input| {
        let is_touch = input.any_touches()
            || input.events.iter().any(|event| matches!(event, egui::Event::Touch { .. }));
        (is_touch, input.pointer.total_drag_delta().unwrap_or_default().abs())
    });
    let earlier: Option<bool> = ui.data(|data| data.get_temp(response.id)).flatten();
    let is_upright = earlier.or((moved.max_elem() > SETTING_OFF).then_some(moved.y > moved.x));
    ui.data_mut(|data| {
        data.insert_temp(response.id, is_upright.filter(|_| response.is_pointer_button_down_on()))
    });
    if is_touch && is_upright == Some(true) {
        ui.scroll_with_delta_animation(
            vec2(0.0, response.drag_delta().y),
            egui::style::ScrollAnimation::none(),
        );
    }
    is_touch && is_upright.unwrap_or(!response.clicked())
}

/// Returns the value that it was moved to. `home` is marked on the track.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    slider: Slider,
    value: f64,
    home: Option<f64>,
    colour: Color32,
) -> Option<f64> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    let track = track_of(rect);
    let (last, position) = (slider.last_notch() as f64, slider.position_of(value));

    let mut notch = None;
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| !is_scrolling(ui, &response))
    {
        response.request_focus();
        // Taking hold of the knob must not nudge a value that lies between two notches.
        let knob = egui::lerp(track, (position / last) as f32);
        if response.dragged() || (pointer.x - knob).abs() > KNOB {
            notch =
                Some((f64::from(egui::remap_clamp(pointer.x, track, 0.0..=1.0)) * last).round());
        }
    }
    let nudges = nudges(ui, &response);
    if nudges != 0 {
        let from = if nudges > 0 { position.floor() } else { position.ceil() };
        let to = (from + nudges as f64).clamp(0.0, last);
        // Beyond an end of the track, a press outward must not pull the value back in.
        notch = Some(to).filter(|to| (slider.value_at(*to as usize) > value) == (nudges > 0));
    }
    let moved = notch.map(|notch| slider.value_at(notch as usize)).filter(|moved| *moved != value);

    let palette = Palette::of(ui);
    let at = |value: f64| {
        pos2(egui::lerp(track, (slider.position_of(value) / last) as f32), rect.center().y)
    };
    if let Some(home) = home {
        ui.painter().rect_filled(
            Rect::from_center_size(at(home), vec2(2.0, 10.0)),
            1,
            palette.muted,
        );
    }
    paint_track(ui, &response, at(moved.unwrap_or(value)).x, colour);

    response.widget_info(|| WidgetInfo::slider(true, moved.unwrap_or(value), name));
    response.on_hover_cursor(egui::CursorIcon::PointingHand);
    moved
}
