//! A window has no page around it. egui itself goes full screen, and tells screen readers through AccessKit.

pub fn home() -> Option<String> {
    None
}

pub fn show_status(_text: &str, _is_live: bool) {}

pub fn set_full_screen(_is_on: bool) {}

pub fn warn_on_leaving(_is_on: bool) {}

pub fn prefers_reduced_motion() -> bool {
    false
}
