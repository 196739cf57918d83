//! From an answer to Discord: requests, rate limits, and the messages that are edited as play goes on.

pub mod backoff;
pub mod body;
pub mod bucket;
pub mod editor;
pub mod live_message;
pub mod live_messages;
pub mod responder;
pub mod rest;
pub mod rest_error;
pub mod uploads;
