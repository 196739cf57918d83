//! Writing bits, from the lowest of each byte up.

/// The most bytes that one write takes. With up to seven bits of an unfinished byte, they fit in a `u64`.
const BYTES_PER_WRITE: usize = 7;

/// Some bits. The lowest is written first.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    value: u64,
    count: u32,
}

impl Bits {
    pub const NONE: Self = Self::new(0, 0);

    /// The lowest `count` bits. The others must be 0.
    pub const fn new(value: u64, count: u32) -> Self {
        Self { value, count }
    }

    /// A Huffman code, which is written from its highest bit down.
    pub const fn highest_first(value: u64, count: u32) -> Self {
        Self::new(value.reverse_bits() >> (64 - count), count)
    }

    /// These bits, followed by `next`. Together they must fit in 64.
    #[inline(always)]
    pub const fn then(self, next: Self) -> Self {
        // An overflow check would be a branch in the hottest loop.
        Self::new(self.value | next.value.wrapping_shl(self.count), self.count.wrapping_add(next.count))
    }
}

/// Packs bits into bytes.
pub(super) struct BitWriter {
    buffer: Vec<u8>,
    /// How many bytes of the buffer are complete.
    length: usize,
    /// The bits of the unfinished byte that follows the complete ones.
    last_bits: Bits,
}

impl BitWriter {
    /// An empty writer, with a capacity of `bytes`.
    pub fn with_room_for(bytes: usize) -> Self {
        Self { buffer: vec![0; bytes + 2 * size_of::<u64>()], length: 0, last_bits: Bits::NONE }
    }

    /// Takes up to 56 bits. It always stores eight bytes, which is quicker than finding out how many are needed.
    #[inline(always)]
    pub fn write(&mut self, bits: Bits) {
        let all = self.last_bits.then(bits);
        self.buffer[self.length..][..8].copy_from_slice(&all.value.to_le_bytes());
        let whole_bytes = all.count / 8;
        self.length += whole_bytes as usize;
        self.last_bits = Bits::new(all.value >> (8 * whole_bytes), all.count % 8);
    }

    /// Writes bytes, wherever in a byte the last write has ended.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        let (groups, rest) = bytes.as_chunks::<BYTES_PER_WRITE>();
        for group in groups {
            let mut padded = [0; 8];
            padded[..BYTES_PER_WRITE].copy_from_slice(group);
            self.write(Bits::new(u64::from_le_bytes(padded), 8 * BYTES_PER_WRITE as u32));
        }
        for &byte in rest {
            self.write(Bits::new(byte.into(), 8));
        }
    }

    /// The bytes that are complete.
    pub fn whole_bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// The bits at the end that do not fill a byte.
    pub const fn last_bits(&self) -> Bits {
        self.last_bits
    }

    /// All that was written, with zeros to fill the last byte.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let has_last_bits = self.last_bits.count > 0;
        self.buffer.truncate(self.length + usize::from(has_last_bits));
        self.buffer
    }
}
