//! Sound through miniaudio.

use crate::platform::SAMPLE_RATE;
use maudio::{
    audio::sample_rate::SampleRate,
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

pub struct Speaker {
    /// All that is still to be played, already mixed.
    queue: Arc<Mutex<VecDeque<f32>>>,
    _device: Device<f32>,
}

impl Speaker {
    pub fn open() -> Result<Self, String> {
        let queue = Arc::new(Mutex::new(VecDeque::<f32>::new()));
        let source = queue.clone();
        let mut device = DeviceBuilder::playback()
            .f32()
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(SAMPLE_RATE).map_err(|error| error.to_string())?)
            .with_callback(move |_, out| {
                let mut queue = source.lock().unwrap_or_else(PoisonError::into_inner);
                out.fill_with(|| queue.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0));
            })
            .map_err(|error| error.to_string())?;
        device.device_start().map_err(|error| error.to_string())?;
        Ok(Self { queue, _device: device })
    }

    pub fn play(&self, samples: &[f32]) {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let length = queue.len().max(samples.len());
        queue.resize(length, 0.0);
        queue.iter_mut().zip(samples).for_each(|(mixed, sample)| *mixed += sample);
    }
}
