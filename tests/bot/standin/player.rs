//! Someone at a Discord client.

use std::time::{Duration, Instant};

use axum::body::Bytes;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Call, Discord, Route, WAIT_LIMIT, codes, next_id};

/// This id is a bot's.
pub const BOT_USER: u64 = 900;

pub fn message(id: u64, content: &str) -> Value {
    json!({
        "id": id.to_string(), "channel_id": "77", "author": {"id": "900", "username": "dealer"}, "content": content,
        "timestamp": "2027-01-01T00:00:00Z", "tts": false, "mention_everyone": false, "mentions": [], "mention_roles": [],
        "attachments": [], "embeds": [], "pinned": false, "type": 0,
    })
}

#[derive(Clone)]
pub struct Player {
    pub discord: Discord,
    /// 0 for direct messages.
    pub guild: u64,
    pub channel: u64,
    pub id: u64,
    pub locale: &'static str,
    pub nickname: Option<&'static str>,
    pub manages: bool,
}

impl Discord {
    pub fn player(&self, guild: u64, id: u64) -> Player {
        Player { discord: self.clone(), guild, channel: 77, id, locale: "en-US", nickname: None, manages: false }
    }

    /// Hosts a file, and describes it as an attachment.
    pub fn attach(&self, name: &str, bytes: impl Into<Bytes>) -> Value {
        let bytes = bytes.into();
        let url = format!("{}/attachments/{name}", self.url);
        let attachment =
            json!({"id": next_id().to_string(), "filename": name, "size": bytes.len(), "url": url, "proxy_url": url});
        self.state().files.insert(name.into(), bytes);
        attachment
    }

    /// An attachment whose download waits until a file named `late` is attached.
    pub fn attach_late(&self) -> Value {
        let mut attachment = self.attach("empty", "");
        attachment["url"] = format!("{}/attachments/late", self.url).into();
        attachment
    }

    pub fn send(&self, interaction: &Value) -> Exchange {
        let exchange = Exchange { calls: self.expect(interaction), sent: Instant::now() };
        self.dispatch(interaction);
        exchange
    }
}

impl Player {
    pub fn interaction(&self, kind: u64, data: Value) -> Value {
        let id = next_id();
        let user =
            json!({"id": self.id.to_string(), "username": "someone", "global_name": format!("Player{}", self.id)});
        let mut interaction = json!({
            "id": id.to_string(), "application_id": "900", "type": kind, "token": format!("secret-token-{id}"), "version": 1, "channel_id": self.channel.to_string(),
            "locale": self.locale, "entitlements": [], "attachment_size_limit": 10 << 20, "data": data,
        });
        if self.guild == 0 {
            interaction["user"] = user;
        } else {
            let permissions = if self.manages { "32" } else { "0" };
            interaction["guild_id"] = self.guild.to_string().into();
            interaction["member"] = json!({"user": user, "nick": self.nickname, "roles": [], "deaf": false, "mute": false, "flags": 0, "permissions": permissions});
        }
        interaction
    }

    /// Only registered commands and options can be typed, as in the client.
    pub fn typing(&self, name: &str, options: Value) -> Value {
        let mut data = json!({"id": "5", "name": name, "type": 1, "options": [], "resolved": {}});
        let state = self.discord.state();
        let command =
            state.commands.iter().find(|command| command["name"] == name).unwrap_or_else(|| panic!("no /{name}"));
        for (name, given) in options.as_object().unwrap() {
            let known = command["options"].as_array().unwrap().iter().find(|option| option["name"] == *name);
            let kind = known.unwrap_or_else(|| panic!("no option {name}"))["type"].as_u64().unwrap();
            let mut value = given.clone();
            if kind == 3 && given.is_number() {
                value = given.to_string().into();
            } else if kind == 6 {
                value = given.to_string().into();
                data["resolved"]["users"][given.to_string()] =
                    json!({"id": value, "username": format!("Player{given}"), "bot": *given == BOT_USER});
            } else if kind == 11 {
                value = given["id"].clone();
                data["resolved"]["attachments"][value.as_str().unwrap()] = given.clone();
            }
            data["options"].as_array_mut().unwrap().push(json!({"name": name, "type": kind, "value": value}));
        }
        self.interaction(codes::COMMAND, data)
    }

