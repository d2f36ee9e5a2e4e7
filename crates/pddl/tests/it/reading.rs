//! What is read, what is refused, and which written plans pass.

use crate::{load, problems, read, shared, try_read, verify};

const LAMPS: &str = "(define (domain lamps) (:requirements :adl :action-costs)
  (:types lamp torch - light room)
  (:predicates (lit ?l - light) (in ?l - (either lamp torch) ?r - room) (fused ?r - room))
  (:functions (total-cost) (effort ?r - room) - number)
  (:action flip :parameters (?r - room) :precondition (or (not (fused ?r)) (exists (?t - torch) (lit ?t)))
    :effect (and (forall (?l - lamp) (when (in ?l ?r) (and (lit ?l) (increase (total-cost) 0.1))))
                 (increase (total-cost) (effort ?r))))
  (:action click :parameters (?t - torch) :effect (and (not (lit ?t)) (lit ?t))))";
const HOUSE: &str = "(define (problem house) (:domain lamps) (:objects a b c - lamp t - torch hall attic - room)
  (:init (in a hall) (in b hall) (in c attic) (fused attic) (= (effort hall) 2) (= (effort attic) 5) (= (total-cost) 0))
  (:goal (forall (?l - lamp) (lit ?l))) (:metric minimize (total-cost)))";

#[test]
fn a_sequence_is_checked_step_by_step() {
    let house = read(LAMPS, HOUSE);
    assert_eq!(verify(&house, "0: (FLIP hall) [1]\r\n(click t)\n(flip Attic) ; done"), Ok(7.3));
    for (plan, fault) in [
        ("(flip attic)", "at step 1, (flip attic) needs (or (not (fused attic)) (exists (?v1) (lit ?v1)))"),
        ("(flip hall)", "the goal needs (not (exists (?v0) (not (lit ?v0))))"),
        ("(click a)", "a is not of the type torch"),
        ("(flip)", "flip takes 1, and here has 0"),
        ("(flop hall)", "nothing called flop"),
        ("flip hall", "a step of a plan is"),
    ] {
        let found = verify(&house, plan).unwrap_err();
        assert!(found.contains(fault), "{plan}: {found}");
    }
}

#[test]
fn what_is_wrong_or_unsupported_is_refused_by_name_and_place() {
    for (old, new, expected) in [
        (":adl", ":adl :durative-actions", "the requirement :durative-actions is not supported\n --> domain:1:"),
        ("(:action click", "(:derived (fused ?r) (and)) (:action click", ":derived-predicates is not supported"),
        ("- number", "- lamp", ":object-fluents is not supported"),
        ("(fused attic)", "(at 5 (fused attic))", ":timed-initial-literals is not supported"),
        ("(fused attic)", "(fuzed attic)", "did you mean fused?"),
        ("(fused attic)", "(fused attic hall)", "fused takes 1 argument, and here has 2"),
        ("(fused attic)", "(fused cellar)", "there is no object called cellar\n --> problem:2:"),
        ("(not (lit ?t))", "(not (lit ?x))", "?x is not declared here"),
        ("(?t - torch) :effect", "(?t - torch) :efect", "did you mean"),
        ("(:goal", "((:goal", "never closed"),
        ("lamp torch - light room", "lamp torch - light light - lamp room", "light cannot be a type of lamp"),
        ("minimize", "maximize", "this metric is not supported"),
        ("(= (total-cost) 0)", "(= (effort hall) 3)", "another value already"),
    ] {
        let domain = LAMPS.replace(old, new);
        let domain = if new == "maximize" {
            domain
                .replace("(increase (total-cost) (effort ?r))", "")
                .replace(":effect (and (not", ":effect (and (increase (total-cost) 1) (not")
        } else {
            domain
        };
        let found = try_read(&domain, &HOUSE.replace(old, new)).unwrap_err();
        assert!(found.contains(expected), "{new}: {found}");
    }
    assert!(try_read(HOUSE, LAMPS).unwrap_err().contains("give the domain, then the problem"));
    assert!(try_read(&"(".repeat(100_000), HOUSE).unwrap_err().contains("nested more than"));
}

#[test]
fn a_cost_below_zero_and_a_fact_of_the_wrong_type_are_pointed_out() {
    let cheap = HOUSE.replace("(effort hall) 2", "(effort hall) -2");
    let plain = LAMPS.replace("(and (lit ?l) (increase (total-cost) 0.1))", "(lit ?l)");
    assert!(try_read(&plain, &cheap).unwrap_err().contains("flip would cost less than nothing\n --> problem:2:"));
    let warnings = |problem: &str| read(LAMPS, problem).warnings.iter().map(ToString::to_string).collect::<String>();
    assert!(warnings(&cheap).contains("flip is not taken where"));
    assert!(warnings(&HOUSE.replace("(fused attic)", "(fused t)")).contains("t is not of the type room"));
    assert_eq!(warnings(HOUSE), "");
}

