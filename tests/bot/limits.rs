//! Messages keep to Discord's limits: one at a limit is unchanged, and one past it is cut.

use blackjack_bot::store::RoundId;
use blackjack_bot::view::limits::{self, length};
use blackjack_bot::view::{Action, Button, Emphasis, Field, File, Message};

fn letters(count: usize) -> String {
    "가".repeat(count)
}

fn field(name: String, text: String) -> Field {
    Field { name, text }
}

fn button(label: String) -> Button {
    Button { action: Action::Join(RoundId(1)), label, emphasis: Emphasis::Main, is_enabled: true, starts_row: false }
}

#[track_caller]
fn keeps_to(limit: usize, message: impl Fn(String) -> Message, part: impl Fn(Message) -> String) {
    assert_eq!(part(message(letters(limit)).fitted()), letters(limit));
    assert_eq!(part(message(letters(limit + 1)).fitted()), letters(limit - 1) + "…");
}

#[test]
fn the_limits_are_discords() {
    let texts =
        [limits::TITLE, limits::DESCRIPTION, limits::FIELD_NAME, limits::FIELD_VALUE, limits::FOOTER, limits::EMBED];
    assert_eq!(texts, [256, 4096, 256, 1024, 2048, 6000]);
}

#[test]
fn each_text_is_cut_one_past_its_limit() {
    let empty = Message::default;
    keeps_to(limits::DESCRIPTION, Message::public, |message| message.text);
    keeps_to(limits::TITLE, |text| Message { title: Some(text), ..empty() }, |message| message.title.unwrap());
    keeps_to(limits::FOOTER, |text| Message { footer: Some(text), ..empty() }, |message| message.footer.unwrap());
    let with_field = |field| Message { fields: vec![field], ..empty() };
    keeps_to(limits::FIELD_NAME, |name| with_field(field(name, "x".into())), |message| message.fields[0].name.clone());
    keeps_to(limits::FIELD_VALUE, |text| with_field(field("x".into(), text)), |message| message.fields[0].text.clone());
    let with_picture =
        |alt| Message { picture: Some(File { name: "x.png", alt, bytes: Default::default() }), ..empty() };
    keeps_to(limits::ALT_TEXT, with_picture, |message| message.picture.unwrap().alt);
    let with_button = |label| Message { buttons: vec![button(label)], ..empty() };
    keeps_to(limits::BUTTON_LABEL, with_button, |message| message.buttons[0].label.clone());
}

#[test]
fn the_description_gives_way_to_the_limit_of_the_whole_embed() {
    let footer = Some(letters(limits::FOOTER));
    let with_footer = |text| Message { footer: footer.clone(), ..Message::public(text) };
    keeps_to(limits::EMBED - limits::FOOTER, with_footer, |message| message.text);
}

#[test]
fn fields_and_buttons_past_their_number_are_dropped() {
    for count in [25, 26] {
        let fields = vec![field("x".into(), "x".into()); count];
        let message = Message { fields, buttons: vec![button("x".into()); count], ..Message::default() }.fitted();
        assert_eq!([message.fields.len(), message.buttons.len()], [25, 25]);
    }
}

#[test]
fn a_sixth_row_of_buttons_is_dropped() {
    for rows in [5, 6] {
        let buttons = vec![Button { starts_row: true, ..button("x".into()) }; rows];
        assert_eq!(Message { buttons, ..Message::default() }.fitted().button_rows().count(), 5);
    }
}

#[test]
fn a_character_of_two_units_is_never_cut_in_half() {
    let text = Message::public("🂡".repeat(3_000)).fitted().text;
    assert_eq!(length(&text), limits::DESCRIPTION - 1);
}
