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

pub fn has_decimal_comma() -> bool {
    // Linux lets numbers follow another locale than the words do.
    let of_numbers = ["LC_ALL", "LC_NUMERIC"]
        .into_iter()
        .find_map(|key| std::env::var(key).ok().filter(|name| !name.is_empty()));
    let name = of_numbers.or_else(sys_locale::get_locale).unwrap_or_default().replace('_', "-");
    let with_its_region = name.split(['.', '@']).next().unwrap_or_default();
    let language = with_its_region.split('-').next().unwrap_or_default();
    let locale = num_format::Locale::from_name(with_its_region)
        .or_else(|_| num_format::Locale::from_name(language));
    locale.is_ok_and(|locale| locale.decimal() == ",")
}
