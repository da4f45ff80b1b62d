//! Draws a chart with egui_plot.

use super::underlay::underlay;
use crate::picture::chart::{Bounds, Chart, LegendEntry, Mark, Marker, Paper, Pen, Style, Tick};
use crate::sim::{self, number::with_unit};
use crate::ui::egui::epaint::TextShape;
use crate::ui::egui::{self, Align2, Color32, FontId, Sense, Stroke, Ui, pos2, vec2};
use crate::ui::theme::{Palette, space};
use egui_plot::{
    AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, MarkerShape, Plot, PlotBounds,
    PlotTransform, PlotUi, Points, VLine,
};

/// Zooming further would cut a dashed line into millions of dashes.
const ZOOM_MAX: f64 = 100.0;
const LINE: f32 = 16.0;
/// A click this many points from a plotted point picks it.
const REACH: f32 = 20.0;

/// How one plot is zoomed.
#[derive(Clone, Debug, Default)]
pub struct ChartView {
    /// The ranges of x and y, unless they follow the data.
    pub zoomed: Option<Bounds>,
}

/// What a click on a plot asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    /// A time of the run, in seconds.
    Moment(f64),
    /// A row of a sweep, and one of its trials.
    Trial(usize, u64),
    /// On a map.
    Place([f64; 2]),
}

pub(super) fn small() -> FontId {
    FontId::proportional(11.0)
}

pub(super) fn colour(Pen { rgb: [red, green, blue], opacity, .. }: Pen) -> Color32 {
    Color32::from_rgb(red, green, blue).gamma_multiply(opacity)
}

fn grid(ticks: &[Tick]) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        ticks.iter().map(|tick| GridMark { value: tick.place, step_size: high - low }).collect()
    }
}

fn labelled<'a>(hints: AxisHints<'a>, ticks: &'a [Tick], palette: &Palette) -> Vec<AxisHints<'a>> {
    let label = move |mark: GridMark, _: &_| {
        ticks
            .iter()
            .find(|tick| tick.place == mark.value)
            .map_or(String::new(), |tick| tick.label.clone())
    };
    let hints = hints.formatter(label).label_spacing(0.0..=1.0);
    vec![hints.tick_label_font(small()).tick_label_color(palette.muted)]
}

impl ChartView {
    pub fn is_zoomed(&self) -> bool {
        self.zoomed.is_some()
    }

