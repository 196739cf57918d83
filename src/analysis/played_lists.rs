//! Card lists that have been played, and what other strategies would have made of them.

use std::convert::Infallible;

use super::{List, ListResult, ListTerms, PlayedRound};

/// One strategy's results over some lists.
pub struct PlayedLists {
    pub terms: ListTerms,
    pub lists: Vec<PlayedList>,
    /// The other named strategies on the same cards. It is empty until a single list has been compared.
    pub rivals: Vec<Rival>,
}

/// A list and its result.
pub struct PlayedList {
    pub list: List,
    pub result: ListResult,
}

/// Another strategy's result.
pub struct Rival {
    pub name: String,
    /// `None` if its search was given up.
    pub result: Option<ListResult>,
}

impl PlayedLists {
    /// Plays every list.
    pub fn play(lists: Vec<List>, terms: ListTerms) -> Self {
        let Ok(played) = Self::try_play(lists, terms, || Ok::<(), Infallible>(()));
        played
    }

    /// Plays every list. The search for the best play asks `go_on` as it goes, and ends with its first error.
    pub fn try_play<E>(lists: Vec<List>, terms: ListTerms, go_on: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let play = |list: List| Ok(PlayedList { result: ListResult::try_play(&list.cards, &terms, &go_on)?, list });
        let lists = lists.into_iter().map(play).collect::<Result<_, E>>()?;
        Ok(Self { terms, lists, rivals: Vec::new() })
    }

    /// Plays a single list under the other named strategies too. The best play is searched while `go_on` says so.
    pub fn compare(&mut self, go_on: impl Fn() -> bool) {
        let [PlayedList { list, .. }] = &self.lists[..] else { return };
        for other in self.terms.alternatives() {
            let result = ListResult::try_play(&list.cards, &other, || if go_on() { Ok(()) } else { Err(()) });
            self.rivals.push(Rival { name: other.name(), result: result.ok() });
        }
    }

    /// How many rounds were finished, in all the lists.
    pub fn round_count(&self) -> usize {
        self.lists.iter().map(|played| played.result.rounds()).sum()
    }

    /// The rounds of one of the lists, in full.
    pub fn rounds<'a>(&'a self, played: &'a PlayedList) -> impl Iterator<Item = PlayedRound> + 'a {
        played.result.played_rounds(&played.list.cards, &self.terms)
    }
}
