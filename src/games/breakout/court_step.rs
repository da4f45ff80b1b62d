//! One step of Breakout, phase by phase.

use super::{
    ball::{Ball, BallState},
    constants::{Constants, FirstLaunch, Mode, Stage},
    court::Court,
    events,
    marks::Footprint,
    paddle::Steering,
    pilot, rules,
};
use crate::sim::{Button, Input, Step, maths::heading};

/// How long the autopilot lets a ball rest on the paddle.
const SERVE_SECONDS: f64 = 0.4;
/// The pause between clearing a wall and getting the next.
const REBUILD_SECONDS: f64 = 1.0;
/// A ball that flies so many pixels and achieves nothing is caught in a loop, and is served anew.
const IDLE_MAX: f64 = 5000.0;

impl Court {
    /// Takes note of the controls. A simulated display may take its next step only later.
    pub fn read_input(&mut self, input: &Input) {
        self.steering = Steering::from_input(input);
        // The touch that takes over must not also serve, so a touch counts only after a moment.
        let has_rested = self.balls.first().is_some_and(|ball| ball.age >= SERVE_SECONDS);
        let by_touch = has_rested && input.is_down(Button::Pointer);
        let by_key = input.is_down(Button::Action) || input.is_down(Button::Up);
        if by_touch || by_key {
            self.wants_launch = true;
        }
    }

    /// Moves the game on by `h` seconds.
    pub fn step(&mut self, h: f64, step: &mut Step<Constants>) {
        self.h = h;
        self.time += h;
        self.speed = rules::speed_ramp(self.wall.broken, step);
        self.fire_test_shots(step.constants);
        // ANCHOR: step
        self.move_paddle(step);
        // Spin, pieces, bounces and hit points.
        self.move_balls(step);
        // Bricks break as their fuses end.
        self.burn_fuses(step);
        // A broken + brick releases its balls.
        self.release_splits(step);
        // Is a life lost, or the wall cleared?
        self.referee(step);
        // ANCHOR_END
        self.wants_launch = false;
    }

    fn move_paddle(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        self.expected_x = None;
        if c.stage == Stage::Level
            && let Some(ball) = pilot::most_urgent(&self.balls, c)
        {
            self.expected_x = Some(rules::landing_x(ball.position, ball.velocity, step));
        }
        match self.steering {
            Steering::Pointer(x) => self.paddle.move_to(x, self.h, c),
            Steering::Keys(direction) => {
                let x = self.paddle.x + direction * c.paddle_speed * self.h;
                self.paddle.move_to(x, self.h, c);
            }
            Steering::Autopilot => self.steer_by_autopilot(c),
        }
    }

    fn steer_by_autopilot(&mut self, c: &Constants) {
        match c.stage {
            // Setting off for the middle, it would sweep up balls that it has just missed.
            Stage::Level if self.expected_x.is_none() && c.pilot_error > 0.0 => {
                self.paddle.move_to(self.paddle.x, self.h, c)
            }
            Stage::Level => {
                let target = pilot::target(self.expected_x, self.tables.aim.current(), c);
                let target = self.reflexes.react(target, self.time, c);
                self.paddle.ease_to(target, self.h, c);
            }
            Stage::Drill => self.steer_drill(c),
            Stage::ThinRow | Stage::Pillar => {}
        }
    }

    fn move_balls(&mut self, step: &mut Step<Constants>) {
        // The balls are taken out of the court for a while, so that both can be changed at once.
        let mut balls = std::mem::take(&mut self.balls);
        self.marks.followed = balls.first().map_or(0, |ball| ball.id);
        for ball in &mut balls {
            ball.age += self.h;
            match ball.state {
                BallState::OnPaddle => self.carry(ball, step.constants),
                BallState::Flying => self.fly(ball, step),
                BallState::Lost => continue,
            }
            if ball.id == self.marks.followed {
                let footprint = Footprint { ball: ball.id, time: self.time, at: ball.position };
                self.marks.extend_path(footprint);
            }
        }
        self.balls = balls;
    }

    /// Keeps a ball on the paddle until it is launched.
    fn carry(&mut self, ball: &mut Ball, c: &Constants) {
        ball.position = self.serving_spot(c);
        let autopilot_serves = !self.is_by_player() && ball.age >= SERVE_SECONDS;
        if self.wants_launch || autopilot_serves {
            ball.velocity = heading(self.launch_angle(ball, c)) * self.speed;
            ball.state = BallState::Flying;
        }
    }

    fn launch_angle(&mut self, ball: &Ball, c: &Constants) -> f64 {
        let is_first_ball = ball.id == 0;
        if !is_first_ball {
            return self.tables.launch_angle.take();
        }
        match c.first_launch {
            FirstLaunch::StraightUp => c.nudge,
            FirstLaunch::Angled => self.tables.launch_angle.take() + c.nudge,
        }
    }

    /// Deals with lost balls, balls that are getting nowhere, and a cleared wall.
    fn referee(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        if c.stage != Stage::Level {
            return;
        }
        self.remove_lost_balls(c);
        self.renew_cleared_wall(step);
        if self.balls.is_empty() && !self.is_over() {
            self.serve(c);
        }
    }

    fn remove_lost_balls(&mut self, c: &Constants) {
        let lost_all = self.balls.iter().all(|ball| ball.state == BallState::Lost);
        if lost_all && c.mode == Mode::Arcade && self.cleared_at.is_none() {
            self.lives = self.lives.saturating_sub(1);
        }
        self.balls.retain(|ball| ball.state != BallState::Lost && ball.idle_distance < IDLE_MAX);
    }

    fn renew_cleared_wall(&mut self, step: &mut Step<Constants>) {
        if let Some(cleared_at) = self.cleared_at {
            if self.time - cleared_at >= REBUILD_SECONDS {
                self.rebuild_wall(step.constants);
                self.balls.clear();
            }
        } else if self.is_wall_cleared(step.constants) {
            self.cleared_at = Some(self.time);
            self.tally.cleared += 1;
            step.events.push(events::CLEARED);
        }
    }

    fn is_wall_cleared(&self, c: &Constants) -> bool {
        let is_demolished =
            c.mode == Mode::Demolition && self.wall.has_spent_its_bombs() && self.fuses.is_empty();
        let is_all_broken = self.wall.standing == 0 && self.wall.broken > 0;
        is_demolished || is_all_broken
    }
}
