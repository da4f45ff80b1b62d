//! Breakout. Start reading at `Court::step` in court.rs; the rules that the lessons teach are in rules.rs.

mod ball;
mod breaking;
mod constants;
mod contact;
mod court;
mod draw;
mod events;
mod flight;
mod fuses;
mod hooks;
mod layout;
mod level;
mod marks;
mod paddle;
mod pilot;
mod probes;
mod range;
mod rules;
mod screen;
mod tables;
mod tally;
mod wall;

#[cfg(test)]
mod tests;

use crate::sim::{
    About, FirstStep, Game, GridPlace, Overlays, Probe, Rect, Rules, Scene, StateHash, Step,
    Tracked, Vec2,
};
use ball::Ball;
use constants::{Constants, GameLoop, Mode, Stage};
use court::Court;
use screen::Screen;

/// The displays that a simulated one is compared with, in Hz.
const OTHER_DISPLAYS: [f64; 2] = [60.0, 144.0];

#[derive(Clone, Debug)]
pub struct Breakout {
    seed: u64,
    /// The first is the game. Any others run the same game at other display rates.
    screens: Vec<Screen>,
}

impl Breakout {
    fn court(&self) -> &Court {
        &self.screens[0].court
    }

    /// The oldest ball, while it flies.
    fn ball(&self) -> Option<&Ball> {
        self.court().balls.first().filter(|ball| ball.is_flying())
    }

    fn fingerprint(&self) -> StateHash {
        let mut hash = StateHash::default();
        self.hash(&mut hash);
        hash
    }
}

impl Game for Breakout {
    type Constants = Constants;

    const ABOUT: About = About {
        id: "breakout",
        title: "Breakout",
        summary: "Bounces, collisions and the game loop",
        overlays: draw::OVERLAYS,
        events: events::NAMES,
        rules: hooks::ALL,
    };
    const PROBES: &'static [Probe<Self>] = probes::ALL;
    const TRACK: Option<fn(&Self) -> Option<Tracked>> =
        Some(|game| game.ball().map(|ball| Tracked { id: ball.id, at: ball.position }));

    fn new(c: &Constants, seed: u64) -> Self {
        let court = Court::new(c, seed);
        let mut screens = vec![Screen::new(court.clone(), c.display_hz, true)];
        if c.game_loop != GameLoop::Direct {
            screens.extend(OTHER_DISPLAYS.map(|hz| Screen::new(court.clone(), hz, false)));
        }
        Self { seed, screens }
    }

    fn take_over(&mut self, c: &Constants, _luck: u64) -> FirstStep {
        // As in an arcade, a player starts afresh and inherits none of the demonstration's points.
        if c.mode == Mode::Arcade {
            *self = Self::new(c, self.seed);
        }
        FirstStep::Play
    }

    fn step(&mut self, step: &mut Step<Constants>) {
        let mut heard = None;
        for screen in &mut self.screens {
            screen.court.heed(step.input);
            screen.wait(step);
            // Only the first screen's events count.
            let count = *heard.get_or_insert(step.events.len());
            step.events.truncate(count);
        }
    }

    fn retune(&mut self, old: &Constants, new: &Constants) {
        self.screens.iter_mut().for_each(|screen| screen.court.retune(old, new));
    }

    fn is_over(&self) -> bool {
        self.court().is_over()
    }

    fn hash(&self, hash: &mut StateHash) {
        self.screens.iter().for_each(|screen| screen.hash(hash));
    }

    fn view(&self, c: &Constants, overlays: &Overlays) -> Rect {
        draw::view(c, overlays)
    }

    fn draw(&self, c: &Constants, rules: &Rules, scene: &mut Scene) {
        draw::game(self, c, rules, scene);
    }

    fn status(&self, c: &Constants) -> String {
        let Court { tally, wall, lives, .. } = self.court();
        match c.stage {
            Stage::Level if c.mode == Mode::Arcade => format!(
                "Breakout, score {}, bricks left {}, lives {lives}",
                tally.score, wall.standing
            ),
            Stage::Level => {
                format!("Breakout, bricks left {}, misses {}", wall.standing, tally.misses)
            }
            Stage::Drill => {
                format!("a ball and a paddle, catches {}, misses {}", tally.catches, tally.misses)
            }
            Stage::ThinRow => format!(
                "shots at a thin row, hit {}, passed through {}",
                tally.contacts, tally.passes
            ),
            Stage::Pillar => {
                format!("shots at a pillar, fired {}, stuck {}", tally.shots, tally.stuck_shots)
            }
        }
    }

    fn controls(c: &Constants) -> &'static str {
        match c.stage {
            Stage::Level => "← → or pointer moves · Space or tap serves",
            Stage::Drill => "← → or pointer moves the paddle",
            Stage::ThinRow | Stage::Pillar => "← → or pointer moves the gun",
        }
    }

    fn cell_at(&self, c: &Constants, point: Vec2) -> Option<GridPlace> {
        let court = self.court();
        let shows_level = c.mode != Mode::Arcade || court.tally.cleared == 0;
        court.wall.cell_at(point).filter(|_| c.stage == Stage::Level && shows_level)
    }
}
