//! The storage formats, and the way from each to the next. The SQL of the migrations is one folder up.

pub mod format_one;
pub mod format_two;
pub mod migration;
