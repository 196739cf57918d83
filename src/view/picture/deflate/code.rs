//! The Huffman code in which every strip of a picture is compressed.

use std::sync::LazyLock;

use super::bits::Bits;

/// Deflate's symbols are the 256 bytes, this end mark, and 29 for the length of a run.
pub(super) const END_OF_DATA: usize = 256;
const FIRST_RUN_SYMBOL: usize = 257;
const RUN_OF_4: usize = 258;
const RUN_OF_8: usize = 262;
const RUN_OF_256: usize = 284;
const SYMBOLS: usize = 286;
const SHORTEST_RUN: usize = 3;
const LONGEST_RUN: usize = 256;
/// In bits.
pub(super) const LONGEST_CODE: usize = 9;

pub(super) static CODE: LazyLock<Code> = LazyLock::new(|| {
    let symbols = symbol_codes();
    Code { runs: run_codes(&symbols), symbols, description: description() }
});

/// The bits for each symbol and each run.
pub(super) struct Code {
    symbols: [Bits; SYMBOLS],
    /// Indexed by the run's length. A run of no bytes takes no bits.
    runs: [Bits; LONGEST_RUN + 1],
    /// The block's header, from which a reader builds the same code.
    pub description: Vec<Bits>,
}

impl Code {
    /// The bits of any symbol.
    pub const fn symbol(&self, symbol: usize) -> Bits {
        self.symbols[symbol]
    }

    /// The bits of a byte that stands for itself.
    #[inline(always)]
    pub const fn byte(&self, byte: u8) -> Bits {
        self.symbols[byte as usize]
    }

    /// The bits that repeat the previous byte `length` times.
    #[inline(always)]
    pub const fn run(&self, length: usize) -> Bits {
        self.runs[length]
    }
}

/// How many bits a symbol takes. The shares 1 / 2^length add up to exactly 1, as deflate requires.
const fn code_length(symbol: usize) -> u32 {
    match symbol {
        // A pixel that equals the one above it.
        0 => 2,
        1..=END_OF_DATA => LONGEST_CODE as u32,
        // The commonest runs.
        RUN_OF_4 | RUN_OF_8 | RUN_OF_256 => 6,
        _ => 7,
    }
}

/// Assigns the codes as deflate requires: in counting order, from the shortest codes to the longest.
fn symbol_codes() -> [Bits; SYMBOLS] {
    let mut codes = [Bits::NONE; SYMBOLS];
    let mut next_code = 0;
    for length in 1..=LONGEST_CODE as u32 {
        next_code *= 2;
        for symbol in (0..SYMBOLS).filter(|&symbol| code_length(symbol) == length) {
            codes[symbol] = Bits::highest_first(next_code, length);
            next_code += 1;
        }
    }
    codes
}

fn run_codes(symbols: &[Bits; SYMBOLS]) -> [Bits; LONGEST_RUN + 1] {
    // A run is a copy from one byte back. That is the only distance, so its code is a single 0.
    let one_byte_back = Bits::new(0, 1);
    let mut codes = [Bits::NONE; LONGEST_RUN + 1];
    let mut lengths = SHORTEST_RUN..=LONGEST_RUN;
    for (index, symbol) in symbols[FIRST_RUN_SYMBOL..].iter().enumerate() {
        // Later symbols stand for several lengths, which extra bits tell apart.
        let extra_bits = (index as u32 / 4).saturating_sub(1);
        for (extra, length) in (0..1 << extra_bits).zip(&mut lengths) {
            codes[length] = symbol.then(Bits::new(extra, extra_bits)).then(one_byte_back);
        }
    }
    codes
}

/// Section 3.2.7 of RFC 1951 gives the fields: BFINAL, BTYPE, HLIT, HDIST, HCLEN, and then the code lengths.
fn description() -> Vec<Bits> {
    let is_last_block = Bits::new(1, 1);
    let has_own_code = Bits::new(2, 2);
    let run_symbols = Bits::new((SYMBOLS - FIRST_RUN_SYMBOL) as u64, 5);
    let further_distances = Bits::new(0, 5);
    let mut header = vec![is_last_block, has_own_code, run_symbols, further_distances];

    // The code lengths are written in a second Huffman code, of 19 symbols. The three symbols for repeats are unused,
    // and each of the 16 plain lengths takes four bits.
    let abbreviations = [Bits::new(0, 3); 3];
    let plain_lengths = [Bits::new(4, 3); 16];
    let symbols_beyond_four = (abbreviations.len() + plain_lengths.len() - 4) as u64;
    header.push(Bits::new(symbols_beyond_four, 4));
    header.extend(abbreviations);
    header.extend(plain_lengths);

    let distance_code_length = 1;
    for length in (0..SYMBOLS).map(code_length).chain([distance_code_length]) {
        header.push(Bits::highest_first(length.into(), 4));
    }
    header
}
