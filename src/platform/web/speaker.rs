//! Sound through Web Audio.

use super::message_of;
use crate::platform::SAMPLE_RATE;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

pub struct Speaker(AudioContext);

impl Speaker {
    pub fn open() -> Result<Self, String> {
        AudioContext::new().map(Self).map_err(message_of)
    }

    pub fn play(&self, samples: &[f32]) {
        // A page may not sound until it has been touched. Sounds queued before that would all come at once.
        let _ = match self.0.state() {
            AudioContextState::Running => self.start(samples),
            _ => self.0.resume().map(drop),
        };
    }

    fn start(&self, samples: &[f32]) -> Result<(), JsValue> {
        let buffer = self.0.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32)?;
        buffer.copy_to_channel(samples, 0)?;
        let source = self.0.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.0.destination())?;
        source.start()
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.0.close();
    }
}
