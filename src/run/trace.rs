//! A board's probes over time, for plotting, in memory that does not grow with the run.

use super::{Board, Time};
use crate::sim::{EventKinds, ProbeId};
use std::collections::VecDeque;

/// An overview has at most this many spans: about one for each pixel of a plot.
const SPANS_MAX: usize = 512;
/// How far back the unthinned samples go.
pub const RECENT_SECONDS: f64 = 10.0;
/// Steps shorter than one over this are not all kept among the recent samples.
const RECENT_RATE: f64 = 240.0;

/// A point of a plot. A coordinate that is NaN breaks the line.
pub type Point = [f64; 2];

/// A probe over some steps in a row. Keeping both extremes keeps every spike.
#[derive(Clone, Copy, Debug)]
struct Span {
    /// `[time, value]`.
    low: Point,
    high: Point,
    /// NaN if the probe had no value at the end of the span.
    last: Point,
}

/// Every probe, over the whole run.
#[derive(Clone)]
pub struct Overview {
    probes: Vec<(ProbeId, Vec<Span>)>,
    /// What happened in each span.
    events: Vec<EventKinds>,
    steps_per_span: u64,
    /// The next tick to be recorded.
    recorded: u64,
}

/// Some probes, step by step, over the last few seconds.
#[derive(Clone)]
pub struct Recent {
    times: VecDeque<f64>,
    probes: Vec<(ProbeId, VecDeque<f64>)>,
}

fn or_gap(reading: Option<f64>) -> f64 {
    reading.filter(|value| value.is_finite()).unwrap_or(f64::NAN)
}

impl Span {
    fn of(point: Point) -> Self {
        Self { low: point, high: point, last: point }
    }

    fn followed_by(self, next: Self) -> Self {
        let is_empty = self.low[1].is_nan();
        Self {
            low: if is_empty || next.low[1] < self.low[1] { next.low } else { self.low },
            high: if is_empty || next.high[1] > self.high[1] { next.high } else { self.high },
            last: next.last,
        }
    }
}

impl Default for Overview {
    fn default() -> Self {
        Self { probes: Vec::new(), events: Vec::new(), steps_per_span: 1, recorded: 0 }
    }
}

impl Overview {
    /// Ignores a tick that it already has, as when a run is replayed.
    pub fn record(&mut self, board: &Board) {
        if board.tick == self.recorded {
            self.push(board.time().seconds(), board.event_kinds(), board.readings());
        }
    }

    fn push(
        &mut self,
        time: f64,
        events: EventKinds,
        readings: impl Iterator<Item = (ProbeId, Option<f64>)>,
    ) {
        if self.recorded == SPANS_MAX as u64 * self.steps_per_span {
            for (_, spans) in &mut self.probes {
                *spans = spans.chunks(2).map(|pair| pair[0].followed_by(pair[1])).collect();
            }
            self.events = self.events.chunks(2).map(|pair| pair[0].union(pair[1])).collect();
            self.steps_per_span *= 2;
        }
        let starts_span = self.recorded.is_multiple_of(self.steps_per_span);
        let mut count = 0;
        for (id, reading) in readings {
            let span = Span::of([time, or_gap(reading)]);
            let spans = self.spans_at(count, id, time);
            match spans.last_mut() {
                Some(last) if !starts_span => *last = last.followed_by(span),
                _ => spans.push(span),
            }
            count += 1;
        }
        self.probes.truncate(count);
        match self.events.last_mut() {
            Some(last) if !starts_span => *last = last.union(events),
            _ => self.events.push(events),
        }
        self.recorded += 1;
    }

    /// Brings a probe's spans to `place`. Scripts add probes during a run, and those begin with a gap.
    fn spans_at(&mut self, place: usize, id: ProbeId, time: f64) -> &mut Vec<Span> {
        match self.probes[place..].iter().position(|(each, _)| *each == id) {
            Some(0) => {}
            Some(offset) => self.probes.swap(place, place + offset),
            None => {
                let gap = vec![Span::of([time, f64::NAN]); self.events.len()];
                self.probes.insert(place, (id, gap));
            }
        }
        &mut self.probes[place].1
    }

    fn spans_of(&self, probe: ProbeId) -> &[Span] {
        self.probes.iter().find(|(id, _)| *id == probe).map_or(&[], |(_, spans)| spans)
    }

