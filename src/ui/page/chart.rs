//! Draws a chart with egui_plot.

use crate::lab::Side;
use crate::lab::chart::{Chart, Series, Style, mark_spacing, titled};
use crate::sim::number::{rounded, with_unit};
use crate::ui::egui::{self, Align2, Color32, Label, Sense, Stroke, Ui, vec2};
use crate::ui::theme::{Palette, Type, space};
use egui_plot::{
    AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, MarkerShape, Plot, PlotBounds,
    PlotUi, Points,
};

/// Zooming further would cut a dashed line into millions of dashes.
const ZOOM_MAX: f64 = 100.0;
const FOOT: f32 = 16.0;

/// How one plot is zoomed.
#[derive(Clone, Debug, Default)]
pub struct ChartView {
    /// The ranges of x and y, unless they follow the data.
    zoomed: Option<[[f64; 2]; 2]>,
}

/// How a series looks. A and B differ in width and in marker, as well as in colour.
#[derive(Clone, Copy, PartialEq)]
struct Pen {
    colour: Color32,
    width: f32,
    style: LineStyle,
    marker: MarkerShape,
}

impl Pen {
    fn of(series: &Series, is_paired: bool, palette: &Palette) -> Self {
        let (width, marker) = match series.side {
            Side::A if is_paired && series.rank == 0 => (3.0, MarkerShape::Circle),
            Side::A => (2.0, MarkerShape::Circle),
            Side::B => (1.6, MarkerShape::Square),
        };
        let pen =
            Self { colour: palette.side(series.side), width, style: LineStyle::Solid, marker };
        match (series.style, series.rank) {
            (Style::Theory, _) => Self {
                colour: palette.text,
                width: 1.0,
                style: LineStyle::Dashed { length: 5.0 },
                ..pen
            },
            (_, 0) => pen,
            _ if is_paired => {
                Self { style: LineStyle::Dotted { spacing: 4.0 }, width: width * 0.7, ..pen }
            }
            (_, rank) => Self {
                colour: [palette.violet, palette.good, palette.bad][(rank - 1) % 3],
                width: 1.3,
                ..pen
            },
        }
    }
}

fn marks(count: f32) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        let step_size = mark_spacing(high - low, count.into());
        let steps = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
        steps.map(|n| GridMark { value: n as f64 * step_size, step_size }).collect()
    }
}

impl ChartView {
    /// Fills the rest of `ui` with the legend, the plot and the caption.
    pub fn show(&mut self, ui: &mut Ui, chart: &Chart) {
        let palette = Palette::of(ui);
        let is_paired = chart.series.iter().any(|series| series.side == Side::B);
        let pens: Vec<Pen> =
            chart.series.iter().map(|series| Pen::of(series, is_paired, palette)).collect();
        legend(ui, chart, &pens);
        ui.add_space(3.0);

        let [x, y] = chart.bounds();
        let padded = |[low, high]: [f64; 2], below: f64, above: f64| {
            [low - (high - low) * below, high + (high - low) * above]
        };
        let whole = [padded(x, 0.02, 0.04), padded(y, 0.06, 0.07)];
        let [x, y] = self.zoomed.unwrap_or(whole);
        let size = (ui.available_size() - vec2(0.0, 2.0 * FOOT)).max(vec2(60.0, 40.0));
        let axis = |hints: AxisHints<'static>| {
            let hints = hints.formatter(|mark, _| rounded(mark.value, 5)).label_spacing(0.0..=1.0);
            vec![
                hints
                    .tick_label_font(egui::FontId::proportional(11.0))
                    .tick_label_color(palette.muted),
            ]
        };
        let shown = Plot::new("plot")
            .width(size.x)
            .height(size.y)
            .min_size(vec2(1.0, 1.0))
            .custom_x_axes(axis(AxisHints::new_x().min_thickness(14.0)))
            .custom_y_axes(axis(AxisHints::new_y().min_thickness(30.0)))
            .x_grid_spacer(marks(size.x / 50.0))
            .y_grid_spacer(marks(size.y / 24.0))
            .grid_spacing(1.0..=2.0)
            .grid_color(palette.line)
            .show_grid([false, true])
            .show_background(false)
            .cursor_color(palette.outline)
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .label_formatter(|hover| read_out(hover, chart))
            .show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max([x[0], y[0]], [x[1], y[1]]));
                // Theory goes on top, where a line that agrees with it cannot hide it.
                for is_theory in [false, true] {
                    let drawn = chart
                        .series
                        .iter()
                        .zip(&pens)
                        .filter(|(series, _)| (series.style == Style::Theory) == is_theory);
                    drawn.for_each(|(series, pen)| draw(plot, series, *pen));
                }
            });
        ui.ctx().accesskit_node_builder(shown.response.id, |node| {
            node.set_label(format!("Plot of {}", chart.title))
        });
        self.zoom(&shown.response, &shown.transform, whole);

        let frame = *shown.transform.frame();
        let (foot, _) = ui.allocate_exact_size(vec2(size.x, FOOT - 4.0), Sense::hover());
        let name = titled(&chart.x.name, chart.x.unit);
        ui.painter().text(
            egui::pos2(frame.center().x, foot.center().y),
            Align2::CENTER_CENTER,
            name,
            egui::FontId::proportional(11.0),
            palette.muted,
        );
        let caption = if self.zoomed.is_some() {
            "Drag to pan, double-click to see it all"
        } else {
            &chart.caption
        };
        ui.add(Label::new(Type::Caption.quiet(caption)).truncate());
    }

    /// Pinching, or the wheel with Ctrl, zooms about the pointer.
    fn zoom(
        &mut self,
        response: &egui::Response,
        transform: &egui_plot::PlotTransform,
        whole: [[f64; 2]; 2],
    ) {
        let factor = f64::from(response.ctx.input(|input| input.zoom_delta()));
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            let (pivot, view) =
                (transform.value_from_position(pointer), self.zoomed.unwrap_or(whole));
            let magnified = (whole[0][1] - whole[0][0]) / (view[0][1] - view[0][0]);
            let factor = factor.min(ZOOM_MAX / magnified);
            let zoomed = [0, 1].map(|axis| {
                view[axis].map(|end| [pivot.x, pivot.y][axis] * (1.0 - 1.0 / factor) + end / factor)
            });
            self.zoomed = (magnified * factor > 1.0).then_some(zoomed);
        }
        if let Some(view) = &mut self.zoomed {
            for (axis, range) in view.iter_mut().enumerate() {
                let shift = f64::from(response.drag_delta()[axis]) * transform.dvalue_dpos()[axis];
                *range = range.map(|end| end - shift);
            }
        }
        // The data may also outgrow a view that stays put.
        let is_lost = |view: [[f64; 2]; 2]| {
            (0..2).any(|axis| {
                (whole[axis][1] - whole[axis][0])
                    > 10.0 * ZOOM_MAX * (view[axis][1] - view[axis][0])
            })
        };
        if response.double_clicked() || self.zoomed.is_some_and(is_lost) {
            self.zoomed = None;
        }
    }
}

