//! Shapes and text, in full colour.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use tracing::error;

use super::palette::Colour;

/// Half the height of the font's capitals, as a share of its size.
const HALF_A_CAPITAL: f32 = 0.365;

/// From the left and from the top.
pub(super) type Point = (f32, f32);

/// A cubic Bézier curve from where the last one ended: the x and y of two control points, and then of its end.
pub(super) type Curve = [f32; 6];

/// Draws on a picture. Each shape is an `Option<Path>`, because tiny-skia has no path for a shape of no size.
pub(super) struct Pen {
    pub pixmap: Pixmap,
    transform: Transform,
    alpha: f32,
    anti_alias: bool,
}

/// The part of a text that stands at the point where it is drawn.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Left,
    Centre,
    Right,
}

impl Pen {
    /// A pen on a clear picture. `None` if that would have no pixels.
    pub fn new(width: usize, height: usize) -> Option<Self> {
        Some(Self {
            pixmap: Pixmap::new(width as u32, height as u32)?,
            transform: Transform::identity(),
            alpha: 1.0,
            anti_alias: true,
        })
    }

    /// Draws with the origin at `at`, scaled, and rotated by `turn` degrees.
    pub fn placed(&mut self, at: Point, scale: f32, turn: f32, draw: impl FnOnce(&mut Self)) {
        let before = self.transform;
        self.transform = before.pre_translate(at.0, at.1).pre_scale(scale, scale).pre_rotate(turn);
        draw(self);
        self.transform = before;
    }

    /// Draws with this opacity, from 0 to 1.
    pub fn faded(&mut self, alpha: f32, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.alpha, alpha);
        draw(self);
        self.alpha = before;
    }

    /// Fills a shape with one colour.
    pub fn fill(&mut self, path: Option<Path>, colour: Colour) {
        self.fill_with(path, &self.paint(colour));
    }

    /// Fills a shape with any paint, such as a gradient.
    pub fn fill_with(&mut self, path: Option<Path>, paint: &Paint<'_>) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, paint, FillRule::Winding, self.transform, None);
        }
    }

    /// Draws along a path, with round ends and corners.
    pub fn stroke(&mut self, path: Option<Path>, width: f32, colour: Colour) {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path {
            self.pixmap.stroke_path(&path, &self.paint(colour), &stroke, self.transform, None);
        }
    }

    /// A stroke whose edge pixels are not mixed with what lies under them.
    pub fn stroke_unblended(&mut self, path: Option<Path>, width: f32, colour: Colour) {
        self.anti_alias = false;
        self.stroke(path, width, colour);
        self.anti_alias = true;
    }

    /// Draws a text, with the point halfway up its capitals.
    pub fn text(&mut self, text: &Text, (x, y): Point, anchor: Anchor, colour: Colour) {
        let left = match anchor {
            Anchor::Left => x,
            Anchor::Centre => x - text.width / 2.0,
            Anchor::Right => x - text.width,
        };
        let baseline = (y + text.size * HALF_A_CAPITAL).round();
        self.placed((left, baseline), 1.0, 0.0, |pen| pen.fill(text.path.clone(), colour));
    }

    fn paint(&self, [red, green, blue]: Colour) -> Paint<'static> {
        let mut paint = Paint { anti_alias: self.anti_alias, ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, (self.alpha * 255.0) as u8);
        paint
    }
}

/// One line of text, as a shape.
pub(super) struct Text {
    path: Option<Path>,
    pub width: f32,
    size: f32,
}

impl Text {
    /// In the one font, at this size in pixels.
    pub fn new(text: &str, size: f32) -> Self {
        Self::spaced(text, size, 0.0)
    }

    /// A text with `gap` extra pixels between its letters.
    pub fn spaced(text: &str, size: f32, gap: f32) -> Self {
        let mut outline = Outline { path: PathBuilder::new(), left: 0.0 };
        if let Ok(font) = FontRef::new(dejavu::sans_condensed::bold()) {
            let letters = font.charmap();
            let glyphs = font.outline_glyphs();
            let metrics = font.glyph_metrics(Size::new(size), LocationRef::default());
            for id in text.chars().filter_map(|letter| letters.map(letter)) {
                if let Some(glyph) = glyphs.get(id)
                    && let Err(error) = glyph.draw(Size::new(size), &mut outline)
                {
                    error!("a letter could not be drawn: {error}");
                }
                outline.left += metrics.advance_width(id).unwrap_or(0.0) + gap;
            }
        }
        Self { path: outline.path.finish(), width: outline.left - gap, size }
    }
}

/// Collects letters into one path. It negates y, which grows upwards in a font and downwards in a picture.
struct Outline {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, -y1, self.left + x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, -y1, self.left + x2, -y2, self.left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// A rectangle with round corners.
pub(super) fn rounded((left, top): Point, (width, height): Point, radius: f32) -> Option<Path> {
    let right = left + width;
    let bottom = top + height;
    // With its control points this far from a corner, a curve is a quarter of a circle.
    let bend = radius * 0.448;
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - bend, top, right, top + bend, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - bend, right - bend, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + bend, bottom, left, bottom - bend, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + bend, left + bend, top, left + radius, top);
    path.close();
    path.finish()
}

/// A circle around a point.
pub(super) fn circle((x, y): Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

/// Straight lines through the points. Filled, it is a polygon.
pub(super) fn line(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (index, (x, y)) in points.into_iter().enumerate() {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

/// A shape and its mirror image, from curves that leave the upright axis at `top` and go down its right side.
pub(super) fn mirrored(top: f32, curves: &[Curve]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for side in [1.0, -1.0] {
        path.move_to(0.0, top);
        for [x1, y1, x2, y2, x, y] in curves {
            path.cubic_to(side * x1, *y1, side * x2, *y2, side * x, *y);
        }
        path.close();
    }
    path.finish()
}
