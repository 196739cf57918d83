//! Random bits for every shoe at once.

use rand::{Rng, RngExt};

use super::SHOES;

/// 16 random bits for each shoe.
pub(super) type Bits = [u16; SHOES];

/// Each generator's 32 bits serve two shoes.
const GENERATORS: usize = SHOES / 2;

/// Many xoshiro128++ generators, laid out word by word so that they all step at once.
#[repr(align(64))]
pub(super) struct Streams([[u32; GENERATORS]; 4]);

impl Streams {
    /// Seeds every generator.
    #[inline(always)]
    pub fn new(random: &mut impl Rng) -> Self {
        Self(random.random())
    }

    /// Steps every generator.
    #[inline(always)]
    pub fn next(&mut self) -> Bits {
        let [a, b, c, d] = &mut self.0;
        let mut numbers = [[0; 4]; GENERATORS];
        for index in 0..GENERATORS {
            numbers[index] = a[index].wrapping_add(d[index]).rotate_left(7).wrapping_add(a[index]).to_le_bytes();
            let mixed_c = c[index] ^ a[index];
            let mixed_d = d[index] ^ b[index];
            c[index] = mixed_c ^ (b[index] << 9);
            d[index] = mixed_d.rotate_left(11);
            a[index] ^= mixed_d;
            b[index] ^= mixed_c;
        }
        let (halves, _) = numbers.as_flattened().as_chunks();
        let mut bits = [0; SHOES];
        for shoe in 0..SHOES {
            bits[shoe] = u16::from_le_bytes(halves[shoe]);
        }
        bits
    }
}
