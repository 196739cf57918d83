//! Telling Discord of the commands, and telling the operator what a first start needs.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, CommandId, Permissions};
use tracing::{debug, error, info, warn};

use crate::discord::bot::Bot;
use crate::discord::commands::list::COMMANDS;
use crate::discord::delivery::backoff::Backoff;
use crate::discord::delivery::rest::Rest;
use crate::discord::delivery::rest_error::RestError;
use crate::view;

/// What the invite link asks for. Only edits with the bot's own token need these; answers to interactions do not.
/// Discord denies embeds and files wherever it denies sending, and threads have a permission of their own.
const PERMISSIONS: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// The type of the command that launches an application's Activity.
const ENTRY_POINT: u8 = 4;

/// A command in Discord's answer to the registration.
#[derive(Deserialize)]
struct Registered {
    name: String,
    id: CommandId,
}

/// The link that adds the bot to a server.
pub fn invite_link(application: ApplicationId) -> String {
    let page = "https://discord.com/oauth2/authorize";
    format!("{page}?client_id={application}&scope=bot+applications.commands&permissions={}", PERMISSIONS.bits())
}

/// Registers the commands, and tries again until that works.
pub async fn set_up(bot: Arc<Bot>, application: ApplicationId) {
    check_endpoint(&bot.rest, application).await;

    let goes_on = |error: &RestError, pause: Duration| {
        error!("the commands could not be registered; trying again in {} s: {error}", pause.as_secs());
        true
    };
    if Backoff::PATIENT.retry(|| register(&bot.rest, application), goes_on).await.is_ok() {
        bot.is_registered.store(true, Relaxed);
        info!("the commands are registered");
    }
}

/// Logs an error if the application has an Interactions Endpoint URL. Discord then sends none over the gateway.
async fn check_endpoint(rest: &Rest, application: ApplicationId) {
    match rest.get::<Value>("/applications/@me").await {
        Ok(settings) if settings["interactions_endpoint_url"].as_str().is_some_and(|url| !url.is_empty()) => error!(
            "no command will reach this bot, because its application has an Interactions Endpoint URL. Clear that field \
             at https://discord.com/developers/applications/{application}/information, and save"
        ),
        Ok(_) => {}
        Err(error) => warn!("could not check whether the application has an Interactions Endpoint URL: {error}"),
    }
}

async fn register(rest: &Rest, application: ApplicationId) -> Result<(), RestError> {
    let path = format!("/applications/{application}/commands");
    let mut commands: Vec<Value> = COMMANDS.iter().map(|command| json!(command.declaration())).collect();
    // The list replaces all that is there, and Discord refuses one that would remove an Activity's entry point.
    match rest.get::<Vec<Value>>(&format!("{path}?with_localizations=true")).await {
        Ok(existing) => commands.extend(existing.into_iter().filter(|command| command["type"] == ENTRY_POINT)),
        Err(error) if error.is_final() => debug!("the registered commands could not be listed: {error}"),
        Err(error) => return Err(error),
    }
    let response = rest.send_as_bot(rest.pace().await, Method::PUT, &path, Some(&json!(commands).into())).await?;
    let registered: Vec<Registered> = response.json().await?;
    view::set_command_ids(registered.into_iter().map(|command| (command.name, command.id.get())).collect());
    Ok(())
}
