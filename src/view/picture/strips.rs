//! Strips of a picture that are compressed apart, so that they can be kept and joined.
//!
//! Zlib's sync flush ends a strip on a whole byte, so any other strip can follow it.

use std::cell::RefCell;
use std::sync::Arc;

use tracing::error;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush, compress_bound};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const CHECKSUM_OF_NOTHING: u32 = 1;
const WINDOW_BITS: u8 = 15;
/// PNG's mark on a row whose bytes are its pixels.
const FILTER_NONE: u8 = 0;

/// How hard to compress.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Quick,
    /// It takes twice as long, and saves a quarter.
    Small,
}

thread_local! {
    /// A compressor for each effort. Making one for each strip would leave the heap full of large holes.
    static COMPRESSORS: RefCell<[Deflate; 2]> = RefCell::new([1, 2].map(|level| Deflate::new(level, false, WINDOW_BITS)));
}

/// Some compressed rows.
pub(super) struct Strip {
    pub compressed: Box<[u8]>,
    /// The checksum and the length of the rows before they were compressed.
    checksum: u32,
    length: u64,
}

impl Strip {
    /// Compresses palette entries, row by row.
    pub fn compress(width: usize, pixels: &[u8], effort: Effort) -> Self {
        let mut rows = Vec::with_capacity(pixels.len() + pixels.len() / width.max(1));
        for row in pixels.chunks(width.max(1)) {
            rows.push(FILTER_NONE);
            rows.extend(row);
        }
        let mut buffer = vec![0; compress_bound(rows.len())];
        let written = COMPRESSORS.with_borrow_mut(|compressors| {
            let deflate = &mut compressors[effort as usize];
            deflate.reset();
            if let Err(error) = deflate.compress(&rows, &mut buffer, DeflateFlush::SyncFlush) {
                error!("a picture could not be compressed: {}", error.as_str());
            }
            deflate.total_out() as usize
        });
        Self {
            compressed: buffer[..written].into(),
            checksum: adler32(CHECKSUM_OF_NOTHING, &rows),
            length: rows.len() as u64,
        }
    }
}

/// One zlib stream that holds each strip in turn.
pub(super) fn join(strips: &[Arc<Strip>]) -> Vec<u8> {
    let mut stream = Vec::from(ZLIB_HEADER);
    let mut checksum = CHECKSUM_OF_NOTHING;
    for strip in strips {
        stream.extend(&strip.compressed);
        checksum = adler32_combine(checksum, strip.checksum, strip.length);
    }
    stream.extend(EMPTY_LAST_BLOCK);
    stream.extend(checksum.to_be_bytes());
    stream
}
