//! `check`, on solutions with the usual mistakes. They need `python3`, and a shell.

use serde_json::Value;

use crate::command_line::run;

const SOLUTION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/solution.py");

fn check(options: &[&str], program: &[&str]) -> (i32, Value) {
    let (status, out, errors) = run(&[&["check", "--json"], options, &["--"], program].concat(), "");
    (status, serde_json::from_str(&out).unwrap_or_else(|_| panic!("{out} {errors}")))
}

#[test]
#[ignore = "needs python3"]
fn each_usual_mistake_is_caught_on_a_short_list() {
    for mistake in ["peek", "order", "soft-17", "two-aces", "face-up-card", "unfinished", "long-hands"] {
        let (status, found) = check(&[], &["python3", SOLUTION, mistake]);
        assert!(status == 1 && found["cards"].as_array().unwrap().len() <= 12, "{mistake}: {found}");
        assert!(found["got"].is_number() && found["got"] != found["expected"], "{mistake}: {found}");
        assert_eq!(run(&["simulate", &found["cards"].to_string()], "").1.trim(), found["expected"].to_string());
    }
}

#[test]
#[ignore = "needs python3"]
fn a_right_solution_passes_in_each_form_of_input() {
    for (form, variant) in [("counted", "none"), ("bare", "reads-no-count"), ("array", "reads-no-count")] {
        let (status, passed) = check(&["--lists", "40", "--input", form], &["python3", SOLUTION, variant]);
        assert_eq!((status, &passed["passed"]), (0, &40.into()), "{form}");
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_gives_no_answer_is_reported_by_what_it_did() {
    for (script, problem) in
        [("exit 3", "crashed"), ("yes", "flooded"), ("echo none", "no number"), ("exec tail -f /dev/null", "hung")]
    {
        let (status, found) = check(&["--timeout", "1"], &["sh", "-c", script]);
        assert_eq!((status, found["problem"].as_str(), &found["got"]), (1, Some(problem), &Value::Null));
    }
}

#[cfg(unix)]
#[test]
fn a_difference_comes_with_both_answers_and_its_explanation() {
    let (status, out, _) = run(&["check", "--", "sh", "-c", "echo 7"], "");
    assert_eq!(status, 1);
    for words in ["4\n10 9 10 8\n", "The right answer is 2. Your program printed 7.", "the dealer's up card"] {
        assert!(out.contains(words), "{out}");
    }
}

#[test]
fn a_program_that_cannot_be_started_is_named() {
    let (status, _, errors) = run(&["check", "--", "./no-such-program"], "");
    assert!(status == 2 && errors.contains("no-such-program"), "{errors}");
}
