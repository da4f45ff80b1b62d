//! The lesson screen: prose on the left, boards and plots in the middle, constants on the right.

mod boards;
pub mod chart;
mod code;
mod constant_row;
mod constants;
mod controls;
mod data;
mod exercise;
mod gestures;
mod notebook;
mod plot_card;
mod plots;
mod reading;
mod staged;
mod status;
mod text;
mod timeline;
mod transport;
mod variables;

pub use staged::{Pane, Staging};

use super::egui::{Frame, Margin, Panel, Rect, ScrollArea, Ui, vec2};
use super::theme::{NARROW, Palette, space};
use super::widgets::{self, within};
use super::{Action, bench::Bench, memory::Memory};
use crate::lab::offered::Control;

/// Plots are never made lower than this, and boards get what is left.
const PLOTS_HEIGHT_MIN: f32 = 224.0;
const PLOTS_HEIGHT_MAX: f32 = 420.0;

pub struct Page {
    pub bench: Bench,
    /// While presenting: whether the plots have been shown, after the prediction.
    pub is_revealed: bool,
    tab: Tab,
    reading: reading::Reading,
    boards: boards::Boards,
    plots: plots::Plots,
    tool: Tool,
    constants: constants::Constants,
    code: code::Code,
    has_large_code: bool,
    data: data::Data,
    /// Which half of the Data tab is on show.
    shows_notebook: bool,
    notebook: notebook::NotebookPanel,
}

/// What the right column shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Constants,
    Code,
    Data,
}

impl Tool {
    fn is_offered(self, bench: &Bench) -> bool {
        match self {
            Self::Constants => true,
            Self::Code => bench.offers(Control::Code),
            Self::Data => bench.offers(Control::Data),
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
    pub fn new(bench: Bench) -> Self {
        Self {
            code: code::Code::new(&bench),
            has_large_code: false,
            shows_notebook: bench.lesson.notebook.is_some(),
            notebook: Default::default(),
            bench,
            is_revealed: false,
            tab: Tab::Boards,
            reading: Default::default(),
            boards: Default::default(),
            plots: Default::default(),
            tool: Tool::Constants,
            constants: Default::default(),
            data: Default::default(),
        }
    }

    pub fn show_prose(&mut self) {
        self.tab = Tab::Lesson;
    }

    pub fn go_to_constant(&mut self, index: usize) {
        if !self.bench.offers(Control::Constant(index)) {
            self.bench.offer_everything();
        }
        (self.tool, self.tab, self.constants.wanted) =
            (Tool::Constants, Tab::Constants, Some(index));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        memory: &Memory,
        staging: Option<Staging>,
        takes_keys: bool,
        actions: &mut Vec<Action>,
    ) {
        let stored = memory.progress.best.get(&self.bench.lesson.address()).copied();
        self.boards.best = stored.into_iter().chain(self.bench.best).reduce(f64::max);
        self.boards.controls.takes_keys = takes_keys;
        self.boards.brush = self.constants.brush.filter(|_| self.tool == Tool::Constants);
        self.has_large_code = memory.settings.large_code;
        if let (true, Some(exercise)) =
            (std::mem::take(&mut self.reading.wants_exercise), &self.bench.lesson.clone().exercise)
        {
            (self.tool, self.tab) = (Tool::Code, Tab::Constants);
            self.code.start_exercise(exercise, &mut self.bench);
        }
        if std::mem::take(&mut self.reading.wants_notebook) {
            (self.tool, self.tab, self.shows_notebook) = (Tool::Data, Tab::Constants, true);
        }
        if !self.tool.is_offered(&self.bench) {
            self.tool = Tool::Constants;
        }
        self.plots.shows_notebook = self.tool == Tool::Data && self.shows_notebook;
        if let Some(staging) = staging {
            self.show_staged(ui, staging, actions);
        } else if ui.available_width() < NARROW {
            self.show_tabs(ui, actions);
        } else {
            self.show_columns(ui, actions);
        }
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.bench.edits.end_gesture();
        }
    }

    fn show_columns(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (width, surface) = (ui.available_width(), Frame::new().fill(Palette::of(ui).surface));
        let left = Panel::left("lesson").exact_size((width * 0.249).clamp(260.0, 440.0).round());
        // The editor and the notebook take the room of the prose, so that the boards keep theirs.
        let is_wide = self.tool == Tool::Code || self.plots.shows_notebook;
        if !is_wide {
            left.resizable(false).frame(surface).show(ui, |ui| self.lesson_column(ui, actions));
        }
        let tools = if is_wide { width * 0.461 } else { (width * 0.212).clamp(264.0, 350.0) };
        let right = Panel::right("constants").exact_size(tools.round());
        right.resizable(false).frame(surface).show(ui, |ui| self.tools_column(ui, actions));

        let room = ui.available_rect_before_wrap().shrink2(vec2(space::L, space::S + 2.0));
        let plots_min = if self.bench.plots().next().is_none() && !self.plots.shows_notebook {
            0.0
        } else {
            PLOTS_HEIGHT_MIN.min(room.height() * 0.4) + space::M
        };
        self.boards_and_plots(ui, room, plots_min, actions);
    }

    /// The plots go under the boards, or beside a tall one if that makes it larger.
    fn boards_and_plots(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        plots_min: f32,
        actions: &mut Vec<Action>,
    ) {
        let beside = room
            .with_max_x(room.right() - (0.36 * room.width()).max(plots::CARD_MIN[0]) - space::L);
        let width_in =
            |room: Rect, height| boards::width_in(Self::boards_room(room, height), &self.bench);
        let plots = if plots_min > 0.0
            && width_in(beside, room.height()) > 1.1 * width_in(room, room.height() - plots_min)
        {
            self.boards_and_transport(ui, beside, room.height(), actions);
            room.with_min_x(beside.right() + space::L).with_min_y(room.top() + space::XS)
        } else {
            let rest = self.boards_and_transport(ui, room, room.height() - plots_min, actions);
            rest.with_max_y(rest.bottom().min(rest.top() + PLOTS_HEIGHT_MAX))
        };
        self.plots.show(ui, plots, &mut self.bench, actions);
    }

    fn boards_room(room: Rect, height: f32) -> Rect {
        room.with_max_y(room.top() + height - transport::height(room.width()) - space::M)
    }

    fn show_tabs(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        const TABS: [(Tab, &str); 4] = [
            (Tab::Lesson, "Lesson"),
            (Tab::Boards, "Boards"),
            (Tab::Plots, "Plots"),
            (Tab::Constants, "Tweak"),
        ];
        let palette = Palette::of(ui);
        let bar = Frame::new().fill(palette.surface).inner_margin(Margin::same(space::S as i8));
        Panel::bottom("tabs").frame(bar).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 40.0;
            ui.spacing_mut().button_padding.x = space::XS;
            widgets::tabs(ui, &mut self.tab, &TABS, (ui.available_width() - 3.0 * space::S) / 4.0);
        });

