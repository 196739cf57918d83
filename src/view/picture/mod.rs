//! Pictures, drawn in code: data in, PNG out. They hold no names and no Korean, so one font serves.

mod canvas;
mod cards;
mod chart;
mod counts;
mod courts;
mod curve;
mod felt;
mod labels;
mod palette;
mod pen;
mod plot;
mod png_file;
mod round;
mod scale;
mod spot;
mod sprite;
mod strips;
mod suits;

pub use chart::chart;
pub use counts::above_counts;
pub use curve::Curve;
pub use plot::Plot;
pub use round::{Stake, round, round_pixels};
