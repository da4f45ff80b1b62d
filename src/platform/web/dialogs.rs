//! File dialogs in a browser.

use super::{message_of, window};
use crate::platform::files::{Content, Dialogs, Filter, Outcome, Reply};
use rfd::AsyncFileDialog;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};

pub struct SystemDialogs;

impl Dialogs for SystemDialogs {
    fn open(&self, (title, extensions): Filter, limit: usize, reply: Reply) {
        spawn_local(async move {
            reply.send(
                match AsyncFileDialog::new().add_filter(title, extensions).pick_file().await {
                    None => Outcome::NothingChosen,
                    Some(file) if file.inner().size() > limit as f64 => Outcome::Failed(format!(
                        "{} was not opened: it is larger than the limit of {} MB",
                        file.file_name(),
                        limit >> 20
                    )),
                    // rfd's own `read` never ends if the file cannot be read.
                    Some(file) => match JsFuture::from(file.inner().array_buffer()).await {
                        Ok(buffer) => Outcome::Read {
                            name: file.file_name(),
                            bytes: js_sys::Uint8Array::new(&buffer).to_vec(),
                            path: None,
                        },
                        Err(error) => Outcome::Failed(format!(
                            "{} cannot be read: {}",
                            file.file_name(),
                            message_of(error)
                        )),
                    },
                },
            );
        });
    }

    fn save(&self, _: Filter, name: String, content: Content, reply: Reply) {
        spawn_local(async move {
            let Some(file) = AsyncFileDialog::new().set_file_name(&name).save_file().await else {
                return reply.send(Outcome::NothingChosen);
            };
            let bytes = match content(name.clone()).await {
                Ok(bytes) => bytes,
                Err(error) => {
                    return reply.send(Outcome::Failed(format!("{name} was not saved: {error}")));
                }
            };
            // rfd's prompt has a link that downloads, an OK that does not, and reports both and
            // Cancel alike. The user has asked already, so the link is followed for them.
            spawn_local(async {
                if let Some(link) =
                    window().document().and_then(|page| page.get_element_by_id("rfd-output"))
                {
                    link.unchecked_into::<web_sys::HtmlElement>().click();
                }
            });
            reply.send(match file.write(&bytes).await {
                Ok(()) => Outcome::Downloaded { name },
                Err(error) => Outcome::Failed(format!("{name} was not saved: {error}")),
            });
        });
    }
}
