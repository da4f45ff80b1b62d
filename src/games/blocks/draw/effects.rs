//! Beams, sparks and points.

use super::{
    layers::{PARABOLAS, SCORE},
    layout::{centre_of, well_rect},
};
use crate::games::blocks::{
    constants::Constants,
    particles::{Particle, Particles},
    round::Round,
    well::Cell,
};
use crate::sim::{Anchor, Ink, Rect, Scene, Stroke, Vec2, number::rounded, vec2};

const POINTS_SECONDS: f64 = 0.9;

/// A hard drop's trail, which is brightest where the piece landed.
pub fn beam(round: &Round, c: &Constants, scene: &mut Scene) {
    const BANDS: u32 = 8;
    let Some(([from, to], left)) = round.marks.fading(round.marks.beam, c.beam_time) else {
        return;
    };
    let paint = c.skin.paint(Cell::Of(to.kind));
    let length = f64::from(to.at.y - from.at.y) * c.cell;
    for x in to.bounds().min.x..=to.bounds().max.x {
        let column = to.on_board().into_iter().filter(|cell| cell.x == x);
        let Some(top) = column.min_by_key(|cell| cell.y) else { continue };
        let foot = centre_of(top, c) - Vec2::X * c.cell / 2.0;
        for band in 1..=BANDS {
            let reach = vec2(c.cell, -length * f64::from(band) / f64::from(BANDS));
            scene.rect(Rect::spanning(foot, foot + reach), 0.0, paint.faded(0.07 * left));
        }
    }
}

pub fn over_the_stack(round: &Round, c: &Constants, scene: &mut Scene) {
    let particles = &round.marks.particles;
    if scene.shows(PARABOLAS) {
        parabolas(particles, c, scene);
    }
    // The lesson about particles is the one place where they are asked for.
    if scene.is_lively() || scene.shows(PARABOLAS) {
        sparks(particles, c, scene);
    }
    if scene.shows(SCORE) {
        points(round, c, scene);
    }
}

fn parabolas(particles: &Particles, c: &Constants, scene: &mut Scene) {
    for spark in particles.live.iter().filter(|spark| spark.is_one_in(13)).take(24) {
        parabola(spark, c.skin.ink().faded(0.5).stroke(1.0), c, scene);
    }
    if let Some(spark) = particles.youngest() {
        parabola(spark, Ink::Highlight.stroke(2.0), c, scene);
    }
}

fn parabola(spark: &Particle, pen: Stroke, c: &Constants, scene: &mut Scene) {
    let path = (0..=20).map(|n| spark.on_parabola(spark.life * f64::from(n) / 20.0, c) * c.cell);
    scene.line(path, pen.dashed());
    scene.ring(spark.position * c.cell, 0.24 * c.cell, pen);
}

fn sparks(particles: &Particles, c: &Constants, scene: &mut Scene) {
    for spark in &particles.live {
        let opacity = 3.0 * (1.0 - spark.age / spark.life);
        let square = Rect::around(spark.position * c.cell, Vec2::splat(spark.size * c.cell / 2.0));
        scene.rect(square, 0.0, c.skin.paint(spark.cell).tinted(0.25).faded(opacity));
    }
}

/// The points of the last clear rise from its row.
fn points(round: &Round, c: &Constants, scene: &mut Scene) {
    let Some((y, left)) = round.marks.fading(round.marks.clear, POINTS_SECONDS) else { return };
    let Some(clear) = round.tally.last_clear else { return };
    let at = vec2(well_rect(c).centre().x, (f64::from(y) - 2.0 + 2.0 * left * left) * c.cell);
    scene.label(at, Anchor::Centre, format!("+{}", rounded(clear.points, 6)), Ink::Highlight);
}
