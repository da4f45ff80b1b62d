//! The run from start to end. A's events are marked above the track, and B's below. A wedge marks an edit.

use crate::run::{Side, Time};
use crate::sim::EventKinds;
use crate::ui::Action;
use crate::ui::egui::{self, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, space};
use crate::ui::widgets;
use crate::workspace::{Desk, Transport};

/// A pointer this close to a mark, in points, lands on it.
const SNAP: f32 = 3.0;

pub fn show(ui: &mut Ui, desk: &Desk, marked: EventKinds, actions: &mut Vec<Action>) {
    let playback = desk.playback();
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click_and_drag());
    let (track, end) = (widgets::track_of(rect), playback.end());
    let x_of = |time: Time| {
        egui::lerp(
            track,
            if end == Time::ZERO { 0.0 } else { (time.seconds() / end.seconds()) as f32 },
        )
    };

    let (run, palette) = (&playback.run, Palette::of(ui));
    let mut marks = Vec::new();
    for (board, trace) in run.boards().iter().zip(run.traces()) {
        let (y, mut last) =
            (rect.center().y + if board.side == Side::A { -8.0 } else { 8.0 }, f32::NEG_INFINITY);
        for time in trace.overview.ticks_of(marked).map(|tick| board.time_of(tick)) {
            marks.push(time);
            if x_of(time) - last >= 2.5 {
                last = x_of(time);
                ui.painter().rect_filled(
                    Rect::from_center_size(pos2(last, y), vec2(1.5, 6.0)),
                    0,
                    palette.side(board.side),
                );
            }
        }
    }

    let mut last = f32::NEG_INFINITY;
    for x in run.experiment().edits().map(|(time, ..)| x_of(time)) {
        if x - last >= space::S {
            last = x;
            let corners = [vec2(-3.5, -14.0), vec2(3.5, -14.0), vec2(0.0, -8.0)]
                .map(|offset| pos2(x, rect.center().y) + offset);
            ui.painter().add(egui::Shape::convex_polygon(
                corners.into(),
                palette.violet,
                egui::Stroke::NONE,
            ));
        }
    }

    if let Some(pointer) = response.interact_pointer_pos() {
        response.request_focus();
        let distance = |time: &Time| (x_of(*time) - pointer.x).abs();
        let is_on_marks = (pointer.y - rect.center().y).abs() > SNAP;
        let mark = marks
            .into_iter()
            .filter(|time| is_on_marks && distance(time) <= SNAP)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let share = f64::from(egui::remap_clamp(pointer.x, track, 0.0..=1.0));
        let time = mark.unwrap_or(Time::from_seconds(end.seconds() * share)).min(end);
        actions.push(Transport::Pause.into());
        if time != playback.now() {
            actions.push(Transport::Seek(time).into());
        }
    }
    let nudges = widgets::nudges(ui, &response);
    if nudges != 0 {
        actions.push(Transport::Step(nudges).into());
    }
    widgets::paint_track(ui, &response, x_of(playback.now().min(end)), palette.accent);
    response.widget_info(|| WidgetInfo::slider(true, playback.now().seconds(), "Timeline"));
    response.on_hover_cursor(egui::CursorIcon::PointingHand);
}
