//! One ball through one step: the move is cut into pieces, and each piece is checked.

use super::{
    ball::{Ball, BallState},
    constants::{Constants, Stage},
    contact,
    court::Court,
    events,
    layout::{HEIGHT, PADDLE_H, PADDLE_TOP, WIDTH},
    marks::{FlashKind, Footprint, ShownContact},
    physics, pilot, rules,
    solids::Solid,
    tally::{CheckedMove, PaddleBounce},
};
use crate::sim::{
    Rect, Step, Vec2,
    maths::{degrees_from_up, heading},
    vec2,
};

/// An exact move goes this many pixels past the impact, so that the usual check finds the overlap.
const SKIN: f64 = 1e-6;
/// A ball wedged between two things gives up the rest of its step after this many impacts.
const IMPACTS_MAX: u32 = 64;

/// A ball that is pushed out of one brick into another is pushed out of up to so many more.
const FURTHER_BRICKS_MAX: u32 = 3;

impl Court {
    pub fn fly(&mut self, ball: &mut Ball, step: &mut Step<Constants>) {
        let c = step.constants;
        let length = self.speed * self.h;
        ball.curve(self.h, step);
        ball.keep_speed(self.speed);
        pilot::write_forecast(ball, step);

        // Most steps come nowhere near a brick, and one look around spares each piece the search.
        let reach = Rect::around(ball.position, Vec2::splat(length + c.ball_r));
        ball.is_in_the_open = !self.has_solids_in(reach);

        if rules::is_exact(step) {
            self.advance_from_impact_to_impact(ball, step);
        } else {
            self.advance_in_pieces(ball, length, step);
        }

        if !ball.is_in_the_open && self.is_inside_a_solid(ball.position) {
            ball.steps_inside += 1;
        }
        ball.idle_distance += length;
        ball.extend_trail(self.speed, c);
        self.tally.measure_travel(ball.id, ball.position, self.time, self.h);
    }

    /// Cuts a move of `length` pixels into equal pieces, which are also called substeps.
    fn advance_in_pieces(&mut self, ball: &mut Ball, length: f64, step: &mut Step<Constants>) {
        let h = self.h;
        // ANCHOR: substeps
        let n = rules::pieces(length, step);
        // Each piece gets an equal share of the time h.
        let seconds = h / f64::from(n);
        for _ in 0..n {
            self.move_and_check(ball, seconds, step);
        }
        // ANCHOR_END
        self.tally.last_move = Some(CheckedMove { checks: n, piece: Some(self.speed * seconds) });
    }

    /// Ends each piece just where the ball meets something. This is continuous collision detection.
    fn advance_from_impact_to_impact(&mut self, ball: &mut Ball, step: &mut Step<Constants>) {
        let mut time_left = self.h;
        let mut checks = 0;
        while time_left > 0.0 && ball.is_flying() && checks < IMPACTS_MAX {
            let impact = self.time_to_impact(ball, time_left, step.constants);
            let piece = time_left.min(impact + SKIN / self.speed);
            self.move_and_check(ball, piece, step);
            time_left -= piece;
            checks += 1;
        }
        self.tally.last_move = Some(CheckedMove { checks, piece: None });
    }

    /// Moves the ball in a straight line for `seconds`, and then looks at where it has got to.
    fn move_and_check(&mut self, ball: &mut Ball, seconds: f64, step: &mut Step<Constants>) {
        if !ball.is_flying() {
            return;
        }
        let from = ball.position;
        ball.position += ball.velocity * seconds;
        if step.constants.stage.has_paddle() {
            self.check_paddle(ball, from, step);
        }
        check_sides(ball, step);
        self.marks.add_check(Footprint { ball: ball.id, time: self.time, at: ball.position });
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
        // The ball reached the paddle's top this share of the way through its piece.
        let share = ((top - from.y) / (ball.position.y - from.y)).max(0.0);
        let mut at = from.lerp(ball.position, share);
        at.x = physics::fold(at.x, c.ball_r, WIDTH - c.ball_r);
        if let Some(forecast) = ball.forecast.take() {
            self.tally.forecast_errors.add((forecast - at.x).abs());
        }
        if self.paddle.covers(at.x, c) {
            self.bounce_off_paddle(ball, at, step);
        }
    }