    /// Fills `ui` with the legend and the plot, all but a line at the foot.
    pub fn show(&mut self, ui: &mut Ui, chart: &Chart) -> Option<Pick> {
        let palette = Palette::of(ui);
        let paper = if ui.visuals().dark_mode { Paper::Dark } else { Paper::Light };
        let (legend_row, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), LINE), Sense::hover());
        ui.add_space(3.0);
        let whole = chart.bounds();
        let [x, y] = self.zoomed.unwrap_or(whole);
        let size = (ui.available_size() - vec2(0.0, 2.0 * LINE)).max(vec2(60.0, 40.0));
        let text_width = |text: &str| {
            ui.painter().layout_no_wrap(text.into(), small(), palette.muted).size().x.into()
        };
        let figure =
            chart.lay_out([x, y], sim::vec2(size.x.into(), size.y.into()), paper, text_width);
        legend(ui, legend_row, &figure.unit, &figure.legend);
        // Where the plot's places lie on the screen is known only once it is drawn, so room is kept under it.
        let under_the_plot = ui.painter().add(egui::Shape::Noop);
        let (under, over): (Vec<Mark>, Vec<Mark>) = figure
            .marks
            .into_iter()
            .partition(|mark| !matches!(mark, Mark::Line { .. } | Mark::Markers { .. }));
        let y_room = if figure.y_title.is_some() { 46.0 } else { 30.0 };
        let shown = Plot::new("plot")
            .width(size.x)
            .height(size.y)
            .min_size(vec2(1.0, 1.0))
            .custom_x_axes(labelled(
                AxisHints::new_x().min_thickness(14.0),
                &figure.x_ticks,
                palette,
            ))
            .custom_y_axes(labelled(
                AxisHints::new_y().min_thickness(y_room),
                &figure.y_ticks,
                palette,
            ))
            .x_grid_spacer(grid(&figure.x_ticks))
            .y_grid_spacer(grid(&figure.y_ticks))
            .grid_spacing(1.0..=2.0)
            .grid_color(palette.line)
            .show_grid([
                !chart.y.names.is_empty() && chart.map.is_none(),
                chart.y.names.is_empty() && chart.map.is_none(),
            ])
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
                if let Some(cursor) = chart.cursor {
                    plot.vline(
                        VLine::new("now", cursor)
                            .color(palette.muted)
                            .width(1.0)
                            .allow_hover(false),
                    );
                }
                for mark in over {
                    draw(plot, mark);
                }
            });
        ui.ctx().accesskit_node_builder(shown.response.id, |node| {
            node.set_label(format!("Plot of {}", chart.title))
        });

        let frame = *shown.transform.frame();
        ui.painter()
            .with_clip_rect(frame)
            .set(under_the_plot, underlay(ui, &shown.transform, under));
        if let Some(title) = figure.y_title {
            let galley = ui.painter().layout_no_wrap(title, small(), palette.muted);
            let at = pos2(legend_row.left(), frame.center().y + galley.size().x / 2.0);
            ui.painter().add(
                TextShape::new(at, galley, palette.muted).with_angle(-std::f32::consts::FRAC_PI_2),
            );
        }
        if let Some(at) = chart
            .cursor
            .map(|cursor| shown.transform.position_from_point_x(cursor))
            .filter(|at| frame.x_range().contains(*at))
        {
            let (align, gap) = if at < frame.right() - space::XXL {
                (Align2::LEFT_TOP, 4.0)
            } else {
                (Align2::RIGHT_TOP, -4.0)
            };
            ui.painter().text(
                pos2(at + gap, frame.top() - 5.0),
                align,
                "now",
                small(),
                palette.muted,
            );
        }
        let (foot, _) = ui.allocate_exact_size(vec2(size.x, LINE - 4.0), Sense::hover());
        let name = chart.x.title();
        ui.painter().text(
            pos2(frame.center().x, foot.center().y),
            Align2::CENTER_CENTER,
            name,
            small(),
            palette.muted,
        );

        let was_zoomed = self.is_zoomed();
        self.zoom(&shown.response, &shown.transform, whole);
        // A window that follows the present would slide away under a drag.
        let follows_a_drag = chart.map.is_some() || chart.x.is_time && x[0] <= 0.0;
        let scrubs = shown.response.dragged() && !was_zoomed && follows_a_drag;
        let pointer =
            shown.response.interact_pointer_pos().filter(|_| shown.response.clicked() || scrubs)?;
        pick(chart, &shown.transform, pointer)
    }

    /// Pinching, or the wheel with Ctrl, zooms about the pointer.
    fn zoom(&mut self, response: &egui::Response, transform: &PlotTransform, whole: Bounds) {
        let magnified = |view: Bounds, axis: usize| {
            (whole[axis][1] - whole[axis][0]) / (view[axis][1] - view[axis][0])
        };
        let factor = f64::from(response.ctx.input(|input| input.zoom_delta()));
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            let (pivot, view) =
                (transform.value_from_position(pointer), self.zoomed.unwrap_or(whole));
            let factor = factor.min(ZOOM_MAX / magnified(view, 0));
            let zoomed = [0, 1].map(|axis| {
                view[axis].map(|end| [pivot.x, pivot.y][axis] * (1.0 - 1.0 / factor) + end / factor)
            });
            self.zoomed = (magnified(view, 0) * factor > 1.0).then_some(zoomed);
        }
        if let Some(view) = &mut self.zoomed {
            for (axis, range) in view.iter_mut().enumerate() {
                let shift = f64::from(response.drag_delta()[axis]) * transform.dvalue_dpos()[axis];
                *range = range.map(|end| end - shift);
            }
        }
        // The data may also outgrow a view that stays put.
        let is_outgrown = |view: Bounds| (0..2).any(|axis| magnified(view, axis) > 10.0 * ZOOM_MAX);
        if response.double_clicked() || self.zoomed.is_some_and(is_outgrown) {
            self.zoomed = None;
        }
    }
}

