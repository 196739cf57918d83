//! An interaction as a typed request.

use jiff::Timestamp;
use serenity::all::{
    ActionRowComponent, Attachment, CommandData, CommandDataOptionValue as Given, Interaction, Member, Permissions,
};

use super::custom_id;
use crate::casino::Caller;
use crate::casino::economy::{self, Adjust, Give};
use crate::casino::fairness::Verify;
use crate::casino::play::Deal;
use crate::casino::settings::{Configure, LanguageChoice};
use crate::casino::tables::OpenTable;
use crate::rules::Move;
use crate::store::{ChannelId, EventId, GuildId, Language, MessageId, Ranking, UserId};
use crate::view::Press;

pub(super) const CARDS_BOX: &str = "simulate";

pub(super) enum Ask {
    Command(Command),
    Press(Press),
    Simulate(Box<Simulate>),
    Odds(Question),
    Autocomplete { command: String, option: String, typed: String },
}

pub(super) enum Command {
    Deal(Deal),
    Table(OpenTable),
    Move(Move),
    Balance(Option<UserId>),
    Daily,
    Give(Give),
    Adjust(Adjust),
    Season,
    Settings(Box<Configure>),
    Stats(Option<UserId>),
    History(Option<UserId>),
    Leaderboard(Ranking),
    Verify(Verify),
    Forget,
    Help,
}

#[derive(Default)]
pub(super) struct Simulate {
    pub cards: Option<String>,
    pub file: Option<Attachment>,
    /// A message's text and its attachment, of which either may hold the lists.
    pub from_message: bool,
    pub strategy: Option<String>,
    pub chart: Option<Attachment>,
    pub rules: Option<String>,
    pub bet: Option<String>,
    pub rounds: Option<i64>,
    pub seed: Option<i64>,
    pub upload_limit: usize,
}

pub(super) struct Question {
    pub hand: Option<String>,
    pub dealer: Option<String>,
    pub rules: Option<String>,
    pub strategy: Option<String>,
}

pub(super) fn language(locale: &str) -> Language {
    if locale.starts_with("ko") { Language::Korean } else { Language::English }
}

/// Serenity's kinds of interaction share these fields, and no trait.
macro_rules! caller {
    ($interaction:expr, $message:expr) => {{
        let member: Option<&Member> = $interaction.member.as_ref().map(|member| -> &Member { member });
        let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
        Caller {
            event: EventId($interaction.id.get()),
            guild: $interaction.guild_id.map_or(GuildId::DIRECT, |guild| GuildId(guild.get())),
            channel: ChannelId($interaction.channel_id.get()),
            message: $message,
            player: UserId($interaction.user.id.get()),
            manages: permissions.intersects(Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR),
            language: language(&$interaction.locale),
            now: Timestamp::now(),
        }
    }};
}

/// The ask is `None` if it is not one of this bot's, or has no user.
pub(super) fn read(interaction: &Interaction) -> Option<(Caller, Option<Ask>)> {
    let (caller, ask) = match interaction {
        Interaction::Command(command) => {
            (caller!(command, None), slash(&command.data, command.attachment_size_limit as usize))
        }
        Interaction::Component(press) => (
            caller!(press, Some(MessageId(press.message.id.get()))),
            custom_id::read(&press.data.custom_id).map(Ask::Press),
        ),
        Interaction::Autocomplete(typing) => {
            let (option, typed) = typing.data.autocomplete().map_or(("", ""), |focused| (focused.name, focused.value));
            (
                caller!(typing, None),
                Some(Ask::Autocomplete {
                    command: typing.data.name.clone(),
                    option: option.into(),
                    typed: typed.into(),
                }),
            )
        }
        Interaction::Modal(submit) => {
            let text = |name: &str| {
                submit.data.components.iter().flat_map(|row| &row.components).find_map(|component| match component {
                    ActionRowComponent::InputText(input) if input.custom_id == name => {
                        input.value.clone().filter(|value| !value.trim().is_empty())
                    }
                    _ => None,
                })
            };
            let (cards, upload_limit) =
                (Some(text("cards").unwrap_or_default()), submit.attachment_size_limit as usize);
            let simulate = Simulate {
                cards,
                strategy: text("strategy"),
                rules: text("rules"),
                bet: text("bet"),
                upload_limit,
                ..Simulate::default()
            };
            (caller!(submit, None), (submit.data.custom_id == CARDS_BOX).then(|| Ask::Simulate(Box::new(simulate))))
        }
        _ => return None,
    };
    // Serenity makes a missing user into user 1, whose wallet would be shared by all such callers.
    let ask = ask.filter(|_| caller.player != UserId(1));
    Some((caller, ask))
}

