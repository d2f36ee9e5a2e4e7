//! The language's own forms as an editor offers them, each written as a [`template`].

use protocol::editing::{Phrase, Piece, Wanted};

pub(super) const DIRECTIONS: &[&str] = &["tell <whom>: <step>", "tell <whom> at once: <step>", "order <whom>: <step>"];
pub(super) const CREATIONS: &[&str] = &[
    "create a <kind> in <Place>",
    "create a <kind> in <Place> as <name>",
    "create <number> <kind> in <Place>",
    "move <Thing> to <Place>",
    "remove <Thing>",
    "let <name> be <Thing>",
];
pub(super) const CUES: &[&str] = &[
    "choice <label>",
    "after <time>",
    "when <condition>",
    "then",
    "on success",
    "on failure",
    "on ending",
    "on first success",
    "on first ending",
    "on failure of all",
];
pub(super) const NEEDS: &[&str] = &[
    "needs one <kind> as <name>",
    "needs at least <number> <kind> as <name>",
    "needs any number of <kind> as <name>",
    "needs one <kind>, nearest to <Thing> as <name>",
    "needs <Thing> as <name>",
];
pub(super) const STEPS: &[&str] = &[
    "wait <time>",
    "wait until <condition>",
    "try <step>",
    "start <goal>",
    "achieve <condition>",
    "let <name> be <Thing>",
    "fail because <reason>",
    "give up",
];
pub(super) const BLOCKS: &[&str] = &[
    "if <condition>",
    "otherwise",
    "otherwise if <condition>",
    "for each <kind> <name>",
    "for each <kind> <name>, nearest first",
    "for each <kind> <name> where <condition>, nearest first",
    "repeat",
    "repeat <number> times",
    "until <condition>",
    "while <condition>",
    "as long as <condition>",
    "for <time>",
    "within <time>",
    "together",
    "try",
    "on failure",
    "on failure, giving <name>",
];
pub(super) const PERCEPTIONS: &[&str] = &[
    "you see <some Thing>",
    "you see a <kind> <name>",
    "you do not see <some Thing>",
    "you hear <some Thing>",
    "you hear someone say <words>",
    "you smell smoke",
    "you know a <kind>",
    "you know a <kind> <name>",
    "you have seen <some Thing>",
    "you have heard <some Thing>",
    "you are inside <some Place>",
    "you are within <number> m of <some Thing>",
    "the length of the way to <Thing> is less than <number> m",
    "you intend to <goal>",
    "you have managed to <goal>",
    "you have failed to <goal>",
];
pub(super) const WHEREABOUTS: &[&str] = &[
    "<some Thing> is inside <some Place>",
    "<some Thing> is within <number> m of <some Thing>",
    "at least <number> <kind> are inside <some Place>",
    "there is a <kind>",
    "there is no <kind>",
    "the number of <kind> is at least <number>",
    "the time is more than <time>",
    "not <condition>",
];

pub(super) const DECLARATIONS: &[&str] = &[
    "kind <name> is a <kind>",
    "kind <kind>:",
    "situation <phrase>:",
    "concept <phrase>:",
    "fact <phrase>",
    "activity <phrase>",
    "action <phrase>:",
    "goal <phrase>",
    "role <kind of Actor>:",
    "model <name> plays <kind of Actor>:",
    "model <name> plays <kind of Actor> while <condition>:",
    "feeling <name>:",
    "script <name>:",
    "objective <title>:",
    "test <title>:",
];
pub(super) const OF_KINDS: &[&str] =
    &["<name>: yes or no = no", "<name>: number = <number>", "<name>: moderator", "<name>: text", "<name>: a <kind>"];
pub(super) const OF_ACTIONS: &[&str] = &[
    "uses <legs|hands|voice|gaze|face|posture|nothing>",
    "needs <condition>",
    "takes <time>",
    "makes that <condition>",
    "says <words>",
    "looks at <Thing>",
    "speaks to <Actor>",
    "tells about <Thing>",
    "reveals <Thing>",
    "is heard within <number> m",
    "costs <number>",
];
pub(super) const OF_MODELS: &[&str] = &[
    "goal <phrase>",
    "knows every <kind>",
    "avoid every <kind of Place> <name> where <condition>",
    "prefer every <kind of Place> <name> where <condition>",
    "keep out of every <kind of Place> <name> where <condition>",
];
pub(super) const OF_SCRIPTS: &[&str] =
    &["scene <name>:", "scene <name>, checkpoint:", "fork <name>:", "given <name>: number = <number>"];
pub(super) const OF_TESTS: &[&str] = &[
    "expect success",
    "expect success within <time>",
    "expect failure",
    "expect never: <condition>",
    "expect <condition>",
    "seeds <number> to <number>",
    "at <time>: choose <label>",
    "at <time>: <direction>",
    "until <time>",
];

pub(super) fn words(text: impl Into<String>) -> Piece {
    Piece::Words { text: text.into() }
}

pub(super) fn phrase(group: &str, pieces: Vec<Piece>) -> Phrase {
    Phrase { pieces, group: group.to_owned(), comment: None, executors: Vec::new() }
}

/// A slot's name says what it takes: `<Place>` one of that kind, `<some Place>` any number, `<kind of Place>` a kind,
/// and `<a|b>` one of those.
pub(super) fn template(group: &str, text: &str) -> Phrase {
    let mut pieces = Vec::new();
    for (at, part) in text.split(['<', '>']).enumerate().filter(|own| !own.1.is_empty()) {
        let kind = |own: &str| own.to_owned();
        let (name, wanted) = match part {
            _ if at % 2 == 0 => {
                pieces.push(words(part.replace('→', "->")));
                continue;
            }
            _ if part.contains('|') => {
                ("which", Wanted::OneOf { choices: part.split('|').filter(|own| !own.is_empty()).map(kind).collect() })
            }
            "whom" => (part, Wanted::Whom),
            "step" => (part, Wanted::Step),
            "goal" => (part, Wanted::Goal),
            "cue" => (part, Wanted::Cue),
            "direction" => (part, Wanted::Direction),
            "condition" => (part, Wanted::Condition),
            "time" => (part, Wanted::Duration),
            "number" => (part, Wanted::Number),
            "label" | "reason" | "words" | "title" => (part, Wanted::Text),
            "kind" => (part, Wanted::Kind { of: kind("Thing") }),
            _ if let Some(of) = part.strip_prefix("kind of ") => ("kind", Wanted::Kind { of: kind(of) }),
            _ if let Some(own) = part.strip_prefix("some ") => (own, Wanted::Subject { kind: kind(own) }),
            _ if part.starts_with(char::is_uppercase) => (part, Wanted::Thing { kind: kind(part) }),
            _ => (part, Wanted::Name),
        };
        pieces.push(Piece::Slot { name: spaced(name), wanted });
    }
    phrase(group, pieces)
}

/// `FireAlarm` is "fire alarm".
fn spaced(name: &str) -> String {
    let letters = name.chars().flat_map(|own| own.is_uppercase().then_some(' ').into_iter().chain(own.to_lowercase()));
    letters.collect::<String>().trim_start().to_owned()
}

pub(super) fn templates(group: &str, texts: &[&str]) -> Vec<Phrase> {
    texts.iter().map(|own| template(group, own)).collect()
}

/// A slot for one of these, in a template.
pub(super) fn one_of<'t>(choices: impl IntoIterator<Item = &'t str>) -> String {
    format!("<{}|>", choices.into_iter().filter(|own| !own.contains(['<', '>', '|'])).collect::<Vec<_>>().join("|"))
}
