//! Messages and offers.

use callboard::Options;

use super::*;

fn trade(settings: &[(&str, &str)]) -> (Simulation, Vec<String>) {
    let mut play = Simulation::new(&Drill::named("playground").load(settings).unwrap(), Options::default()).unwrap();
    let words = speech(&run(&mut play, 90.0)).iter().map(|own| own.split_once(' ').unwrap().1.to_owned()).collect();
    (play, words)
}

#[test]
fn the_traders_haggle_to_a_sale_within_both_limits() {
    for (least, most) in [(8.0, 12.0), (9.0, 9.0), (1.0, 20.0), (14.0, 15.0), (5.0, 5.0)] {
        let (play, words) = trade(&[("least", &least.to_string()), ("most", &most.to_string()), ("wares", "doll4")]);
        let price = number(&play, "Lena", "money");
        assert!((least..=most).contains(&price) && number(&play, "Victor", "money") == 20.0 - price, "{words:?}");
        assert!(
            holds(&play, "Victor is grasping doll4") && words.len() > 4 && words.contains(&"It is a deal.".to_owned())
        );
    }
}

#[test]
fn they_part_if_their_limits_do_not_meet() {
    for (least, most) in [("8", "7"), ("15", "5"), ("19", "12")] {
        let (play, words) = trade(&[("least", least), ("most", most)]);
        assert!(words.contains(&"No deal.".to_owned()) && holds(&play, "Lena is grasping ball1"), "{words:?}");
        assert!(apart(&play, "Lena", "Victor") > 5.0 && number(&play, "Victor", "money") == 20.0);
    }
}

#[test]
fn a_message_reaches_those_in_earshot_with_its_speaker_and_listener() {
    let mut play = playground();
    tell(&mut play, "go to doll2", 10.0);
    order(&mut play, "Max and Lena", "When you hear P say \"Hello!\" and P is speaking to you, wave to P");
    let log = tell(&mut play, "say \"hello\" to Kim, and then say \"hello\" to Max", 9.0);
    assert_eq!(texts(&log, &["said", "acted"])[1..], ["Kim says \"hello\" to Max", "Max waves to Kim"]);
}

#[test]
fn an_offer_is_perceived_whole_until_its_deadline() {
    let mut play = playground();
    tell(&mut play, "pick up doll2, and offer to sell it to Max for 0", 16.0);
    let of_it = ["speaker is Kim", "listener is Max", "object is doll2", "buyer is Max", "seller is Kim", "price is 0"];
    assert_has(&beliefs(&play, "Max"), &of_it.map(|own| format!("the offer's {own}")).each_ref().map(String::as_str));
    assert!(!beliefs(&play, "Lena").contains("the offer"));
    order(&mut play, "Max", "When no offer is an offer to you, accept the offer");
    let log = go_on(&mut play, 20.0);
    let (at_s, _, answer) = log.iter().find(|own| own.1 == "said").unwrap();
    assert!(
        (at_s - f64::from(number(&play, "the offer", "deadline"))).abs() < 0.5 && answer.contains("I cannot"),
        "{answer}"
    );
    assert!(holds(&play, "Kim is grasping doll2"));
}
