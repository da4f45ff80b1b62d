//! The boards, each under its heading.

mod controls;
mod gestures;
mod status;

use super::constants::Brush;
use crate::picture::svg::Heading;
use crate::run::{Board, Side};
use crate::sim::{Button, Canvas, Ink, number::rounded};
use crate::ui::egui::{self, Align2, FontId, Id, Label, Rect, Role, Sense, Ui, Vec2, pos2, vec2};
use crate::ui::painter::{self, Viewport};
use crate::ui::theme::{self, CARD_RADIUS, Palette, Type, space};
use crate::ui::widgets::{self, Icon, within};
use crate::ui::{Action, view::View};
use crate::workspace::Desk;
use controls::Controls;
use gestures::{move_camera, paint_level};
use status::Status;

const HEADING: f32 = 30.0;
const GAP: f32 = 14.0;
const BADGE_AND_GAPS: f32 = 48.0;
const CORNER_BUTTON: f32 = 26.0;

#[derive(Default)]
pub struct Boards {
    pub controls: Controls,
    pub brush: Option<Brush>,
    pub best: Option<f64>,
    pub offers_whole_window: bool,
    /// Where the brush was in the last frame.
    painted_to: Option<egui::Pos2>,
    status: Status,
}

/// Side by side or one above the other, whichever makes them larger.
fn arrange(room: Rect, desk: &Desk, view: &View) -> Vec<Rect> {
    let boards = desk.boards();
    let count = boards.len();
    let world = boards[0].game.view(&view.overlays).size();
    let aspect = (world.x / world.y) as f32;
    let size_in = |grid: Vec2| {
        let cell =
            (room.size() - vec2(GAP, space::XS) * (grid - Vec2::ONE)) / grid - vec2(0.0, HEADING);
        let height = cell.y.min(cell.x / aspect).max(1.0);
        vec2(height * aspect, height).floor()
    };
    let (across, down) = (size_in(vec2(count as f32, 1.0)), size_in(vec2(1.0, count as f32)));
    let (size, stride) = match across.x >= down.x {
        true => (across, vec2(across.x + GAP, 0.0)),
        false => (down, vec2(0.0, down.y + HEADING + space::XS)),
    };
    let left = (room.center().x - (size.x + stride.x * (count - 1) as f32) / 2.0).round();
    (0..count)
        .map(|index| {
            Rect::from_min_size(pos2(left, room.top() + HEADING) + stride * index as f32, size)
        })
        .collect()
}

/// How wide a board would be.
pub fn width_in(room: Rect, desk: &Desk, view: &View) -> f32 {
    arrange(room, desk, view)[0].width()
}

/// How much of `room` they would take, with their headings.
pub fn size_in(room: Rect, desk: &Desk, view: &View) -> Vec2 {
    let all = arrange(room, desk, view).into_iter().fold(Rect::NOTHING, Rect::union);
    vec2(all.width() + 1.0, all.bottom() - room.top() + 1.0).min(room.size())
}

fn whole_window_button(ui: &mut Ui, fills_window: &mut bool) {
    let (icon, name) = match fills_window {
        true => (Icon::Close, "Back to the lesson"),
        false => (Icon::Expand, "Fill the window"),
    };
    *fills_window ^= widgets::small_icon_button(ui, icon, Palette::of(ui).muted, name).clicked();
}

