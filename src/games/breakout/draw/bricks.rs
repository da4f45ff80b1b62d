//! Bricks, their cracks, and the fixtures of the test stages.

use super::layers::{BLAST, HIT_POINTS};
use crate::games::breakout::{
    constants::{Constants, Stage},
    court::Court,
    layout::{CLOSE_UP, WALL},
    level::{SIDE_MAX, Tile},
    marks::FlashKind,
    test_stages::THIN_ROW_BRICKS,
    wall::Brick,
};
use crate::sim::{
    Anchor, GridPlace, Ink, Paint, Random, Rect, Scene, Vec2, maths::heading, scene::TextSize, vec2,
};

/// Bricks less than this many screen points high are drawn flat.
const DETAIL_MIN: f64 = 5.0;
/// No brick is tinted darker than this, or it would vanish.
const DARKEST: f64 = -0.75;
/// A brick that is darker than this needs white digits.
const DARK: f64 = -0.25;

pub fn ink(cell: GridPlace, tile: Tile) -> Ink {
    const ROWS: [Ink; 3] = [Ink::Rose, Ink::Sky, Ink::Mint];
    match tile {
        Tile::Bomb => Ink::Velocity,
        Tile::Multiball => Ink::Amber,
        Tile::Unbreakable => Ink::Steel,
        // Strong bricks share a colour, so that their tints can be compared.
        Tile::Plain { hit_points: 2.. } => Ink::Violet,
        Tile::Plain { .. } | Tile::Empty => ROWS[cell.row % ROWS.len()],
    }
}

pub fn all(court: &Court, c: &Constants, scene: &mut Scene) {
    for (cell, standing) in court.wall.bricks_in(WALL) {
        brick(cell, standing, court.wall.rect(cell), c, scene);
    }
    if scene.shows(BLAST) {
        reach_of_bombs(court, c, scene);
    }
    burning_fuses(court, scene);
    if c.stage == Stage::ThinRow {
        thin_row(court, scene);
    } else {
        for fixture in &court.fixtures {
            block(*fixture, Ink::Steel.into(), scene);
        }
    }
}

fn reach_of_bombs(court: &Court, c: &Constants, scene: &mut Scene) {
    let reach = c.blast_r * court.wall.pitch.x;
    for (cell, brick) in court.wall.bricks_in(WALL) {
        if brick.tile == Tile::Bomb {
            scene.ring(court.wall.rect(cell).centre(), reach, Ink::White.faded(0.4).stroke(1.0));
        }
    }
}

/// A brick glows more brightly as its fuse burns down.
fn burning_fuses(court: &Court, scene: &mut Scene) {
    for fuse in court.fuses.burning() {
        if court.wall.brick(fuse.cell).hit_points > 0 {
            let burnt = (court.time - fuse.lit) / (fuse.due - fuse.lit);
            scene.rect(court.wall.rect(fuse.cell), 2.5, Ink::Highlight.faded(0.25 + 0.7 * burnt));
        }
    }
}

/// A rectangle lit from above.
fn block(rect: Rect, paint: Paint, scene: &mut Scene) {
    let size = rect.size();
    if size.y < scene.points(DETAIL_MIN) {
        scene.rect(rect, 0.0, paint);
        return;
    }
    let radius = (size.min_element() / 4.0).min(2.5);
    let edge = (size.y * 0.16).min(2.2);
    scene.rect(rect, radius, paint.tinted(-0.3));
    scene.rect(Rect { max: rect.max - Vec2::Y * edge, ..rect }, radius, paint);
    let shine =
        Rect::new(rect.min.x + radius, rect.min.y + edge * 0.4, size.x - 2.0 * radius, edge * 0.6);
    scene.rect(shine, 0.0, Ink::White.faded(0.28));
}

fn brick(cell: GridPlace, brick: Brick, rect: Rect, c: &Constants, scene: &mut Scene) {
    // ANCHOR: tint
    // A brick on its last hit point is not darkened.
    let spare = f64::from(brick.hit_points - 1);
    let darkness = spare * c.tint_step;
    // ANCHOR_END
    let tint = -darkness;
    block(rect, ink(cell, brick.tile).tinted(tint.max(DARKEST)), scene);
    if rect.size().y < scene.points(DETAIL_MIN) {
        return;
    }
    let centre = rect.at(vec2(0.5, 0.46));
    // A brick's symbol is measured in this unit.
    let unit = (rect.size().min_element() * 0.3).min(6.0);
    match brick.tile {
        Tile::Bomb => {
            let spark = centre + vec2(1.5, -0.9) * unit;
            scene.line([centre, spark], Ink::Inset.stroke(1.5));
            scene.disc(centre, unit, Ink::Inset);
            scene.disc(spark, unit * 0.38, Ink::Highlight);
        }
        Tile::Multiball => {
            for arm in [Vec2::X, Vec2::Y] {
                scene.line([centre - arm * unit, centre + arm * unit], Ink::Inset.stroke(2.0));
            }
        }
        Tile::Unbreakable => {
            for x in [0.15, 0.85] {
                scene.disc(rect.at(vec2(x, 0.48)), unit * 0.35, Ink::Steel.tinted(-0.45));
            }
        }
        Tile::Plain { .. } | Tile::Empty => {
            cracks(cell, brick, rect, c, scene);
            if scene.shows(HIT_POINTS) {
                let ink = if tint < DARK { Ink::White } else { Ink::Inset };
                let digit = brick.hit_points.to_string();
                scene.text(centre, Anchor::Centre, TextSize::Small, digit, ink);
            }
        }
    }
}

/// No crack is stored: a brick's own generator draws the same ones again in every frame.
fn cracks(cell: GridPlace, brick: Brick, rect: Rect, c: &Constants, scene: &mut Scene) {
    // ANCHOR: cracks
    // Each place in the wall has its own seed.
    let seed = cell.row * SIDE_MAX + cell.column;
    let mut random = Random::new(seed as u64);
    let hits = u32::from(brick.hits_taken);
    for _ in 0..hits * c.crack_n {
        crack(rect, &mut random, scene);
    }
    // ANCHOR_END
}

/// A crack zigzags inward from the top edge or the bottom one.
fn crack(rect: Rect, random: &mut Random, scene: &mut Scene) {
    const SEGMENTS: u32 = 3;
    let from_top = random.unit() < 0.5;
    let edge = if from_top { 0.0 } else { 1.0 };
    let inward = if from_top { 180.0 } else { 0.0 };
    let mut at = rect.at(vec2(random.between(0.08, 0.92), edge));
    let mut points = vec![at];
    for _ in 0..SEGMENTS {
        let direction = heading(inward + random.between(-60.0, 60.0));
        at = rect.nearest_point(at + direction * rect.size().y * 0.3);
        points.push(at);
    }
    scene.line(points, Ink::Inset.faded(0.85).stroke(1.2));
}

fn thin_row(court: &Court, scene: &mut Scene) {
    let Some(row) = court.fixtures.first() else { return };
    let pitch = CLOSE_UP.size().x / f64::from(THIN_ROW_BRICKS);
    let hit = court.marks.flashes.back().filter(|flash| flash.kind == FlashKind::Contact);
    for index in 0..THIN_ROW_BRICKS {
        let left = CLOSE_UP.min.x + pitch * f64::from(index);
        let is_hit = hit.is_some_and(|flash| (left..left + pitch).contains(&flash.at.x));
        let ink = if is_hit { Ink::Highlight } else { Ink::Mint };
        block(Rect::new(left + 0.8, row.min.y, pitch - 1.6, row.size().y), ink.into(), scene);
    }
}
