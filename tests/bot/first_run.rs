//! In a terminal, the bot asks for its token.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::Child;
use std::sync::{Arc, Mutex};

use nix::sys::termios::{LocalFlags, tcgetattr};

use crate::standin::{Discord, TOKEN, TestDatabase, binary, until};

/// The bot in a terminal of its own.
struct Terminal {
    bot: Child,
    keys: File,
    screen: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    fn open(discord: &Discord, database: &TestDatabase, language: &str) -> Self {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut command = database.command("/usr/bin/setsid");
        command.args(["--ctty", binary()]).env("DISCORD_API_URL", &discord.url).env("LANG", language);
        let bot = command.stdin(terminal.slave.try_clone().unwrap()).stderr(terminal.slave).spawn().unwrap();
        let keys = File::from(terminal.master);
        let screen = Arc::<Mutex<Vec<u8>>>::default();
        let (output, shown) = (keys.try_clone().unwrap(), Arc::clone(&screen));
        std::thread::spawn(move || {
            std::io::BufReader::new(output)
                .bytes()
                .map_while(Result::ok)
                .for_each(|byte| shown.lock().unwrap().push(byte));
        });
        Self { bot, keys, screen }
    }

    fn screen(&self) -> String {
        String::from_utf8_lossy(&self.screen.lock().unwrap()).into()
    }

    async fn shows(&self, text: &str) {
        until(text, async || self.screen().contains(text)).await;
    }

    async fn paste(&mut self, text: &str) {
        let echoes = || tcgetattr(&self.keys).unwrap().local_flags.contains(LocalFlags::ECHO);
        until("the echo is off", async || !echoes()).await;
        self.keys.write_all(text.as_bytes()).unwrap();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.bot.kill().ok();
        self.bot.wait().ok();
    }
}

#[tokio::test]
async fn a_token_is_asked_for_until_it_works_and_saved_beside_the_other_settings() {
    let (discord, database) = (Discord::start().await, TestDatabase::sqlite().await);
    let file = database.folder.path().join(".env");
    std::fs::write(&file, b"# \xbc\xb3\xc1\xa4\r\nDISCORD_TOKEN=\rRUST_LOG=warn").unwrap();
    let mut terminal = Terminal::open(&discord, &database, "en_US.UTF-8");
    terminal.paste("the-client-secret\n").await;
    terminal.shows("rejected that token").await;
    terminal.paste(&format!(" {TOKEN} \n")).await;
    terminal.shows("blackjack.db").await;

    let screen = terminal.screen();
    assert!(screen.contains("developers/applications") && screen.contains("authorize?client_id=900"), "{screen}");
    assert!(!screen.contains(TOKEN) && !screen.contains("the-client-secret"), "{screen}");
    let expected = [&b"# \xbc\xb3\xc1\xa4\r\nRUST_LOG=warn\nDISCORD_TOKEN="[..], TOKEN.as_bytes(), b"\n"].concat();
    assert_eq!(std::fs::read(&file).unwrap(), expected);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn a_token_that_was_reset_is_asked_for_in_the_system_s_language() {
    let (discord, database) = (Discord::start().await, TestDatabase::sqlite().await);
    let file = database.folder.path().join(".env");
    let text = "\u{feff}DISCORD_TOKEN=old\r\n# 설정\r\n";
    std::fs::write(&file, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).unwrap();
    let mut terminal = Terminal::open(&discord, &database, "ko_KR.UTF-8");
    terminal.shows("초기화").await;
    terminal.paste(&format!("{TOKEN}\n")).await;
    terminal.shows("봇이 연결됐어요").await;
    assert_eq!(std::fs::read_to_string(&file).unwrap(), format!("\n# 설정\r\nDISCORD_TOKEN={TOKEN}\n"));
}

#[tokio::test]
async fn giving_up_saves_nothing() {
    let (discord, database) = (Discord::start().await, TestDatabase::sqlite().await);
    let mut terminal = Terminal::open(&discord, &database, "C");
    terminal.paste("\x04").await;
    until("the bot exits", async || terminal.bot.try_wait().unwrap().is_some()).await;
    assert_eq!(terminal.bot.wait().unwrap().code(), Some(2));
    assert_eq!(database.folder.path().read_dir().unwrap().count(), 0);
}
