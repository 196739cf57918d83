//! A quick compression for a hand's picture, in pieces that can be kept and joined.
//!
//! A library's compressor would take a third of a move's time, and its output cannot be joined with other output.
//! This one only finds runs of a repeated byte, and uses one Huffman code for every piece. The result is a normal zlib
//! stream (RFC 1950 and 1951), as a PNG holds.

mod bits;
mod code;
mod runs;

use std::sync::Arc;

use zlib_rs::adler32::{adler32, adler32_combine};

use self::bits::{BitWriter, Bits};
use self::code::{CODE, END_OF_DATA, LONGEST_CODE};

/// Deflate with the usual window, and no dictionary.
const ZLIB_HEADER: Bits = Bits::new(0x0178, 16);
const CHECKSUM_OF_NOTHING: u32 = 1;
/// Room for the header, the code's description and the end.
const FRAMING_BYTES: usize = 256;

/// Some compressed data.
pub(super) struct Piece {
    whole_bytes: Box<[u8]>,
    last_bits: Bits,
    /// The Adler-32 checksum of the data before it was compressed.
    checksum: u32,
    data_length: u64,
}

impl Piece {
    /// Compresses the data without referring to earlier data, so the piece can follow any other.
    pub fn compress(data: &[u8]) -> Self {
        let mut writer = BitWriter::with_room_for(data.len() * LONGEST_CODE / 8);
        runs::write(data, &mut writer);
        Self {
            whole_bytes: writer.whole_bytes().into(),
            last_bits: writer.last_bits(),
            checksum: adler32(CHECKSUM_OF_NOTHING, data),
            data_length: data.len() as u64,
        }
    }

    /// The compressed size in bytes, rounded up.
    pub fn size(&self) -> usize {
        self.whole_bytes.len() + 1
    }
}

/// One zlib stream that holds the data of each piece in turn.
pub(super) fn join(pieces: &[Arc<Piece>]) -> Vec<u8> {
    let size: usize = pieces.iter().map(|piece| piece.size()).sum();
    let mut writer = BitWriter::with_room_for(size + FRAMING_BYTES);
    writer.write(ZLIB_HEADER);
    for &bits in &CODE.description {
        writer.write(bits);
    }
    let mut checksum = CHECKSUM_OF_NOTHING;
    for piece in pieces {
        writer.write_bytes(&piece.whole_bytes);
        writer.write(piece.last_bits);
        checksum = adler32_combine(checksum, piece.checksum, piece.data_length);
    }
    writer.write(CODE.symbol(END_OF_DATA));

    let mut stream = writer.into_bytes();
    stream.extend(checksum.to_be_bytes());
    stream
}
