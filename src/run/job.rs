//! Work that may take longer than a frame, and so is done a slice at a time.

pub trait Job {
    /// Does at least a little, and goes on for as long as `has_time` holds.
    fn work(&mut self, has_time: &dyn Fn() -> bool);

    fn is_done(&self) -> bool;

    /// Does all of it now, as the command line does.
    fn finish(&mut self) {
        while !self.is_done() {
            self.work(&|| true);
        }
    }
}

/// A test of whether less than `milliseconds` have passed since this call.
pub fn budget(milliseconds: u64) -> impl Fn() -> bool + Copy {
    let start = web_time::Instant::now();
    move || start.elapsed().as_millis() < milliseconds.into()
}
