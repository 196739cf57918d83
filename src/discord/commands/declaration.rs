//! What a command is. Each feature declares its commands with [`command!`], and `list.rs` lists them.

use futures_util::future::BoxFuture;
use serenity::all::{CommandData, CommandType, CreateCommand, InstallationContext, InteractionContext, Permissions};

use super::options::{Given, OptionSpec, Translated};
use crate::discord::context::Context;
use crate::discord::delivery::responder::{Deferral, Response};

/// Declares a slash command: a struct with a field for each option, and what Discord is told of it.
///
/// The texts are keys in `messages.ftl`: a name and a description for the command, and for each option. Discord wants
/// required options first.
///
/// ```text
/// command! {
///     Give("command-give", "command-give-about") for Access::Server {
///         user: Member = option!("option-user", "about-player"),
///         amount: i64 = option!("option-amount", "about-gift").at_least(1),
///     }
/// }
/// ```
macro_rules! command {
    ($name:ident($name_key:literal, $about_key:literal) for Access::$access:ident {
        $($field:ident: $type:ty = $option:expr),* $(,)?
    }) => {
        pub struct $name {
            $($field: $type,)*
        }

        impl $crate::discord::commands::declaration::Declared for $name {
            fn spec() -> $crate::discord::commands::declaration::CommandSpec {
                $crate::discord::commands::declaration::CommandSpec {
                    name: $crate::discord::commands::options::translated!($name_key),
                    about: Some($crate::discord::commands::options::translated!($about_key)),
                    access: $crate::discord::commands::declaration::Access::$access,
                    options: vec![$($crate::discord::commands::options::OptionOf::<$type>::into_spec($option),)*],
                }
            }

            fn read(_arguments: &mut $crate::discord::commands::declaration::Arguments<'_>) -> Option<Self> {
                Some(Self {
                    $($field: $crate::discord::commands::options::Argument::read(_arguments.next_option())?,)*
                })
            }
        }
    };
}

pub(crate) use command;

/// Who is offered a command. A server can override this in Discord, so the casino checks permissions too.
#[derive(Clone, Copy)]
pub enum Access {
    /// In servers and in direct messages.
    Anywhere,
    Server,
    Managers,
}

/// All that is declared of one command.
pub struct CommandSpec {
    pub name: Translated,
    /// `None` for an entry in a message's menu, which has no description.
    pub about: Option<Translated>,
    pub access: Access,
    pub options: Vec<OptionSpec>,
}

/// The half of a command that [`command!`] writes.
pub trait Declared: Sized {
    fn spec() -> CommandSpec;

    /// `None` if the arguments do not fit the declaration, as when a Discord client has cached an older declaration.
    fn read(arguments: &mut Arguments<'_>) -> Option<Self>;
}

/// The half of a command that its feature writes.
pub trait Command: Declared + Send + 'static {
    /// Whether the answer is private. A slow command is acknowledged before its answer exists, and must say so then.
    fn is_private(&self) -> bool {
        false
    }

    /// Whether the command only opens a modal. It is then never acknowledged, as Discord allows no modal after that.
    fn opens_modal(&self) -> bool {
        false
    }

    fn run(self, context: &Context) -> impl Future<Output = Response> + Send;
}

/// What was typed, handed out in the order in which the options are declared.
pub struct Arguments<'a> {
    pub data: &'a CommandData,
    options: std::slice::Iter<'a, OptionSpec>,
}

impl<'a> Arguments<'a> {
    /// What was given for the next option. `None` if it was left out.
    pub fn next_option(&mut self) -> Option<Given<'a>> {
        let spec = self.options.next()?;
        let option = self.data.options.iter().find(|option| option.name == spec.name)?;
        Some(Given { value: &option.value, resolved: &self.data.resolved })
    }
}

/// A command of any type that has been read, and is ready to run.
pub trait Invocation: Send {
    /// How to acknowledge the command if it is slow. `None` if it opens a modal.
    fn deferral(&self) -> Option<Deferral>;

    fn run_boxed(self: Box<Self>, context: &Context) -> BoxFuture<'_, Response>;
}

impl<C: Command> Invocation for C {
    fn deferral(&self) -> Option<Deferral> {
        if self.opens_modal() { None } else { Some(Deferral::Message { private: self.is_private() }) }
    }

    fn run_boxed(self: Box<Self>, context: &Context) -> BoxFuture<'_, Response> {
        Box::pin(self.run(context))
    }
}

/// One command in the list of all.
pub struct CommandEntry {
    pub spec: CommandSpec,
    read: fn(&mut Arguments<'_>) -> Option<Box<dyn Invocation>>,
}

impl CommandEntry {
    /// The entry for a command of this type.
    pub fn of<C: Command>() -> Self {
        Self { spec: C::spec(), read: |arguments| Some(Box::new(C::read(arguments)?)) }
    }

    /// Reads what was typed. `None` if that does not fit the declaration.
    pub fn read(&self, data: &CommandData) -> Option<Box<dyn Invocation>> {
        (self.read)(&mut Arguments { data, options: self.spec.options.iter() })
    }

    /// The command as Discord is told of it.
    pub fn declaration(&self) -> CreateCommand {
        let CommandSpec { name, about, access, options } = &self.spec;
        let command = CreateCommand::new(&name.english).name_localized("ko", &name.korean);
        // Without this the command would inherit user installs, and be offered in servers that have not added the bot.
        let command = command.integration_types(vec![InstallationContext::Guild]);
        let command = match about {
            None => command.kind(CommandType::Message),
            Some(about) => command
                .kind(CommandType::ChatInput)
                .description(&about.english)
                .description_localized("ko", &about.korean)
                .set_options(options.iter().map(|option| option.declaration.clone()).collect()),
        };
        match access {
            Access::Anywhere => command.contexts(vec![InteractionContext::Guild, InteractionContext::BotDm]),
            Access::Server => command.contexts(vec![InteractionContext::Guild]),
            Access::Managers => {
                command.contexts(vec![InteractionContext::Guild]).default_member_permissions(Permissions::MANAGE_GUILD)
            }
        }
    }
}