#[test]
fn no_word_left_out_makes_it_panic() {
    for (domain, problem) in [(LAMPS, HOUSE), (TEA, CUPS)] {
        let without_each = |text: &'static str| {
            let spaced = text.replace('(', " ( ").replace(')', " ) ");
            let words: Vec<String> = spaced.split_whitespace().map(str::to_owned).collect();
            (0..words.len()).map(move |gap| [&words[..gap], &words[gap + 1..]].concat().join(" "))
        };
        let refused = without_each(domain).filter(|own| try_read(own, problem).is_err()).count()
            + without_each(problem).filter(|own| try_read(domain, own).is_err()).count();
        assert!(refused > 100);
    }
}

const TEA: &str = "(define (domain tea) (:requirements :hierarchy :method-preconditions) (:types cup)
  (:predicates (hot) (full ?c - cup) (clean ?c - cup))
  (:task serve :parameters (?c - cup)) (:task heat :parameters ())
  (:method fill :parameters (?c - cup) :task (serve ?c) :precondition (clean ?c)
    :subtasks (and (second (pour ?c)) (first (heat))) :ordering (< first second))
  (:method already :parameters () :task (heat) :precondition (hot) :subtasks ())
  (:method afresh :parameters () :task (heat) :precondition (not (hot)) :ordered-tasks (boil))
  (:action boil :parameters () :effect (hot))
  (:action pour :parameters (?c - cup) :effect (full ?c)))";
const CUPS: &str = "(define (problem cups) (:domain tea) (:objects a b - cup)
  (:htn :ordered-subtasks (and (serve a) (serve b))) (:init (clean a) (clean b)))";
const SERVED: &str = "==>\n1 boil\n2 pour a\n3 pour b\nroot 4 5\n4 serve a -> fill 6 2\n5 serve b -> fill 3 7\n6 heat -> afresh 1\n7 heat -> already\n<==";

#[test]
fn a_tree_is_checked_for_its_shape_its_order_and_its_methods_preconditions() {
    let cups = read(TEA, CUPS);
    assert_eq!(verify(&cups, SERVED), Ok(3.0));
    assert_eq!(verify(&cups, &SERVED.replace("root 4 5", "root 9\n9 __top -> __top_method 4 5")), Ok(3.0));
    for (old, new, fault) in [
        ("2 pour a\n3 pour b", "3 pour b\n2 pour a", "not in the order that the problem gives"),
        ("1 boil\n2 pour a", "2 pour a\n1 boil", "not in the order that fill gives"),
        ("3 pour b", "3 pour a", "these are not the subtasks that fill has"),
        ("root", "8 boil\nroot", "nothing under the root calls for this"),
        ("fill 3 7", "fill 3 6", "6 is a subtask twice over"),
        ("-> already", "-> fill", "heat has no method called fill"),
        ("afresh 1\n7 heat -> already", "already\n7 heat -> afresh 1", "not in the order"),
        ("root 4 5", "root 4 5 11", "no line has the id 11"),
    ] {
        let found = verify(&cups, &SERVED.replace(old, new)).unwrap_err();
        assert!(found.contains(fault), "{new}: {found}");
    }
    let dirty = read(TEA, &CUPS.replace("(clean b)", ""));
    assert!(verify(&dirty, SERVED).unwrap_err().starts_with("fill needs (clean b)"));
    let cold = SERVED.replace("1 boil\n", "").replace("afresh 1", "already");
    assert!(verify(&cups, &cold).unwrap_err().starts_with("already needs (hot)"));
    // With no order between the cups, the second may be poured first, and its water is hot once the first has boiled it.
    let unordered = read(TEA, &CUPS.replace(":ordered-subtasks", ":subtasks"));
    assert_eq!(verify(&unordered, &SERVED.replace("2 pour a\n3 pour b", "3 pour b\n2 pour a")), Ok(3.0));
    assert!(verify(&unordered, &SERVED.replace("1 boil\n2 pour a\n3 pour b", "3 pour b\n1 boil\n2 pour a")).is_err());
}

#[test]
#[ignore = "needs the shared data"]
fn the_competitions_files_are_read_and_their_own_plans_pass() {
    let all = [problems(&shared("hddl")), problems(&shared("pddl"))].concat();
    assert!(all.len() > 100);
    all.iter().for_each(|problem| drop(load(problem)));
    for name in ["only-primitive", "empty-methods-empty-plan", "forall"] {
        let plan = std::fs::read_to_string(shared(&format!("hddl/feature-tests/plans/{name}.plan"))).unwrap();
        verify(&load(&shared(&format!("hddl/feature-tests/{name}.hddl"))), &plan).unwrap();
    }
}
