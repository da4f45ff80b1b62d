//! The text on the court: the score, the state hash and the banners.

use crate::games::breakout::{
    ball::BallState,
    court::Court,
    layout::{HEIGHT, WIDTH},
};
use crate::sim::{Anchor, Ink, Rect, Scene, StateHash, Vec2, scene::TextSize, vec2};

/// The height of the middle of the line of text along the top.
const STATUS_Y: f64 = 16.0;
const LIVES_SHOWN_MAX: u32 = 9;

pub fn status(court: &Court, scene: &mut Scene) {
    let score = format!("Score {}", court.tally.score);
    scene.text(vec2(12.0, STATUS_Y), Anchor::Left, TextSize::Label, score, Ink::Text);

    // The level's number goes up only when the next wall appears.
    let is_between_walls = court.cleared_at.is_some();
    let number = if is_between_walls { court.tally.cleared } else { court.tally.cleared + 1 };
    let level = format!("Level {number}");
    scene.text(vec2(WIDTH / 2.0, STATUS_Y), Anchor::Centre, TextSize::Label, level, Ink::Muted);

    for life in 0..court.lives.min(LIVES_SHOWN_MAX) {
        let x = WIDTH - 15.0 - 13.0 * f64::from(life);
        scene.disc(vec2(x, STATUS_Y), 4.0, Ink::Rose);
    }
}

/// The hash in digits, and as a strip of colours that two boards can be compared by at a glance.
pub fn hash(hash: StateHash, scene: &mut Scene) {
    const SQUARES: u32 = 8;
    const INKS: [Ink; 4] = [Ink::Mint, Ink::Violet, Ink::Rose, Ink::Amber];
    let y = scene.view.min.y + scene.points(14.0);
    let at = vec2(scene.view.min.x + scene.points(10.0), y);
    scene.text(at, Anchor::Left, TextSize::Label, format!("hash {hash}"), Ink::Text);
    for index in 0..SQUARES {
        let x = scene.view.max.x - scene.points(14.0 + 11.0 * f64::from(index));
        let square = Rect::around(vec2(x, y), Vec2::splat(scene.points(4.5)));
        // Two bits of the hash choose one of the four colours.
        let two_bits = (hash.bits() >> (2 * index)) & 0b11;
        scene.rect(square, 1.5, INKS[two_bits as usize]);
    }
}

pub fn banner(court: &Court, scene: &mut Scene) {
    let is_waiting = court.balls.first().is_some_and(|ball| ball.state == BallState::OnPaddle);
    let middle = vec2(WIDTH / 2.0, HEIGHT * 0.6);
    if court.cleared_at.is_some() && court.wall.standing == 0 {
        scene.text(middle, Anchor::Centre, TextSize::Banner, "Wall cleared!", Ink::Highlight);
    } else if is_waiting && court.is_by_player() {
        scene.label(middle + Vec2::Y * 40.0, Anchor::Centre, "Space or tap to serve", Ink::Text);
    }
}
