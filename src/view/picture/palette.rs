//! One palette for every picture. A byte a pixel is what makes them small and quick to compress.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use tiny_skia::PremultipliedColorU8;

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [253, 252, 247];
pub(super) const CREAM: Colour = [250, 238, 208];
pub(super) const SKIN: Colour = [248, 214, 178];
pub(super) const INK: Colour = [24, 26, 34];
pub(super) const RED: Colour = [204, 32, 48];
pub(super) const NAVY: Colour = [32, 58, 124];
pub(super) const GOLD: Colour = [240, 194, 84];
pub(super) const FELT: Colour = [22, 122, 82];
pub(super) const FELT_EDGE: Colour = [10, 78, 56];
pub(super) const SHADE: Colour = [6, 38, 30];
pub(super) const RAIL: Colour = [62, 38, 28];
pub(super) const PANEL: Colour = [30, 34, 43];
pub(super) const GRID: Colour = [62, 68, 82];
pub(super) const MINT: Colour = [104, 222, 150];
pub(super) const SKY: Colour = [112, 184, 255];
pub(super) const CORAL: Colour = [255, 132, 120];
pub(super) const LILAC: Colour = [200, 160, 255];
const ORANGE: Colour = [244, 136, 24];

/// The colour of each position at a table. The message's text has a round emoji of the same colour.
pub(super) const SEATS: [Colour; 7] = [RED, SKY, GOLD, LILAC, ORANGE, MINT, PAPER];

/// Pairs of colours that meet at a smoothed edge, and the number of steps from one to the other in the palette.
#[rustfmt::skip]
const RAMPS: [(Colour, Colour, u8); 37] = [
    (FELT, FELT_EDGE, 14), (FELT_EDGE, SHADE, 8), (FELT, SHADE, 10), (FELT, PAPER, 6), (FELT, GOLD, 8), (FELT_EDGE, GOLD, 6),
    (SHADE, PAPER, 7), (SHADE, GOLD, 6), (RAIL, GOLD, 6), (RAIL, SHADE, 3),
    (PAPER, INK, 8), (PAPER, RED, 8), (PAPER, NAVY, 8), (PAPER, GOLD, 4), (CREAM, RED, 4), (SKIN, INK, 5),
    (GOLD, INK, 7), (GOLD, RED, 4), (GOLD, NAVY, 6), (RED, FELT, 4), (RED, NAVY, 3), (RED, INK, 3),
    (PANEL, GRID, 3), (PANEL, PAPER, 7), (PANEL, MINT, 8), (PANEL, SKY, 8), (PANEL, CORAL, 7), (PANEL, LILAC, 7), (PANEL, GOLD, 8),
    (ORANGE, SHADE, 4), (SKY, FELT, 3), (LILAC, FELT, 3), (MINT, FELT, 3), (ORANGE, PAPER, 2), (SKY, PAPER, 2), (LILAC, PAPER, 2),
    (MINT, PAPER, 2),
];

/// The opacity of the first entries. They are see-through, so that rounded corners suit a dark theme and a light one.
pub(super) const ALPHAS: [u8; 4] = [0, 64, 128, 192];
const CORNER: Colour = [46, 36, 36];

pub(super) static PALETTE: LazyLock<Vec<Colour>> = LazyLock::new(|| {
    let mut palette = vec![CORNER; ALPHAS.len()];
    for (from, to, steps) in RAMPS {
        for step in 0..=steps {
            let colour = mix(from, to, step, steps);
            if !palette.contains(&colour) {
                palette.push(colour);
            }
        }
    }
    palette
});

/// The colour at `step` of `steps`, on the way from one colour to another.
fn mix(from: Colour, to: Colour, step: u8, steps: u8) -> Colour {
    std::array::from_fn(|channel| {
        let sum = u32::from(from[channel]) * u32::from(steps - step) + u32::from(to[channel]) * u32::from(step);
        (sum / u32::from(steps)) as u8
    })
}

/// The entry for a pixel that has nothing under it.
#[inline(always)]
pub(super) fn entry_for(pixel: PremultipliedColorU8) -> u8 {
    let alpha_step = pixel.alpha().saturating_add(32) / 64;
    if pixel.alpha() < 224 { alpha_step } else { nearest([pixel.red(), pixel.green(), pixel.blue()]) }
}

/// An entry of the palette that lets some of what is under it through.
#[derive(Clone, Copy)]
pub(super) struct Tint {
    entry: u8,
    /// From 1 up to [`Self::OPAQUE`].
    opacity: u8,
}

impl Tint {
    const OPAQUE: u8 = 15;

    /// `None` if the pixel is too faint to show.
    pub fn of(pixel: PremultipliedColorU8) -> Option<Self> {
        let opacity = pixel.alpha().saturating_add(8) / (u8::MAX / Self::OPAQUE);
        if opacity == 0 {
            return None;
        }
        let colour = pixel.demultiply();
        Some(Self { entry: nearest([colour.red(), colour.green(), colour.blue()]), opacity })
    }
}

/// The entry that shows where a tint lies on another entry.
#[inline(always)]
pub(super) fn blend(tint: Tint, under: u8) -> u8 {
    static KNOWN: [AtomicU8; 1 << 20] = [const { AtomicU8::new(0) }; 1 << 20];
    let key = usize::from(tint.opacity) << 16 | usize::from(tint.entry) << 8 | usize::from(under);
    remembered(&KNOWN[key], move || {
        nearest(mix(PALETTE[usize::from(under)], PALETTE[usize::from(tint.entry)], tint.opacity, Tint::OPAQUE))
    })
}

/// The nearest opaque entry. Colours that differ only in the lowest two bits of their channels count as one.
#[inline(always)]
fn nearest(colour: Colour) -> u8 {
    static KNOWN: [AtomicU8; 1 << 18] = [const { AtomicU8::new(0) }; 1 << 18];
    let [red, green, blue] = colour.map(|channel| channel / 4);
    let key = usize::from(red) << 12 | usize::from(green) << 6 | usize::from(blue);
    remembered(&KNOWN[key], move || search([red, green, blue].map(|channel| channel * 4 + 2)))
}

/// Caches an opaque entry in `known`. Entry 0 is not opaque, so 0 marks an answer that is not known yet.
#[inline(always)]
fn remembered(known: &AtomicU8, work_out: impl FnOnce() -> u8) -> u8 {
    let entry = known.load(Relaxed);
    if entry != 0 {
        return entry;
    }
    std::hint::cold_path();
    let entry = work_out();
    known.store(entry, Relaxed);
    entry
}

fn search(colour: Colour) -> u8 {
    let distance = |entry: &Colour| -> u32 {
        let differences = entry.iter().zip(colour).map(|(&a, b)| u32::from(a.abs_diff(b)));
        differences.map(|difference| difference * difference).sum()
    };
    let opaque_entries = PALETTE.iter().enumerate().skip(ALPHAS.len());
    let closest = opaque_entries.min_by_key(|(_, entry)| distance(entry));
    closest.map_or(0, |(index, _)| index as u8)
}
