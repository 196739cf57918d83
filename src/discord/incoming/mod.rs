//! Reading what Discord sends.

pub mod arrival;
pub mod lenient;
pub mod table_presses;
