//! Strips of a picture that are compressed apart, so that they can be kept and joined.
//!
//! Zlib's sync flush ends a strip on a whole byte, so any other strip can follow it.

use std::sync::Arc;

use tracing::error;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy, compress_bound};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const CHECKSUM_OF_NOTHING: u32 = 1;
/// A negative window asks for no header. The smallest will do, as only runs of one byte are looked for.
const SMALLEST_WINDOW_WITHOUT_HEADER: i32 = -9;

/// Some compressed rows.
pub(super) struct Strip {
    pub compressed: Box<[u8]>,
    /// The checksum and the length of the rows before they were compressed.
    checksum: u32,
    length: u64,
}

impl Strip {
    /// Compresses rows that are filtered already.
    pub fn compress(rows: &[u8]) -> Self {
        let config = DeflateConfig {
            strategy: Strategy::Rle,
            window_bits: SMALLEST_WINDOW_WITHOUT_HEADER,
            ..DeflateConfig::default()
        };
        let mut deflate = Deflate::new_with_config(config);
        let mut buffer = vec![0; compress_bound(rows.len())];
        if let Err(error) = deflate.compress(rows, &mut buffer, DeflateFlush::SyncFlush) {
            error!("a picture could not be compressed: {}", error.as_str());
        }
        Self {
            compressed: buffer[..deflate.total_out() as usize].into(),
            checksum: adler32(CHECKSUM_OF_NOTHING, rows),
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
