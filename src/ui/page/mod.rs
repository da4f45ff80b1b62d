//! The lesson screen: prose on the left, boards and plots in the middle, constants on the right.

mod boards;
mod code;
mod constants;
mod data;
mod divider;
mod plots;
mod projected;
mod reading;
mod transport;

pub use plots::{ChartView, Pick};
pub use projected::{Pane, Projection, Reveal};

use super::egui::{Frame, Margin, Panel, Rect, ScrollArea, Ui, vec2};
use super::theme::{NARROW, Palette, space};
use super::widgets::{self, within};
use super::{Action, view::View};
use crate::document::Control;
use crate::lesson::Lesson;
use crate::sim::ConstantId;
use crate::store::{SideColumn, Store};
use crate::workspace::{Command, Desk, Edit};
use data::DataView;
use std::sync::Arc;

/// Plots are never made lower than this, and boards get what is left.
const PLOTS_HEIGHT_MIN: f32 = 224.0;
const PLOTS_HEIGHT_MAX: f32 = 420.0;

pub struct Page {
    /// The edition that the view was set up for.
    lesson: Arc<Lesson>,
    pub view: View,
    pub reveal: Reveal,
    dividers: divider::Dividers,
    tab: Tab,
    bar: transport::Bar,
    reading: reading::Reading,
    boards: boards::Boards,
    plots: plots::Plots,
    tool: Tool,
    constants: constants::Constants,
    code: code::Code,

    data: data::DataPanel,
    data_view: DataView,
    comparison: data::Comparison,
    notebook: data::NotebookPanel,
}

/// What every part of the page reads, and where it queues what it asks for.
struct Pass<'a> {
    desk: &'a Desk,
    store: &'a Store,
    actions: &'a mut Vec<Action>,
}

/// What the right column shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Constants,
    Code,
    Data,
}

impl Tool {
    fn is_offered(self, desk: &Desk) -> bool {
        match self {
            Self::Constants => true,
            Self::Code => desk.offers(Control::Code),
            Self::Data => desk.offers(Control::Data),
        }
    }
}

/// What a narrow screen shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Lesson,
    Boards,
    Plots,
    Constants,
}

/// A column that scrolls, with its margin inside so that the scroll bar lies at the edge.
fn column(ui: &mut Ui, id: impl std::hash::Hash + std::fmt::Debug, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(vec2(space::XL, space::L)).show(ui, contents);
        widgets::follow_focus(ui);
    });
}

impl Page {
    pub fn new(desk: &Desk) -> Self {
        Self {
            lesson: desk.lesson().clone(),
            view: View::of(desk.lesson()),
            code: code::Code::new(desk.document()),
            data_view: if desk.lesson().is_lab { DataView::Notebook } else { DataView::Plots },
            comparison: Default::default(),
            notebook: Default::default(),
            reveal: Reveal::default(),
            bar: transport::Bar::Whole,
            dividers: Default::default(),
            tab: if desk.lesson().is_a_bare_world() { Tab::Constants } else { Tab::Boards },
            reading: Default::default(),
            boards: Default::default(),
            plots: plots::Plots::holding_back(desk.lesson()),
            tool: if desk.lesson().is_a_bare_world() { Tool::Code } else { Tool::Constants },
            constants: Default::default(),
            data: Default::default(),
        }
    }

    pub fn show_prose(&mut self) {
        self.tab = Tab::Lesson;
    }

    /// Whether it is the page of any edition of `lesson`.
    pub fn is_of(&self, lesson: &Lesson) -> bool {
        self.lesson.address() == lesson.address()
    }

    pub fn go_to_constant(&mut self, id: ConstantId) {
        self.show_tool(Tool::Constants);
        self.constants.wanted = Some(id);
    }

    pub fn show_notebook(&mut self) {
        self.show_tool(Tool::Data);
        self.data_view = DataView::Notebook;
    }

    pub fn give_keys_to_the_boards(&mut self) {
        self.boards.controls.wants_keys = true;
    }

