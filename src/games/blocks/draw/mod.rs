//! How the blocks course looks. Nothing here changes the game.

mod effects;
mod layers;
mod layout;
mod overlays;
mod panels;
mod pieces;
mod ratings;
mod skin;

pub use layers::OVERLAYS;
pub use layout::view;

use super::{
    constants::{Constants, Stage},
    game::Blocks,
    round::{Phase, Round},
    well::{COLUMNS, Cell},
};
use crate::sim::{Ink, Rules, Scene, Vec2, vec2};
use layers::{GHOST, NUMBERS};
use layout::{all_cells, centre_of, row_rect, well_rect};

pub fn game(game: &Blocks, c: &Constants, rules: &Rules, scene: &mut Scene) {
    let round = &game.round;
    the_well(round, c, scene);
    // The lesson about the hard drop is the one place where its beam is asked for.
    if scene.is_lively() || c.stage == Stage::Overhang {
        effects::beam(round, c, scene);
    }
    stack(round, c, scene);
    if let Some(falling) = round.falling() {
        if game.is_instant(c) {
            ratings::draw(game, falling.piece.kind, c, rules, scene);
        } else {
            if scene.shows(GHOST) {
                pieces::ghost(falling.ghost(&round.well, c), c, scene);
            }
            pieces::in_play(round, falling, c, scene);
        }
    }
    overlays::draw(round, c, scene);
    panels::draw(round, c, scene);
    effects::over_the_stack(round, c, scene);
}

/// Its rim glows when the stack nears the top.
fn the_well(round: &Round, c: &Constants, scene: &mut Scene) {
    let rect = well_rect(c);
    let rim = 0.18 * c.cell;
    let is_high = round.well.height() as f64 > 0.75 * f64::from(c.rows);
    let rim_ink = if is_high { Ink::Velocity } else { Ink::Steel };
    scene.rect(rect.grown(Vec2::splat(rim)), 1.6 * rim, rim_ink.tinted(-0.3));
    scene.rect(rect, rim, c.skin.ground());
    let pen = c.skin.ink().faded(0.06).stroke(1.0);
    for x in (1..COLUMNS).map(|x| f64::from(x) * c.cell) {
        scene.line([vec2(x, 0.0), vec2(x, rect.max.y)], pen);
    }
    for y in (1..c.rows).map(|y| f64::from(y) * c.cell) {
        scene.line([vec2(0.0, y), vec2(rect.max.x, y)], pen);
    }
}

fn stack(round: &Round, c: &Constants, scene: &mut Scene) {
    for at in all_cells(c) {
        match round.well.cell(at) {
            Cell::Empty => {}
            cell if scene.shows(NUMBERS) => {
                c.skin.plain_cell(cell, centre_of(at, c), c.cell, scene)
            }
            cell => c.skin.cell(cell, centre_of(at, c), c.cell, scene),
        }
    }
    if let Phase::Waiting { seconds, full } = round.phase
        && scene.is_lively()
    {
        let glare = 0.35 + 0.6 * seconds / c.flash_time.max(1e-9);
        for y in full.upward().map(|level| round.well.flip(level as i32)) {
            scene.rect(row_rect(y, c), 0.1 * c.cell, Ink::White.faded(glare));
        }
    }
}