fn draw(plot: &mut PlotUi, series: &Series, pen: Pen) {
    let dots = |points: Vec<[f64; 2]>| {
        let radius = if pen.marker == MarkerShape::Circle { 3.8 } else { 3.6 };
        Points::new(&series.name, points).color(pen.colour).shape(pen.marker).radius(radius)
    };
    if series.style == Style::Dots {
        return plot.points(dots(series.stretches().flatten().copied().collect()));
    }
    for stretch in series.stretches().filter(|stretch| stretch.len() > 1) {
        plot.line(
            Line::new(&series.name, stretch.to_vec())
                .color(pen.colour)
                .width(pen.width)
                .style(pen.style),
        );
    }
    if let Some(last) = series.stretches().flatten().last().filter(|_| series.style == Style::Line)
    {
        plot.points(dots(vec![*last]));
    }
}

fn read_out(hover: &HoverPosition, chart: &Chart) -> Option<String> {
    let (name, position) = match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            (format!("{plot_name}: "), position)
        }
        HoverPosition::Elsewhere { position } => (String::new(), position),
    };
    let [x, y] = [(position.x, &chart.x), (position.y, &chart.y)]
        .map(|(value, axis)| with_unit(&rounded(value, 4), axis.unit));
    Some(format!("{name}{y}\n{} {x}", chart.x.name))
}

fn legend(ui: &mut Ui, chart: &Chart, pens: &[Pen]) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), FOOT), Sense::hover());
    let (painter, palette) = (ui.painter().with_clip_rect(row), Palette::of(ui));
    let (mut at, mut seen) = (row.left_center(), Vec::new());
    let (theory, measured): (Vec<_>, Vec<_>) =
        chart.series.iter().zip(pens).partition(|(series, _)| series.style == Style::Theory);
    for (series, pen) in measured.into_iter().chain(theory.iter().copied()) {
        if seen.contains(&&series.name) {
            continue;
        }
        seen.push(&series.name);
        let (ends, middle) = ([at, at + vec2(space::L, 0.0)], at + vec2(space::S, 0.0));
        match pen.style {
            _ if series.style == Style::Dots => {}
            LineStyle::Solid => _ = painter.line_segment(ends, Stroke::new(pen.width, pen.colour)),
            _ => painter.extend(egui::Shape::dashed_line(
                &ends,
                Stroke::new(1.2, pen.colour),
                3.0,
                2.0,
            )),
        }
        if series.style != Style::Theory && (series.rank == 0 || pen.style == LineStyle::Solid) {
            let radius = if pen.marker == MarkerShape::Circle { 4 } else { 0 };
            painter.rect_filled(
                egui::Rect::from_center_size(middle, vec2(7.0, 7.0)),
                radius,
                pen.colour,
            );
        }
        let text = match series.style {
            Style::Theory => theory_label(chart, theory.iter().map(|(series, _)| *series)),
            _ => series.name.clone(),
        };
        let written = painter.text(
            ends[1] + vec2(space::XS, 0.0),
            Align2::LEFT_CENTER,
            text,
            egui::FontId::proportional(11.0),
            palette.muted,
        );
        at.x = written.right() + 10.0;
    }
}

/// Against time, a theory is mostly a level, which is worth stating.
fn theory_label<'a>(chart: &Chart, theories: impl Iterator<Item = &'a Series>) -> String {
    let mut levels: Vec<String> = theories
        .filter_map(|series| series.stretches().flatten().last())
        .map(|last| rounded(last[1], 3))
        .collect();
    levels.dedup();
    match chart.x.name == "time" && !levels.is_empty() {
        true => format!("theory: {}", with_unit(&levels.join(" and "), chart.y.unit)),
        false => "theory".into(),
    }
}
