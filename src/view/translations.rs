//! The messages of each language, from the Fluent files in `locales`.

use std::collections::HashMap;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use tracing::error;

use super::command_mentions::mention_command;
use crate::store::Language;

/// `t!(locale, "key", name = value)` is a message in the locale's language.
///
/// A key or an argument that the English file lacks fails to compile. A test compares the Korean file with it.
macro_rules! t {
    ($locale:expr, $key:literal) => {
        i18n_embed_fl::fl!($locale.translations(), $key)
    };
    ($locale:expr, $key:literal, $($name:ident = $value:expr),+ $(,)?) => {
        i18n_embed_fl::fl!($locale.translations(), $key, $($name = ($value)),+)
    };
}

pub(crate) use t;

/// One language's messages. `fl!` calls `get` and `get_args_concrete` by name.
pub(crate) struct Translations(FluentBundle<FluentResource>);

impl Translations {
    /// The language's messages, which are parsed when they are first needed.
    pub fn of(language: Language) -> &'static Self {
        static ENGLISH: LazyLock<Translations> =
            LazyLock::new(|| Translations::load(Language::English, include_str!("locales/en/messages.ftl")));
        static KOREAN: LazyLock<Translations> =
            LazyLock::new(|| Translations::load(Language::Korean, include_str!("locales/ko/messages.ftl")));
        match language {
            Language::English => &ENGLISH,
            Language::Korean => &KOREAN,
        }
    }

    fn load(language: Language, source: &str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(language.to_string().parse().into_iter().collect());
        // The marks that isolate right-to-left text would end up in what people copy.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(readable, errors)| {
            error!("some messages in {language} cannot be read: {errors:?}");
            readable
        });
        bundle.add_resource_overriding(resource);
        // `{ COMMAND("blackjack") }` in a message.
        let added = bundle.add_function("COMMAND", move |arguments, _| match arguments {
            [FluentValue::String(name)] => {
                mention_command(name, &Self::of(language).get(&format!("command-{name}"))).into()
            }
            _ => FluentValue::Error,
        });
        if let Err(error) = added {
            error!("messages cannot mention commands: {error}");
        }
        Self(bundle)
    }

    /// A message without arguments.
    pub fn get(&self, key: &str) -> String {
        self.get_args_concrete(key, HashMap::new())
    }

    /// A message with its arguments filled in.
    pub fn get_args_concrete(&self, key: &str, args: HashMap<&str, FluentValue<'_>>) -> String {
        let Some(pattern) = self.0.get_message(key).and_then(|message| message.value()) else {
            error!("the message {key} is missing");
            return key.into();
        };
        let args: FluentArgs<'_> = args.into_iter().collect();
        let mut errors = Vec::new();
        let text = self.0.format_pattern(pattern, Some(&args), &mut errors);
        if !errors.is_empty() {
            error!("the message {key} is incomplete: {errors:?}");
        }
        text.into_owned()
    }
}
