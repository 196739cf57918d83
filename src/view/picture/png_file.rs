//! A picture's pixels as a PNG file.

use png::{DeflateCompression, EncodingError, Filter, Writer};
use tracing::error;

use super::palette::{ALPHAS, PALETTE};

/// PNG's mark on a row whose bytes are its pixels.
const FILTER_NONE: u8 = 0;
/// PNG's mark on a row whose bytes are the differences from the row above.
const FILTER_UP: u8 = 2;

/// The file for these pixels, which are palette entries, row by row.
pub(super) fn from_pixels(width: usize, height: usize, pixels: &[u8]) -> Vec<u8> {
    file(width, height, |writer| writer.write_image_data(pixels))
}

/// The file for [filtered] rows that are compressed already.
pub(super) fn from_compressed(width: usize, height: usize, stream: &[u8]) -> Vec<u8> {
    file(width, height, |writer| writer.write_chunk(png::chunk::IDAT, stream))
}

/// Rows as a PNG holds them before compression. The first row is not filtered, so a strip can follow any other.
pub(super) fn filtered(width: usize, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(pixels.len() + pixels.len() / width);
    let (first_row, later_rows) = pixels.split_at(width);
    bytes.push(FILTER_NONE);
    bytes.extend(first_row);
    for (row, row_above) in later_rows.chunks(width).zip(pixels.chunks(width)) {
        bytes.push(FILTER_UP);
        bytes.extend(row.iter().zip(row_above).map(|(pixel, above)| pixel.wrapping_sub(*above)));
    }
    bytes
}

/// Builds the file around its image data. An error is only logged, as only a picture without pixels can fail.
fn file(
    width: usize,
    height: usize,
    write_data: impl FnOnce(&mut Writer<&mut Vec<u8>>) -> Result<(), EncodingError>,
) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(32 << 10);
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.set_trns(&ALPHAS[..]);
    encoder.set_filter(Filter::NoFilter);
    encoder.set_deflate_compression(DeflateCompression::Level(2));
    if let Err(error) = encoder.write_header().and_then(|mut writer| write_data(&mut writer)) {
        error!("a picture could not be made: {error}");
    }
    bytes
}
