//! English to formal to English to formal, for generated orders.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

/// One of the `|`-parted `patterns`, with what `fill` draws for each `{}`.
fn of(patterns: &'static str, fill: BoxedStrategy<String>) -> BoxedStrategy<String> {
    let filled = |(pattern, fills): (&str, [String; 3])| {
        fills.iter().fold(pattern.to_owned(), |all, own| all.replacen("{}", own, 1))
    };
    (select(patterns.split('|').collect::<Vec<_>>()), [fill.clone(), fill.clone(), fill]).prop_map(filled).boxed()
}

fn words(patterns: &'static str) -> BoxedStrategy<String> {
    of(patterns, Just(String::new()).boxed())
}

fn number() -> BoxedStrategy<String> {
    let plain = words("3|0.25|ten|your limit|Max's money|the time|the number of dolls|the distance from D to T");
    plain.prop_recursive(2, 6, 2, |own| of("{} + {}|({} - {}) * {}|(the lesser of {} and {})", own)).boxed()
}

fn condition() -> BoxedStrategy<String> {
    let item = words("D|doll2|the ball|a doll|every ball|no item|(the nearest doll E where E's holder is nobody)");
    let plain = prop_oneof![
        of(
            "you are grasping {}|you are not carrying {}|{} is within 2 m of T|{} is inside the sandpit|you see {}|you do not see {}",
            item.clone()
        ),
        of("Max is nearer to {} than T|you have seen {}|you have never seen {} in the last 5 s|Lena has {}", item),
        of("{} > {}|{} is at most {}|{} is not less than {}", number()),
        words(
            "D is a doll in stash T|all dolls in stash T|you are a child|Mrs Hale is seated|D's holder is Max|D's holder is known|\
            you know of Max|your gait is running|you hear Max say \"Hi\"|you have managed to kick ball1|there is an offer|\
            at least two dolls are inside the sandpit|nobody is seated|Max does not obey you"
        ),
    ];
    plain.prop_recursive(2, 6, 2, |own| of("{} and {}|{} or {}|not {}|not ({})|({}) and {}", own)).boxed()
}

fn command() -> BoxedStrategy<String> {
    let plain = prop_oneof![
        words(
            "wave|you should move toward D|pick up D|please go to the tree|hug Mrs Hale|say \"it's 5. Then go\"|kick every ball|\
            take doll2 to T|stop|wait|sit on a chair|hug Max and Lena|go to a random doll|stroll about the sandpit|rest at T"
        ),
        of("wait {}|offer to buy D from Max for {}", number()),
        of("(wait until {})|(achieve {})", condition()),
    ];
    let nested = |own: BoxedStrategy<String>| {
        let guarded = words(
            "If [?], Then []|Until [?] Holds []|unless [?], then []|when [?], then []|while [?], then []|([]) until [?], and then rise",
        );
        prop_oneof![
            of(
                "First {}, Next {}|First {}, Next {}, Next {}|Either {}, Or {}|Randomly Either {}, Or {}|Together {}, Also {}|{}, and then {}",
                own.clone()
            ),
            of(
                "({})|({}) for 5 s|({}) within 1 min|Repeat {}|({}) three times|Try ({})|For each ball B, {}|({}) while (rise, wave)",
                own.clone()
            ),
            (guarded, condition(), own)
                .prop_map(|(pattern, condition, body)| pattern.replace("[?]", &condition).replace("[]", &body)),
        ]
    };
    plain.prop_recursive(3, 12, 3, nested).boxed()
}

fn sentence() -> BoxedStrategy<String> {
    let ban = words("come within ten feet of the tree|enter the sandpit|kick any ball|go near Max|hug Max or Lena");
    prop_oneof![
        4 => of("If D is a doll and T is a tree, Then {}.|Afterwards if D is a doll and T is a tree, {}.|Define you fuss over D at T as {}.", command()),
        1 => of("Define D is fit for T as {}.", condition()),
        1 => (ban, condition()).prop_map(|(ban, condition)| format!("Do not {ban} while D is a doll and T is a tree and ({condition}).")),
    ]
    .boxed()
}

thread_local! {
    static PLAY: Simulation = {
        let mut play = playground();
        order(&mut play, "Kim", "Define you rest at T as wait 1 s.");
        play
    };
}

proptest! {
    #[test]
    fn english_to_formal_to_english_to_formal(text in sentence()) {
        let read = |text: &str| PLAY.with(|play| play.understand("Kim", text)).map_err(|own| TestCaseError::fail(own.to_string()));
        let formal = read(&text)?.formal();
        let english = read(&formal)?.english().to_owned();
        let again = read(&english)?;
        prop_assert_eq!(again.formal(), formal, "{}", english);
        prop_assert!(again.warnings().is_empty() && !again.skills().is_empty(), "{}", english);
    }
}
