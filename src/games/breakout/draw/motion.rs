//! The overlays that show how the ball moves: its path, its velocity, its bounce and its spin.

use crate::games::breakout::{
    constants::{Bounce, Constants, Stage},
    court::Court,
    hooks,
    layout::PADDLE_TOP,
    marks::{Footprint, PATH_SECONDS},
    screen::Screen,
    tally::TRAVEL_SECONDS,
};
use crate::sim::{
    Anchor, Ink, Paint, Rect, Rules, Scene, Vec2, maths::heading, number::rounded, scene::TextSize,
    vec2,
};

pub fn paths(screens: &[Screen], c: &Constants, scene: &mut Scene) {
    // Each is thinner than the one under it, so that all three show when they agree.
    let styles =
        [(Ink::Board.into(), 6.0), (Ink::Mint.tinted(-0.4), 3.4), (Ink::White.into(), 1.0)];
    if let [only] = screens {
        return path(&only.court, Ink::Board.into(), 1.6, scene);
    }
    for (index, (screen, (ink, width))) in screens.iter().zip(styles).enumerate() {
        path(&screen.court, ink, width, scene);
        for ball in screen.court.balls.iter().filter(|_| index > 0) {
            scene.ring(ball.position, c.ball_r + 2.5 * index as f64, ink.stroke(1.8));
        }
    }
    let strip =
        Rect { max: vec2(scene.view.max.x, scene.view.min.y + scene.points(28.0)), ..scene.view };
    scene.rect(strip, 0.0, Ink::Backdrop.faded(0.8));
    for (index, (screen, (ink, width))) in screens.iter().zip(styles).enumerate() {
        let key =
            scene.view.min + vec2(scene.points(12.0 + 76.0 * index as f64), scene.points(14.0));
        scene.line([key, key + Vec2::X * scene.points(16.0)], ink.stroke(width));
        let text = format!("{} Hz", rounded(screen.hz, 4));
        scene.text(
            key + Vec2::X * scene.points(21.0),
            Anchor::Left,
            TextSize::Label,
            text,
            Ink::Text,
        );
    }
    if screens[0].is_stalled() {
        scene.text(scene.view.centre(), Anchor::Centre, TextSize::Banner, "Stalled", Ink::Velocity);
    }
}

/// Drawn in stretches, the older ones fainter.
fn path(court: &Court, paint: Paint, width: f32, scene: &mut Scene) {
    const STRETCH_SECONDS: f64 = 0.25;
    let steps: Vec<Footprint> = court.marks.path.iter().copied().collect();
    for flight in steps.chunk_by(|a, b| a.ball == b.ball) {
        let mut last = None;
        let stretch_of = |step: &Footprint| (step.time / STRETCH_SECONDS) as u64;
        for stretch in flight.chunk_by(|a, b| stretch_of(a) == stretch_of(b)) {
            let life = 1.0 - (court.time - stretch[0].time) / PATH_SECONDS;
            let points = last.into_iter().chain(stretch.iter().map(|step| step.at));
            scene.line(points, paint.faded(1.1 * life).stroke(width));
            last = stretch.last().map(|step| step.at);
        }
    }
}

pub fn velocities(court: &Court, scene: &mut Scene) {
    const ARROW_SECONDS: f64 = 0.12;
    for (index, ball) in court.balls.iter().filter(|ball| ball.is_flying()).enumerate() {
        let arrow = (ball.velocity * ARROW_SECONDS).clamp_length_max(90.0);
        scene.arrow(ball.position, arrow, Ink::Velocity);
        if index == 0 && scene.view.contains(ball.position) {
            let speed = format!("{:.0} px/s", ball.velocity.length());
            let side = if ball.velocity.x > 0.0 { Anchor::Right } else { Anchor::Left };
            let at = ball.position + vec2(-ball.velocity.x.signum() * 14.0, 0.0);
            scene.label(at, side, speed, Ink::Velocity);
        }
    }
}

/// The way a ball would leave each part of the paddle, and the way the last one did.
pub fn angles(court: &Court, c: &Constants, rules: &Rules, scene: &mut Scene) {
    if c.bounce == Bounce::ByOffset || rules.is_scripted(&hooks::BOUNCE_ANGLE) {
        for offset in [-1.0, -0.5, 0.0, 0.5, 1.0] {
            let foot = vec2(court.paddle.x + offset * c.paddle_w / 2.0, PADDLE_TOP - 2.0);
            scene.arrow(foot, heading(hooks::angle_at(offset, c, rules)) * 26.0, Ink::Steel);
        }
    }
    let Some(bounce) = court.tally.last_bounce else { return };
    let arc = (0..=12).map(|n| bounce.at + heading(bounce.angle * f64::from(n) / 12.0) * 46.0);
    scene.line([bounce.at, bounce.at - Vec2::Y * 62.0], Ink::Muted.stroke(1.0).dashed());
    scene.line(arc, Ink::Highlight.stroke(1.2));
    scene.arrow(bounce.at, heading(bounce.angle) * 62.0, Ink::Highlight);
    let (offset, angle) = ((bounce.offset * 100.0).round() / 100.0, bounce.angle.round());
    let text = format!("offset {} → {}°", rounded(offset, 2), rounded(angle, 2));
    scene.label(bounce.at - Vec2::Y * 76.0, Anchor::Centre, text, Ink::Highlight);
}

/// The push on the ball, against the straight line that it would follow with no spin.
pub fn spin(court: &Court, c: &Constants, scene: &mut Scene) {
    if let Some(bounce) = court.tally.last_bounce.filter(|_| c.stage == Stage::Drill) {
        let straight = [bounce.at, bounce.at + heading(bounce.angle) * 400.0];
        scene.line(straight, Ink::Muted.faded(0.7).stroke(1.0).dashed());
        let later = court.marks.position_at(bounce.time + TRAVEL_SECONDS);
        if let (Some(later), Some(travel)) = (later, court.tally.travel) {
            let above = vec2(bounce.at.x, later.y);
            scene.line([bounce.at, above], Ink::Steel.stroke(1.0));
            scene.arrow(above, later - above, Ink::Highlight);
            let text = format!("{travel:+.1} px at 0.5 s").replace('-', "−");
            scene.label(
                vec2(above.x.max(later.x) + 14.0, later.y),
                Anchor::Left,
                text,
                Ink::Highlight,
            );
        }
    }
    for ball in court.balls.iter().filter(|ball| ball.is_flying() && ball.push.abs() > 5.0) {
        let push = Vec2::X * (ball.push * 0.2).clamp(-90.0, 90.0);
        scene.arrow(ball.position, push, Ink::Force);
        let anchor = if push.x < 0.0 { Anchor::Right } else { Anchor::Left };
        scene.label(
            ball.position + push + Vec2::X * 8.0 * push.x.signum(),
            anchor,
            "push",
            Ink::Force,
        );
        for blade in [0.0, 180.0] {
            let start = blade + ball.age * 900.0 * ball.spin.signum();
            let arc = (0..=6)
                .map(|n| ball.position + heading(start + 15.0 * f64::from(n)) * (c.ball_r + 3.5));
            scene.line(arc, Ink::Force.stroke(1.2));
        }
    }
}
