//! A run's probes as a table. It is made by replaying the run, so no step is left out.

use super::{Board, Experiment, Time, chart::titled};
use std::io::{self, Write};

/// Excel reads a file as UTF-8 only if it begins with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One row for each step of board A, and a column for each probe of each board.
pub fn write_run(experiment: &Experiment, end: Time, mut out: impl Write) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut table = csv::Writer::from_writer(out);
    let (mut boards, probes) = (Board::all_of(experiment), &experiment.game.probes);
    let headings = boards.iter().flat_map(|board| {
        probes
            .iter()
            .map(|probe| titled(&format!("{} {}", board.side.letter(), probe.name), probe.unit))
    });
    table.write_record(["time (s)".into()].into_iter().chain(headings))?;

    for tick in 0..=boards[0].tick_at(end) {
        let time = boards[0].time_of(tick);
        boards.iter_mut().for_each(|board| board.play(&experiment.log, time, |_| {}));
        let values =
            boards.iter().flat_map(|board| (0..probes.len()).map(|probe| board.game.probe(probe)));
        table.serialize([Some(time.seconds())].into_iter().chain(values).collect::<Vec<_>>())?;
        if boards.iter().all(|board| board.game.is_over()) {
            break;
        }
    }
    table.flush()
}
