#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let open_window = tweaklab::ui::open_window;
    #[cfg(not(feature = "gui"))]
    let open_window = |_| Err(tweaklab::parse::Refusal::BuiltWithNoWindow);
    tweaklab::cli::main(open_window)
}

#[cfg(target_arch = "wasm32")]
fn main() {
    #[cfg(feature = "gui")]
    tweaklab::ui::open_page();
}
