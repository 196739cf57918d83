//! An interaction, reduced to what the bot uses.

use jiff::Timestamp;
use serenity::all::{ActionRow, ActionRowComponent, CommandData, Interaction, Member, Permissions};

use crate::casino::Caller;
use crate::store::{ChannelId, EventId, GuildId, Language, MessageId, UserId};

/// Serenity turns a missing user into this one, whose wallet all such callers would share.
const MISSING_USER: UserId = UserId(1);

/// Who asks for what.
pub(super) struct Incoming {
    pub caller: Caller,
    /// The largest file that an answer may attach, in bytes.
    pub upload_limit: usize,
    pub input: Input,
}

/// What the user did.
pub(super) enum Input {
    Command(Box<CommandData>),
    /// An option is being typed.
    Autocomplete(Box<CommandData>),
    Button {
        id: String,
    },
    Form(Form),
}

/// A box that was filled in and submitted.
pub(super) struct Form {
    pub id: String,
    rows: Vec<ActionRow>,
}

impl Form {
    /// What was typed into an input. `None` if it was left empty.
    pub fn text(&self, input_id: &str) -> Option<String> {
        for component in self.rows.iter().flat_map(|row| &row.components) {
            if let ActionRowComponent::InputText(input) = component
                && input.custom_id == input_id
            {
                return input.value.clone().filter(|value| !value.trim().is_empty());
            }
        }
        None
    }
}

/// The bot's language for one of Discord's locales.
pub(super) fn language(locale: &str) -> Language {
    if locale.starts_with("ko") { Language::Korean } else { Language::English }
}

/// Serenity's kinds of interaction have these fields in common, and no trait for them.
macro_rules! incoming {
    ($interaction:ident, $message:expr, $input:expr) => {{
        let member: Option<&Member> = $interaction.member.as_ref().map(|member| -> &Member { member });
        let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
        let caller = Caller {
            event: EventId($interaction.id.get()),
            guild: $interaction.guild_id.map_or(GuildId::DIRECT, |guild| GuildId(guild.get())),
            channel: ChannelId($interaction.channel_id.get()),
            message: $message,
            player: UserId($interaction.user.id.get()),
            manages: permissions.intersects(Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR),
            language: language(&$interaction.locale),
            now: Timestamp::now(),
        };
        Incoming { caller, upload_limit: $interaction.attachment_size_limit as usize, input: $input }
    }};
}

impl Incoming {
    /// Fails with the reason if the interaction is of no kind that the bot serves.
    pub fn read(interaction: Interaction) -> Result<Self, String> {
        let incoming = match interaction {
            Interaction::Command(command) => incoming!(command, None, Input::Command(Box::new(command.data))),
            Interaction::Autocomplete(typing) => incoming!(typing, None, Input::Autocomplete(Box::new(typing.data))),
            Interaction::Component(press) => {
                incoming!(press, Some(MessageId(press.message.id.get())), Input::Button { id: press.data.custom_id })
            }
            Interaction::Modal(submit) => {
                incoming!(submit, None, Input::Form(Form { id: submit.data.custom_id, rows: submit.data.components }))
            }
            other => return Err(format!("its type is {:?}", other.kind())),
        };
        if incoming.caller.player == MISSING_USER {
            return Err("it has no `member` and no `user`".into());
        }
        Ok(incoming)
    }
}
