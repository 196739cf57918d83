//! The network between the bot and PostgreSQL: it delays, counts, cuts and silences connections.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};

pub struct DatabaseProxy {
    /// The database's URL through the proxy.
    pub url: String,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    connections: AtomicUsize,
    /// Connections with a lower number carry nothing more.
    silent_below: AtomicUsize,
    round_trips: AtomicUsize,
    cut_at_commit: AtomicBool,
}

impl DatabaseProxy {
    /// Each answer is late by `round_trip`.
    pub async fn start(url: &str, round_trip: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = url.split(['@', '/']).nth(3).unwrap().to_owned();
        let url = format!("{}?sslmode=disable", url.replace(&server, &listener.local_addr().unwrap().to_string()));
        let proxy = Self { url, shared: Arc::default() };
        let shared = Arc::clone(&proxy.shared);
        tokio::spawn(async move {
            loop {
                let client = listener.accept().await.unwrap().0;
                let server = TcpStream::connect(&server).await.unwrap();
                client.set_nodelay(true).and(server.set_nodelay(true)).unwrap();
                let number = shared.connections.fetch_add(1, SeqCst);
                let (from_client, to_client) = client.into_split();
                let (from_server, to_server) = server.into_split();
                tokio::spawn(requests(Arc::clone(&shared), number, from_client, to_server, round_trip));
                tokio::spawn(answers(Arc::clone(&shared), from_server, to_client));
            }
        });
        proxy
    }

    pub fn round_trips(&self) -> usize {
        self.shared.round_trips.load(SeqCst)
    }

    /// The next request is stored, and its connection closes instead of answering.
    pub fn cut_at_next_commit(&self) {
        self.shared.cut_at_commit.store(true, SeqCst);
    }

    /// As a firewall does when it forgets them.
    pub fn silence_open_connections(&self) {
        self.shared.silent_below.store(self.shared.connections.load(SeqCst), SeqCst);
    }
}

async fn requests(
    shared: Arc<Shared>,
    number: usize,
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    delay: Duration,
) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(read @ 1..) = from.read(&mut buffer).await {
        if number < shared.silent_below.load(SeqCst) {
            continue;
        }
        shared.round_trips.fetch_add(1, SeqCst);
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        if to.write_all(&buffer[..read]).await.is_err() {
            return;
        }
    }
}

async fn answers(shared: Arc<Shared>, mut from: OwnedReadHalf, mut to: OwnedWriteHalf) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(read @ 1..) = from.read(&mut buffer).await {
        if is_stored_request(&buffer[..read]) && shared.cut_at_commit.swap(false, SeqCst) {
            return;
        }
        if to.write_all(&buffer[..read]).await.is_err() {
            return;
        }
    }
}

/// A commit answers with one row that counts 1 for each of its statements, and a request's has at least three.
fn is_stored_request(answer: &[u8]) -> bool {
    let one = [0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 1];
    memchr::memmem::find(answer, &one.repeat(3)).is_some()
}
