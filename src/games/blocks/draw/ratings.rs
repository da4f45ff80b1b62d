//! The autoplayer's choice, and under the well a table of all that it had to choose from.

use super::{RATINGS, centre_of, outline, panels::small_piece, room, unit};
use crate::games::blocks::{
    Blocks,
    autoplayer::turns_of,
    constants::Constants,
    piece::{Kind, Piece},
    rules::rate_all,
    well::Cell,
};
use crate::sim::{Anchor, Ink, Rect, Rules, Scene, Vec2, scene::TextSize, vec2};

const ROW: f64 = 1.0;
/// Of the table, in cells.
pub const HEIGHT: f64 = 0.5 + 4.0 * ROW;

pub fn draw(game: &Blocks, kind: Kind, c: &Constants, rules: &Rules, scene: &mut Scene) {
    let mut rated: Vec<(Piece, f64)> = Vec::new();
    rate_all(&game.round.well, kind, c, &mut rules.clone(), |candidate, rating| {
        rated.push((candidate.landed(), rating))
    });
    let highest = rated.iter().map(|(_, rating)| *rating).fold(f64::NEG_INFINITY, f64::max);
    let Some((best, _)) = rated.iter().find(|(_, rating)| *rating == highest) else { return };

    // It waits at the top for a while, and then drops.
    let progress = ((game.owed - 0.45) / 0.45).clamp(0.0, 1.0);
    let lift = f64::from(best.bounds()[0].y) * (1.0 - progress * progress) * c.cell;
    outline(best, c.skin.ink().faded(0.8).stroke(1.3).dashed(), c, scene);
    for cell in best.on_board() {
        c.skin.cell(Cell::Of(kind), centre_of(cell, c) - Vec2::Y * lift, c.cell, scene);
    }
    if !scene.shows(RATINGS) {
        return;
    }

    let lowest = rated.iter().map(|(_, rating)| *rating).fold(highest - 1e-9, f64::min);
    for (row, turn) in turns_of(kind).enumerate() {
        let y = room(c).max.y + (0.5 + ROW * (row as f64 + 0.5)) * unit(c);
        small_piece(turn, vec2(-unit(c), y), 0.26 * unit(c), c, scene);
        for (piece, rating) in rated.iter().filter(|(piece, _)| piece.shape() == turn.shape()) {
            let centre = vec2(centre_of(piece.bounds()[0], c).x, y);
            let share = (rating - lowest) / (highest - lowest);
            let (fill, ink) = match piece == best {
                true => (Ink::Highlight.into(), Ink::Inset),
                false => (Ink::Board.faded(0.06 + 0.42 * share * share), Ink::Text),
            };
            scene.rect(
                Rect::around(centre, vec2(c.cell, ROW * unit(c)) * 0.47),
                0.1 * c.cell,
                fill,
            );
            if c.cell * scene.scale > 14.0 {
                let behind = highest - rating;
                let text = if behind < 99.5 { format!("{behind:.0}") } else { "…".into() };
                scene.text(centre, Anchor::Centre, TextSize::Small, text, ink);
            }
        }
    }
}
