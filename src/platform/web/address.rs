//! The part of the page's address after the `#`.

use super::window;
use wasm_bindgen::{JsCast, closure::Closure};

pub struct Address {
    /// What the app last saw there, or put there.
    known: String,
}

impl Address {
    /// `wake` is called when the back button, a link or typing changes the address.
    pub fn watch(wake: impl Fn() + 'static) -> Self {
        let listener = Closure::<dyn Fn()>::new(wake).into_js_value();
        window().set_onhashchange(Some(listener.unchecked_ref()));
        Self { known: String::new() }
    }

    pub fn changed(&mut self) -> Option<String> {
        let hash = window().location().hash().ok()?;
        let fragment = hash.trim_start_matches('#');
        (fragment != self.known).then(|| {
            self.known = fragment.into();
            js_sys::decode_uri_component(fragment).map_or_else(|_| fragment.into(), String::from)
        })
    }

    /// Adds a step to the browser's history, unless the address says this already. A link to a preset is
    /// replaced, or going back or reloading would open it again, over what has been made of it.
    pub fn show(&mut self, fragment: &str) {
        if fragment != self.known {
            let _ = match self.known.contains('=') {
                true => window().location().replace(&format!("#{fragment}")),
                false => window().location().set_hash(fragment),
            };
            self.changed();
        }
    }
}
