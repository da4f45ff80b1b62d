//! What the page around the canvas does for the app. web/index.html holds these functions.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Where others can open the app, if it has come from a host.
    #[wasm_bindgen(js_name = tweaklabHome)]
    pub fn home() -> Option<String>;
    /// Tells a screen reader, at once if `is_live`.
    #[wasm_bindgen(js_name = tweaklabStatus)]
    pub fn show_status(text: &str, is_live: bool);
    #[wasm_bindgen(js_name = tweaklabFullScreen)]
    pub fn set_full_screen(is_on: bool);
    /// Has the browser ask before it closes or reloads the page.
    #[wasm_bindgen(js_name = tweaklabWarnOnLeaving)]
    pub fn warn_on_leaving(is_on: bool);

    #[wasm_bindgen(js_name = tweaklabPrefersStillness)]
    pub fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = tweaklabHasDecimalComma)]
    pub fn has_decimal_comma() -> bool;
}
