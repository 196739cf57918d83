//! Drawings in the palette. Each is drawn once; a picture is then only copies and compression.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use png::{DeflateCompression, Filter};
use rustc_hash::FxHashMap;

use super::palette::{ALPHAS, PALETTE, nearest};
use super::pen::Pen;

/// Pixels in the cache. The cards and a few tables take a fifth of it.
const CACHED: usize = 8 << 20;
/// A hand's picture stays within this many bytes.
const SMALL: usize = 30_000;
const QUICK_PIXELS: usize = 220_000;

#[derive(Default)]
pub(super) struct Sprite {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u8>,
    /// Each row's opaque stretch.
    solid: Vec<Range<usize>>,
    /// The other pixels that show, in premultiplied colour.
    fringe: Vec<(u16, u16, [u8; 4])>,
}

impl Sprite {
    pub fn draw(width: usize, height: usize, draw: impl FnOnce(&mut Pen)) -> Self {
        let Some(mut pen) = Pen::new(width, height) else { return Self::default() };
        draw(&mut pen);
        let mut sprite = Self { width, height, ..Self::default() };
        for (y, row) in pen.pixmap.data().as_chunks::<4>().0.chunks(width).enumerate() {
            let start = row.iter().take_while(|pixel| pixel[3] < 255).count();
            let solid = start..start + row[start..].iter().take_while(|pixel| pixel[3] == 255).count();
            let fringe = (0..solid.start).chain(solid.end..width).filter(|&x| row[x][3] > 0);
            sprite.fringe.extend(fringe.map(|x| (x as u16, y as u16, row[x])));
            sprite.solid.push(solid);
            sprite.pixels.extend(row.iter().map(|&[red, green, blue, alpha]| match alpha {
                224.. => nearest([red, green, blue]),
                _ => (alpha + 32) / 64,
            }));
        }
        sprite
    }

    pub fn cached(name: String, draw: impl FnOnce() -> Self) -> Arc<Self> {
        static CACHE: LazyLock<Mutex<FxHashMap<String, Arc<Sprite>>>> = LazyLock::new(Mutex::default);
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sprite) = cache().get(&name) {
            return Arc::clone(sprite);
        }
        let sprite = Arc::new(draw());
        let mut cache = cache();
        if cache.values().map(|sprite| sprite.pixels.len() + 8 * sprite.fringe.len()).sum::<usize>() > CACHED {
            cache.clear();
        }
        cache.insert(name, Arc::clone(&sprite));
        sprite
    }

    pub fn canvas(&self) -> Canvas {
        Canvas { width: self.width, height: self.height, pixels: self.pixels.clone() }
    }
}

pub(super) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Canvas {
    /// A sprite that would stick out is moved in.
    pub fn stamp(&mut self, sprite: &Sprite, left: usize, top: usize) {
        let (Some(most_left), Some(most_top)) =
            (self.width.checked_sub(sprite.width), self.height.checked_sub(sprite.height))
        else {
            return;
        };
        let origin = top.min(most_top) * self.width + left.min(most_left);
        for (y, solid) in sprite.solid.iter().enumerate() {
            let row = &sprite.pixels[y * sprite.width..][solid.clone()];
            self.pixels[origin + y * self.width..][solid.clone()].copy_from_slice(row);
        }
        let palette = &*PALETTE;
        for &(x, y, over) in &sprite.fringe {
            let pixel = &mut self.pixels[origin + usize::from(y) * self.width + usize::from(x)];
            let under = palette[usize::from(*pixel)];
            *pixel = nearest(std::array::from_fn(|channel| {
                over[channel].saturating_add((u16::from(under[channel]) * u16::from(255 - over[3]) / 255) as u8)
            }));
        }
    }

    /// The quickest compression where its result is small enough, as it is for nearly every single hand.
    pub fn png(&self) -> Vec<u8> {
        let quick =
            (self.pixels.len() < QUICK_PIXELS).then(|| self.encode(Filter::Up, DeflateCompression::FdeflateUltraFast));
        quick
            .filter(|png| png.len() <= SMALL)
            .unwrap_or_else(|| self.encode(Filter::NoFilter, DeflateCompression::Level(2)))
    }

    fn encode(&self, filter: Filter, compression: DeflateCompression) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(SMALL);
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.as_flattened());
        encoder.set_trns(&ALPHAS[..]);
        encoder.set_filter(filter);
        encoder.set_deflate_compression(compression);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.pixels));
        debug_assert!(written.is_ok(), "writing to memory fails only if the size is wrong");
        bytes
    }
}
