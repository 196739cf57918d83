use crate::casino::Step;
use crate::rules::{Chips, Move};
use crate::store::{Cursor, Ranking, RoundId, UserId};

/// One embed, with its files and buttons.
#[derive(Clone, Debug, Default)]
pub struct Message {
    pub title: Option<String>,
    pub text: String,
    pub fields: Vec<(String, String)>,
    pub footer: Option<String>,
    pub tone: Tone,
    pub picture: Option<File>,
    pub file: Option<File>,
    pub rows: Vec<Vec<Button>>,
    pub private: bool,
}

impl Message {
    pub fn public(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn private(text: String) -> Self {
        Self { text, private: true, ..Self::default() }
    }

    pub(super) fn titled(self, title: String) -> Self {
        Self { title: Some(title), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Won,
    Lost,
    Even,
}

impl Tone {
    pub(super) fn of(net: Chips) -> Self {
        [Self::Lost, Self::Even, Self::Won][(net.tenths().signum() + 1) as usize]
    }
}

#[derive(Clone, Debug)]
pub struct File {
    pub name: &'static str,
    pub alt: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Button {
    pub press: Press,
    pub label: String,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Main,
    Quiet,
    Danger,
}

/// All that a button must carry to work after a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Move(Move, Step),
    Again(RoundId),
    Join(RoundId),
    Leave(RoundId),
    Deal(RoundId),
    Hint(RoundId),
    Review(RoundId),
    History(UserId, Cursor),
    Leaderboard(Ranking, u32),
    Season(i64),
    Forget(UserId),
}

impl Press {
    pub(super) const fn button(self, label: String, emphasis: Emphasis) -> Button {
        Button { press: self, label, emphasis }
    }
}
