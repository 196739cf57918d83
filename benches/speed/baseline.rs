//! The least that a serenity bot can do: answer everything with one fixed picture.

use serenity::all::*;

struct Handler(Vec<u8>);

#[serenity::async_trait]
impl EventHandler for Handler {
    async fn interaction_create(&self, context: Context, interaction: Interaction) {
        let message =
            CreateInteractionResponseMessage::new().add_file(CreateAttachment::bytes(self.0.clone(), "table.png"));
        let answer = CreateInteractionResponse::Message(message.allowed_mentions(CreateAllowedMentions::new()));
        interaction.command().unwrap().create_response(&context, answer).await.unwrap();
    }
}

#[tokio::main]
pub async fn run() {
    let [token, url] = ["DISCORD_TOKEN", "DISCORD_API_URL"].map(|name| std::env::var(name).unwrap());
    let http = HttpBuilder::new(token).proxy(&url).ratelimiter_disabled(true).build();
    let handler = Handler((0..26_000).map(|_| rand::random()).collect());
    let mut client = ClientBuilder::new_with_http(http, GatewayIntents::empty()).event_handler(handler).await.unwrap();
    *client.ws_url.lock().await = url.replace("http", "ws");
    client.start().await.unwrap();
}