        // The boards stay in view on every tab, so that a change can be seen as it is made.
        let room = ui.available_rect_before_wrap().shrink(space::S);
        let share = if self.tab == Tab::Boards { 1.0 } else { 0.4 };
        let rest = self.boards_and_transport(ui, room, (room.height() * share).max(240.0), actions);
        let panel = Rect::from_min_max(
            rest.min - vec2(space::S, 0.0),
            ui.max_rect().max.min(room.max + vec2(space::S, space::S)),
        );
        match self.tab {
            Tab::Boards if rest.height() < plots::CARD_MIN[1] => {}
            Tab::Boards | Tab::Plots => self.plots.show(ui, rest, &mut self.bench, actions),
            Tab::Lesson | Tab::Constants => {
                ui.painter().rect_filled(panel, 0, palette.surface);
                within(ui, panel, |ui| match self.tab {
                    Tab::Lesson => self.lesson_column(ui, actions),
                    _ => self.tools_column(ui, actions),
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
        actions: &mut Vec<Action>,
    ) -> Rect {
        let bar_height = transport::height(room.width());
        let top = self.boards.show(ui, Self::boards_room(room, height), &mut self.bench) + space::M;
        let bar = Rect::from_x_y_ranges(room.x_range(), top..=top + bar_height);
        within(ui, bar, |ui| transport::show(ui, &mut self.bench, &mut self.plots, actions));
        room.with_min_y(bar.bottom() + space::M)
    }

    fn lesson_column(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        column(ui, ("prose", self.bench.lesson.address()), |ui| {
            self.reading.show(ui, &mut self.bench, actions)
        });
    }

    fn tools_column(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        column(ui, ("tools", self.bench.lesson.address()), |ui| {
            let mut tools =
                vec![(Tool::Constants, "Constants"), (Tool::Code, "Code"), (Tool::Data, "Data")];
            tools.retain(|(tool, _)| tool.is_offered(&self.bench));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                ui.spacing_mut().button_padding.x = 10.0;
                if tools.len() > 1 {
                    widgets::tabs(ui, &mut self.tool, &tools, 0.0);
                }
                if self.tool == Tool::Data {
                    // It gets a row of its own where the column is narrow.
                    if ui.available_size_before_wrap().x < 200.0 {
                        ui.end_row()
                    } else {
                        ui.add_space(space::L)
                    }
                    for (is_notebook, text) in [(false, "Plots and pins"), (true, "Notebook")] {
                        ui.selectable_value(&mut self.shows_notebook, is_notebook, text);
                    }
                }
            });
            ui.add_space(2.0);
            match self.tool {
                Tool::Constants => self.constants.show(ui, &mut self.bench, actions),
                Tool::Code => self.code.show(ui, &mut self.bench, self.has_large_code, actions),
                Tool::Data if self.shows_notebook => {
                    self.constants.show_few(ui, &mut self.bench);
                    self.notebook.show(ui, &mut self.bench, actions);
                }
                Tool::Data => self.data.show(ui, &mut self.bench, &mut self.plots, actions),
            }
        });
    }
}
