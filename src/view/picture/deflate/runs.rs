//! Finding the runs in data, a word of four bytes at a time.
//!
//! In a hand's picture, nine words in ten only repeat the byte before them. Vector comparisons find the others, and
//! one loop writes each of those with the run that leads up to it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u32x16};

use super::bits::BitWriter;
use super::code::{CODE, Code};

const WORD: usize = 4;
/// One bit of a `u64` stands for each word of a block.
const WORDS_PER_BLOCK: usize = 64;
const BLOCK: usize = WORD * WORDS_PER_BLOCK;
const VECTOR: usize = 64;

/// Writes the data as bytes and runs. It refers to nothing before its own first byte.
pub(super) fn write(data: &[u8], writer: &mut BitWriter) {
    dispatch!(Level::new(), simd => write_with(simd, data, &CODE, writer));
}

#[inline(always)]
fn write_with<S: Simd>(simd: S, data: &[u8], code: &Code, writer: &mut BitWriter) {
    let Some((&first, rest)) = data.split_first() else { return };
    writer.write(code.byte(first));
    let (blocks, last_bytes) = rest.as_chunks::<BLOCK>();
    let (shifted_blocks, _) = data.as_chunks::<BLOCK>();
    for (block, shifted) in blocks.iter().zip(shifted_blocks) {
        write_block(block, changed_words(simd, block, shifted), code, writer);
    }
    for &byte in last_bytes {
        writer.write(code.byte(byte));
    }
}

/// A bit for each word that does not just repeat the byte before it. `shifted` begins one byte earlier than `block`.
#[inline(always)]
fn changed_words<S: Simd>(simd: S, block: &[u8; BLOCK], shifted: &[u8; BLOCK]) -> u64 {
    let mut repeating = 0;
    for start in (0..BLOCK).step_by(VECTOR) {
        let words: u32x16<S> = u8x64::from_slice(simd, &block[start..][..VECTOR]).bitcast();
        let shifted_words: u32x16<S> = u8x64::from_slice(simd, &shifted[start..][..VECTOR]).bitcast();
        repeating |= words.simd_eq(shifted_words).to_bitmask() << (start / WORD);
    }
    !repeating
}

#[inline(always)]
fn write_block(block: &[u8; BLOCK], mut changed: u64, code: &Code, writer: &mut BitWriter) {
    let (words, _) = block.as_chunks::<WORD>();
    let mut run_start = 0;
    while changed != 0 {
        let index = changed.trailing_zeros() as usize;
        let run = code.run(WORD * (index - run_start));
        let [a, b, c, d] = words[index].map(|byte| code.byte(byte));
        writer.write(run.then(a).then(b).then(c).then(d));
        run_start = index + 1;
        // This clears the lowest bit that is set.
        changed &= changed - 1;
    }
    writer.write(code.run(WORD * (WORDS_PER_BLOCK - run_start)));
}
