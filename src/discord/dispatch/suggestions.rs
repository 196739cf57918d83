//! The answer to an option that is being typed.

use serenity::all::{AutocompleteChoice, CommandData};

use crate::discord::commands::list;
use crate::store::Language;
use crate::view::{Locale, limits};

/// The option's suggestions, within Discord's limits.
pub fn suggestions(language: Language, data: &CommandData) -> Vec<AutocompleteChoice> {
    let (Some(command), Some(typing)) = (list::find(&data.name), data.autocomplete()) else { return Vec::new() };
    let option = command.spec.options.iter().find(|option| option.name == typing.name);
    let Some(suggest) = option.and_then(|option| option.suggest) else { return Vec::new() };
    let fits = |text: &String| (1..=limits::CHOICE).contains(&limits::length(text));
    let meaning =
        |value: &str| (suggest.meaning)(&Locale::plain(language), value).filter(|_| language == Language::Korean);
    let choice = |value: String| {
        let label = meaning(&value).map(|meaning| format!("{meaning} ({value})")).filter(fits);
        AutocompleteChoice::new(label.unwrap_or_else(|| value.clone()), value)
    };
    // Whoever has picked a suggestion and types on is typing after its label.
    let typed = typing.value.rsplit('(').next().unwrap_or_default().replace(')', "");
    let mut values = (suggest.values)("");
    values.retain(|value| !typed.is_empty() && meaning(value).is_some_and(|meaning| meaning.starts_with(&typed)));
    if values.is_empty() {
        values = (suggest.values)(&typed);
    }
    values.into_iter().filter(fits).take(limits::CHOICES).map(choice).collect()
}
