//! Beams, sparks and points.

use super::{PARABOLAS, SCORE, centre_of, well_rect};
use crate::games::blocks::{constants::Constants, round::Round, well::Cell};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, number::rounded, vec2};

const POINTS_SECONDS: f64 = 0.9;

/// Brightest where the piece landed.
pub fn beam(round: &Round, c: &Constants, scene: &mut Scene) {
    const BANDS: u32 = 8;
    let Some(([from, to], left)) = round.marks.fading(round.marks.beam, c.beam_time) else {
        return;
    };
    let ([least, most], paint) = (to.bounds(), c.skin.paint(Cell::Of(to.kind)));
    let length = f64::from(to.at.y - from.at.y) * c.cell;
    for x in least.x..=most.x {
        let Some(top) =
            to.on_board().into_iter().filter(|cell| cell.x == x).min_by_key(|cell| cell.y)
        else {
            continue;
        };
        let foot = centre_of(top, c) - Vec2::X * c.cell / 2.0;
        for band in 1..=BANDS {
            let reach = vec2(c.cell, -length * f64::from(band) / f64::from(BANDS));
            scene.rect(Rect::spanning(foot, foot + reach), 0.0, paint.faded(0.07 * left));
        }
    }
}

pub fn over_the_stack(round: &Round, c: &Constants, scene: &mut Scene) {
    let sparks = &round.marks.particles;
    if scene.shows(PARABOLAS) {
        let youngest = sparks.youngest().map(|spark| (spark, Ink::Highlight.stroke(2.0)));
        let some = sparks.live.iter().filter(|spark| spark.is_one_in(13)).take(24);
        for (spark, pen) in
            some.map(|spark| (spark, c.skin.ink().faded(0.5).stroke(1.0))).chain(youngest)
        {
            let path =
                (0..=20).map(|n| spark.on_parabola(spark.life * f64::from(n) / 20.0, c) * c.cell);
            scene.line(path, pen.dashed());
            scene.ring(spark.position * c.cell, 0.24 * c.cell, pen);
        }
    }
    // The lesson about particles is the one place where they are asked for.
    let are_shown = scene.is_lively() || scene.shows(PARABOLAS);
    for spark in sparks.live.iter().filter(|_| are_shown) {
        let paint =
            c.skin.paint(spark.cell).tinted(0.25).faded(3.0 * (1.0 - spark.age / spark.life));
        scene.rect(
            Rect::around(spark.position * c.cell, Vec2::splat(spark.size * c.cell / 2.0)),
            0.0,
            paint,
        );
    }
    let shown =
        round.marks.fading(round.marks.clear, POINTS_SECONDS).filter(|_| scene.shows(SCORE));
    if let Some(((y, left), (_, points))) = shown.zip(round.tally.last_clear) {
        let at = vec2(well_rect(c).centre().x, (f64::from(y) - 2.0 + 2.0 * left * left) * c.cell);
        scene.label(at, Anchor::Centre, format!("+{}", rounded(points, 6)), Ink::Highlight);
    }
}
