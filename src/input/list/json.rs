//! Lists in JSON or JSON Lines. A record is one card.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::cards::CardReader;
use super::headings::{Heading, names_cards};
use super::tokens::has_word;
use super::word_counts::count_words;
use super::{ListError, SAMPLE, keep, lines, read_set_apart};
use crate::analysis::{List, MIN_ROUND_CARDS};

/// Lists are not looked for in values nested deeper than this. Each level parses its text again.
const MAX_DEPTH: usize = 8;

/// A JSON object whose values are not parsed yet.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Adds the lists in the text, if it is JSON with objects. Returns whether there were any.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<bool, ListError> {
    if !text.trim_start().starts_with(['{', '[']) || !text.contains('{') {
        return Ok(false);
    }
    let values: Result<Vec<&RawValue>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    // Code in another language may begin as JSON does.
    let Ok(values) = values else { return Ok(false) };
    read_values(&values, 0, lists)?;
    Ok(!lists.is_empty())
}

/// The values are one list if they are records of cards. Else each may hold lists.
fn read_values(values: &[&RawValue], depth: usize, lists: &mut Vec<List>) -> Result<(), ListError> {
    let first_objects = values.iter().take(SAMPLE).filter_map(|value| as_object(value));
    if let Some((_, key)) = first_objects.filter_map(|object| key_of_card(&object)).min() {
        let list = read_records(values, &key).map_err(|error| error.after(lists))?;
        return keep(lists, list);
    }
    if depth >= MAX_DEPTH {
        return Ok(());
    }
    for value in values {
        let text = value.get();
        if let Some(object) = as_object(value) {
            read_object(&object, depth, lists)?;
        } else if text.starts_with('[') && text.contains('{') {
            let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
            read_values(&items, depth + 1, lists)?;
        } else if text.starts_with('[') {
            read_set_apart(text, lists)?;
        } else if text.starts_with('"') && count_words(text).longest_run >= MIN_ROUND_CARDS {
            lines::read(&as_text(value), lists)?;
        }
    }
    Ok(())
}

/// Reads only the field that is named for cards, if there is one. Else it reads all of them.
fn read_object(object: &Object<'_>, depth: usize, lists: &mut Vec<List>) -> Result<(), ListError> {
    let named = object.iter().find(|(key, value)| names_cards(key) && value.get().starts_with(['[', '"']));
    let Some((_, &cards)) = named else {
        let mut values: Vec<&RawValue> = object.values().copied().collect();
        // Each is a slice of the text, so their addresses give the order in which they were written.
        values.sort_by_key(|value| value.get().as_ptr());
        return read_values(&values, depth + 1, lists);
    };
    if !has_word(cards.get()) {
        return Err(ListError::Missing { position: 1 }.after(lists));
    }
    match serde_json::from_str::<String>(cards.get()) {
        Ok(text) => lines::read(&text, lists),
        Err(_) => read_values(&[cards], depth + 1, lists),
    }
}

/// The likeliest key of the object's card, if the object is one card.
fn key_of_card(object: &Object<'_>) -> Option<(Heading, String)> {
    if object.iter().any(|(key, value)| names_cards(key) && value.get().starts_with('[')) {
        return None;
    }
    let with_a_card = object.iter().filter(|(_, value)| CardReader::read_single(&as_text(value)).is_some());
    let (heading, key) = with_a_card.filter_map(|(key, _)| Some((Heading::of(key)?, key))).min()?;
    Some((heading, key.clone()))
}

fn read_records(values: &[&RawValue], key: &str) -> Result<List, ListError> {
    let mut cards = CardReader::default();
    for value in values {
        let object = as_object(value).ok_or_else(|| cards.missing())?;
        let card = object.get(key).ok_or_else(|| cards.missing())?;
        cards.read_one(&as_text(card))?;
    }
    Ok(List::of(cards.finish()?))
}

fn as_object(value: &RawValue) -> Option<Object<'_>> {
    if value.get().starts_with('{') { serde_json::from_str(value.get()).ok() } else { None }
}

/// A string without its quotes, or any other value as it is written.
fn as_text(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into())
}