    pub fn pressing(&self, on: &Reply, label: &str) -> Value {
        let button = on
            .buttons
            .iter()
            .find(|button| button.0.starts_with(label))
            .unwrap_or_else(|| panic!("no {label} in {on:?}"));
        let mut press = self.pressing_id(on.message, &button.1);
        press["message"]["flags"] = if on.private { 64 } else { 0 }.into();
        press["message"]["embeds"] = json!([{"footer": on.data["embeds"][0]["footer"]}]);
        press
    }

    pub fn pressing_id(&self, on_message: u64, custom_id: &str) -> Value {
        let mut interaction = self.interaction(codes::PRESS, json!({"custom_id": custom_id, "component_type": 2}));
        interaction["message"] = message(on_message, "");
        interaction
    }

    /// Presses a button that the player saw on `seen`, as Discord would: it checks the press against its own copy of
    /// the message, and sends that copy along. `None` if the button has gone from it, or is disabled.
    pub fn tap(&self, seen: &Reply, label: &str) -> Option<Exchange> {
        let copy = self.discord.shown(seen.message);
        let id = self.pressing(seen, label)["data"]["custom_id"].take();
        let is_there = copy.buttons.iter().any(|button| button.1 == id) && copy.offers(label);
        is_there.then(|| self.discord.send(&self.pressing(&copy, label)))
    }

    pub async fn run(&self, name: &str, options: Value) -> Reply {
        self.discord.send(&self.typing(name, options)).reply().await
    }

    pub async fn press(&self, on: &Reply, label: &str) -> Reply {
        self.discord.send(&self.pressing(on, label)).reply().await
    }

    /// Chooses the items with these labels in the message's menu.
    pub async fn choose(&self, on: &Reply, labels: &[&str]) -> Reply {
        let menu = &on.data["components"][0]["components"][0];
        let options = menu["options"].as_array().unwrap();
        let value = |label: &&str| options.iter().find(|option| option["label"] == *label).unwrap()["value"].clone();
        let mut choice = self.pressing_id(on.message, menu["custom_id"].as_str().unwrap());
        choice["data"]["component_type"] = 3.into();
        choice["data"]["values"] = labels.iter().map(value).collect();
        self.discord.send(&choice).reply().await
    }

    /// Presses a button that opens a box with one input, and submits this text in it.
    pub async fn fill_in(&self, on: &Reply, label: &str, text: &str) -> Reply {
        let modal = self.press(on, label).await.data;
        let input =
            json!({"type": 4, "custom_id": modal["components"][0]["components"][0]["custom_id"], "value": text});
        let data = json!({"custom_id": modal["custom_id"], "components": [{"type": 1, "components": [input]}]});
        let mut submit = self.interaction(codes::FORM, data);
        submit["message"] = message(on.message, "");
        self.discord.send(&submit).reply().await
    }

    pub async fn menu(&self, content: &str, attachments: Value) -> Reply {
        let mut target = message(6, content);
        target["attachments"] = attachments;
        self.menu_on(target).await
    }

    pub async fn menu_on(&self, target: Value) -> Reply {
        let data = json!({"id": "5", "name": "Simulate cards", "type": 3, "target_id": "6", "resolved": {"messages": {"6": target}}});
        self.discord.send(&self.interaction(codes::COMMAND, data)).reply().await
    }
}

pub struct Exchange {
    pub calls: UnboundedReceiver<Call>,
    pub sent: Instant,
}

impl Exchange {
    pub async fn call(&mut self) -> Call {
        tokio::time::timeout(WAIT_LIMIT, self.calls.recv()).await.expect("no answer came").unwrap()
    }