impl Boards {
    /// Returns how far down they reach.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        desk: &Desk,
        view: &mut View,
        actions: &mut Vec<Action>,
    ) -> f32 {
        let palette = Palette::of(ui);
        let rects = arrange(room, desk, view);
        let all = rects.iter().fold(Rect::NOTHING, |all, rect| all.union(*rect));
        let response = widgets::named(
            ui.interact(all, Id::unique("boards"), Sense::click_and_drag()),
            Role::Canvas,
            "Boards",
        );

        let viewports: Vec<Viewport> = (desk.boards().iter().zip(&rects))
            .map(|(board, rect)| Viewport::fitting(view.part_of(board), *rect))
            .collect();
        self.controls.begin(ui.input(|input| input.time), desk);
        move_camera(&response, &viewports, &mut view.camera);
        match self.brush {
            Some(brush) => {
                paint_level(&response, &viewports, brush, &mut self.painted_to, desk, actions)
            }
            None => self.controls.pointer(&response, &viewports, desk, actions),
        }
        self.controls.keys(&response, desk, actions);

        let is_a_world = desk.lesson().game().is_a_world();
        let buttons = &desk.document().schema().buttons;
        let headings: Vec<Heading> =
            desk.boards().iter().map(|board| desk.lesson().heading(board)).collect();
        for (board, rect) in desk.boards().iter().zip(&rects) {
            let mut above = Rect::from_min_size(
                rect.min - vec2(0.0, HEADING),
                vec2(rect.width(), HEADING - space::XS),
            );
            let is_last = Some(rect) == rects.last();
            if self.offers_whole_window && is_last {
                let corner;
                (above, corner) = above.split_left_right_at_x(above.right() - CORNER_BUTTON);
                within(ui, corner.translate(vec2(space::XS, 1.0)), |ui| {
                    whole_window_button(ui, &mut view.fills_window)
                });
            }
            within(ui, above, |ui| self.heading(ui, board, &headings, rect.width(), desk));
            let scene =
                view.scene(desk, board, Viewport::fitting(view.part_of(board), *rect).width());
            painter::board(ui.painter(), board, &scene, *rect, palette.ground);
            widgets::focus_ring(ui, &response, *rect, CARD_RADIUS);
            // The end of a world is no defeat, and its last picture is worth seeing.
            if board.game.is_over() && !is_a_world {
                game_over(ui, *rect, board, desk.playback().run.is_over());
            } else if let Some(fault) = &board.rules.fault {
                stopped(ui, *rect, &format!("Stopped in {fault}"), board);
            }
        }
        let board = &desk.boards()[0];
        self.status.tell(
            ui,
            desk.boards(),
            &rects,
            board.input.by_player && desk.playback().is_at_end(),
        );
        let hint = match self.brush {
            Some(_) if board.game.canvas() == Canvas::Missing => "This stage has no wall to paint",
            Some(_) if board.game.canvas() == Canvas::LeftBehind => {
                "Click to start again, and paint your wall"
            }
            Some(_) => "Click or drag to paint",
            None if is_a_world && board.game.is_over() => {
                "The world has stopped itself · R starts it again"
            }
            None if buttons.is_empty() => "",
            None if *desk.playback().settings() != desk.document().settings => {
                "Replay, with earlier values · click to take over"
            }
            None if desk.playback().is_in_the_past() => "Replay · click to take over from here",
            None if board.input.by_player => board.game.controls(),
            None if desk.playback().clock.is_paused => "Paused · press Play, or click to take over",
            None if is_a_world && buttons.contains(&Button::Pointer) => "Click or tap to take over",
            None if is_a_world => "Click, and then play with the arrow keys or Space",
            None => "Autopilot · click, tap or press ← → to play",
        };
        footnote(ui, rects[0], hint, board);
        if let (Some(b), true) =
            (rects.get(1), board.input.by_player && desk.playback().is_at_end())
        {
            footnote(ui, *b, "You play both boards · Esc hands back", board);
        }
        if let Some(status) = status(desk) {
            let has_footnote = rects.len() == 1 || board.input.by_player;
            // On small boards it lies across both.
            let narrow = if rects[0].width() < 240.0 { all } else { Rect::NOTHING };
            let lift = if has_footnote { 24.0 } else { 5.0 };
            plate(
                ui,
                rects[rects.len() - 1].union(narrow).center_bottom() - vec2(0.0, lift),
                &status,
                board,
            );
        }
        if view.camera.zoom() > 1.0 {
            let corner =
                Rect::from_min_size(rects[0].min + vec2(space::S, space::XXL), rects[0].size());
            let text = Type::Caption.text(format!("{}× · reset", rounded(view.camera.zoom(), 2)));
            if within(ui, corner, |ui| {
                widgets::named(ui.button(text), Role::Button, "Reset the zoom")
            })
            .clicked()
            {
                view.camera = Default::default();
            }
        }
        all.bottom()
    }

    fn heading(&self, ui: &mut Ui, board: &Board, headings: &[Heading], width: f32, desk: &Desk) {
        let heading = &headings[board.side as usize];
        let colour = Palette::of(ui).side(board.side);
        // Alike for both boards, and whatever the digits are, so that it does not flicker.
        let fits = |with_measure: bool| {
            headings.iter().all(|each| {
                let measure = if with_measure { &each.measure } else { "" };
                let reading =
                    each.reading.replace(|c: char| c.is_ascii_digit() || ".−".contains(c), "");
                let words = format!("{}{measure}{reading}000", each.label);
                ui.painter().layout_no_wrap(words, Type::Body.font(), colour).size().x
                    + BADGE_AND_GAPS
                    + CORNER_BUTTON
                    < width
            })
        };
        let is_cramped = !fits(false);
        let size = if is_cramped { Type::Caption } else { Type::Body };
        let measure = Some(&heading.measure).filter(|name| !name.is_empty() && fits(true));
        ui.spacing_mut().item_spacing.x = if is_cramped { space::XS } else { space::S };
        let left = |ui: &mut Ui| {
            if desk.boards().len() > 1 {
                widgets::badge(ui, board.side);
            }
            ui.add(Label::new(size.text(&heading.label)).truncate());
        };
        widgets::row(HEADING - space::XS).show(ui, left, |ui| {
            ui.label(
                egui::RichText::new(&heading.reading)
                    .font(FontId::new(size.font().size, theme::bold()))
                    .color(colour),
            );
            if let Some(name) = measure {
                ui.label(size.quiet(name));
            }
            if let Some(seconds) =
                desk.playback().clock.seconds_a_step().filter(|_| desk.lesson().stopwatch)
            {
                ui.label(size.quiet(format!("{} ms a step", rounded(seconds * 1e3, 2))));
            }
            if board.side == Side::A {
                self.best_score(ui, size, desk);
            }
        });
    }

    fn best_score(&self, ui: &mut Ui, size: Type, desk: &Desk) {
        const PRACTICE: &str =
            "A game with a changed constant, a script or a preset's recording sets no best score";
        if desk.lesson().best.is_some() && desk.is_by_player() && !desk.counts_for_best() {
            ui.label(size.quiet("practice")).on_hover_text(PRACTICE);
        } else if let Some(best) = self.best {
            ui.label(size.quiet(format!("best {}", rounded(best, 4))));
        }
    }
}

