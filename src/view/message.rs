//! A message, as plain data.

use std::cmp::Ordering;

use bytes::Bytes;

use super::limits::{self, length, shorten};
use super::{Action, Button};
use crate::rules::Chips;

/// One embed, with its files and buttons.
#[derive(Clone, Debug, Default)]
pub struct Message {
    pub title: Option<String>,
    pub text: String,
    pub fields: Vec<Field>,
    pub footer: Option<String>,
    pub tone: Tone,
    /// Shown inside the embed.
    pub picture: Option<File>,
    pub file: Option<Download>,
    /// It stands above the buttons.
    pub menu: Option<Menu>,
    /// They fill one row after another.
    pub buttons: Vec<Button>,
    /// Whether only the player who asked sees it.
    pub private: bool,
}

/// A part of an embed, under a heading.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub text: String,
}

/// A list from which one or more items are chosen.
#[derive(Clone, Debug)]
pub struct Menu {
    pub action: Action,
    pub prompt: String,
    pub items: Vec<MenuItem>,
    /// How many of them may be chosen together.
    pub most: usize,
}

/// One line of a menu. Its number comes back when it is chosen.
#[derive(Clone, Debug)]
pub struct MenuItem {
    pub number: usize,
    pub label: String,
    pub is_chosen: bool,
}

/// An attachment.
#[derive(Clone, Debug)]
pub struct File {
    pub name: &'static str,
    /// What a screen reader says of it.
    pub alt: String,
    pub bytes: Bytes,
}

/// A file that is the point of its message.
#[derive(Clone, Debug)]
pub struct Download {
    pub file: File,
    /// The message's text if the file cannot be sent.
    pub text_without_it: String,
}

/// The kind of result, which picks the colour of the embed's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Won,
    Lost,
    Even,
}

impl Tone {
    /// The tone of a loss, a push or a win.
    pub(super) fn of(net: Chips) -> Self {
        match net.cmp(&Chips::ZERO) {
            Ordering::Less => Self::Lost,
            Ordering::Equal => Self::Even,
            Ordering::Greater => Self::Won,
        }
    }
}

impl Message {
    /// A text that everyone in the channel sees.
    pub fn public(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// A text that only the player who asked sees.
    pub fn private(text: String) -> Self {
        Self { text, private: true, ..Self::default() }
    }

    /// Gives the message a title.
    pub(super) fn titled(self, title: String) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Adds a field below the others.
    pub(super) fn with_field(mut self, name: String, text: String) -> Self {
        self.fields.push(Field { name, text });
        self
    }

    /// The picture, and then the file to download.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.picture.iter().chain(self.file.as_ref().map(|download| &download.file))
    }

    /// The text has the whole state, so it stays as it is.
    pub fn without_picture(self) -> Self {
        Self { picture: None, ..self }
    }

    /// The message for a server in which nothing can be uploaded.
    pub fn without_files(mut self) -> Self {
        if let Some(download) = self.file.take() {
            self.text = download.text_without_it;
        }
        self.without_picture()
    }

    /// The buttons, row by row. A row ends when it is full, or before a button that starts one.
    pub fn button_rows(&self) -> impl Iterator<Item = &[Button]> {
        let groups = self.buttons.chunk_by(|_, next| !next.starts_row);
        groups.flat_map(|group| group.chunks(limits::BUTTONS_PER_ROW))
    }

    /// The message, cut to Discord's limits. Discord would refuse all of a message that is one character over.
    pub fn fitted(mut self) -> Self {
        self.fields.truncate(limits::FIELDS);
        let buttons_that_fit = self.button_rows().take(limits::ROWS).map(<[Button]>::len).sum();
        self.buttons.truncate(buttons_that_fit);
        if let Some(title) = &mut self.title {
            shorten(title, limits::TITLE);
        }
        if let Some(footer) = &mut self.footer {
            shorten(footer, limits::FOOTER);
        }
        for field in &mut self.fields {
            shorten(&mut field.name, limits::FIELD_NAME);
            shorten(&mut field.text, limits::FIELD_VALUE);
        }
        for file in self.picture.iter_mut().chain(self.file.as_mut().map(|download| &mut download.file)) {
            shorten(&mut file.alt, limits::ALT_TEXT);
        }
        for button in &mut self.buttons {
            shorten(&mut button.label, limits::BUTTON_LABEL);
        }
        // To fit the total, the text is cut. Fields are dropped from the end only if they leave no room for any text.
        while self.length_without_text() >= limits::EMBED {
            self.fields.pop();
        }
        let room = limits::EMBED - self.length_without_text();
        shorten(&mut self.text, room.min(limits::DESCRIPTION));
        self
    }

    fn length_without_text(&self) -> usize {
        let fields = self.fields.iter().flat_map(|field| [&field.name, &field.text]);
        self.title.iter().chain(&self.footer).chain(fields).map(|text| length(text)).sum()
    }
}