    /// Forgets what came after `tick`, and returns the tick from which it must be recorded again.
    pub fn forget_after(&mut self, tick: u64) -> u64 {
        /// With fewer spans than this left, the plot would be too coarse: start again.
        const SPANS_MIN: u64 = 32;
        if tick + 1 < self.recorded {
            let whole_spans = (tick + 1) / self.steps_per_span;
            if whole_spans < SPANS_MIN {
                *self = Self::default();
            } else {
                for (_, spans) in &mut self.probes {
                    spans.truncate(whole_spans as usize);
                }
                self.events.truncate(whole_spans as usize);
                self.recorded = whole_spans * self.steps_per_span;
            }
        }
        self.recorded
    }

    /// The middle tick of each span in which any of `kinds` happened.
    pub fn ticks_of(&self, kinds: EventKinds) -> impl Iterator<Item = u64> {
        let spans = (0..).zip(&self.events).filter(move |(_, events)| events.overlaps(kinds));
        spans.map(|(span, _)| {
            (span * self.steps_per_span + self.steps_per_span / 2).min(self.recorded - 1)
        })
    }

    pub fn against_time(&self, probe: ProbeId) -> Vec<Point> {
        let mut points = Vec::new();
        for span in self.spans_of(probe) {
            let is_rising = span.low[0] <= span.high[0];
            points.extend(if is_rising { [span.low, span.high] } else { [span.high, span.low] });
            if span.last[1].is_nan() {
                points.push(span.last);
            }
        }
        points.extend(self.spans_of(probe).last().map(|span| span.last));
        points.dedup();
        points
    }

    /// Each point with the time at which it was first reached.
    pub fn against(&self, x: ProbeId, y: ProbeId) -> Vec<(f64, Point)> {
        let pairs = self.spans_of(x).iter().zip(self.spans_of(y));
        let mut points: Vec<_> = pairs.map(|(x, y)| (x.last[0], [x.last[1], y.last[1]])).collect();
        points.dedup_by_key(|(_, point)| *point);
        points
    }
}

impl Recent {
    pub fn new(probes: &[ProbeId]) -> Self {
        Self {
            times: VecDeque::new(),
            probes: probes.iter().map(|probe| (*probe, VecDeque::new())).collect(),
        }
    }

    /// How far back a replay must start to fill it.
    pub fn reach(&self) -> Time {
        Time::from_seconds(if self.probes.is_empty() { 0.0 } else { RECENT_SECONDS })
    }

    pub fn record(&mut self, board: &Board) {
        let stride = (1.0 / (RECENT_RATE * board.step_h)).ceil() as u64;
        if self.probes.is_empty() || !board.tick.is_multiple_of(stride) {
            return;
        }
        let now = board.time().seconds();
        let is_full = self.times.pop_front_if(|time| now - *time > RECENT_SECONDS).is_some();
        self.times.push_back(now);
        for (probe, values) in &mut self.probes {
            values.drain(..usize::from(is_full));
            values.push_back(or_gap(board.probe(*probe)));
        }
    }

    /// The last `seconds` of `y` against `x`, or against time, each point with its time.
    pub fn points(&self, x: Option<ProbeId>, y: ProbeId, seconds: f64) -> Vec<(f64, Point)> {
        let values = |wanted| {
            self.probes.iter().find(|(probe, _)| *probe == wanted).map(|(_, values)| values)
        };
        let (Some(xs), Some(ys)) = (x.map_or(Some(&self.times), values), values(y)) else {
            return Vec::new();
        };
        let now = self.times.back().copied().unwrap_or(0.0);
        let first = self.times.partition_point(|time| now - time > seconds);
        (first..self.times.len()).map(|index| (self.times[index], [xs[index], ys[index]])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_stays_small_and_keeps_its_spike_and_its_gap() {
        let probe = ProbeId::new("it");
        let mut overview = Overview::default();
        for tick in 0..120 * 3600 {
            let reading = match tick {
                12_345 => Some(99.0),
                200_000..210_000 => None,
                _ => Some(f64::from(tick % 7)),
            };
            let time = f64::from(tick) / 120.0;
            overview.push(time, EventKinds::default(), [(probe, reading)].into_iter());
        }
        let points = overview.against_time(probe);
        assert!(points.len() <= 3 * SPANS_MAX);
        assert!(points.contains(&[12_345.0 / 120.0, 99.0]));
        assert!(points.iter().any(|point| point[1].is_nan()));
        assert!(points.is_sorted_by(|a, b| a[0] <= b[0]));
    }
}