fn slash(data: &CommandData, upload_limit: usize) -> Option<Ask> {
    let given = |name: &str| data.options.iter().find(|option| option.name == name).map(|option| &option.value);
    let text = |name: &str| match given(name)? {
        Given::String(text) => Some(text.clone()),
        _ => None,
    };
    let number = |name: &str| given(name).and_then(Given::as_i64);
    let flag = |name: &str| given(name).and_then(Given::as_bool);
    let file = |name: &str| data.resolved.attachments.get(&given(name)?.as_attachment_id()?).cloned();
    let other = given("user").and_then(Given::as_user_id);
    let (user, is_bot) = (
        other.map(|id| UserId(id.get())),
        other.and_then(|id| data.resolved.users.get(&id)).is_some_and(|user| user.bot),
    );
    let member = user.map(|id| economy::Member { id, is_bot });
    if let Some(target) = data.target_id {
        let message = data.resolved.messages.get(&target.to_message_id())?;
        let is_media = |file: &&Attachment| {
            file.content_type
                .as_ref()
                .is_some_and(|kind| ["image/", "video/", "audio/"].iter().any(|media| kind.starts_with(media)))
        };
        let (cards, file) =
            (Some(message.content.clone()), message.attachments.iter().find(|file| !is_media(file)).cloned());
        return Some(Ask::Simulate(Box::new(Simulate {
            cards,
            file,
            from_message: true,
            upload_limit,
            ..Simulate::default()
        })));
    }
    Some(Ask::Command(match data.name.as_str() {
        "simulate" => {
            return Some(Ask::Simulate(Box::new(Simulate {
                cards: text("cards"),
                file: file("file"),
                from_message: false,
                strategy: text("strategy"),
                chart: file("chart"),
                rules: text("rules"),
                bet: text("bet"),
                rounds: number("rounds"),
                seed: number("seed"),
                upload_limit,
            })));
        }
        "odds" => {
            return Some(Ask::Odds(Question {
                hand: text("hand"),
                dealer: text("dealer"),
                rules: text("rules"),
                strategy: text("strategy"),
            }));
        }
        "blackjack" => Command::Deal(Deal { bet: text("bet"), rules: text("rules") }),
        "table" => Command::Table(OpenTable { bet: text("bet"), rules: text("rules") }),
        "insurance" => Command::Move(if flag("take").unwrap_or(true) { Move::Insure } else { Move::Decline }),
        "balance" => Command::Balance(user),
        "daily" => Command::Daily,
        "give" => Command::Give(Give { to: member?, amount: number("amount")? }),
        "adjust" => Command::Adjust(Adjust { player: member?, amount: number("amount")?, reason: text("reason") }),
        "season" => Command::Season,
        "settings" => Command::Settings(Box::new(Configure {
            reset: flag("reset").unwrap_or(false),
            rules: text("rules"),
            min_bet: number("min-bet"),
            max_bet: number("max-bet"),
            starting_balance: number("starting-balance"),
            debt: flag("debt"),
            daily: number("daily"),
            currency: text("currency"),
            language: text("language")
                .map(|name| name.parse().map_or(LanguageChoice::EachPlayersOwn, LanguageChoice::Fixed)),
            timezone: text("timezone"),
        })),
        "stats" => Command::Stats(user),
        "history" => Command::History(user),
        "leaderboard" => Command::Leaderboard(text("by").map_or(Some(Ranking::Balance), |by| by.parse().ok())?),
        "verify" => Command::Verify(Verify { hand: text("hand"), seed: text("seed") }),
        "forget" => Command::Forget,
        "help" => Command::Help,
        name => Command::Move(name.parse().ok()?),
    }))
}
