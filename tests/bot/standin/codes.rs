//! Discord's numbers for errors, the types of an interaction, and the types of a first answer.

pub const UNKNOWN_MESSAGE: u64 = 10008;
pub const UNKNOWN_WEBHOOK: u64 = 10015;
pub const UNKNOWN_INTERACTION: u64 = 10062;
pub const TOO_MANY_EDITS: u64 = 30046;
pub const ALREADY_ANSWERED: u64 = 40060;
pub const INVALID_TOKEN: u64 = 50027;
pub const INVALID_FORM: u64 = 50035;
pub const UPLOADS_LIMITED: u64 = 400_001;

pub const COMMAND: u64 = 2;
pub const PRESS: u64 = 3;
pub const AUTOCOMPLETE: u64 = 4;
pub const FORM: u64 = 5;

pub const NEW_MESSAGE: u64 = 4;
pub const DEFERRED_MESSAGE: u64 = 5;
pub const DEFERRED_UPDATE: u64 = 6;
pub const UPDATE: u64 = 7;
pub const SUGGESTIONS: u64 = 8;
pub const MODAL: u64 = 9;
