//! The overlays that show how the ball moves: its path, its velocity, its bounce and its spin.

use crate::games::breakout::{
    ball::Ball,
    constants::{Bounce, Constants, Stage},
    court::Court,
    layout::PADDLE_TOP,
    marks::{Footprint, PATH_SECONDS},
    rules,
    simulated_display::SimulatedDisplay,
    tally::{PaddleBounce, TRAVEL_SECONDS},
};
use crate::sim::{
    Anchor, Ink, Paint, Rect, Rules, Scene, Vec2, maths::heading, number::rounded, scene::TextSize,
    vec2,
};

/// No arrow is longer than this, in pixels.
const ARROW_MAX: f64 = 90.0;
/// A weaker push of spin, in px/s², is not shown.
const PUSH_MIN: f64 = 5.0;

/// The colour and the width of a display's path. Each is thinner than the one under it, so that
/// all three show when they agree.
fn pen(display: usize) -> (Paint, f32) {
    match display {
        0 => (Ink::Board.into(), 6.0),
        1 => (Ink::Mint.tinted(-0.4), 3.4),
        _ => (Ink::White.into(), 1.0),
    }
}

pub fn paths(displays: &[SimulatedDisplay], c: &Constants, scene: &mut Scene) {
    if displays.len() == 1 {
        path(&displays[0].court, Ink::Board.into(), 1.6, scene);
        return;
    }
    for (index, display) in displays.iter().enumerate() {
        let (paint, width) = pen(index);
        path(&display.court, paint, width, scene);
        // Only the first display's balls are drawn in full. The others get a ring.
        if index > 0 {
            for ball in &display.court.balls {
                scene.ring(ball.position, c.ball_r + 2.5 * index as f64, paint.stroke(1.8));
            }
        }
    }
    legend(displays, scene);
    if displays[0].is_stalled() {
        scene.text(scene.view.centre(), Anchor::Centre, TextSize::Banner, "Stalled", Ink::Velocity);
    }
}

fn legend(displays: &[SimulatedDisplay], scene: &mut Scene) {
    let view = scene.view;
    let strip = Rect { min: view.min, max: vec2(view.max.x, view.min.y + scene.points(28.0)) };
    scene.rect(strip, 0.0, Ink::Backdrop.faded(0.8));
    for (index, display) in displays.iter().enumerate() {
        let (paint, width) = pen(index);
        let start = view.min + vec2(scene.points(12.0 + 76.0 * index as f64), scene.points(14.0));
        scene.line([start, start + Vec2::X * scene.points(16.0)], paint.stroke(width));
        let at = start + Vec2::X * scene.points(21.0);
        let rate = format!("{} Hz", rounded(display.hz, 4));
        scene.text(at, Anchor::Left, TextSize::Label, rate, Ink::Text);
    }
}

/// A path is drawn in stretches, so that the older ones can be fainter.
fn path(court: &Court, paint: Paint, width: f32, scene: &mut Scene) {
    const STRETCH_SECONDS: f64 = 0.25;
    let stretch_of = |footprint: &Footprint| (footprint.time / STRETCH_SECONDS) as u64;
    let footprints: Vec<Footprint> = court.marks.path.iter().copied().collect();
    for flight in footprints.chunk_by(|a, b| a.ball == b.ball) {
        let mut points = Vec::new();
        for stretch in flight.chunk_by(|a, b| stretch_of(a) == stretch_of(b)) {
            for footprint in stretch {
                points.push(footprint.at);
            }
            let life = 1.0 - (court.time - stretch[0].time) / PATH_SECONDS;
            scene.line(points, paint.faded(1.1 * life).stroke(width));
            // The next stretch starts where this one ends.
            points = vec![stretch[stretch.len() - 1].at];
        }
    }
}

pub fn velocities(court: &Court, scene: &mut Scene) {
    /// An arrow shows where the ball would be in so many seconds.
    const ARROW_SECONDS: f64 = 0.12;
    let flying = court.balls.iter().filter(|ball| ball.is_flying());
    for (index, ball) in flying.enumerate() {
        let arrow = (ball.velocity * ARROW_SECONDS).clamp_length_max(ARROW_MAX);
        scene.arrow(ball.position, arrow, Ink::Velocity);
        if index == 0 && scene.view.contains(ball.position) {
            let speed = format!("{:.0} px/s", ball.velocity.length());
            let anchor = if ball.velocity.x > 0.0 { Anchor::Right } else { Anchor::Left };
            let behind = ball.position + vec2(-ball.velocity.x.signum() * 14.0, 0.0);
            scene.label(behind, anchor, speed, Ink::Velocity);
        }
    }
}

