//! Serenity's client for one shard.
//!
//! It runs on a thread of its own. After some close codes serenity spins on the closed socket without yielding, which
//! would stop everything else on that thread.

use std::sync::Arc;
use std::time::Duration;

use serenity::all::{
    ApplicationId, ClientBuilder, ConnectionStage, Context, Event, GatewayIntents, Http, RawEventHandler, ShardManager,
};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::discord::dispatch::interactions::Interactions;

/// A thread that has not yielded for this long is spinning.
const SPINNING_AFTER: Duration = Duration::from_secs(5);
/// How long a client that is dropped gets to close its connection.
const CLOSE_TIME: Duration = Duration::from_secs(1);

/// What a client needs to log in.
pub struct Login {
    pub http: Http,
    pub url: String,
    pub shard: u32,
    pub total_shards: u32,
}

/// What a client tells its supervisor.
pub enum News {
    Ready(ApplicationId),
    Resumed,
    Ended(serenity::Result<()>),
}

/// What serenity knows of the shard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It has no connection.
    Closed,
    Connecting,
    /// The latency changes with each heartbeat that Discord answers.
    Connected {
        latency: Option<Duration>,
    },
    Spinning,
}

/// A running client. Dropping it closes its connection.
pub struct ShardClient {
    pub news: UnboundedReceiver<News>,
    manager: Arc<ShardManager>,
    thread: Arc<Thread>,
    tasks: TaskTracker,
}

impl ShardClient {
    /// Begins to log in. Closing the connection will run as one of `tasks`, so that a stop waits for it.
    pub async fn start(login: Login, interactions: Arc<Interactions>, tasks: TaskTracker) -> serenity::Result<Self> {
        let thread = Arc::new(Thread::start()?);
        let (sender, news) = unbounded_channel();
        let handler = Handler { interactions, main_runtime: Handle::current(), news: sender.clone() };
        let builder = ClientBuilder::new_with_http(login.http, GatewayIntents::empty()).raw_event_handler(handler);
        let mut client = thread.handle.spawn(builder.into_future()).await.map_err(std::io::Error::from)??;
        // Serenity falls back to Discord's own address if its look-up fails, whatever `DISCORD_API_URL` says.
        *client.ws_url.lock().await = login.url;

        let manager = Arc::clone(&client.shard_manager);
        thread.handle.spawn(async move {
            let outcome = client.start_shard(login.shard, login.total_shards).await;
            tell(&sender, News::Ended(outcome));
        });
        Ok(Self { news, manager, thread, tasks })
    }

    /// Asks serenity how the shard is, and ends a spin if it finds one.
    pub async fn status(&self) -> Status {
        let is_spinning = timeout(SPINNING_AFTER, self.thread.handle.spawn(async {})).await.is_err();
        let runners = self.manager.runners.lock().await;
        let Some(runner) = runners.values().next() else { return Status::Closed };
        if is_spinning {
            // The spin ends when a write to the closed socket fails.
            runner.runner_tx.set_activity(None);
            return Status::Spinning;
        }
        match runner.stage {
            ConnectionStage::Connected => Status::Connected { latency: runner.latency },
            _ => Status::Connecting,
        }
    }
}

impl Drop for ShardClient {
    fn drop(&mut self) {
        let manager = Arc::clone(&self.manager);
        let thread = Arc::clone(&self.thread);
        self.tasks.spawn(async move {
            // A connection that is stuck cannot be closed, and ends with the thread.
            let _ = timeout(CLOSE_TIME, manager.shutdown_all()).await;
            drop(thread);
        });
    }
}

/// A runtime with one thread. Dropping it ends every task that serenity has spawned there.
struct Thread {
    handle: Handle,
    /// `None` only while it is being dropped.
    runtime: Option<Runtime>,
}

impl Thread {
    fn start() -> std::io::Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).thread_name("shard").enable_all().build()?;
        Ok(Self { handle: runtime.handle().clone(), runtime: Some(runtime) })
    }
}

/// Dropping a runtime inside another would panic.
impl Drop for Thread {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// Passes each event on. It takes raw events, as an interaction that serenity cannot parse reaches no other handler.
struct Handler {
    interactions: Arc<Interactions>,
    main_runtime: Handle,
    news: UnboundedSender<News>,
}

#[serenity::async_trait]
impl RawEventHandler for Handler {
    async fn raw_event(&self, _: Context, event: Event) {
        match event {
            Event::Ready(login) => tell(&self.news, News::Ready(login.ready.application.id)),
            Event::Resumed(_) => tell(&self.news, News::Resumed),
            event => {
                self.main_runtime.spawn(Arc::clone(&self.interactions).receive(Box::new(event)));
            }
        }
    }
}

fn tell(supervisor: &UnboundedSender<News>, news: News) {
    // Once the supervisor has dropped the client, its news is of no interest.
    let _ = supervisor.send(news);
}
