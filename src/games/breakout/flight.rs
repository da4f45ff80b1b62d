//! One ball through one step: the move is cut into pieces, and each piece is checked.

use super::{
    ball::{Ball, BallState},
    constants::{Constants, Stage},
    contact::{self, Contact},
    court::Court,
    events,
    layout::{HEIGHT, PADDLE_H, PADDLE_TOP, WIDTH},
    marks::{FlashKind, Footprint, Touch},
    pilot, rules,
    tally::{Move, PaddleBounce},
};
use crate::sim::{
    GridPlace, Rect, Step, Vec2,
    maths::{degrees_from_up, heading},
    vec2,
};

/// An exact move goes this many pixels past the impact, so that the usual check finds the overlap.
const SKIN: f64 = 1e-6;
/// A ball wedged between two things gives up the rest of its step after this many impacts.
const IMPACTS_MAX: u32 = 64;

/// A brick or a fixture.
#[derive(Clone, Copy)]
struct Solid {
    rect: Rect,
    cell: Option<GridPlace>,
}

impl Court {
    pub fn fly(&mut self, ball: &mut Ball, step: &mut Step<Constants>) {
        let (c, h, speed) = (step.constants, self.h, self.speed);
        ball.curve(speed, h, step);
        pilot::write_forecast(ball, step);

        // Most steps come nowhere near a brick, and one look around spares each piece the search.
        let reach = Rect::around(ball.position, Vec2::splat(speed * h + c.ball_r));
        ball.is_in_the_open = !self.fixtures.iter().any(|fixture| fixture.overlaps(reach))
            && !self.wall.has_bricks_in(reach);

        if step.is_exact() {
            self.advance_from_impact_to_impact(ball, step);
        } else {
            // ANCHOR: substeps
            let n = step.pieces(speed * h);
            let piece = h / f64::from(n);
            for _ in 0..n {
                self.advance(ball, piece, step);
            }
            // ANCHOR_END
            self.tally.last_move = Some(Move { checks: n, piece: Some(speed * piece) });
        }

        if !ball.is_in_the_open {
            let spot = Rect::spanning(ball.position, ball.position);
            ball.steps_inside +=
                u32::from(self.solids_in(spot).any(|solid| solid.rect.contains(ball.position)));
        }
        ball.idle_distance += speed * h;
        ball.extend_trail(speed, c);
        self.tally.follow(ball.id, ball.position, self.time, h);
    }

    fn advance_from_impact_to_impact(&mut self, ball: &mut Ball, step: &mut Step<Constants>) {
        let (mut left, mut checks) = (self.h, 0);
        while left > 0.0 && ball.is_flying() && checks < IMPACTS_MAX {
            let piece =
                left.min(self.time_to_impact(ball, left, step.constants) + SKIN / self.speed);
            self.advance(ball, piece, step);
            left -= piece;
            checks += 1;
        }
        self.tally.last_move = Some(Move { checks, piece: None });
    }

    /// Moves the ball in a straight line for `seconds`, and then looks at where it has got to.
    fn advance(&mut self, ball: &mut Ball, seconds: f64, step: &mut Step<Constants>) {
        if !ball.is_flying() {
            return;
        }
        let from = ball.position;
        ball.position += ball.velocity * seconds;
        if matches!(step.constants.stage, Stage::Level | Stage::Drill) {
            self.check_paddle(ball, from, step);
        }
        check_sides(ball, step);
        self.marks.check(Footprint { ball: ball.id, time: self.time, at: ball.position });
        if !ball.is_in_the_open {
            self.check_bricks(ball, from, step);
        }
        self.check_lost(ball, step);
    }

    fn check_paddle(&mut self, ball: &mut Ball, from: Vec2, step: &mut Step<Constants>) {
        let c = step.constants;
        let top = PADDLE_TOP - c.ball_r;
        // Only a falling ball is caught, so one that the paddle sweeps into bounces just once.
        if ball.velocity.y <= 0.0 || ball.position.y < top || from.y > PADDLE_TOP + PADDLE_H {
            return;
        }
        let share = ((top - from.y) / (ball.position.y - from.y)).max(0.0);
        let mut at = from.lerp(ball.position, share);
        at.x = rules::fold(at.x, c.ball_r, WIDTH - c.ball_r);
        if let Some(forecast) = ball.forecast.take() {
            self.tally.forecast_errors.add((forecast - at.x).abs());
        }
        if !self.paddle.covers(at.x, c) {
            return;
        }

        let offset = self.paddle.offset(at.x, c);
        let mirrored = degrees_from_up(vec2(ball.velocity.x, -ball.velocity.y));
        let angle = step.bounce_angle(offset, mirrored, self.paddle.velocity);
        ball.velocity = heading(angle) * self.speed;
        ball.position = at;
        ball.spin = self.paddle.velocity * c.spin_gain;
        ball.idle_distance = 0.0;

        let angle = degrees_from_up(ball.velocity);
        self.tally.last_bounce = Some(PaddleBounce {
            ball: ball.id,
            time: self.time,
            at,
            offset,
            angle,
            end_of_step: None,
        });
        self.tally.catches += 1;
        self.tally.streak = 0;
        self.tables.aim.take();
        self.marks.flash(self.time, at, FlashKind::Paddle);
        step.events.push(events::PADDLE);
    }

