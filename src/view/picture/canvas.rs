//! A round's picture: sprites on the felt.
//!
//! It is drawn and compressed in strips of whole rows, which are cached. A move changes the dealer's cards or the
//! player's, so most strips of its picture have been made before.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::png_file;
use super::sprite::{Sprite, SpriteId};
use super::strips::{Effort, Strip};

/// The most bytes of joined strips. A hand's picture must stay within 30 KB, with the palette and PNG's framing.
const STRIPS_LIMIT: usize = 29_000;
/// A larger picture is compressed whole, as its strips would seldom fit in `STRIPS_LIMIT`.
const MOST_PIXELS_IN_STRIPS: usize = 300_000;
/// The number of strips that the cache expects. A strip of cards takes about 6 KB.
const CACHED_STRIPS: usize = 2_000;
const CACHED_BYTES: u64 = 4 << 20;

/// A picture as the sprites that it is made of.
pub(super) struct Canvas {
    background: Arc<Sprite>,
    /// In the order of drawing, so later layers cover earlier ones.
    layers: Vec<Layer>,
}

struct Layer {
    sprite: Arc<Sprite>,
    left: usize,
    top: usize,
}

impl Layer {
    fn rows(&self) -> Range<usize> {
        self.top..self.top + self.sprite.height
    }
}

/// All that decides the pixels of a strip.
#[derive(PartialEq, Eq, Hash)]
struct StripKey {
    rows: Range<usize>,
    background: SpriteId,
    /// Each with its left and its top.
    layers: Vec<(SpriteId, usize, usize)>,
}

impl Canvas {
    /// A picture of the size of its background.
    pub const fn new(background: Arc<Sprite>) -> Self {
        Self { background, layers: Vec::new() }
    }

    /// Puts a sprite on top. One that would stick out is moved in, and one that is too large is left out.
    pub fn add(&mut self, sprite: Arc<Sprite>, left: usize, top: usize) {
        let Some(most_left) = self.background.width.checked_sub(sprite.width) else { return };
        let Some(most_top) = self.background.height.checked_sub(sprite.height) else { return };
        self.layers.push(Layer { sprite, left: left.min(most_left), top: top.min(most_top) });
    }

    /// The picture as a PNG. A crowded table is compressed whole, which is slower and gives a smaller file.
    pub fn png(&self) -> Vec<u8> {
        let Sprite { width, height, .. } = *self.background;
        if width * height <= MOST_PIXELS_IN_STRIPS {
            let strips: Vec<Arc<Strip>> = self.strip_rows().into_iter().map(|rows| self.strip(rows)).collect();
            if strips.iter().map(|strip| strip.compressed.len()).sum::<usize>() <= STRIPS_LIMIT {
                return png_file::from_strips(width, height, &strips);
            }
        }
        png_file::from_pixels(width, height, &self.pixels())
    }

    /// One palette entry for each pixel, row by row.
    pub fn pixels(&self) -> Vec<u8> {
        self.draw(0..self.background.height)
    }

    /// A new strip begins wherever a layer begins or ends.
    fn strip_rows(&self) -> Vec<Range<usize>> {
        let mut edges = vec![0, self.background.height];
        for layer in &self.layers {
            edges.extend([layer.rows().start, layer.rows().end]);
        }
        edges.sort_unstable();
        edges.dedup();
        edges.array_windows().map(|&[start, end]| start..end).collect()
    }

    fn strip(&self, rows: Range<usize>) -> Arc<Strip> {
        static CACHE: LazyLock<Cache<StripKey, Arc<Strip>, BySize>> =
            LazyLock::new(|| Cache::with_weighter(CACHED_STRIPS, CACHED_BYTES, BySize));
        let layers = self.layers_in(&rows).map(|layer| (layer.sprite.id, layer.left, layer.top)).collect();
        let key = StripKey { rows: rows.clone(), background: self.background.id, layers };
        if let Some(strip) = CACHE.get(&key) {
            return strip;
        }
        let strip = Arc::new(Strip::compress(self.background.width, &self.draw(rows), Effort::Quick));
        CACHE.insert(key, Arc::clone(&strip));
        strip
    }

    fn layers_in(&self, rows: &Range<usize>) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.rows().start < rows.end && rows.start < layer.rows().end)
    }

    /// The pixels of these rows.
    fn draw(&self, rows: Range<usize>) -> Vec<u8> {
        let width = self.background.width;
        let mut pixels = self.background.pixels[rows.start * width..rows.end * width].to_vec();
        for layer in self.layers_in(&rows) {
            for y in layer.rows().filter(|y| rows.contains(y)) {
                let start = (y - rows.start) * width + layer.left;
                layer.sprite.draw_row(y - layer.top, &mut pixels[start..]);
            }
        }
        pixels
    }
}

#[derive(Clone)]
struct BySize;

impl Weighter<StripKey, Arc<Strip>> for BySize {
    fn weight(&self, _key: &StripKey, strip: &Arc<Strip>) -> u64 {
        const KEY_BYTES: usize = 256;
        (strip.compressed.len() + KEY_BYTES) as u64
    }
}
