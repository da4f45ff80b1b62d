//! A world's marks as shapes, in the look of the built-in games.

use super::{flipped, histogram};
use crate::script::{
    Interface,
    mark::{Figure, Mark},
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, number::rounded};

/// With more circles than this they are drawn flat, which is faster and calmer.
const SHADED_MAX: usize = 60;
/// Likewise, more lines than this are thin.
const BOLD_MAX: usize = 200;
const CHARS_MAX: usize = 200;

/// A script's point in the scene. A screen cannot count further than this from the view.
pub fn within_reach(point: Vec2, scene: &Scene) -> Vec2 {
    scene.view.grown(scene.view.size() * 1000.0).nearest_point(flipped(point))
}

pub fn marks(marks: &[Mark], interface: &Interface, scene: &mut Scene) {
    let count = |figure| marks.iter().filter(|mark| mark.figure == figure).count();
    let is_shaded = count(Figure::Circle) <= SHADED_MAX;
    let line_width =
        if count(Figure::Line) + count(Figure::Spring) <= BOLD_MAX { 2.0 } else { 1.0 };
    // These gather the parts of the figure that comes next.
    let mut corners = Vec::new();
    let mut words = String::new();
    let mut samples = Vec::new();
    let mut histograms = Vec::new();

    for mark in marks {
        let at = within_reach(mark.at, scene);
        let ink = |usual| mark.ink().unwrap_or(usual);
        match mark.figure {
            Figure::Circle => circle(at, mark.rest.x.abs(), ink(Ink::Board), is_shaded, scene),
            Figure::Line => {
                scene.line([at, within_reach(mark.rest, scene)], ink(Ink::Muted).stroke(line_width))
            }
            Figure::Box => block(mark.at, mark.rest, ink(Ink::Steel), scene),
            Figure::Arrow => {
                scene.arrow(at, within_reach(mark.at + mark.rest, scene) - at, ink(Ink::Velocity))
            }
            Figure::Spring => {
                let zigzag = zigzag(at, within_reach(mark.rest, scene), scene);
                scene.line(zigzag, ink(Ink::Muted).stroke(line_width * 0.8));
            }
            Figure::Handle => handle(at, mark.text != 0, scene),
            Figure::Trail => {}
            Figure::Corner => corners.push(at),
            Figure::Polygon => polygon(std::mem::take(&mut corners), ink(Ink::Mint), scene),
            Figure::Words => words.extend(interface.text(mark.text).chars().take(CHARS_MAX)),
            Figure::Truth => words += if mark.text != 0 { "true" } else { "false" },
            Figure::Number => words += &rounded(mark.at.x, 4),
            Figure::Vector => {
                words += &format!("({}, {})", rounded(mark.at.x, 3), rounded(mark.at.y, 3))
            }
            Figure::Text => {
                let text: String = std::mem::take(&mut words).chars().take(CHARS_MAX).collect();
                scene.label(at, Anchor::Centre, text, ink(Ink::Text));
            }
            Figure::Sample => samples.push(mark.at.x),
            Figure::Histogram => {
                histograms.push((interface.text(mark.text), std::mem::take(&mut samples)))
            }
        }
    }
    for (place, (name, samples)) in histograms.iter().enumerate() {
        histogram::draw(name, samples, place, scene);
    }
}

fn circle(centre: Vec2, radius: f64, ink: Ink, is_shaded: bool, scene: &mut Scene) {
    // However small it is, it can still be seen.
    let radius = radius.max(scene.points(1.5)).min(scene.view.size().x * 1000.0);
    if !Rect::around(centre, Vec2::splat(radius)).overlaps(scene.view) {
        return;
    }
    if is_shaded {
        let rim = (radius * 0.14).min(scene.points(4.0));
        scene.disc(centre, radius + (radius * 0.6).min(scene.points(7.0)), ink.faded(0.12));
        scene.disc(centre, radius, ink.tinted(-0.18));
        scene.disc(centre - rim * 0.7, radius - rim * 1.3, ink.tinted(0.08));
    } else {
        scene.disc(centre, radius, ink);
    }
}

fn block(centre: Vec2, size: Vec2, ink: Ink, scene: &mut Scene) {
    let rect = Rect::spanning(
        within_reach(centre - size / 2.0, scene),
        within_reach(centre + size / 2.0, scene),
    );
    if rect.overlaps(scene.view) {
        scene.rect(rect, scene.points(3.0).min(rect.size().min_element() / 5.0), ink);
    }
}

fn zigzag(from: Vec2, to: Vec2, scene: &Scene) -> Vec<Vec2> {
    const BENDS: u32 = 14;
    /// The share of its length that is straight, at each end.
    const LEAD: f64 = 0.1;
    let along = to - from;
    if along.length() < scene.points(14.0) {
        return vec![from, to];
    }
    let across = along.normalize().perp() * scene.points(7.0).min(along.length() / 5.0);
    let mut points = vec![from, from + along * LEAD];
    for bend in 0..BENDS {
        let share = LEAD + (1.0 - 2.0 * LEAD) * (f64::from(bend) + 0.5) / f64::from(BENDS);
        points.push(from + along * share + if bend % 2 == 0 { across } else { -across });
    }
    points.extend([to - along * LEAD, to]);
    points
}

fn handle(at: Vec2, is_dragged: bool, scene: &mut Scene) {
    let radius = scene.points(if is_dragged { 15.0 } else { 12.0 });
    scene.disc(at, radius, Ink::Highlight.faded(if is_dragged { 0.3 } else { 0.14 }));
    scene.ring(at, radius, Ink::Highlight.stroke(1.5));
}

/// A scene fills only convex shapes, so any other is cut into triangles.
fn polygon(corners: Vec<Vec2>, ink: Ink, scene: &mut Scene) {
    let fill = ink.tinted(-0.35);
    let count = corners.len();
    let turn_at = |index: usize| {
        let [a, b, c] = [0, 1, 2].map(|ahead| corners[(index + ahead) % count]);
        (b - a).perp_dot(c - b)
    };
    if count >= 3
        && ((0..count).all(|index| turn_at(index) >= 0.0)
            || (0..count).all(|index| turn_at(index) <= 0.0))
    {
        scene.polygon(corners.iter().copied(), fill);
    } else {
        let mut triangles: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &[], &mut triangles);
        for triangle in triangles.chunks(3) {
            let points = || triangle.iter().map(|corner| corners[*corner as usize]);
            scene.polygon(points(), fill);
            // The soft edges of two triangles would leave a seam between them.
            for edge in 0..3 {
                scene.line(points().cycle().skip(edge).take(2), fill.stroke(1.0));
            }
        }
    }
    scene.line(corners.iter().chain(corners.first()).copied(), ink.stroke(1.5));
}
