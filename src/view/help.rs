//! How to play, and a menu of everything else that works here.

use strum::VariantArray;

use super::format::{grouped, joined, yes_or_no};
use super::{Action, Locale, Menu, MenuItem, Message, t};
use crate::casino::TURN_TIME;
use crate::casino::help::Help;
use crate::rules::{Chips, Move};

/// A page of `/help`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
pub enum Topic {
    #[default]
    Basics,
    Moves,
    Tables,
    Chips,
    Learning,
    Managing,
}

/// The answer to `/help`, and to its menu.
pub fn help(locale: &Locale, help: &Help, topic: Topic, contact: Option<&str>) -> Message {
    let mut text = match topic {
        Topic::Basics => t!(locale, "help-game"),
        Topic::Moves => moves(locale, help),
        Topic::Tables => {
            [t!(locale, "help-tables", turn = TURN_TIME.as_secs()), t!(locale, "help-contests")].join("\n")
        }
        Topic::Chips => chips(locale, help),
        Topic::Learning => t!(locale, "help-learn"),
        Topic::Managing => t!(locale, "help-managers"),
    };
    if let Some(link) = contact {
        text = format!("{text}\n\n{}", t!(locale, "help-contact", link = format!("<{link}>")));
    }
    let works_here = |topic: Topic| match topic {
        Topic::Tables => help.is_in_server,
        Topic::Managing => help.is_for_manager,
        Topic::Basics | Topic::Moves | Topic::Chips | Topic::Learning => true,
    };
    let offered = Topic::VARIANTS.iter().copied().enumerate().filter(|&(_, topic)| works_here(topic));
    let items = offered.map(|(number, topic)| MenuItem { number, label: title(locale, topic), is_chosen: false });
    let menu = Menu { action: Action::ChooseTopic, prompt: t!(locale, "help-menu"), items: items.collect(), most: 1 };
    let message = Message { menu: Some(menu), ..Message::private(text) }.titled(title(locale, topic));
    if topic == Topic::Moves { message.with_rules(locale, &help.rules) } else { message }
}

fn title(locale: &Locale, topic: Topic) -> String {
    match topic {
        Topic::Basics => t!(locale, "help-title"),
        Topic::Moves => t!(locale, "help-moves-title"),
        Topic::Tables => t!(locale, "help-tables-title"),
        Topic::Chips => t!(locale, "help-money-title"),
        Topic::Learning => t!(locale, "help-learn-title"),
        Topic::Managing => t!(locale, "help-managers-title"),
    }
}

fn moves(locale: &Locale, Help { rules, settings, .. }: &Help) -> String {
    let line = |choice: Move| match choice {
        Move::Hit => Some(t!(locale, "help-hit-and-stand")),
        Move::Double => Some(t!(locale, "help-double")),
        Move::Split => Some(t!(locale, "help-split")),
        Move::Surrender => Some(t!(locale, "help-surrender")),
        Move::Insure => Some(t!(locale, "help-insure")),
        Move::Stand | Move::Decline => None,
    };
    let can_have_more = settings.rules.is_none() && !rules.moves().has(Move::Double);
    let more = can_have_more.then(|| t!(locale, "help-more-moves"));
    joined(rules.moves().iter().filter_map(line).chain(more), "\n")
}

fn chips(locale: &Locale, Help { settings, is_in_server, .. }: &Help) -> String {
    let min = grouped(settings.min_bet.get());
    let max = locale.chips(settings.max_bet.chips());
    let has_gifts = *is_in_server && !settings.debt && settings.gift_limit != Some(Chips::ZERO);
    let lines = [
        Some(t!(locale, "help-money", min = min, max = max, debt = yes_or_no(settings.debt))),
        (settings.daily != Chips::ZERO).then(|| t!(locale, "help-daily")),
        has_gifts.then(|| t!(locale, "help-give")),
        is_in_server.then(|| t!(locale, "help-leaderboard")),
    ];
    joined(lines.into_iter().flatten(), "\n")
}
