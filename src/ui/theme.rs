//! The look: colour roles, the type scale and the spacing scale, all in this one place.

use super::egui::{
    self, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin,
    RichText, Shadow, Stroke, TextStyle, Theme, Ui, vec2,
};
use crate::picture::fonts;
use crate::platform::page;
use crate::run::Side;
use crate::store::{MotionChoice, Preferences};

pub mod space {
    pub const XS: f32 = 4.0;
    pub const S: f32 = 8.0;
    pub const M: f32 = 12.0;
    pub const L: f32 = 16.0;
    pub const XL: f32 = 20.0;
    pub const XXL: f32 = 32.0;
}

pub const CONTROL_HEIGHT: f32 = 30.0;
pub const CONTROL_RADIUS: u8 = 7;
pub const CARD_RADIUS: u8 = 10;
/// Below this width the columns become tabs.
pub const NARROW: f32 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Display,
    Title,
    Heading,
    Body,
    Control,
    Caption,
    Name,
    Code,
}

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    is_dark: bool,
    /// The side columns, cards and bars.
    pub surface: Color32,
    /// What cards lie on, and the inside of a formula or an excerpt.
    pub ground: Color32,
    pub line: Color32,
    pub outline: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// The ground of something selected.
    pub wash: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub violet: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const LIGHT: Palette = Palette {
    is_dark: false,
    surface: rgb(0xffffff),
    ground: rgb(0xf2f4f8),
    line: rgb(0xdfe3ec),
    outline: rgb(0xccd3e0),
    text: rgb(0x1a2233),
    muted: rgb(0x596377),
    accent: rgb(0x0a66c9),
    on_accent: rgb(0xffffff),
    wash: rgb(0xe8f1fc),
    good: rgb(0x0d7857),
    bad: rgb(0xbf2637),
    violet: rgb(0x7344c9),
};

pub const DARK: Palette = Palette {
    is_dark: true,
    surface: rgb(0x1c2230),
    ground: rgb(0x0c0f17),
    line: rgb(0x2d3548),
    outline: rgb(0x424c63),
    text: rgb(0xe6eaf3),
    muted: rgb(0xa0abc0),
    accent: rgb(0x62b0ff),
    on_accent: rgb(0x0c0f17),
    wash: rgb(0x21344f),
    good: rgb(0x58c7a5),
    bad: rgb(0xff8a95),
    violet: rgb(0xb9a6ff),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn side(&self, side: Side) -> Color32 {
        let [red, green, blue] = if self.is_dark { side.bright() } else { side.deep() };
        Color32::from_rgb(red, green, blue)
    }

    pub fn card(&self) -> egui::Frame {
        let frame = egui::Frame::new().fill(self.surface).stroke(Stroke::new(1.0, self.line));
        frame.corner_radius(CARD_RADIUS).inner_margin(space::M)
    }
}

/// Whether motion is to be reduced.
pub fn is_calm(preferences: &Preferences) -> bool {
    match preferences.motion {
        MotionChoice::System => page::prefers_reduced_motion(),
        MotionChoice::Reduced => true,
        MotionChoice::Full => false,
    }
}

pub fn bold() -> FontFamily {
    FontFamily::Name("bold".into())
}

impl Type {
    pub fn font(self) -> FontId {
        match self {
            Self::Display => FontId::new(34.0, bold()),
            Self::Title => FontId::new(23.0, bold()),
            Self::Heading => FontId::new(15.0, bold()),
            Self::Body => FontId::proportional(15.0),
            Self::Control => FontId::proportional(14.0),
            Self::Caption => FontId::proportional(12.0),
            Self::Name => FontId::monospace(13.0),
            Self::Code => FontId::monospace(11.5),
        }
    }

    pub fn text(self, text: impl Into<String>) -> RichText {
        RichText::new(text).font(self.font())
    }

    /// In the muted colour.
    pub fn quiet(self, text: impl Into<String>) -> RichText {
        self.text(text).weak()
    }
}

pub fn install(ctx: &Context) {
    let mut definitions = FontDefinitions::empty();
    for (name, bytes) in [("regular", fonts::REGULAR), ("bold", fonts::BOLD), ("code", fonts::CODE)]
    {
        definitions.font_data.insert(name.into(), FontData::from_static(bytes).into());
    }
    // Each face has some signs that the other lacks.
    for (family, faces) in [
        (FontFamily::Proportional, ["regular", "code"]),
        (bold(), ["bold", "code"]),
        (FontFamily::Monospace, ["code", "regular"]),
    ] {
        definitions.families.insert(family, faces.map(String::from).into());
    }
    ctx.set_fonts(definitions);
    ctx.options_mut(|options| options.fallback_theme = Theme::Light);
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
}

fn dress(style: &mut egui::Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Heading, Type::Title),
        (TextStyle::Body, Type::Control),
        (TextStyle::Button, Type::Control),
        (TextStyle::Small, Type::Caption),
        (TextStyle::Monospace, Type::Name),
    ]
    .map(|(style, size)| (style, size.font()))
    .into();
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(space::S, space::S);
    spacing.button_padding = vec2(space::M, space::XS);
    spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.icon_width = space::L;
    spacing.icon_spacing = space::S;
    spacing.tooltip_width = 320.0;
    spacing.scroll = egui::style::ScrollStyle {
        dormant_handle_opacity: 0.25,
        ..egui::style::ScrollStyle::floating()
    };

    let visuals = &mut style.visuals;
    let shadow = Shadow {
        offset: [0, 6],
        blur: 24,
        spread: 0,
        color: Color32::from_black_alpha(if palette.is_dark { 110 } else { 36 }),
    };
    visuals.panel_fill = palette.surface;
    visuals.window_fill = palette.surface;
    visuals.extreme_bg_color = palette.surface;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.window_corner_radius = CornerRadius::same(CARD_RADIUS);
    visuals.menu_corner_radius = CornerRadius::same(CARD_RADIUS);
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    visuals.weak_text_color = Some(palette.muted);
    visuals.selection.bg_fill = palette.wash;
    visuals.selection.stroke = Stroke::new(1.5, palette.accent);
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    // A blinking cursor would keep a paused app repainting.
    visuals.text_cursor.blink = false;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);

    let widgets = &mut visuals.widgets;
    for (state, fill, outline) in [
        (&mut widgets.noninteractive, palette.surface, palette.line),
        (&mut widgets.inactive, palette.surface, palette.outline),
        (&mut widgets.hovered, palette.ground, palette.muted),
        (&mut widgets.active, palette.wash, palette.accent),
        (&mut widgets.open, palette.ground, palette.muted),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.bg_stroke = Stroke::new(1.0, outline);
        state.fg_stroke = Stroke::new(1.5, palette.text);
        state.corner_radius = CornerRadius::same(CONTROL_RADIUS);
        state.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |colour| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn all_text_has_a_contrast_of_4_5() {
        for p in [LIGHT, DARK] {
            for ink in [
                p.text,
                p.muted,
                p.accent,
                p.good,
                p.bad,
                p.violet,
                p.side(Side::A),
                p.side(Side::B),
            ] {
                for paper in [p.surface, p.ground, p.wash, p.on_accent] {
                    assert!(contrast(ink, paper) >= 4.5, "{ink:?} on {paper:?}");
                }
            }
        }
    }
}