    fn show_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.tab = Tab::Constants;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        store: &Store,
        projection: Option<Projection>,
        takes_keys: bool,
        actions: &mut Vec<Action>,
    ) {
        self.follow_edition(desk.lesson());
        self.code.follow_stage(desk.document());
        self.bar = if projection.is_some() { transport::Bar::Brief } else { transport::Bar::Whole };
        self.boards.offers_whole_window = projection.is_none();
        self.boards.best = store.progress().best_on(desk.lesson());
        self.boards.controls.takes_keys = takes_keys;
        self.boards.brush = self.constants.brush.filter(|_| self.tool == Tool::Constants);
        if !self.tool.is_offered(desk) {
            self.tool = Tool::Constants;
        }
        self.plots.source = match (self.tool, self.data_view) {
            (Tool::Data, DataView::Notebook) => plots::Source::Notebook,
            (Tool::Data, DataView::Tune) => plots::Source::Tuning,
            _ => plots::Source::Lesson,
        };

        let pass = &mut Pass { desk, store, actions };
        if let Some(projection) = projection {
            self.show_projected(ui, projection, pass);
        } else if self.view.fills_window {
            self.centred_boards(ui, ui.available_rect_before_wrap().shrink(space::S), pass);
        } else if ui.available_width() < NARROW {
            self.show_tabs(ui, pass);
        } else {
            self.show_columns(ui, pass);
        }

        let on_show = self.plots.take_on_show();
        if on_show != desk.sweeps().shown() {
            actions.push(Command::ShowPlots(on_show).into());
        }
        if std::mem::take(&mut self.reading.wants_exercise) {
            self.show_tool(Tool::Code);
            self.code.start_exercise(desk.document(), actions);
        }
        if std::mem::take(&mut self.reading.wants_stages) {
            self.show_tool(Tool::Code);
            actions.push(Edit::Stage(0).into());
        }
        if let Some(title) = self.reading.wanted_plot.take() {
            self.plots.bring_into_view(&title, desk);
        }
        if std::mem::take(&mut self.reading.wants_notebook) {
            self.show_notebook();
        }
        if std::mem::take(&mut self.reading.wants_tuning) {
            self.show_tool(Tool::Data);
            self.data_view = DataView::Tune;
        }
    }

    fn follow_edition(&mut self, lesson: &Arc<Lesson>) {
        let before = std::mem::replace(&mut self.lesson, lesson.clone());
        let hides_otherwise = before.experiment.hidden != lesson.experiment.hidden;
        if before.overlays != lesson.overlays || before.marks != lesson.marks || hides_otherwise {
            let View { camera, fills_window, .. } = self.view;
            self.view = View { camera, fills_window, ..View::of(lesson) };
        }
    }

    fn show_columns(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let window = ui.available_rect_before_wrap();
        // The editor and tables take the room of the prose, so that the boards keep theirs.
        let has_a_table = matches!(self.data_view, DataView::Compare | DataView::Notebook);
        let is_wide = self.tool == Tool::Code || self.tool == Tool::Data && has_a_table;
        let has_words = !self.lesson.is_a_bare_world() || pass.desk.document().note.is_some();
        let columns: &[SideColumn] = match (is_wide, has_words) {
            (true, _) => &[SideColumn::Editor],
            (false, true) => &[SideColumn::Prose, SideColumn::Constants],
            (false, false) => &[SideColumn::Constants],
        };
        for &column in columns {
            let is_prose = column == SideColumn::Prose;
            let panel = if is_prose { Panel::left("lesson") } else { Panel::right("constants") };
            let width = self.dividers.width_of(column, window.width(), pass.store);
            let surface = Frame::new().fill(Palette::of(ui).surface);
            panel.exact_size(width).resizable(false).frame(surface).show(ui, |ui| {
                if is_prose { self.lesson_column(ui, pass) } else { self.tools_column(ui, pass) }
            });
            self.dividers.show(ui, column, window, pass.store, pass.actions);
        }

        let room = ui.available_rect_before_wrap().shrink2(vec2(space::L, space::S + 2.0));
        let plots_min =
            if pass.desk.plots().is_empty() && self.plots.source == plots::Source::Lesson {
                0.0
            } else {
                PLOTS_HEIGHT_MIN.min(room.height() * 0.4) + space::M
            };
        self.boards_and_plots(ui, room, plots_min, pass);
    }

    /// The plots go under the boards, or beside a tall one if that makes it larger.
    fn boards_and_plots(&mut self, ui: &mut Ui, room: Rect, plots_min: f32, pass: &mut Pass) {
        let beside = room
            .with_max_x(room.right() - (0.36 * room.width()).max(plots::CARD_MIN[0]) - space::L);
        let width_in = |room: Rect, height| {
            boards::width_in(self.boards_room(room, height), pass.desk, &self.view)
        };
        let plots = if plots_min > 0.0
            && width_in(beside, room.height()) > 1.1 * width_in(room, room.height() - plots_min)
        {
            self.boards_and_transport(ui, beside, room.height(), pass);
            room.with_min_x(beside.right() + space::L).with_min_y(room.top() + space::XS)
        } else {
            let rest = self.boards_and_transport(ui, room, room.height() - plots_min, pass);
            rest.with_max_y(rest.bottom().min(rest.top() + PLOTS_HEIGHT_MAX))
        };
        self.plots.show(ui, plots, pass.desk, pass.actions);
    }

    fn boards_room(&self, room: Rect, height: f32) -> Rect {
        room.with_max_y(room.top() + height - self.bar.height(room.width()) - space::M)
    }

    fn show_tabs(&mut self, ui: &mut Ui, pass: &mut Pass) {
        const TABS: [(Tab, &str); 4] = [
            (Tab::Lesson, "Lesson"),
            (Tab::Boards, "Boards"),
            (Tab::Plots, "Plots"),
            (Tab::Constants, "Tweak"),
        ];
        // The tab that is left is drawn once more, so that a value being typed on it is finished.
        let tab = self.tab;
        let palette = Palette::of(ui);
        let bar = Frame::new().fill(palette.surface).inner_margin(Margin::same(space::S as i8));
        Panel::bottom("tabs").frame(bar).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 40.0;
            ui.spacing_mut().button_padding.x = space::XS;
            widgets::tabs(ui, &mut self.tab, &TABS, (ui.available_width() - 3.0 * space::S) / 4.0);
        });

        // The boards stay in view on every tab, so that a change can be seen as it is made.
        let room = ui.available_rect_before_wrap().shrink(space::S);
        let share = if tab == Tab::Boards { 1.0 } else { 0.4 };
        let rest = self.boards_and_transport(ui, room, (room.height() * share).max(240.0), pass);
        let panel = Rect::from_min_max(
            rest.min - vec2(space::S, 0.0),
            ui.max_rect().max.min(room.max + vec2(space::S, space::S)),
        );
        match tab {
            Tab::Boards if rest.height() < plots::CARD_MIN[1] => {}
            Tab::Boards | Tab::Plots => self.plots.show(ui, rest, pass.desk, pass.actions),
            Tab::Lesson | Tab::Constants => {
                ui.painter().rect_filled(panel, 0, palette.surface);
                within(ui, panel, |ui| match tab {
                    Tab::Lesson => self.lesson_column(ui, pass),
                    _ => self.tools_column(ui, pass),
                });
            }
        }
    }

    /// Uses no more than `height` of `room`, and returns what is left under it.
    fn boards_and_transport(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        height: f32,
        pass: &mut Pass,
    ) -> Rect {
        let bar_height = self.bar.height(room.width());
        let boards = self.boards_room(room, height);
        let top = self.boards.show(ui, boards, pass.desk, &mut self.view, pass.actions) + space::M;
        let bar = Rect::from_x_y_ranges(room.x_range(), top..=top + bar_height);
        within(ui, bar, |ui| {
            transport::show(ui, self.bar, pass.desk, &mut self.view, pass.actions)
        });
        room.with_min_y(bar.bottom() + space::M)
    }

    fn lesson_column(&mut self, ui: &mut Ui, pass: &mut Pass) {
        column(ui, ("prose", self.lesson.address()), |ui| {
            self.reading.show(ui, pass.desk, pass.actions)
        });
    }

    fn code_tab(&mut self, ui: &mut Ui, pass: &mut Pass) {
        self.code.show(ui, pass.desk, pass.store.preferences(), &mut self.constants, pass.actions);
    }

    fn tools_column(&mut self, ui: &mut Ui, pass: &mut Pass) {
        column(ui, ("tools", self.lesson.address()), |ui| {
            // The tool that is left is drawn once more, so that a value being typed in it is finished.
            let tool = self.tool;
            let data_view = self.data_view;
            let mut tools =
                vec![(Tool::Constants, "Constants"), (Tool::Code, "Code"), (Tool::Data, "Data")];
            tools.retain(|(tool, _)| tool.is_offered(pass.desk));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                ui.spacing_mut().button_padding.x = 10.0;
                if tools.len() > 1 {
                    widgets::tabs(ui, &mut self.tool, &tools, 0.0);
                }
                if self.tool == Tool::Data {
                    // It gets a row of its own where the column is narrow.
                    if ui.available_size_before_wrap().x < 290.0 {
                        ui.end_row()
                    } else {
                        ui.add_space(space::L)
                    }
                    ui.spacing_mut().item_spacing.x = 1.0;
                    ui.spacing_mut().button_padding.x = 6.0;
                    for (view, text) in DataView::ALL {
                        ui.selectable_value(&mut self.data_view, view, text);
                    }
                }
            });
            ui.add_space(2.0);
            let Pass { desk, store, actions } = pass;
            match (tool, data_view) {
                (Tool::Constants, _) => self.constants.show(ui, desk, &mut self.view, actions),
                (Tool::Code, _) => self.code_tab(ui, pass),
                (Tool::Data, DataView::Notebook) => {
                    self.constants.show_few(ui, desk, actions);
                    self.notebook.show(ui, desk, self.plots.notebook_zoom(), actions);
                }
                (Tool::Data, DataView::Plots) => {
                    self.data.show(ui, desk, &self.view, store, actions)
                }
                (Tool::Data, DataView::Tune) => data::tuning::show(ui, desk, actions),
                (Tool::Data, DataView::Compare) => self.comparison.show(ui, desk, store, actions),
            }
        });
    }
}
