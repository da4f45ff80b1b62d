//! A looping GIF, from whole frames. Only what has changed is written for each.

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use indexmap::IndexMap;

/// In hundredths of a second, which is all that a GIF can count.
pub const FRAME_DELAY: u16 = 4;
/// From 1, which picks colours with most care, to 30.
const HASTE: i32 = 10;
const SAMPLES: usize = 160_000;

#[derive(Default)]
pub struct Gif {
    encoder: Option<Encoder<Vec<u8>>>,
    last: Vec<[u8; 4]>,
}

impl Gif {
    /// Every frame has the `size` of the first, and no pixel is transparent.
    pub fn add(&mut self, size: [usize; 2], rgba: &[u8]) -> Result<(), EncodingError> {
        let [width, height] = size;
        let pixels = rgba.as_chunks::<4>().0;
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => {
                let encoder =
                    none.insert(Encoder::new(Vec::new(), width as u16, height as u16, &[])?);
                encoder.set_repeat(Repeat::Infinite)?;
                encoder
            }
        };
        let has_changed =
            |x: usize, y: usize| self.last.get(y * width + x) != Some(&pixels[y * width + x]);
        let mut corners: Option<[usize; 4]> = None;
        for y in 0..height {
            let changed = || (0..width).filter(|x| has_changed(*x, y));
            if let (Some(first), Some(last)) = (changed().next(), changed().next_back()) {
                let [left, top, right, _] = corners.unwrap_or([first, y, last, y]);
                corners = Some([left.min(first), top, right.max(last), y]);
            }
        }
        // A frame in which nothing moves still takes its time.
        let [left, top, right, bottom] = corners.unwrap_or_default();
        let places = || (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));

        // The colours are picked for the changed pixels alone. The others are clear.
        let changed: Vec<u8> = places()
            .filter(|(x, y)| has_changed(*x, *y))
            .flat_map(|(x, y)| pixels[y * width + x])
            .collect();
        let (palette, indices) = colours_of(&changed);
        let clear = (palette.len() / 3) as u8;
        let mut indices = indices.into_iter();
        let buffer: Vec<u8> = places()
            .map(|(x, y)| if has_changed(x, y) { indices.next().unwrap_or(clear) } else { clear })
            .collect();
        encoder.write_frame(&Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            delay: FRAME_DELAY,
            dispose: DisposalMethod::Keep,
            transparent: Some(clear),
            palette: Some([&palette[..], &[0; 3]].concat()),
            buffer: buffer.into(),
            ..Frame::default()
        })?;
        self.last = pixels.into();
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.map_or(Ok(Vec::new()), Encoder::into_inner)
    }
}

/// At most 255 colours, and each pixel's place among them. The commonest are exact, so a moving ball leaves no trace
/// on the flat ground behind it. NeuQuant picks the rest.
fn colours_of(rgba: &[u8]) -> (Vec<u8>, Vec<u8>) {
    const EXACT: usize = 127;
    let pixels = rgba.as_chunks::<4>().0;
    let mut counts: IndexMap<[u8; 4], usize> = IndexMap::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    counts.sort_unstable_by(|a, count, b, other| other.cmp(count).then(a.cmp(b)));
    let exact = if counts.len() <= 255 { counts.len() } else { EXACT };
    let mut palette: Vec<u8> =
        counts.keys().take(exact).flat_map(|[red, green, blue, _]| [*red, *green, *blue]).collect();
    let mut places: Vec<u8> = (0..exact as u8).collect();
    if exact < counts.len() {
        let rare: Vec<u8> = counts.keys().skip(exact).flatten().copied().collect();
        // It needs some thousands of samples to learn from.
        let picked = NeuQuant::new(HASTE, 255 - EXACT, &rare.repeat(SAMPLES / rare.len() + 1));
        palette.extend(picked.color_map_rgb());
        places.extend(rare.chunks(4).map(|colour| (EXACT + picked.index_of(colour)) as u8));
    }
    let runs = pixels.chunk_by(|a, b| a == b);
    let indices = runs.flat_map(|run| {
        std::iter::repeat_n(places[counts.get_index_of(&run[0]).unwrap_or(0)], run.len())
    });
    (palette, indices.collect())
}
