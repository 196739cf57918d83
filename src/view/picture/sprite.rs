//! Drawings in the palette. Each is drawn once, and from then on only copied.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use tiny_skia::PremultipliedColorU8;

use super::palette::{Tint, blend, entry_for};
use super::pen::Pen;
use super::png_file;

/// The size of the sprite cache. The cards and a few felts take a fifth of it.
const CACHED_BYTES: u64 = 8 << 20;

/// A number that is unique to one sprite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SpriteId(u64);

/// A drawing, with one palette entry for each pixel.
pub(super) struct Sprite {
    pub id: SpriteId,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    rows: Vec<PixelRow>,
    /// The pixels that show outside the solid stretches, row by row. Each has its distance from the left.
    fringe: Vec<(u16, Tint)>,
}

struct PixelRow {
    /// Its first opaque stretch, which is copied as it is.
    solid: Range<usize>,
    /// Its part of the sprite's fringe, which is blended with what lies under it.
    fringe: Range<usize>,
}

impl Sprite {
    /// Draws in full colour, and then turns each pixel into an entry of the palette.
    pub fn draw(width: usize, height: usize, draw: impl FnOnce(&mut Pen)) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = SpriteId(NEXT_ID.fetch_add(1, Relaxed));
        let mut sprite = Self { id, width, height: 0, pixels: Vec::new(), rows: Vec::new(), fringe: Vec::new() };
        // There is no pen for a drawing without pixels.
        if let Some(mut pen) = Pen::new(width, height) {
            draw(&mut pen);
            for row in pen.pixmap.pixels().chunks(width) {
                sprite.add_row(row);
            }
        }
        sprite
    }

    /// The sprite of this name. It is drawn only if it is not in the cache.
    pub fn cached(name: String, draw: impl FnOnce() -> Self) -> Arc<Self> {
        // Expecting one item gives the cache one shard. With more, a felt would not fit in a shard's part of the bytes.
        static CACHE: LazyLock<Cache<String, Arc<Sprite>, BySize>> =
            LazyLock::new(|| Cache::with_weighter(1, CACHED_BYTES, BySize));
        if let Some(sprite) = CACHE.get(&name) {
            return sprite;
        }
        let sprite = Arc::new(draw());
        CACHE.insert(name, Arc::clone(&sprite));
        sprite
    }

    /// The sprite alone, as a PNG.
    pub fn png(&self) -> Vec<u8> {
        png_file::from_pixels(self.width, self.height, &self.pixels)
    }

    /// Draws one of its rows over the start of `target`.
    #[inline]
    pub fn draw_row(&self, y: usize, target: &mut [u8]) {
        let PixelRow { solid, fringe } = &self.rows[y];
        let pixels = &self.pixels[y * self.width..];
        target[solid.clone()].copy_from_slice(&pixels[solid.clone()]);
        for &(x, tint) in &self.fringe[fringe.clone()] {
            let pixel = &mut target[usize::from(x)];
            *pixel = blend(tint, *pixel);
        }
    }

    fn add_row(&mut self, row: &[PremultipliedColorU8]) {
        let start = row.iter().take_while(|pixel| !pixel.is_opaque()).count();
        let length = row[start..].iter().take_while(|pixel| pixel.is_opaque()).count();
        let solid = start..start + length;

        let first_of_fringe = self.fringe.len();
        for x in (0..solid.start).chain(solid.end..row.len()) {
            if let Some(tint) = Tint::of(row[x]) {
                self.fringe.push((x as u16, tint));
            }
        }
        self.rows.push(PixelRow { solid, fringe: first_of_fringe..self.fringe.len() });
        self.pixels.extend(row.iter().copied().map(entry_for));
        self.height += 1;
    }
}

#[derive(Clone)]
struct BySize;

impl Weighter<String, Arc<Sprite>> for BySize {
    fn weight(&self, _name: &String, sprite: &Arc<Sprite>) -> u64 {
        (sprite.pixels.len() + size_of_val(&sprite.rows[..]) + size_of_val(&sprite.fringe[..])) as u64
    }
}
