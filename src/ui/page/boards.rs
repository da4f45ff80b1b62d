//! The boards, each under its heading.

use super::{
    constants::Brush,
    controls::Controls,
    gestures::{move_camera, paint_level},
    status::Status,
};
use crate::lab::{Board, Side, svg::Heading};
use crate::sim::{Ink, number::rounded};
use crate::ui::bench::Bench;
use crate::ui::egui::{self, Align2, FontId, Id, Label, Rect, Role, Sense, Ui, Vec2, pos2, vec2};
use crate::ui::painter::{self, Viewport};
use crate::ui::theme::{self, CARD_RADIUS, Palette, Type, space};
use crate::ui::widgets::{self, within};

const HEADING: f32 = 30.0;
const GAP: f32 = 14.0;
const BADGE_AND_GAPS: f32 = 48.0;

#[derive(Default)]
pub struct Boards {
    pub controls: Controls,
    pub brush: Option<Brush>,
    pub best: Option<f64>,
    /// Where the brush was in the last frame.
    painted_to: Option<egui::Pos2>,
    status: Status,
}

/// Side by side or one above the other, whichever makes them larger.
fn arrange(room: Rect, bench: &Bench) -> Vec<Rect> {
    let boards = bench.player.boards();
    let (count, view) = (boards.len(), boards[0].game.view(&bench.overlays).size());
    let aspect = (view.x / view.y) as f32;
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
pub fn width_in(room: Rect, bench: &Bench) -> f32 {
    arrange(room, bench)[0].width()
}

impl Boards {
    /// Returns how far down they reach.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, bench: &mut Bench) -> f32 {
        let palette = Palette::of(ui);
        let rects = arrange(room, bench);
        let all = rects.iter().fold(Rect::NOTHING, |all, rect| all.union(*rect));
        let response = widgets::named(
            ui.interact(all, Id::unique("boards"), Sense::click_and_drag()),
            Role::Canvas,
            "Boards",
        );

        // Input comes first, so that it shows in this frame. It may restart the run, but never adds a board.
        let viewports: Vec<Viewport> = (bench.player.boards().iter().zip(&rects))
            .map(|(board, rect)| Viewport::fitting(bench.view(board), *rect))
            .collect();
        self.controls.begin(ui.input(|input| input.time), bench);
        move_camera(&response, &viewports, bench);
        match self.brush {
            Some(brush) => paint_level(&response, &viewports, brush, &mut self.painted_to, bench),
            None => self.controls.pointer(&response, &viewports, bench),
        }
        self.controls.keys(&response, bench);

        let headings: Vec<Heading> =
            bench.player.boards().iter().map(|board| bench.lesson.heading(board)).collect();
        for (board, rect) in bench.player.boards().iter().zip(&rects) {
            let above = Rect::from_min_size(
                rect.min - vec2(0.0, HEADING),
                vec2(rect.width(), HEADING - space::XS),
            );
            within(ui, above, |ui| self.heading(ui, board, &headings, bench));
            let scene = bench.scene(board, Viewport::fitting(bench.view(board), *rect).width());
            painter::board(ui.painter(), board, &scene, *rect, palette.ground);
            widgets::focus_ring(ui, &response, *rect, CARD_RADIUS);
            if board.game.is_over() {
                game_over(ui, *rect, board, bench.player.run.is_over());
            } else if let Some(fault) = &board.rules.fault {
                stopped(ui, *rect, &format!("Stopped in {fault}"), board);
            }
        }
        let board = &bench.player.boards()[0];
        self.status.tell(
            ui,
            bench.player.boards(),
            &rects,
            board.input.by_player && bench.player.is_at_end(),
        );
        let hint = match self.brush {
            Some(_) => "Click or drag to paint",
            None if !bench.player.is_at_end() => "Replay · click to take over from here",
            None if board.input.by_player => board.game.controls(),
            None if bench.player.clock.is_paused => "Paused · press Play, or click to take over",
            None => "Autopilot · click, tap or press ← → to play",
        };
        footnote(ui, rects[0], hint, board);
        if let (Some(b), true) = (rects.get(1), board.input.by_player && bench.player.is_at_end()) {
            footnote(ui, *b, "You play both boards · Esc hands back", board);
        }
        if let Some(status) = status(bench) {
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
        if bench.camera.zoom() > 1.0 {
            let corner =
                Rect::from_min_size(rects[0].min + vec2(space::S, space::XXL), rects[0].size());
            let text = Type::Caption.text(format!("{}× · reset", rounded(bench.camera.zoom(), 2)));
            if within(ui, corner, |ui| {
                widgets::named(ui.button(text), Role::Button, "Reset the zoom")
            })
            .clicked()
            {
                bench.camera = Default::default();
            }
        }
        all.bottom()
    }

    fn heading(&self, ui: &mut Ui, board: &Board, headings: &[Heading], bench: &Bench) {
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
                    < ui.available_width()
            })
        };
        let is_cramped = !fits(false);
        let size = if is_cramped { Type::Caption } else { Type::Body };
        let measure = Some(&heading.measure).filter(|name| !name.is_empty() && fits(true));
        ui.spacing_mut().item_spacing.x = if is_cramped { space::XS } else { space::S };
        let left = |ui: &mut Ui| {
            if bench.player.boards().len() > 1 {
                widgets::badge(ui, board.side);
            }
            ui.add(Label::new(size.text(&heading.label)).truncate());
        };
        widgets::sides(ui, HEADING - space::XS, left, |ui| {
            ui.label(
                egui::RichText::new(&heading.reading)
                    .font(FontId::new(size.font().size, theme::bold()))
                    .color(colour),
            );
            measure.into_iter().for_each(|name| _ = ui.label(size.quiet(name)));
            if let Some(seconds) =
                bench.player.clock.seconds_a_step().filter(|_| bench.lesson.stopwatch)
            {
                ui.label(size.quiet(format!("{} ms a step", rounded(seconds * 1e3, 2))));
            }
            if board.side == Side::A {
                self.best_score(ui, size, bench);
            }
        });
    }

    fn best_score(&self, ui: &mut Ui, size: Type, bench: &Bench) {
        const PRACTICE: &str =
            "A game with a changed constant, a script or a preset's recording sets no best score";
        if bench.lesson.best.is_some() && bench.is_by_player() && !bench.counts_for_best() {
            ui.label(size.quiet("practice")).on_hover_text(PRACTICE);
        } else if let Some(best) = self.best {
            ui.label(size.quiet(format!("best {best}")));
        }
    }
}

fn status(bench: &Bench) -> Option<String> {
    let working =
        bench.player.progress().map(|share| format!("Working it out… {:.0} %", share * 100.0));
    working.or(bench.player.clock.lagging_pace().map(|pace| match pace < 0.01 {
        true => "This computer manages less than 0.01×".into(),
        false => format!("This computer manages only {}×", rounded(pace, 2)),
    }))
}

/// Left out where it would be in the way.
fn footnote(ui: &Ui, rect: Rect, text: &str, board: &Board) {
    const LETTER: f32 = 5.6;
    if rect.width() > f32::max(290.0, LETTER * text.chars().count() as f32) && rect.height() > 240.0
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
