//! A command's options: how each is declared to Discord, and how its value is read back with its type.

use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serenity::all::{Attachment, CommandDataOptionValue, CommandDataResolved, CommandOptionType, CreateCommandOption};
use strum::VariantArray;

use crate::casino::Member;
use crate::discord::incoming::arrival::display_name;
use crate::store::{Language, UserId};
use crate::view::Locale;

/// A text that Discord is given in both languages.
#[derive(Clone)]
pub struct Translated {
    pub english: String,
    pub korean: String,
}

impl Translated {
    /// Calls `text` once for each language.
    pub fn of(text: impl Fn(&Locale) -> String) -> Self {
        Self { english: text(&Locale::plain(Language::English)), korean: text(&Locale::plain(Language::Korean)) }
    }
}

/// The message with this key, in both languages.
macro_rules! translated {
    ($key:literal) => {
        $crate::discord::commands::options::Translated::of(|locale| $crate::view::t!(locale, $key))
    };
}

/// An option, from the keys of its name and its description.
macro_rules! option {
    ($name:literal, $about:literal) => {
        $crate::discord::commands::options::OptionOf::new(
            $crate::discord::commands::options::translated!($name),
            $crate::discord::commands::options::translated!($about),
        )
    };
}

pub(crate) use {option, translated};

/// Gives suggestions for what has been typed so far.
#[derive(Clone, Copy)]
pub struct Suggest {
    pub values: fn(&str) -> Vec<String>,
    /// What a value means. The values are English, so a Korean player is shown this before each.
    pub meaning: fn(&Locale, &str) -> Option<String>,
}

/// All that is declared of one option.
pub struct OptionSpec {
    /// The English name, which is the one that events carry.
    pub name: String,
    pub suggest: Option<Suggest>,
    pub declaration: CreateCommandOption,
}

/// An option that is being declared, whose value is read as a `T`. It takes only the limits that suit that type.
pub struct OptionOf<T> {
    spec: OptionSpec,
    value: PhantomData<T>,
}

/// The types of an option that is text.
pub trait Text {}
impl Text for String {}
impl Text for Option<String> {}

/// The types of an option that is a whole number.
pub trait Number {}
impl Number for i64 {}
impl Number for Option<i64> {}

impl<T: Argument> OptionOf<T> {
    /// An option without limits. [`option!`] is the short way to call this.
    pub fn new(name: Translated, about: Translated) -> Self {
        let declaration = CreateCommandOption::new(CommandOptionType::String, &name.english, about.english)
            .name_localized("ko", name.korean)
            .description_localized("ko", about.korean);
        let spec = OptionSpec { name: name.english, suggest: None, declaration: T::declare(declaration) };
        Self { spec, value: PhantomData }
    }

    /// Ends the declaration.
    pub fn into_spec(self) -> OptionSpec {
        self.spec
    }

    fn declare(mut self, change: impl FnOnce(CreateCommandOption) -> CreateCommandOption) -> Self {
        self.spec.declaration = change(self.spec.declaration);
        self
    }
}

impl<T: Argument + Text> OptionOf<T> {
    /// Makes Discord's client refuse a longer text.
    pub fn max_length(self, characters: usize) -> Self {
        self.declare(|option| option.max_length(characters as u16))
    }

    /// Makes Discord's client ask for suggestions while the option is typed.
    pub fn suggesting(mut self, suggest: Suggest) -> Self {
        self.spec.suggest = Some(suggest);
        self.declare(|option| option.set_autocomplete(true))
    }
}

impl<T: Argument + Number> OptionOf<T> {
    /// Makes Discord's client refuse a smaller number.
    pub fn at_least(self, least: u64) -> Self {
        self.declare(|option| option.min_int_value(least))
    }

    /// Makes Discord's client refuse a number outside the range.
    pub fn within(self, range: RangeInclusive<u64>) -> Self {
        self.declare(|option| option.min_int_value(*range.start()).max_int_value(*range.end()))
    }
}

/// What someone gave for an option, with the users and files that the interaction names.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub value: &'a CommandDataOptionValue,
    pub resolved: &'a CommandDataResolved,
}

/// A type that an option can have. An option is required unless its type is an `Option`.
pub trait Argument: Sized {
    fn declare(option: CreateCommandOption) -> CreateCommandOption;

    /// `None` if the value is of another type, or is required and missing.
    fn read(given: Option<Given<'_>>) -> Option<Self>;
}

impl<T: Argument> Argument for Option<T> {
    fn declare(option: CreateCommandOption) -> CreateCommandOption {
        T::declare(option).required(false)
    }

    fn read(given: Option<Given<'_>>) -> Option<Self> {
        match given {
            Some(_) => T::read(given).map(Some),
            None => Some(None),
        }
    }
}

impl Argument for String {
    fn declare(option: CreateCommandOption) -> CreateCommandOption {
        option.kind(CommandOptionType::String).required(true)
    }

    fn read(given: Option<Given<'_>>) -> Option<Self> {
        given?.value.as_str().map(Self::from)
    }
}

impl Argument for i64 {
    fn declare(option: CreateCommandOption) -> CreateCommandOption {
        option.kind(CommandOptionType::Integer).required(true)
    }

    fn read(given: Option<Given<'_>>) -> Option<Self> {
        given?.value.as_i64()
    }
}

impl Argument for bool {
    fn declare(option: CreateCommandOption) -> CreateCommandOption {
        option.kind(CommandOptionType::Boolean).required(true)
    }

    fn read(given: Option<Given<'_>>) -> Option<Self> {
        given?.value.as_bool()
    }
}

impl Argument for Member {
    fn declare(option: CreateCommandOption) -> CreateCommandOption {
        option.kind(CommandOptionType::User).required(true)
    }

    fn read(given: Option<Given<'_>>) -> Option<Self> {
        let Given { value, resolved } = given?;
        let id = value.as_user_id()?;
        let user = resolved.users.get(&id);
        let nickname = resolved.members.get(&id).and_then(|member| member.nick.as_deref());
        Some(Self {
            id: UserId(id.get()),
            name: user.map(|user| display_name(nickname, user)).unwrap_or_default(),
            is_bot: user.is_some_and(|user| user.bot),
        })
    }
}

impl Argument for Attachment {
    fn declare(option: CreateCommandOption) -> CreateCommandOption {
        option.kind(CommandOptionType::Attachment).required(true)
    }

    fn read(given: Option<Given<'_>>) -> Option<Self> {
        let Given { value, resolved } = given?;
        resolved.attachments.get(&value.as_attachment_id()?).cloned()
    }
}

/// A type whose values people pick from a list.
///
/// An event carries the value's `Display` form, not its label.
pub trait Choice: Copy + Display + VariantArray {
    /// What people see in the list.
    fn label(self, locale: &Locale) -> String;
}

impl<T: Choice> Argument for T {
    fn declare(option: CreateCommandOption) -> CreateCommandOption {
        let mut option = String::declare(option);
        for choice in T::VARIANTS {
            let label = Translated::of(|locale| choice.label(locale));
            option = option.add_string_choice_localized(label.english, choice.to_string(), [("ko", label.korean)]);
        }
        option
    }

    fn read(given: Option<Given<'_>>) -> Option<Self> {
        let value = given?.value.as_str()?;
        T::VARIANTS.iter().copied().find(|choice| choice.to_string() == value)
    }
}
