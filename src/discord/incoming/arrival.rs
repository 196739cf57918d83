//! An interaction, reduced to what the bot uses.

use jiff::Timestamp;
use serde_json::Value;
use serenity::all::{
    ActionRow, ActionRowComponent, CommandData, ComponentInteractionDataKind, Event, Interaction, Member, Message,
    MessageFlags, Permissions, User,
};
use tracing::warn;

use super::lenient;
use crate::casino::Caller;
use crate::discord::delivery::responder::Token;
use crate::discord::metrics::InteractionKind;
use crate::store::{ChannelId, EventId, GuildId, Language, MessageId, UserId};
use crate::view::limits;

/// The largest file, whatever a server allows. It leaves room in the request for a picture and the text.
const MAX_UPLOAD: usize = limits::REQUEST_BYTES - (1 << 20);

/// The id that serenity gives a missing user. Such callers are refused, as they would all share one wallet.
const MISSING_USER: UserId = UserId(1);

/// An interaction that has just come, with all that is needed to answer it even if it cannot be read.
pub struct Arrival {
    pub token: Token,
    pub kind: InteractionKind,
    pub language: Language,
    /// The error says why it cannot be read.
    pub incoming: Result<Incoming, String>,
}

impl Arrival {
    /// `None` for any other event.
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::InteractionCreate(created) => Some(Self::readable(created.interaction)),
            Event::Unknown(unknown) if unknown.kind == "INTERACTION_CREATE" => match lenient::read(&unknown.value) {
                Ok(interaction) => Some(Self::readable(interaction)),
                Err(why) => Self::unreadable(&unknown.value, why),
            },
            _ => None,
        }
    }

    fn readable(interaction: Interaction) -> Self {
        let application = interaction.application_id();
        let token = Token { application, interaction: interaction.id(), secret: interaction.token().into() };
        let (kind, locale) = match &interaction {
            Interaction::Autocomplete(typing) => (InteractionKind::Autocomplete, typing.locale.as_str()),
            Interaction::Component(press) => (InteractionKind::Button, press.locale.as_str()),
            Interaction::Command(command) => (InteractionKind::Command, command.locale.as_str()),
            Interaction::Modal(submit) => (InteractionKind::Command, submit.locale.as_str()),
            _ => (InteractionKind::Command, ""),
        };
        Self { token, kind, language: language(locale), incoming: Incoming::read(interaction) }
    }

    fn unreadable(raw: &Value, why: String) -> Option<Self> {
        let (Ok(id), Some(token)) = (serde_json::from_value(raw["id"].clone()), raw["token"].as_str()) else {
            warn!("an interaction could not be read or answered: {why}");
            return None;
        };
        let application = serde_json::from_value(raw["application_id"].clone()).unwrap_or_default();
        // In Discord's numbering, an interaction of type 4 is an autocomplete.
        Some(Self {
            token: Token { application, interaction: id, secret: token.into() },
            kind: if raw["type"] == 4 { InteractionKind::Autocomplete } else { InteractionKind::Command },
            language: language(raw["locale"].as_str().unwrap_or_default()),
            incoming: Err(why),
        })
    }
}

/// Who asks for what.
pub struct Incoming {
    pub caller: Caller,
    /// The largest file that an answer may attach, in bytes.
    pub upload_limit: usize,
    /// The message whose button was pressed.
    pub pressed: Option<Pressed>,
    pub input: Input,
}

/// A message with buttons, as Discord had it when one was pressed.
pub struct Pressed {
    pub id: MessageId,
    pub is_private: bool,
    pub footer: Option<String>,
    /// The numbers of the items that were chosen, if it was a menu that was used.
    pub chosen: Vec<usize>,
}

impl Pressed {
    fn of(message: &Message) -> Self {
        let is_private = message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        let footer = message.embeds.first().and_then(|embed| embed.footer.as_ref()).map(|footer| footer.text.clone());
        Self { id: MessageId(message.id.get()), is_private, footer, chosen: Vec::new() }
    }
}

/// What the user did.
pub enum Input {
    Command(Box<CommandData>),
    /// An option is being typed.
    Autocomplete(Box<CommandData>),
    Button {
        id: String,
    },
    Form(Form),
}

/// A modal that was filled in and submitted.
pub struct Form {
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
fn language(locale: &str) -> Language {
    if locale.starts_with("ko") { Language::Korean } else { Language::English }
}

/// The name that Discord shows for a user: their nickname in the server, or else their own.
pub fn display_name(nickname: Option<&str>, user: &User) -> String {
    nickname.or(user.global_name.as_deref()).unwrap_or(&user.name).into()
}

/// Builds an `Incoming`. It is a macro because serenity's kinds of interaction share these fields but no trait.
macro_rules! incoming {
    ($interaction:ident, $pressed:expr, $input:expr) => {{
        let pressed: Option<Pressed> = $pressed;
        let member: Option<&Member> = $interaction.member.as_ref().map(|member| -> &Member { member });
        let permissions = member.and_then(|member| member.permissions).unwrap_or_default();
        let caller = Caller {
            event: EventId($interaction.id.get()),
            guild: $interaction.guild_id.map_or(GuildId::DIRECT, |guild| GuildId(guild.get())),
            channel: ChannelId($interaction.channel_id.get()),
            message: pressed.as_ref().map(|pressed| pressed.id),
            player: UserId($interaction.user.id.get()),
            name: display_name(member.and_then(|member| member.nick.as_deref()), &$interaction.user),
            manages: permissions.intersects(Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR),
            language: language(&$interaction.locale),
            now: Timestamp::now(),
        };
        let upload_limit = MAX_UPLOAD.min($interaction.attachment_size_limit as usize);
        Incoming { caller, upload_limit, pressed, input: $input }
    }};
}

impl Incoming {
    /// Fails with the reason if the interaction is of no kind that the bot serves.
    fn read(interaction: Interaction) -> Result<Self, String> {
        let incoming = match interaction {
            Interaction::Command(command) => incoming!(command, None, Input::Command(Box::new(command.data))),
            Interaction::Autocomplete(typing) => incoming!(typing, None, Input::Autocomplete(Box::new(typing.data))),
            Interaction::Component(press) => {
                let mut pressed = Pressed::of(&press.message);
                if let ComponentInteractionDataKind::StringSelect { values } = &press.data.kind {
                    pressed.chosen = values.iter().filter_map(|value| value.parse().ok()).collect();
                }
                incoming!(press, Some(pressed), Input::Button { id: press.data.custom_id })
            }
            Interaction::Modal(submit) => {
                let form = Form { id: submit.data.custom_id, rows: submit.data.components };
                incoming!(submit, submit.message.as_deref().map(Pressed::of), Input::Form(form))
            }
            other => return Err(format!("its type is {:?}", other.kind())),
        };
        if incoming.caller.player == MISSING_USER {
            return Err("it has no `member` and no `user`".into());
        }
        Ok(incoming)
    }
}