/// The way a ball would leave each part of the paddle, and the way the last one did.
pub fn angles(court: &Court, c: &Constants, scripts: &Rules, scene: &mut Scene) {
    if c.bounce == Bounce::ByOffset || scripts.is_scripted(&rules::BOUNCE_ANGLE) {
        for offset in [-1.0, -0.5, 0.0, 0.5, 1.0] {
            let foot = vec2(court.paddle.x + offset * c.paddle_w / 2.0, PADDLE_TOP - 2.0);
            let angle = rules::preview_angle(offset, c, scripts);
            scene.arrow(foot, heading(angle) * 26.0, Ink::Steel);
        }
    }
    if let Some(bounce) = court.tally.last_bounce {
        last_angle(bounce, scene);
    }
}

fn last_angle(bounce: PaddleBounce, scene: &mut Scene) {
    const ARM: f64 = 62.0;
    const ARC_R: f64 = 46.0;
    let arc = (0..=12).map(|n| bounce.at + heading(bounce.angle * f64::from(n) / 12.0) * ARC_R);
    scene.line([bounce.at, bounce.at - Vec2::Y * ARM], Ink::Muted.stroke(1.0).dashed());
    scene.line(arc, Ink::Highlight.stroke(1.2));
    scene.arrow(bounce.at, heading(bounce.angle) * ARM, Ink::Highlight);

    let offset = rounded((bounce.offset * 100.0).round() / 100.0, 2);
    let angle = rounded(bounce.angle.round(), 2);
    let text = format!("offset {offset} → {angle}°");
    scene.label(bounce.at - Vec2::Y * (ARM + 14.0), Anchor::Centre, text, Ink::Highlight);
}

pub fn spin(court: &Court, c: &Constants, scene: &mut Scene) {
    if c.stage == Stage::Drill
        && let Some(bounce) = court.tally.last_bounce
    {
        sideways_travel(court, bounce, scene);
    }
    for ball in &court.balls {
        if ball.is_flying() && ball.push.abs() > PUSH_MIN {
            push_arrow(ball, scene);
            whirl(ball, c, scene);
        }
    }
}

/// The straight line that the ball would follow with no spin, and how far sideways it really went.
fn sideways_travel(court: &Court, bounce: PaddleBounce, scene: &mut Scene) {
    let straight = [bounce.at, bounce.at + heading(bounce.angle) * 400.0];
    scene.line(straight, Ink::Muted.faded(0.7).stroke(1.0).dashed());

    let Some(later) = court.marks.position_at(bounce.time + TRAVEL_SECONDS) else { return };
    let Some(travel) = court.tally.travel else { return };
    let above = vec2(bounce.at.x, later.y);
    scene.line([bounce.at, above], Ink::Steel.stroke(1.0));
    scene.arrow(above, later - above, Ink::Highlight);
    let at = vec2(above.x.max(later.x) + 14.0, later.y);
    let text = format!("{travel:+.1} px at {TRAVEL_SECONDS} s").replace('-', "−");
    scene.label(at, Anchor::Left, text, Ink::Highlight);
}

fn push_arrow(ball: &Ball, scene: &mut Scene) {
    let arrow = Vec2::X * (ball.push * 0.2).clamp(-ARROW_MAX, ARROW_MAX);
    scene.arrow(ball.position, arrow, Ink::Force);
    let beyond_tip = ball.position + arrow + Vec2::X * 8.0 * arrow.x.signum();
    let anchor = if arrow.x < 0.0 { Anchor::Right } else { Anchor::Left };
    scene.label(beyond_tip, anchor, "push", Ink::Force);
}

/// Two quarter circles go round the ball, the way that it spins.
fn whirl(ball: &Ball, c: &Constants, scene: &mut Scene) {
    const DEGREES_PER_SECOND: f64 = 900.0;
    let turned = ball.age * DEGREES_PER_SECOND * ball.spin.signum();
    let radius = c.ball_r + 3.5;
    for start in [turned, 180.0 + turned] {
        let arc = (0..=6).map(|n| ball.position + heading(start + 15.0 * f64::from(n)) * radius);
        scene.line(arc, Ink::Force.stroke(1.2));
    }
}