    /// The message that the player ends up seeing.
    pub async fn reply(&mut self) -> Reply {
        let mut call = self.call().await;
        let kind = call.callback_type().unwrap_or(0);
        while call.route == Route::Delete || call.is_deferral() {
            call = self.call().await;
        }
        Reply { kind, wait: call.at - self.sent, ..Reply::of(call) }
    }
}

#[derive(Clone)]
pub struct Reply {
    /// The type of the first answer: one of [`codes`](super::codes).
    pub kind: u64,
    pub wait: Duration,
    pub message: u64,
    pub private: bool,
    /// All of the embed's words.
    pub text: String,
    /// Labels and ids.
    pub buttons: Vec<(String, String)>,
    pub files: Vec<(String, Bytes)>,
    pub data: Value,
}

impl std::fmt::Debug for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "type {}, private {}:\n{}\n{:?}", self.kind, self.private, self.text, self.buttons)
    }
}

impl Reply {
    pub fn of(mut call: Call) -> Self {
        let data = if call.route == Route::Callback { call.json["data"].take() } else { call.json };
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let embed = &data["embeds"][0];
        let fields =
            list(&embed["fields"]).into_iter().flat_map(|field| [field["name"].clone(), field["value"].clone()]);
        let words = [embed["title"].clone(), embed["description"].clone()]
            .into_iter()
            .chain(fields)
            .chain([embed["footer"]["text"].clone()]);
        let text = words.filter_map(|words| words.as_str().map(String::from)).collect::<Vec<_>>().join("\n");
        let buttons = list(&data["components"]).into_iter().flat_map(|row| list(&row["components"]));
        let buttons = buttons
            .filter(|button| button["type"] == 2)
            .map(|button| (button["label"].as_str().unwrap().into(), button["custom_id"].as_str().unwrap().into()))
            .collect();
        Self {
            kind: 0,
            wait: Duration::ZERO,
            message: call.message,
            private: data["flags"] == 64,
            text,
            buttons,
            files: call.files,
            data,
        }
    }

    /// The buttons' labels.
    pub fn rows(&self) -> Vec<Vec<&str>> {
        self.labels(|_| true)
    }

    pub fn disabled(&self) -> Vec<&str> {
        self.labels(|button| button["disabled"] == true).concat()
    }

    fn labels(&self, keep: fn(&Value) -> bool) -> Vec<Vec<&str>> {
        let rows =
            self.data["components"].as_array().into_iter().flatten().map(|row| row["components"].as_array().unwrap());
        rows.map(|row| {
            row.iter().filter(|button| keep(button)).map(|button| button["label"].as_str().unwrap()).collect()
        })
        .collect()
    }

    /// A finished solo hand's result, from its title.
    pub fn net(&self) -> f64 {
        let title = self.data["embeds"][0]["title"].as_str().unwrap();
        title.split_once(" · ").map_or(0.0, |(_, net)| net.split(' ').next().unwrap().replace(',', "").parse().unwrap())
    }

    /// Whether a table marks one of the player's hands as having a decision.
    pub fn waits_for(&self, player: &Player) -> bool {
        self.text.lines().any(|line| line.contains(&format!("Player{} ", player.id)) && line.contains('▶'))
    }

    /// Whether it has such a button that can be pressed.
    pub fn offers(&self, label: &str) -> bool {
        self.buttons.iter().any(|button| button.0.starts_with(label) && !self.disabled().contains(&button.0.as_str()))
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text.contains(words), "no {words:?} in {self:?}");
        self
    }

    #[track_caller]
    pub fn refuses(&self, words: &str) {
        assert!(self.private, "not private: {self:?}");
        self.says(words);
    }

    /// The word that follows these.
    #[track_caller]
    pub fn after(&self, words: &str) -> String {
        self.says(words);
        self.text
            .split_once(words)
            .unwrap()
            .1
            .chars()
            .take_while(|c| c.is_alphanumeric() || "+-.".contains(*c))
            .collect()
    }
}
