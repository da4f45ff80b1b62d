//! The overlay of the autopilot's forecast: folded on the court, and straight in mirrored rooms above it.

use crate::games::breakout::{
    ball::Ball,
    constants::Constants,
    court::Court,
    layout::{HEIGHT, PADDLE_TOP, WIDTH},
    pilot, rules,
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, scene::TextSize, vec2};

/// The real room is in the middle of this many.
const ROOMS: i32 = 5;
const STRIP: Rect = Rect::new(0.0, -84.0, WIDTH, 84.0);
pub const VIEW: Rect = Rect::new(0.0, STRIP.min.y, WIDTH, HEIGHT - STRIP.min.y);

pub fn landing(court: &Court, c: &Constants, scene: &mut Scene) {
    let (left, right) = (c.ball_r, WIDTH - c.ball_r);
    let room = vec2(WIDTH / f64::from(ROOMS), STRIP.size().y - 24.0);
    let corner = vec2(room.x * f64::from(ROOMS / 2), STRIP.min.y + 18.0);
    let shrink = |at: Vec2| corner + (at - Vec2::X * left) / vec2(right - left, PADDLE_TOP) * room;

    scene.rect(STRIP, 0.0, Ink::Inset);
    for index in -ROOMS / 2..=ROOMS / 2 {
        let rect = Rect::new(corner.x + room.x * f64::from(index), corner.y, room.x, room.y);
        let (name, ink) = if index == 0 { ("real", Ink::Text) } else { ("mirror", Ink::Muted) };
        scene.rect(
            rect.grown(vec2(-0.8, 0.0)),
            2.0,
            Ink::Grid.faded(if index == 0 { 1.0 } else { 0.55 }),
        );
        if room.x > scene.points(36.0) {
            scene.text(
                vec2(rect.centre().x, corner.y - 9.0),
                Anchor::Centre,
                TextSize::Small,
                name,
                ink,
            );
        }
    }
    scene.line([Vec2::ZERO, Vec2::X * WIDTH], Ink::Steel.stroke(1.5));

    let (Some(ball), Some(x)) = (pilot::most_urgent(&court.balls, c), court.expected_x) else {
        return;
    };
    let expected = vec2(x, PADDLE_TOP - c.ball_r);
    let mut unfolded = straight_path(ball, c);
    let mut folded = fold_path(&unfolded, left, right);
    // A guess that is not the true landing gets a plain line.
    if folded[folded.len() - 1].distance(expected) > 0.5 {
        (unfolded, folded) = (vec![ball.position, expected], vec![ball.position, expected]);
    }
    scene.line(folded.iter().map(|at| shrink(*at)), Ink::Board.faded(0.7).stroke(1.0));
    scene.line(unfolded.iter().map(|at| shrink(*at)), Ink::Highlight.stroke(1.5));
    scene.disc(shrink(unfolded[unfolded.len() - 1]), 2.5, Ink::Highlight);
    scene.disc(shrink(ball.position), 2.5, Ink::White);

    scene.line(folded, Ink::Highlight.faded(0.85).stroke(1.3).dashed());
    scene.ring(expected, c.ball_r + 1.5, Ink::Highlight.stroke(1.8));
}

/// The path to the paddle's height if there were no side walls.
fn straight_path(ball: &Ball, c: &Constants) -> Vec<Vec2> {
    let x_after = |seconds: f64| ball.position.x + ball.velocity.x * seconds;
    let to_ceiling = (c.ball_r - ball.position.y) / ball.velocity.y;
    let ceiling = (to_ceiling > 0.0).then(|| vec2(x_after(to_ceiling), c.ball_r));
    let end =
        vec2(x_after(rules::time_to_land(ball.position, ball.velocity, c)), PADDLE_TOP - c.ball_r);
    [Some(ball.position), ceiling, Some(end)].into_iter().flatten().collect()
}

/// The same path in the real room, with a corner wherever it goes from one room to the next.
fn fold_path(unfolded: &[Vec2], left: f64, right: f64) -> Vec<Vec2> {
    let room_of = |at: Vec2| ((at.x - left) / (right - left)).floor() as i32;
    let mut points = vec![unfolded[0]];
    for leg in unfolded.windows(2) {
        let (from, to) = (room_of(leg[0]), room_of(leg[1]));
        for wall in (from + 1..=to).chain((to + 1..=from).rev()) {
            let x = left + (right - left) * f64::from(wall);
            points.push(leg[0].lerp(leg[1], (x - leg[0].x) / (leg[1].x - leg[0].x)));
        }
        points.push(leg[1]);
    }
    points.into_iter().map(|at| vec2(rules::fold(at.x, left, right), at.y)).collect()
}
