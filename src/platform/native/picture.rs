//! Unpacks a PNG or a JPEG, on a thread of its own.

use crate::platform::{PICTURE_SIDE_MAX, Pixels};
use base64::prelude::*;
use std::sync::Arc;

/// `address` is a `data:` one. `done` gets nothing if the picture is damaged.
pub fn unpack_picture(address: Arc<str>, done: impl FnOnce(Option<Pixels>) + Send + 'static) {
    std::thread::spawn(move || done(pixels_of(&address)));
}

fn pixels_of(address: &str) -> Option<Pixels> {
    let bytes = BASE64_STANDARD.decode(address.split_once(',')?.1).ok()?;
    let mut decoder = image::ImageReader::new(std::io::Cursor::new(bytes))
        .with_guessed_format()
        .ok()?
        .into_decoder()
        .ok()?;
    image::Limits::default().reserve(image::ImageDecoder::total_bytes(&decoder)).ok()?;
    // A phone stores a photo as its sensor lay, with a note on how to turn it.
    let orientation = image::ImageDecoder::orientation(&mut decoder).ok()?;
    let mut picture = image::DynamicImage::from_decoder(decoder).ok()?;
    if picture.width().max(picture.height()) > PICTURE_SIDE_MAX {
        picture = picture.thumbnail(PICTURE_SIDE_MAX, PICTURE_SIDE_MAX);
    }
    picture.apply_orientation(orientation);
    Some(Pixels {
        size: [picture.width() as usize, picture.height() as usize],
        rgba: picture.into_rgba8().into_raw(),
    })
}