    fn check_bricks(&mut self, ball: &mut Ball, from: Vec2, step: &mut Step<Constants>) {
        let (c, centre) = (step.constants, ball.position);
        let deepest = self
            .solids_in(Rect::around(centre, Vec2::splat(c.ball_r)))
            .map(|solid| (centre.distance_squared(solid.rect.nearest_point(centre)), solid))
            .filter(|(distance_squared, _)| *distance_squared < c.ball_r * c.ball_r)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, solid)) = deepest else {
            return self.check_passed(from, centre, step);
        };

        let contact = Contact::new(solid.rect, from, centre, c.ball_r);
        let (normal, push) = step.face(&contact, ball.velocity);
        ball.position += normal * push;
        ball.velocity = contact::bounced(ball.velocity, normal);
        self.tally.push_max = self.tally.push_max.max(push.abs());
        // A brick at the edge must not push the ball out of the court.
        ball.position.x = ball.position.x.clamp(c.ball_r, WIDTH - c.ball_r);
        ball.position.y = ball.position.y.clamp(c.ball_r, 2.0 * HEIGHT);

        // A ball that is never pushed out touches again at every check.
        let is_new = from.distance(solid.rect.nearest_point(from)) >= c.ball_r - SKIN;
        if is_new {
            self.tally.contacts += 1;
            self.marks.touch(Touch { time: self.time, contact, normal });
            self.marks.flash(self.time, ball.position, FlashKind::Contact);
        }
        match solid.cell.filter(|cell| self.wall.brick(*cell).can_break()) {
            Some(cell) => {
                ball.idle_distance = 0.0;
                self.hit_brick(cell, step);
            }
            None => step.events.extend(is_new.then_some(events::CONTACT)),
        }
    }

    /// Counts a brick that the game has missed. A real game would never know.
    fn check_passed(&mut self, from: Vec2, to: Vec2, step: &mut Step<Constants>) {
        let is_long_enough =
            from.distance_squared(to) > step.constants.ball_r * step.constants.ball_r;
        let crosses = |solid: Solid| {
            contact::time_to_enter(from, to - from, solid.rect).is_some_and(|t| t < 1.0)
        };
        if is_long_enough && self.solids_in(Rect::spanning(from, to)).any(crosses) {
            self.tally.passes += 1;
            self.marks.flash(self.time, to, FlashKind::Passed { from });
            step.events.push(events::PASSED);
        }
    }

    fn check_lost(&mut self, ball: &mut Ball, step: &mut Step<Constants>) {
        let c = step.constants;
        let fell_out = ball.velocity.y > 0.0 && ball.position.y > HEIGHT + c.ball_r;
        let flew_out = ball.velocity.y < 0.0 && ball.position.y < -c.ball_r;
        if fell_out || flew_out {
            ball.state = BallState::Lost;
        }
        if fell_out && matches!(c.stage, Stage::Level | Stage::Drill) {
            self.tally.misses += 1;
            self.marks.flash(self.time, vec2(ball.position.x, HEIGHT), FlashKind::Missed);
            step.events.push(events::MISSED);
        }
    }

    /// Seconds until the ball next touches anything, looking at least `horizon` seconds ahead.
    fn time_to_impact(&self, ball: &Ball, horizon: f64, c: &Constants) -> f64 {
        let (from, velocity, radius) = (ball.position, ball.velocity, c.ball_r);
        let swept = Rect::spanning(from, from + velocity * horizon).grown(Vec2::splat(radius));
        let solids = self
            .solids_in(swept)
            .filter_map(|solid| contact::time_of_impact(from, velocity, radius, solid.rect));
        let room = Rect::new(0.0, 0.0, WIDTH, PADDLE_TOP).grown(Vec2::splat(-radius));
        let edges = [room.min, room.max].map(|corner| ((corner - from) / velocity).to_array());
        solids.chain(edges.into_iter().flatten().filter(|time| *time > 0.0)).fold(horizon, f64::min)
    }

    fn solids_in(&self, area: Rect) -> impl Iterator<Item = Solid> {
        let bricks = self.wall.bricks_in(area);
        let bricks = bricks.map(|(cell, _)| Solid { rect: self.wall.rect(cell), cell: Some(cell) });
        bricks.chain(
            self.fixtures
                .iter()
                .filter(move |rect| rect.overlaps(area))
                .map(|rect| Solid { rect: *rect, cell: None }),
        )
    }
}

/// The sides and the ceiling are mirrors: whatever part of a piece went beyond one is folded back.
fn check_sides(ball: &mut Ball, step: &mut Step<Constants>) {
    let (left, right, top) =
        (step.constants.ball_r, WIDTH - step.constants.ball_r, step.constants.ball_r);
    if !(left..=right).contains(&ball.position.x) {
        let inward = if ball.position.x < left { 1.0 } else { -1.0 };
        ball.velocity.x = ball.velocity.x.abs() * inward;
        ball.position.x = rules::fold(ball.position.x, left, right);
        step.events.push(events::SIDE);
    }
    // Test shots leave by the top.
    if ball.position.y < top && step.constants.stage == Stage::Level {
        ball.velocity.y = ball.velocity.y.abs();
        ball.position.y = 2.0 * top - ball.position.y;
        step.events.push(events::SIDE);
    }
}
