//! The overlay of the autopilot's forecast: folded on the court, and straight in mirrored rooms above it.

use crate::games::breakout::{
    ball::Ball,
    constants::Constants,
    court::Court,
    layout::{HEIGHT, PADDLE_TOP, WIDTH},
    physics, pilot,
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, scene::TextSize, vec2};

/// The real room is in the middle of this many.
const ROOMS: i32 = 5;
const STRIP: Rect = Rect::new(0.0, -84.0, WIDTH, 84.0);
pub const VIEW: Rect = Rect::new(0.0, STRIP.min.y, WIDTH, HEIGHT - STRIP.min.y);

/// The size of one room in the strip, and the top left corner of the real one.
const ROOM: Vec2 = vec2(WIDTH / ROOMS as f64, STRIP.max.y - STRIP.min.y - 24.0);
const REAL_CORNER: Vec2 = vec2(ROOM.x * (ROOMS / 2) as f64, STRIP.min.y + 18.0);
/// A guess that is further than this from the true landing, in pixels, is a wrong one.
const GUESS_TOLERANCE: f64 = 0.5;

pub fn landing(court: &Court, c: &Constants, scene: &mut Scene) {
    rooms(scene);
    let Some(ball) = pilot::most_urgent(&court.balls, c) else { return };
    let Some(x) = court.expected_x else { return };
    let expected = vec2(x, PADDLE_TOP - c.ball_r);

    let left = c.ball_r;
    let right = WIDTH - c.ball_r;
    let mut unfolded = straight_path(ball, c);
    let mut folded = fold_path(&unfolded, left, right);
    // A wrong guess has no path that leads to it, so it gets a plain line.
    if folded[folded.len() - 1].distance(expected) > GUESS_TOLERANCE {
        unfolded = vec![ball.position, expected];
        folded = unfolded.clone();
    }

    let court_size = vec2(right - left, PADDLE_TOP);
    let in_strip = |at: Vec2| REAL_CORNER + (at - Vec2::X * left) / court_size * ROOM;
    scene.line(folded.iter().map(|at| in_strip(*at)), Ink::Board.faded(0.7).stroke(1.0));
    scene.line(unfolded.iter().map(|at| in_strip(*at)), Ink::Highlight.stroke(1.5));
    scene.disc(in_strip(unfolded[unfolded.len() - 1]), 2.5, Ink::Highlight);
    scene.disc(in_strip(ball.position), 2.5, Ink::White);

    scene.line(folded, Ink::Highlight.faded(0.85).stroke(1.3).dashed());
    scene.ring(expected, c.ball_r + 1.5, Ink::Highlight.stroke(1.8));
}

fn rooms(scene: &mut Scene) {
    scene.rect(STRIP, 0.0, Ink::Inset);
    let has_room_for_names = ROOM.x > scene.points(36.0);
    for index in -ROOMS / 2..=ROOMS / 2 {
        let is_real = index == 0;
        let left = REAL_CORNER.x + ROOM.x * f64::from(index);
        let rect = Rect::new(left, REAL_CORNER.y, ROOM.x, ROOM.y);
        let opacity = if is_real { 1.0 } else { 0.55 };
        scene.rect(rect.grown(vec2(-0.8, 0.0)), 2.0, Ink::Grid.faded(opacity));
        if has_room_for_names {
            let at = vec2(rect.centre().x, REAL_CORNER.y - 9.0);
            let name = if is_real { "real" } else { "mirror" };
            let ink = if is_real { Ink::Text } else { Ink::Muted };
            scene.text(at, Anchor::Centre, TextSize::Small, name, ink);
        }
    }
    scene.line([Vec2::ZERO, Vec2::X * WIDTH], Ink::Steel.stroke(1.5));
}

/// The path to the paddle's height if there were no side walls.
fn straight_path(ball: &Ball, c: &Constants) -> Vec<Vec2> {
    let x_after = |seconds: f64| ball.position.x + ball.velocity.x * seconds;
    let mut points = vec![ball.position];
    let to_ceiling = (c.ball_r - ball.position.y) / ball.velocity.y;
    if to_ceiling > 0.0 {
        points.push(vec2(x_after(to_ceiling), c.ball_r));
    }
    let to_paddle = physics::time_to_land(ball.position, ball.velocity, c);
    points.push(vec2(x_after(to_paddle), PADDLE_TOP - c.ball_r));
    points
}

/// The same path in the real room, with a corner wherever it goes from one room to the next.
fn fold_path(unfolded: &[Vec2], left: f64, right: f64) -> Vec<Vec2> {
    let room_of = |at: Vec2| ((at.x - left) / (right - left)).floor() as i32;
    let mut points = vec![unfolded[0]];
    for &[from, to] in unfolded.array_windows() {
        // Wall n is the left wall of room n.
        let first = room_of(from);
        let last = room_of(to);
        let mut walls: Vec<i32> = (first.min(last) + 1..=first.max(last)).collect();
        if last < first {
            walls.reverse();
        }
        for wall in walls {
            let x = left + (right - left) * f64::from(wall);
            points.push(from.lerp(to, (x - from.x) / (to.x - from.x)));
        }
        points.push(to);
    }
    for point in &mut points {
        point.x = physics::fold(point.x, left, right);
    }
    points
}
