//! The commands, as Discord is told of them. Their words are in `view/locales`.

use serenity::all::CommandOptionType::{Attachment, Boolean, Integer, String as Text, User};
use serenity::all::{
    CommandOptionType, CommandType, CreateCommand, CreateCommandOption, InteractionContext, Permissions,
};

use strum::VariantArray;

use super::study::MAX_ROUNDS;
use crate::casino::economy::MAX_REASON;
use crate::casino::fairness::MAX_SEED;
use crate::casino::settings::MAX_CURRENCY;
use crate::store::{Language, Ranking};
use crate::view::{Voice, t};

const ENGLISH: Voice = Voice::plain(Language::English);
const KOREAN: Voice = Voice::plain(Language::Korean);

pub(super) fn all() -> Vec<CreateCommand> {
    let bet = || option(Text, "bet", "bet").max_length(100);
    let rules = |about| option(Text, "rules", about).set_autocomplete(true).max_length(200);
    let strategy = || option(Text, "strategy", "strategy").set_autocomplete(true).max_length(200);
    let user = || option(User, "user", "user");
    let receiver = || option(User, "user", "receiver").required(true);
    let count = |name, least| option(Integer, name, name).min_int_value(least);
    let text = |name, most: usize| option(Text, name, name).max_length(most as u16);
    let simulate = [
        option(Text, "cards", "cards"),
        option(Attachment, "file", "file"),
        strategy(),
        rules("rules"),
        option(Text, "bet", "list-bet").max_length(100),
        count("rounds", 1).max_int_value(MAX_ROUNDS),
        option(Integer, "seed", "random-seed").min_int_value(0),
        option(Attachment, "chart", "chart"),
    ];
    let languages = std::iter::once("auto".into()).chain(Language::VARIANTS.iter().map(Language::to_string));
    let settings = [
        rules("server-rules"),
        count("min-bet", 1),
        count("max-bet", 1),
        count("starting-balance", 0),
        option(Boolean, "debt", "debt"),
        count("daily", 0),
        text("currency", MAX_CURRENCY),
        choices("language", languages),
        text("timezone", 100).set_autocomplete(true),
        option(Boolean, "reset", "reset"),
    ];
    let in_server = |command: CreateCommand| command.contexts(vec![InteractionContext::Guild]);
    let for_managers = |command| in_server(command).default_member_permissions(Permissions::MANAGE_GUILD);
    vec![
        command("blackjack", [bet(), rules("rules")]),
        command("hit", []),
        command("stand", []),
        command("double", []),
        command("split", []),
        command("surrender", []),
        command("insurance", [option(Boolean, "take", "take")]),
        in_server(command("table", [bet(), rules("rules")])),
        command("simulate", simulate),
        command("odds", [text("hand", 200), text("dealer", 100), rules("rules"), strategy()]),
        command("balance", [user()]),
        command("daily", []),
        in_server(command("give", [receiver(), option(Integer, "amount", "gift").min_int_value(1).required(true)])),
        command("stats", [user()]),
        command("history", [user()]),
        in_server(command("leaderboard", [choices("by", Ranking::VARIANTS.iter().map(Ranking::to_string))])),
        command("verify", [option(Text, "hand", "hand-id").max_length(100), text("seed", MAX_SEED)]),
        for_managers(command("settings", settings)),
        for_managers(command(
            "adjust",
            [receiver(), option(Integer, "amount", "adjustment").required(true), text("reason", MAX_REASON)],
        )),
        for_managers(command("season", [])),
        command("forget", []),
        command("help", []),
        named("menu-simulate").kind(CommandType::Message),
    ]
}

fn named(key: &str) -> CreateCommand {
    let contexts = vec![InteractionContext::Guild, InteractionContext::BotDm];
    CreateCommand::new(t!(ENGLISH, key)).name_localized("ko", t!(KOREAN, key)).contexts(contexts)
}

fn command(name: &str, options: impl Into<Vec<CreateCommandOption>>) -> CreateCommand {
    let about = format!("command-{name}-about");
    let command = named(&format!("command-{name}")).kind(CommandType::ChatInput).set_options(options.into());
    command.description(t!(ENGLISH, about)).description_localized("ko", t!(KOREAN, about))
}

fn option(kind: CommandOptionType, name: &str, about: &str) -> CreateCommandOption {
    let (name, about) = (format!("option-{name}"), format!("about-{about}"));
    let option = CreateCommandOption::new(kind, t!(ENGLISH, name), t!(ENGLISH, about));
    option.name_localized("ko", t!(KOREAN, name)).description_localized("ko", t!(KOREAN, about))
}

fn choices(name: &str, values: impl Iterator<Item = String>) -> CreateCommandOption {
    values.fold(option(Text, name, name), |option, value| {
        let key = format!("{name}-{value}");
        option.add_string_choice_localized(t!(ENGLISH, key), value, [("ko", t!(KOREAN, key))])
    })
}
