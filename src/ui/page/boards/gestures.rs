//! What the pointer does on a board besides playing: moving the camera, and painting a level.

use crate::picture::camera::Camera;
use crate::sim::Canvas;
use crate::sim::{self, constant::Kind};
use crate::ui::egui::{self, Vec2};
use crate::ui::page::constants::Brush;
use crate::ui::{Action, painter::Viewport};
use crate::workspace::{Desk, Edit, Transport};

/// The wheel or a pinch zooms about the pointer. Two fingers, or a drag with another button, pan.
pub fn move_camera(response: &egui::Response, viewports: &[Viewport], camera: &mut Camera) {
    const WHEEL_POINTS_TO_DOUBLE: f64 = 160.0;
    let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
    let screen =
        viewports.iter().map(|viewport| viewport.screen).find(|screen| screen.contains(pointer));
    let screen = screen.unwrap_or(viewports[0].screen);
    let share = |length: Vec2| {
        sim::vec2((length.x / screen.width()).into(), (length.y / screen.height()).into())
    };
    let (factor, shift) = response.ctx.input(|input| {
        let wheel = libm::exp2(f64::from(input.smooth_scroll_delta.y) / WHEEL_POINTS_TO_DOUBLE);
        let dragged = if input.pointer.primary_down() {
            Vec2::ZERO
        } else {
            input.pointer.delta() * f32::from(input.pointer.any_down())
        };
        (
            wheel * f64::from(input.zoom_delta()),
            input.multi_touch().map_or(dragged, |touch| touch.translation_delta),
        )
    });
    camera.zoom_by(factor, Some(share(pointer - screen.min)));
    camera.pan(share(shift));
}

pub fn paint_level(
    response: &egui::Response,
    viewports: &[Viewport],
    brush: Brush,
    painted_to: &mut Option<egui::Pos2>,
    desk: &Desk,
    actions: &mut Vec<Action>,
) {
    response.clone().on_hover_cursor(egui::CursorIcon::Crosshair);
    let is_panning = response.ctx.input(|input| {
        input.pointer.secondary_down()
            || input.pointer.middle_down()
            || input.multi_touch().is_some()
    });
    let pointer = response.interact_pointer_pos().filter(|_| !is_panning);
    let from = std::mem::replace(painted_to, pointer);
    let Some(to) = pointer else { return };
    let Some(index) = viewports.iter().position(|viewport| viewport.screen.contains(to)) else {
        return;
    };
    let board = &desk.boards()[index];
    let constant = desk.lesson().schema().constant(brush.constant);
    let Kind::Text(format) = constant.kind else { return };
    match board.game.canvas() {
        Canvas::OnShow => {}
        Canvas::LeftBehind => actions.push(Transport::Restart.into()),
        Canvas::Missing => return,
    }

    let setting = &desk.document().settings[brush.constant];
    let mut rows: Vec<Vec<char>> =
        setting.on(board.side).to_string().lines().map(|row| row.chars().collect()).collect();
    // A quick stroke passes over cells between one frame and the next.
    let from = from.unwrap_or(to);
    let dabs = from.distance(to).ceil().max(1.0);
    for dab in 0..=dabs as u32 {
        if let Some(cell) =
            board.game.cell_at(viewports[index].to_world(from.lerp(to, dab as f32 / dabs)))
        {
            rows.resize(rows.len().max(cell.row + 1), vec![format.brushes[0].0; rows[0].len()]);
            if let Some(character) = rows[cell.row].get_mut(cell.column) {
                *character = brush.character;
            }
        }
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    if let Ok(value) = constant.parse(&rows.join("\n")) {
        let side = setting.b.is_some().then_some(board.side);
        actions.push(Edit::Drag(brush.constant.into(), side, value).into());
    }
}
