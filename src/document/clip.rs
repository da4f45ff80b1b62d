//! The frames of a clip: the boards, and perhaps a plot, from one time to another.

use crate::lesson::Lesson;
use crate::measure::plot::Plot;
use crate::parse::Refusal;
use crate::picture::{chart::Chart, gif::FRAME_DELAY, svg};
use crate::run::{Board, Experiment, Run, Time};
use crate::sim::{Overlays, Vec2};
use std::{ops::Range, sync::Arc};

pub const SECONDS_MAX: f64 = 60.0;

pub struct Clip {
    lesson: Arc<Lesson>,
    overlays: Overlays,
    plot: Option<ClipPlot>,
    run: Run,
    from: Time,
    /// Simulated seconds from one frame to the next.
    interval: f64,
    frames: Range<u32>,
    /// Those of the boards and the plot in the first frame. A GIF cannot change its size.
    sizes: Vec<Vec2>,
}

pub struct ClipPlot {
    pub plot: Plot,
    /// The notebook's chart, if that is drawn over it.
    pub measured: Option<Chart>,
}

pub enum Next {
    /// As SVG.
    Frame(String),
    /// The run is still on its way there.
    NotYet,
    Done,
}

impl Clip {
    /// It plays at `pace` simulated seconds to a real second.
    pub fn new(
        lesson: Arc<Lesson>,
        experiment: Experiment,
        overlays: Overlays,
        plot: Option<ClipPlot>,
        Range { start, end }: Range<Time>,
        pace: f64,
    ) -> Result<Self, Refusal> {
        let seconds = (end - start).seconds() / pace;
        if end <= start || seconds > SECONDS_MAX {
            return Err(Refusal::ClipLength { max: SECONDS_MAX * pace });
        }
        let delay = f64::from(FRAME_DELAY) / 100.0;
        let run = Run::new(experiment, Plot::watched(plot.as_ref().map(|each| &each.plot)));
        let frames = 0..(seconds / delay).round().max(1.0) as u32;
        Ok(Self {
            lesson,
            overlays,
            plot,
            run,
            from: start,
            interval: delay * pace,
            frames,
            sizes: Vec::new(),
        })
    }

    /// Frames made, and frames in all.
    pub fn progress(&self) -> (u32, u32) {
        (self.frames.start, self.frames.end)
    }

    pub fn next(&mut self, has_time: &dyn Fn() -> bool) -> Result<Next, Refusal> {
        if self.frames.is_empty() {
            return Ok(Next::Done);
        }
        let time = self.from + Time::from_seconds(f64::from(self.frames.start) * self.interval);
        if !self.run.play_while(time, has_time) {
            return Ok(Next::NotYet);
        } else if let Some(fault) = self.run.boards().iter().find_map(Board::fault) {
            return Err(fault);
        }
        self.frames.start += 1;

        let scene = |board: &Board, width| {
            board.scene(board.game.view(&self.overlays), &self.overlays, width)
        };
        let mut pictures = vec![svg::boards(
            self.run.boards(),
            &self.overlays,
            &[],
            |board| self.lesson.heading(board),
            scene,
        )];
        if let Some(ClipPlot { plot, measured }) = &self.plot {
            let mut chart = Chart { cursor: None, ..plot.chart(&self.run) };
            if let Some(measured) = measured {
                chart.add_measured(measured, plot.has_window());
            }
            pictures.push(svg::chart(&chart, None));
        }
        if self.sizes.is_empty() {
            self.sizes = pictures.iter().map(|picture| svg::size_of(picture)).collect();
        }
        Ok(Next::Frame(svg::in_a_row(
            &pictures.into_iter().zip(self.sizes.iter().copied()).collect::<Vec<_>>(),
        )))
    }
}
