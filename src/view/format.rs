//! Numbers, times and people's own words as text, in any language.

use std::fmt::Display;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::casino::Player;

/// A number with commas between the thousands.
pub(super) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with(['+', '-']));
    let mut group_end = text.find('.').unwrap_or(text.len());
    while group_end > first_digit + 3 {
        group_end -= 3;
        text.insert(group_end, ',');
    }
    text
}

/// 0.125 as `12.5%`.
pub(super) fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", share * 100.0)
}

/// A number with only the digits that its error leaves any meaning: the last one is in the place of the error's first.
pub(super) fn supported(number: f64, error: f64) -> String {
    let place = if error > 0.0 { error.log10().floor() as i32 } else { 0 };
    let step = 10_f64.powi(place);
    let decimals = place.min(0).unsigned_abs() as usize;
    // Adding zero turns -0 into 0.
    grouped(format_args!("{:.decimals$}", (number / step).round() * step + 0.0))
}

/// The items with a separator between them.
pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A medal for the first three ranks, and the number for the others.
pub(super) fn medal(rank: usize) -> String {
    match rank {
        1 => "🥇".into(),
        2 => "🥈".into(),
        3 => "🥉".into(),
        _ => format!("#{rank}"),
    }
}

/// `yes` or `no`, for a Fluent message that picks its wording by that argument.
pub(super) const fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

/// A player's name as plain text. A mention would show as a bare id on any client that has not cached that user, so
/// a mention is used only if the name is not known.
pub(super) fn name(player: &Player) -> String {
    match &player.name {
        Some(name) => escape(name),
        None => format!("<@{}>", player.id),
    }
}

/// Markup that Discord shows as "in 30 seconds", in the reader's language.
pub(super) fn relative_time(time: Timestamp) -> String {
    format!("<t:{}:R>", time.as_second())
}

/// Markup that Discord shows as a short date, in the reader's time zone.
pub(super) fn date(time: Timestamp) -> String {
    format!("<t:{}:d>", time.as_second())
}

/// A day, counted from 1970-01-01, as in `2027-03-01`.
pub(super) fn date_of_day(day: i64) -> String {
    let midnight = Timestamp::from_second(day.saturating_mul(24 * 3600)).unwrap_or_default();
    TimeZone::UTC.to_datetime(midnight).date().to_string()
}

/// Someone's words as code, in which Discord finds no markup, link or mention.
pub(super) fn quote(words: &str) -> String {
    if words.is_empty() {
        return "` `".into();
    }
    format!("`{}`", words.replace('`', "ˋ").replace(char::is_control, " "))
}

/// Someone's words as part of a sentence, with no markup, link or mention left in them.
pub(super) fn escape(words: &str) -> String {
    let mut escaped = String::new();
    for c in words.chars() {
        if c.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(c);
        // A space of no width keeps `@everyone` from being a mention.
        if c == '@' {
            escaped.push('\u{200b}');
        }
    }
    escaped
}
