//! Lists in JSON or JSON Lines. A record is one card.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::cards::Cards;
use super::tokens::{census, has_word};
use super::word::{card_column, card_heading};
use super::{List, ListError, ROUND, SAMPLE, groups, keep, lines};

/// No deck lies deeper than this. It bounds how often the text is parsed.
const DEEPEST: usize = 8;

type Record<'a> = BTreeMap<String, &'a RawValue>;

/// Returns whether the text is JSON with records, and holds lists.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    if !text.trim_start().starts_with(['{', '[']) || !text.contains('{') {
        return Ok(false);
    }
    let Ok(values) = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>() else {
        return Ok(false);
    };
    read_values(&values, 0, lists)?;
    Ok(!lists.is_empty())
}

fn read_values(values: &[&RawValue], depth: usize, lists: &mut Vec<List>) -> Result<(), ListError> {
    if let Some((_, key)) = values.iter().take(SAMPLE).filter_map(|value| card_key(&record(value)?)).min() {
        return keep(lists, read_records(values, &key).map_err(|error| error.after(lists))?);
    }
    for value in values.iter().filter(|_| depth < DEEPEST) {
        let text = value.get();
        if let Some(record) = record(value) {
            read_fields(&record, depth, lists)?;
        } else if text.starts_with('[') && text.contains('{') {
            read_values(&serde_json::from_str::<Vec<&RawValue>>(text).unwrap_or_default(), depth + 1, lists)?;
        } else if text.starts_with('[') {
            groups::read(text, lists)?;
        } else if text.starts_with('"') && census(text).longest >= ROUND {
            lines::read(&scalar(value), lists)?;
        }
    }
    Ok(())
}

/// Only the field that is named for cards, if there is one. Else all of them, in the order of the text.
fn read_fields(record: &Record<'_>, depth: usize, lists: &mut Vec<List>) -> Result<(), ListError> {
    let named = record.iter().find(|(key, value)| card_column(key).is_some() && value.get().starts_with(['[', '"']));
    match named.map(|(_, &value)| (value, serde_json::from_str::<String>(value.get()))) {
        Some((value, _)) if !has_word(value.get()) => Err(ListError::Missing { position: 1 }.after(lists)),
        Some((_, Ok(cards))) => lines::read(&cards, lists),
        Some((value, Err(_))) => read_values(&[value], depth + 1, lists),
        None => {
            let mut values: Vec<&RawValue> = record.values().copied().collect();
            values.sort_by_key(|value| value.get().as_ptr());
            read_values(&values, depth + 1, lists)
        }
    }
}

fn record(value: &RawValue) -> Option<Record<'_>> {
    value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok())?
}

/// The field that gives the record's card, if it is one card, after how well its name fits.
fn card_key(record: &Record<'_>) -> Option<(usize, String)> {
    if record.iter().any(|(key, value)| card_column(key).is_some() && value.get().starts_with('[')) {
        return None;
    }
    let is_card = |value: &RawValue| Cards::default().read_one(&scalar(value)).is_ok();
    let fits = record.iter().filter(|(_, value)| is_card(value)).filter_map(|(key, _)| Some((card_heading(key)?, key)));
    fits.min().map(|(fit, key)| (fit, key.clone()))
}

fn read_records(values: &[&RawValue], key: &str) -> Result<List, ListError> {
    let mut cards = Cards::default();
    for value in values {
        let field = record(value).and_then(|record| record.get(key).copied()).ok_or_else(|| cards.missing())?;
        cards.read_one(&scalar(field))?;
    }
    Ok(List::of(cards.finish()?))
}

fn scalar(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into())
}
