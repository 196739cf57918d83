//! A language and a currency's name.

use std::fmt::Display;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use jiff::Timestamp;

use crate::rules::Chips;
use crate::store::{Language, Settings, UserId};

type Bundle = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle(include_str!("locales/en.ftl")));
static KOREAN: LazyLock<Bundle> = LazyLock::new(|| bundle(include_str!("locales/ko.ftl")));

fn bundle(source: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(Vec::new());
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(source.into()).unwrap_or_else(|(rest, _)| rest));
    bundle
}

/// `t!(voice, "key", name = value)`: a message from `locales`.
macro_rules! t {
    ($voice:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $voice.say(&$key, &[$((stringify!($name), $value.to_string())),*])
    };
}

pub(crate) use t;

#[derive(Clone, Debug)]
pub struct Voice {
    pub language: Language,
    currency: Option<String>,
    has_daily: bool,
}

impl Voice {
    pub const fn plain(language: Language) -> Self {
        Self { language, currency: None, has_daily: true }
    }

    /// The server's language, if it has one, else the reader's own.
    pub fn new(own: Language, settings: &Settings) -> Self {
        Self {
            language: settings.language.unwrap_or(own),
            currency: settings.currency.as_deref().map(escape),
            has_daily: settings.daily > Chips::ZERO,
        }
    }

    pub fn say(&self, key: &str, args: &[(&str, String)]) -> String {
        let bundle: &Bundle = if self.language == Language::Korean { &KOREAN } else { &ENGLISH };
        let args: FluentArgs<'_> = args.iter().map(|(name, value)| (*name, value.as_str())).collect();
        let mut errors = Vec::new();
        let text = bundle
            .get_message(key)
            .and_then(|message| message.value())
            .map(|text| bundle.format_pattern(text, Some(&args), &mut errors));
        debug_assert!(text.is_some() && errors.is_empty(), "{key}: {errors:?}");
        text.map_or_else(|| key.into(), Into::into)
    }

    pub fn chips(&self, chips: Chips) -> String {
        self.money(grouped(chips))
    }

    /// With its sign.
    pub fn net(&self, chips: Chips) -> String {
        self.money(grouped(format_args!("{chips:+}")))
    }

    /// An expected amount, which need not be a whole tenth.
    pub fn worth(&self, chips: f64) -> String {
        self.money(grouped(format_args!("{:+.2}", chips + 0.0)))
    }

    /// Where a player who is short can get chips.
    pub(super) fn more_chips(&self) -> String {
        t!(self, if self.has_daily { "more-daily" } else { "more-manager" })
    }

    pub fn currency(&self) -> String {
        self.currency.clone().unwrap_or_else(|| t!(self, "currency"))
    }

    pub(super) fn money(&self, amount: String) -> String {
        match &self.currency {
            Some(currency) => format!("{amount} {currency}"),
            None if amount.trim_start_matches(['+', '-']) == "1" => t!(self, "one-chip", amount = amount),
            None => t!(self, "chips", amount = amount),
        }
    }
}

/// With commas between the thousands.
pub(super) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let (first, mut at) = (usize::from(text.starts_with(['+', '-'])), text.find('.').unwrap_or(text.len()));
    while at > first + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

pub(super) fn percent(share: f64, places: usize) -> String {
    format!("{:.places$}%", share * 100.0)
}

pub(super) fn mention(player: UserId) -> String {
    format!("<@{player}>")
}

/// Discord shows it as "in 30 seconds", in the reader's language.
pub(super) fn relative(time: Timestamp) -> String {
    format!("<t:{}:R>", time.as_second())
}

/// Someone's words, as code: Discord finds no markup, link or mention in there.
pub(super) fn quote(words: &str) -> String {
    format!("`{}`", if words.is_empty() { " ".into() } else { words.replace('`', "ˋ").replace(char::is_control, " ") })
}

/// Someone's words, as part of a sentence.
fn escape(words: &str) -> String {
    let escaped = words
        .chars()
        .flat_map(|c| [c.is_ascii_punctuation().then_some('\\'), Some(c), (c == '@').then_some('\u{200b}')]);
    escaped.flatten().collect()
}