fn pick(chart: &Chart, transform: &PlotTransform, pointer: egui::Pos2) -> Option<Pick> {
    if chart.x.is_time {
        return Some(Pick::Moment(transform.value_from_position(pointer).x.max(0.0)));
    } else if chart.map.is_some() {
        let place = transform.value_from_position(pointer);
        return Some(Pick::Place([place.x, place.y]));
    }
    let measured =
        chart.series.iter().filter(|series| series.style != Style::Theory && series.pin.is_none());
    let candidates = measured.flat_map(|series| {
        let moments = series.times.iter().map(|time| Pick::Moment(*time));
        let trials = series.trials.iter().map(|(row, trial)| Pick::Trial(*row, *trial));
        let distance =
            |point: &[f64; 2]| transform.position_from_point(&(*point).into()).distance(pointer);
        series.points.iter().map(distance).zip(moments.chain(trials))
    });
    candidates
        .filter(|(distance, _)| *distance <= REACH)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, pick)| pick)
}

fn draw(plot: &mut PlotUi, mark: Mark) {
    // A band joins the extremes of neighbouring pixel columns, which turns a step into a wedge.
    let line = |name: String, points: Vec<[f64; 2]>, pen: Pen| {
        let style =
            pen.pattern.dash().map_or(LineStyle::Solid, |length| LineStyle::Dashed { length });
        Line::new(name, points).allow_band(false).color(colour(pen)).width(pen.width).style(style)
    };
    match mark {
        Mark::Line { series, points, pen } => plot.line(line(series, points, pen)),
        Mark::Stroke { .. } | Mark::Area { .. } | Mark::Label { .. } | Mark::Here(_) => {}
        Mark::Markers { series, points, pen } => {
            let Some(marker) = pen.marker else { return };
            let shape = match marker {
                Marker::Circle | Marker::Speck => MarkerShape::Circle,
                Marker::Square => MarkerShape::Square,
            };
            plot.points(
                Points::new(series, points).color(colour(pen)).shape(shape).radius(marker.radius()),
            );
        }
    }
}

fn read_out(hover: &HoverPosition, chart: &Chart) -> Option<String> {
    let (name, position) = match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            (format!("{plot_name}: "), position)
        }
        // Between a ranking's bars there is nothing to read.
        HoverPosition::Elsewhere { .. } if !chart.y.names.is_empty() && chart.map.is_none() => {
            return None;
        }
        HoverPosition::Elsewhere { position } => ("Pointer: ".into(), position),
    };
    let [x, y] = [(position.x, &chart.x), (position.y, &chart.y)]
        .map(|(value, axis)| with_unit(&axis.label(value, 4), &axis.unit));
    let Some(map) = &chart.map else { return Some(format!("{name}{y}\n{} {x}", chart.x.name)) };
    let value =
        with_unit(&map.value.label(map.value_at([position.x, position.y])?, 3), &map.value.unit);
    Some(format!("{} {value}\n{} {x}\n{} {y}", map.value.name, chart.x.name, chart.y.name))
}

fn legend(ui: &Ui, row: egui::Rect, unit: &str, entries: &[LegendEntry]) {
    let painter = ui.painter().with_clip_rect(row);
    let along = |distance: f64| row.left_center() + vec2(distance as f32, 0.0);
    let write = |distance, text: &str| {
        painter.text(along(distance), Align2::LEFT_CENTER, text, small(), Palette::of(ui).muted)
    };
    write(0.0, unit);
    for LegendEntry { pen, line, marker_at, label_at, label, .. } in entries {
        let stroke = Stroke::new(pen.width, colour(*pen));
        match (line.map(|ends| ends.map(along)), pen.pattern.dash()) {
            (None, _) => {}
            (Some(ends), None) => _ = painter.line_segment(ends, stroke),
            (Some(ends), Some(dash)) => {
                painter.extend(egui::Shape::dashed_line(&ends, stroke, dash, 2.0))
            }
        }
        if let (Some(distance), Some(marker)) = (marker_at, pen.marker) {
            let rect = egui::Rect::from_center_size(along(*distance), vec2(7.0, 7.0));
            painter.rect_filled(rect, if marker == Marker::Square { 0 } else { 4 }, colour(*pen));
        }
        write(*label_at, label);
    }
}
