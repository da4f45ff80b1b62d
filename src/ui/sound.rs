//! Turns events into sound.

use crate::platform::{SAMPLE_RATE, Speaker};
use crate::sim::Tone;

/// More tones than this in one frame are only noise.
const AT_ONCE_MAX: usize = 3;

pub fn play(speaker: &Speaker, mut tones: Vec<Tone>) {
    tones.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    tones.dedup();
    for tone in tones.into_iter().take(AT_ONCE_MAX) {
        speaker.play(&tone.samples(SAMPLE_RATE));
    }
}
