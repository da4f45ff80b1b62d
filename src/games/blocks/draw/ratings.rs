//! The autoplayer's choice, and under the well a table of all that it had to choose from.

use super::{
    layers::RATINGS,
    layout::{centre_of, room, unit, well_rect},
    pieces,
};
use crate::games::blocks::{
    autoplayer::turns_of,
    constants::Constants,
    game::Blocks,
    piece::{Kind, Piece},
    rules::rate_all,
    well::Cell,
};
use crate::sim::{Anchor, Ink, Rect, Rules, Scene, Vec2, scene::TextSize, vec2};

pub fn draw(game: &Blocks, kind: Kind, c: &Constants, rules: &Rules, scene: &mut Scene) {
    let mut rated: Vec<(Piece, f64)> = Vec::new();
    rate_all(&game.round.well, kind, c, &mut rules.clone(), |candidate, rating| {
        rated.push((candidate.landed(), rating))
    });
    let highest = rated.iter().map(|(_, rating)| *rating).fold(f64::NEG_INFINITY, f64::max);
    let Some(&(best, _)) = rated.iter().find(|(_, rating)| *rating == highest) else { return };
    choice(best, game.pieces_due, c, scene);
    if scene.shows(RATINGS) {
        table(&rated, best, highest, c, scene);
    }
}

/// The piece waits at the top for a while, and then drops into its place.
fn choice(best: Piece, share_of_turn: f64, c: &Constants, scene: &mut Scene) {
    let progress = ((share_of_turn - 0.45) / 0.45).clamp(0.0, 1.0);
    let lift = f64::from(best.bounds().min.y) * (1.0 - progress * progress) * c.cell;
    pieces::outline(&best, c.skin.ink().faded(0.8).stroke(1.3).dashed(), c, scene);
    for cell in best.on_board() {
        c.skin.cell(Cell::Of(best.kind), centre_of(cell, c) - Vec2::Y * lift, c.cell, scene);
    }
}

/// Each turn of the piece has a row, which ranks its columns. A rank fits its cell whatever the weights are.
fn table(rated: &[(Piece, f64)], best: Piece, highest: f64, c: &Constants, scene: &mut Scene) {
    let lowest = rated.iter().map(|(_, rating)| *rating).fold(highest - 1e-9, f64::min);
    let has_room_for_text = c.cell * scene.scale > 14.0;
    if has_room_for_text {
        labels(c, scene);
    }
    for (row, turn) in turns_of(best.kind).into_iter().enumerate() {
        let y = line_y(row + 1, c);
        pieces::small(turn, vec2(-unit(c), y), 0.26 * unit(c), c, scene);
        for (piece, rating) in rated.iter().filter(|(piece, _)| piece.shape() == turn.shape()) {
            let centre = vec2(centre_of(piece.bounds().min, c).x, y);
            let share = (rating - lowest) / (highest - lowest);
            let shade = Ink::Board.faded(0.06 + 0.42 * share * share);
            let fill = if *piece == best { Ink::Highlight.into() } else { shade };
            scene.rect(Rect::around(centre, vec2(c.cell, unit(c)) * 0.47), 0.1 * c.cell, fill);
            if has_room_for_text {
                let rank = 1 + rated.iter().filter(|(_, other)| other > rating).count();
                let ink = if *piece == best { Ink::Inset } else { Ink::Text };
                scene.text(centre, Anchor::Centre, TextSize::Small, rank.to_string(), ink);
            }
        }
    }
}

/// The middle of a line of the table. Line 0 is its heading.
fn line_y(line: usize, c: &Constants) -> f64 {
    room(c).max.y + (line as f64 + 0.8) * unit(c)
}

fn labels(c: &Constants, scene: &mut Scene) {
    const TURNS_MAX: usize = 4;
    let middle = well_rect(c).centre().x;
    for (x, line, text, ink) in [
        (-unit(c), 0, "turn", Ink::Muted),
        (middle, 0, "Rank of each placement", Ink::Text),
        (middle, TURNS_MAX + 1, "column of its left edge", Ink::Muted),
    ] {
        scene.text(vec2(x, line_y(line, c)), Anchor::Centre, TextSize::Small, text, ink);
    }
}