    fn bounce_off_paddle(&mut self, ball: &mut Ball, at: Vec2, step: &mut Step<Constants>) {
        let c = step.constants;
        let offset = self.paddle.offset(at.x, c);
        let mirrored = degrees_from_up(vec2(ball.velocity.x, -ball.velocity.y));
        let angle = rules::bounce_angle(offset, mirrored, self.paddle.velocity, step);
        ball.velocity = heading(angle) * self.speed;
        ball.position = at;
        ball.spin = self.paddle.velocity * c.spin_gain;
        ball.idle_distance = 0.0;

        self.tally.last_bounce = Some(PaddleBounce {
            ball: ball.id,
            time: self.time,
            at,
            offset,
            paddle: self.paddle.rect(c),
            angle: degrees_from_up(ball.velocity),
            end_of_step: None,
        });
        self.tally.catches += 1;
        self.tally.streak = 0;
        // The autopilot goes on to its next aim.
        self.tables.aim.take();
        self.reflexes.slips.next_move();
        self.marks.flash(self.time, at, FlashKind::Paddle);
        step.events.push(events::PADDLE);
    }

    fn check_bricks(&mut self, ball: &mut Ball, from: Vec2, step: &mut Step<Constants>) {
        let c = step.constants;
        let Some(first) = self.deepest_solid(ball.position, c.ball_r) else {
            self.check_tunnelling(from, ball.position, step);
            return;
        };
        let found_at = ball.position;
        self.bounce_off(first, ball, from, step);

        // In a corner of the wall, the push may have put it into another brick.
        for _ in 0..FURTHER_BRICKS_MAX {
            match self.deepest_solid(ball.position, c.ball_r - SKIN) {
                Some(next) if ball.position != found_at && next.cell != first.cell => {
                    self.bounce_off(next, ball, from, step)
                }
                _ => return,
            }
        }
    }

    fn bounce_off(
        &mut self,
        solid: Solid,
        ball: &mut Ball,
        from: Vec2,
        step: &mut Step<Constants>,
    ) {
        let c = step.constants;
        let contact = self.contact_with(solid, from, ball.position, c.ball_r);
        let (normal, push) = rules::face(&contact, ball.velocity, step);
        ball.position += normal * push;
        ball.velocity = contact::reflect(ball.velocity, normal);
        self.tally.push_max = self.tally.push_max.max(push.abs());
        // A brick at the edge must not push the ball out of the court.
        ball.position.x = ball.position.x.clamp(c.ball_r, WIDTH - c.ball_r);
        ball.position.y = ball.position.y.clamp(c.ball_r, 2.0 * HEIGHT);

        // A ball that is never pushed out touches again at every check, and that counts only once.
        let is_new = from.distance(solid.rect.nearest_point(from)) >= c.ball_r - SKIN;
        if is_new {
            self.tally.contacts += 1;
            self.marks.show_contact(ShownContact { time: self.time, contact, normal });
            self.marks.flash(self.time, ball.position, FlashKind::Contact);
        }
        if let Some(cell) = solid.cell
            && self.wall.brick(cell).can_break()
        {
            ball.idle_distance = 0.0;
            self.hit_brick(cell, step);
        } else if is_new {
            step.events.push(events::CONTACT);
        }
    }

    /// Counts a brick that the ball has passed through unseen. A real game would never know.
    fn check_tunnelling(&mut self, from: Vec2, to: Vec2, step: &mut Step<Constants>) {
        let radius = step.constants.ball_r;
        let is_long_enough = from.distance_squared(to) > radius * radius;
        if is_long_enough && self.crosses_a_solid(from, to) {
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
        if fell_out && c.stage.has_paddle() {
            self.tally.misses += 1;
            self.reflexes.slips.next_move();
            self.marks.flash(self.time, vec2(ball.position.x, HEIGHT), FlashKind::Missed);
            step.events.push(events::MISSED);
        }
    }
}

/// The sides and the ceiling are mirrors: whatever part of a piece went beyond one is folded back.
fn check_sides(ball: &mut Ball, step: &mut Step<Constants>) {
    let c = step.constants;
    let left = c.ball_r;
    let right = WIDTH - c.ball_r;
    if !(left..=right).contains(&ball.position.x) {
        let inward = if ball.position.x < left { 1.0 } else { -1.0 };
        ball.velocity.x = ball.velocity.x.abs() * inward;
        ball.position.x = physics::fold(ball.position.x, left, right);
        step.events.push(events::SIDE);
    }
    // Only a level has a ceiling, since test shots leave by the top.
    let top = c.ball_r;
    if ball.position.y < top && c.stage == Stage::Level {
        ball.velocity.y = ball.velocity.y.abs();
        ball.position.y = 2.0 * top - ball.position.y;
        step.events.push(events::SIDE);
    }
}
