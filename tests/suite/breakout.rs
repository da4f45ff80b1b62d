//! What Breakout's good rules promise, whatever the ball and the wall.

use crate::properties::{config, pick};
use crate::{open, reading_at};
use proptest::prelude::*;
use tweaklab::sim::Random;

fn broken_behind(level: &str, constants: &str, seconds: f64) -> f64 {
    let text = format!(
        "lesson = 'breakout/play'\n[constants]\nMODE = 'practice'\nLEVEL = \'\'\'\n{level}\'\'\'\n{constants}"
    );
    reading_at(&open(text).experiment(), seconds, "broken")
}

#[test]
fn no_ball_is_pushed_through_the_seam_of_an_unbreakable_row() {
    for constants in ["BALL_R = 2", "BALL_R = 4.5\nBALL_SPEED = 960"] {
        assert_eq!(broken_behind("11111111\n########", constants, 120.0), 0.0, "{constants}");
    }
}

/// A smaller ball can jump such a joint between two checks, which is the tunnelling of the lesson.
#[test]
fn bricks_that_meet_at_a_corner_hold_a_ball_that_is_no_smaller_than_a_piece() {
    for level in ["11111111\n#.#.#.#.\n.#.#.#.#", "11111111\n####....\n....####"] {
        for constants in ["BALL_R = 2", "BALL_R = 1\nSTEP_MAX = 2", "BALL_R = 3"] {
            let constants = format!("{constants}\nBALL_SPEED = 960");
            assert_eq!(broken_behind(level, &constants, 600.0), 0.0, "{level} {constants}");
        }
    }
}

#[test]
fn a_display_that_lags_far_behind_is_still_compared_with_the_others() {
    for constants in ["DISPLAY_HZ = 10", "STALL = 2", "DT_MAX = 0.01"] {
        let text = format!("lesson = 'breakout/fixed-step'\n[constants]\n{constants}");
        assert_eq!(reading_at(&open(text).experiment(), 90.0, "path_gap"), 0.0, "{constants}");
    }
}

/// Breakable bricks above a barrier that steps up and down, and in which each brick shares a face with the next.
fn sealed_wall(random: &mut Random) -> String {
    const ROWS: usize = 6;
    let columns = *pick(&[1, 3, 8, 12, 30, 64], random);
    let depths: Vec<usize> = (0..=columns).map(|_| 1 + random.below(ROWS - 1)).collect();
    let mut level = String::new();
    for row in 0..ROWS {
        for ends in depths.windows(2) {
            let top = ends[0].min(ends[1]);
            let bottom = ends[0].max(ends[1]);
            level.push(if row < top {
                '1'
            } else if row <= bottom {
                '#'
            } else {
                '.'
            });
        }
        level.push('\n');
    }
    level
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_sealed_wall_holds(seed: u64) {
        let random = &mut Random::new(seed);
        let constants = format!(
            "BALL_R = {}\nBALL_SPEED = {}\nBRICK_H = {}\nCOLLISION = '{}'\nFACE = '{}'",
            pick(&[0.5, 1.0, 2.0, 3.0, 4.5, 8.0, 16.0], random),
            pick(&[270, 600, 960, 2520, 4000], random),
            pick(&[2, 6, 14, 30], random),
            pick(&["substeps", "exact"], random),
            pick(&["shallower", "nearest-point"], random),
        );
        let level = sealed_wall(random);
        prop_assert_eq!(broken_behind(&level, &constants, 30.0), 0.0, "{}{}", level, constants);
    }
}
