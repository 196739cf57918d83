//! Random bits for every shoe at once.

use rand::{Rng, RngExt};

use super::SHOES;

/// 32 random bits for each shoe, as two halves: a vector instruction multiplies twice as many `u16`s as `u32`s.
pub(super) struct Bits {
    pub high: [u16; SHOES],
    pub low: [u16; SHOES],
}

/// As many xoshiro128++ generators as shoes, laid out word by word so that they all step at once.
#[repr(align(64))]
pub(super) struct Streams([[u32; SHOES]; 4]);

impl Streams {
    /// Seeds every generator.
    #[inline(always)]
    pub fn new(random: &mut impl Rng) -> Self {
        Self(random.random())
    }

    /// Steps every generator.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through many arrays")]
    pub fn next(&mut self) -> Bits {
        let [a, b, c, d] = &mut self.0;
        let mut numbers = [[0; 4]; SHOES];
        for shoe in 0..SHOES {
            numbers[shoe] = a[shoe].wrapping_add(d[shoe]).rotate_left(7).wrapping_add(a[shoe]).to_le_bytes();
            let mixed_c = c[shoe] ^ a[shoe];
            let mixed_d = d[shoe] ^ b[shoe];
            c[shoe] = mixed_c ^ (b[shoe] << 9);
            d[shoe] = mixed_d.rotate_left(11);
            a[shoe] ^= mixed_d;
            b[shoe] ^= mixed_c;
        }
        // It does not matter which shoe gets which half, so the halves are taken in memory order.
        let (halves, _) = numbers.as_flattened().as_chunks();
        let mut bits = Bits { high: [0; SHOES], low: [0; SHOES] };
        for shoe in 0..SHOES {
            bits.high[shoe] = u16::from_le_bytes(halves[shoe]);
            bits.low[shoe] = u16::from_le_bytes(halves[SHOES + shoe]);
        }
        bits
    }
}
