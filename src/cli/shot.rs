//! `tweaklab shot`

use super::{args::ShotOptions, faultless, progress, report::Report, save};
use crate::document::{
    Preset,
    clip::{Clip, ClipPlot, Next},
    handout::{handout, report},
};
use crate::measure::notebook::Analysis;
use crate::parse::{NameOf, Place, Refusal, names};
use crate::picture::{fonts, gif::Gif};
use crate::platform::png::{self, Painter};
use crate::run::{Board, Job, Time, board::boards_at};

const USUAL_LENGTH: Time = Time::from_seconds(5.0);

pub fn shot(preset: &Preset, options: &ShotOptions) -> Result<Report, Refusal> {
    let output = &options.output;
    let experiment = preset.experiment();
    let boards = || faultless(boards_at(&experiment, options.at));
    let svg = || boards().map(|boards| preset.document.lesson.picture(&experiment, &boards));
    let is_a_clip = options.from.is_some() || options.to.is_some() || options.plot.is_some();
    let bytes = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("gif") => clip(preset, options)?,
        _ if is_a_clip => return Err(Refusal::NotAClip),
        Some("html") if options.report => report_on(preset, &boards()?).into_bytes(),
        Some("html") => handout(preset, &boards()?, None).into_bytes(),
        Some("svg") => svg()?.into_bytes(),
        Some("png") => png::from_svg(&svg()?, fonts::IN_PICTURES).map_err(Refusal::CannotDraw)?,
        _ => return Err(Refusal::PictureEnding.within(Place::File(output.into()))),
    };
    save(output, |file| file.write_all(&bytes))
}

fn report_on(preset: &Preset, boards: &[Board]) -> String {
    let mut analysis = Analysis::new(&preset.document.notebook);
    analysis.finish();
    report(preset, boards, &analysis, &analysis.charts, "")
}

fn clip(preset: &Preset, options: &ShotOptions) -> Result<Vec<u8>, Refusal> {
    let document = &preset.document;
    let plot_titled = |title: &String| {
        let of_the_run = document.all_plots().into_iter().filter(|plot| plot.plan().is_none());
        let plot = names::find(NameOf::Plot, title, of_the_run, |plot| &plot.title)?;
        let is_under_data = document.notebook.view().over.contains(&plot.title);
        let measured = is_under_data.then(|| Analysis::new(&document.notebook).charts[0].clone());
        Ok::<_, Refusal>(ClipPlot { plot, measured })
    };
    let plot = options.plot.as_ref().map(plot_titled).transpose()?;
    let from = options.from.unwrap_or_default();
    let times = from..options.to.unwrap_or(from + USUAL_LENGTH);
    let lesson = &document.lesson;
    let mut clip =
        Clip::new(lesson.clone(), preset.experiment(), lesson.overlays.clone(), plot, times, 1.0)?;

    let painter = Painter::new(fonts::IN_PICTURES);
    let mut gif = Gif::default();
    let cannot_draw = |error: gif::EncodingError| Refusal::CannotDraw(error.to_string());
    let bar = progress::bar(clip.progress().1.into());
    while let Next::Frame(svg) = clip.next(&|| true)? {
        let pixels = painter.pixels_of(&svg).map_err(Refusal::CannotDraw)?;
        gif.add(pixels.size, &pixels.rgba).map_err(cannot_draw)?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    gif.finish().map_err(cannot_draw)
}
