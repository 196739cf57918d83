//! A picture's pixels as a PNG file.

use std::sync::Arc;

use tracing::error;

use super::palette::{ALPHAS, PALETTE};
use super::strips::{self, Effort, Strip};

/// Room for the palette and the chunks' framing.
const FRAMING_BYTES: usize = 2_000;

/// The file for these pixels, which are palette entries, row by row.
pub(super) fn from_pixels(width: usize, height: usize, pixels: &[u8]) -> Vec<u8> {
    from_strips(width, height, &[Arc::new(Strip::compress(width, pixels, Effort::Small))])
}

/// The file for these strips, from the top. An error is only logged, as only a picture without pixels can fail.
pub(super) fn from_strips(width: usize, height: usize, strips: &[Arc<Strip>]) -> Vec<u8> {
    let stream = strips::join(strips);
    let mut bytes = Vec::with_capacity(stream.len() + FRAMING_BYTES);
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.set_trns(&ALPHAS[..]);
    if let Err(error) = encoder.write_header().and_then(|mut writer| writer.write_chunk(png::chunk::IDAT, &stream)) {
        error!("a picture could not be made: {error}");
    }
    bytes
}
