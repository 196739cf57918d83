use std::collections::{BTreeMap, BTreeSet};

const ENGLISH: &str = include_str!("../../src/view/locales/en/messages.ftl");
const KOREAN: &str = include_str!("../../src/view/locales/ko/messages.ftl");

/// Each message's text, by its key.
fn messages(source: &str) -> BTreeMap<String, String> {
    assert!(fluent_bundle::FluentResource::try_new(source.into()).is_ok());
    let joined = source.replace("\n\n ", " ").replace("\n ", " ").replace("\n}", "}");
    joined
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" ="))
        .map(|(key, text)| (key.into(), text.into()))
        .collect()
}

fn arguments(text: &str) -> BTreeSet<&str> {
    text.split('$').skip(1).filter_map(|rest| rest.split(' ').next()).collect()
}

#[test]
fn every_message_is_in_korean_with_the_same_arguments() {
    let english = messages(ENGLISH);
    let korean = messages(KOREAN);
    assert_eq!(english.keys().collect::<Vec<_>>(), korean.keys().collect::<Vec<_>>());
    for (key, text) in &korean {
        assert_eq!(arguments(text), arguments(&english[key]), "{key}");
        assert!(
            text.contains(|c| ('가'..='힣').contains(&c)) || ["card-name", "language-en"].contains(&key.as_str()),
            "{key}"
        );
    }
}

/// The compiler checks keys, and arguments where any are given.
#[test]
fn a_message_that_is_given_no_arguments_needs_none() {
    let english = messages(ENGLISH);
    let mut folders = vec![std::path::PathBuf::from("src")];
    let mut named = 0;
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let Ok(source) = std::fs::read_to_string(&path) else {
                folders.push(path);
                continue;
            };
            let code: String = source
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                .flat_map(str::split_whitespace)
                .collect();
            let calls = code.split("locale,\"").skip(1).filter_map(|rest| rest.split_once('"'));
            for (key, _) in calls.filter(|(_, after)| after.starts_with(')')) {
                assert!(arguments(&english[key]).is_empty(), "{key} in {path:?}");
                named += 1;
            }
        }
    }
    assert!(named > 100);
}

#[test]
fn the_particle_after_a_command_suits_its_korean_name() {
    const RIEUL: u32 = 8;
    let korean = messages(KOREAN);
    let mut checked = 0;
    for mention in KOREAN.split("COMMAND(\"").skip(1) {
        let (command, after) = mention.split_once("\") }").unwrap();
        let name = korean[&format!("command-{command}")].trim();
        let final_consonant = (name.chars().last().unwrap() as u32 - '가' as u32) % 28;
        let particle: String = after.chars().take_while(|c| ('가'..='힣').contains(c)).collect();
        let suits = match particle.as_str() {
            "으로" => ![0, RIEUL].contains(&final_consonant),
            "로" => [0, RIEUL].contains(&final_consonant),
            "을" | "은" | "이" | "과" | "이나" => final_consonant != 0,
            "를" | "는" | "가" | "와" | "나" => final_consonant == 0,
            _ => continue,
        };
        assert!(suits, "{name}{particle}");
        checked += 1;
    }
    assert!(checked > 20);
}