fn status(desk: &Desk) -> Option<String> {
    let working =
        desk.playback().progress().map(|share| format!("Working it out… {:.0} %", share * 100.0));
    working.or(desk.playback().clock.lagging_pace().map(|pace| match pace < 0.01 {
        true => "This computer manages less than 0.01×".into(),
        false => format!("This computer manages only {}×", rounded(pace, 2)),
    }))
}

/// Left out where it would be in the way.
fn footnote(ui: &Ui, rect: Rect, text: &str, board: &Board) {
    const LETTER: f32 = 5.6;
    if !text.is_empty()
        && rect.width() > f32::max(290.0, LETTER * text.chars().count() as f32)
        && rect.height() > 240.0
    {
        plate(ui, rect.center_bottom() - vec2(0.0, 5.0), text, board);
    }
}

fn plate(ui: &Ui, foot: egui::Pos2, text: &str, board: &Board) {
    let galley = ui.painter().layout_no_wrap(
        text.into(),
        FontId::proportional(11.0),
        painter::colour(Ink::Muted, board),
    );
    let place = Align2::CENTER_BOTTOM.anchor_size(foot, galley.size());
    ui.painter().rect_filled(
        place.expand2(vec2(6.0, 2.0)),
        8,
        painter::colour(Ink::Backdrop.faded(0.8), board),
    );
    ui.painter().galley(place.min, galley, Default::default());
}

fn stopped(ui: &mut Ui, rect: Rect, text: &str, board: &Board) {
    let plate = egui::Frame::new()
        .fill(painter::colour(Ink::Inset.faded(0.9), board))
        .corner_radius(CARD_RADIUS)
        .inner_margin(space::M);
    let text = Type::Control.text(text).color(painter::colour(Ink::Velocity, board));
    within(ui, rect.shrink(space::M), |ui| plate.show(ui, |ui| ui.label(text)));
}

fn game_over(ui: &Ui, rect: Rect, board: &Board, are_all_over: bool) {
    let painter = ui.painter();
    painter.rect_filled(rect, CARD_RADIUS, painter::colour(Ink::Inset.faded(0.7), board));
    painter.text(
        rect.center(),
        Align2::CENTER_BOTTOM,
        "Game over",
        Type::Title.font(),
        painter::colour(Ink::White, board),
    );
    let below = rect.center() + vec2(0.0, space::S);
    painter.text(
        below,
        Align2::CENTER_TOP,
        if are_all_over { "Space or tap to play again" } else { "The other board plays on" },
        Type::Caption.font(),
        painter::colour(Ink::Text, board),
    );
}
