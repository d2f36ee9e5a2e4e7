//! Small random problems, against Dijkstra's algorithm over the plain meaning of states.

use std::collections::{BTreeMap, BTreeSet};

use base::Id;
use planner::{Expr, State, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const MOST_STATES: usize = 3000;

fn one_of(texts: &'static str) -> impl Strategy<Value = String> + Clone {
    select(texts.split(", ").collect::<Vec<_>>()).prop_map(str::to_owned)
}

/// `?x` and `?y` are always in scope, and a quantifier hides `?y`.
fn atom() -> impl Strategy<Value = String> + Clone {
    one_of("(p), (q), (r), (s ?x), (s ?y), (s a), (t ?x ?y), (t ?y ?x), (t a ?y), (t ?x ?x)")
}

fn expr() -> impl Strategy<Value = String> + Clone {
    prop_oneof![
        5 => one_of("-1, 0, 1, 1, 2, 3"),
        3 => one_of("(m), (n), (f ?x), (f ?y)"),
        1 => one_of("(+ (m) (n)), (- (m) (f ?x)), (* 2 (n)), (* (m) (n)), (- 1 (n))"),
    ]
}

fn condition() -> impl Strategy<Value = String> + Clone {
    let side = prop_oneof![8 => one_of("(m), (n), (f ?x)"), 2 => expr(), 1 => one_of("(/ (m) (n)), (/ (n) 2)")];
    let leaf = prop_oneof![
        6 => atom(),
        2 => atom().prop_map(|atom| format!("(not {atom})")),
        1 => one_of("(= ?x ?y), (= ?y a), (fixed ?x), (fixed ?y)"),
        4 => (one_of("<, <=, =, >=, >"), side, expr()).prop_map(|(sign, a, b)| format!("({sign} {a} {b})")),
    ];
    leaf.prop_recursive(2, 5, 2, |inner| {
        prop_oneof![
            (one_of("and, or, imply"), inner.clone(), inner.clone())
                .prop_map(|(head, a, b)| format!("({head} {a} {b})")),
            (one_of("not, exists (?y), forall (?y)"), inner).prop_map(|(head, own)| format!("({head} {own})")),
        ]
    })
}

fn effect() -> impl Strategy<Value = String> {
    let numeric = (one_of("increase, increase, decrease, assign"), one_of("(m), (n), (f ?x)"), expr());
    let plain = prop_oneof![
        3 => atom(),
        2 => atom().prop_map(|atom| format!("(not {atom})")),
        3 => numeric.prop_map(|(head, fluent, by)| format!("({head} {fluent} {by})")),
    ];
    prop_oneof![
        12 => plain.clone(),
        4 => (condition(), plain.clone()).prop_map(|(condition, own)| format!("(when {condition} {own})")),
        1 => (condition(), plain).prop_map(|(condition, own)| format!("(forall (?y) (when {condition} {own}))")),
        1 => atom().prop_map(|atom| format!("(forall (?y) (when {atom} (not {atom})))")),
    ]
}

/// A domain and a problem. Every action keeps the numbers near zero, so that there is an end to the states.
fn texts() -> impl Strategy<Value = (String, String)> {
    let cost = prop_oneof![10 => one_of("1, 1, 2, 3, 0.5"), 1 => one_of("0, (m), (+ 2 (n)), (f ?x)")];
    let action = (vec(condition(), 0..3), vec(effect(), 1..4), cost);
    let facts = one_of("(p), (q), (s a), (s b), (t a b), (t b b), (fixed a), (fixed b)");
    let value = || prop::option::weighted(0.93, 0..3i32);
    let first = (vec(facts, 0..4), [value(), value(), value(), value()]);
    (vec(action, 3..7), first, vec(condition(), 1..4)).prop_map(|(actions, (facts, values), goal)| {
        let fluents = ["(m)", "(n)", "(f a)", "(f b)"];
        let write = |(index, (needs, effects, cost)): (usize, &(Vec<String>, Vec<String>, String))| {
            let (needs, effects) = (needs.join(" "), effects.join(" "));
            let changed = ["(m)", "(n)", "(f ?x)"]
                .into_iter()
                .filter(|own| effects.contains(&format!("e {own}")) || effects.contains(&format!("n {own}")));
            let guards: String = changed.map(|own| format!("(not (< {own} -1)) (not (> {own} 3))")).collect();
            format!(
                "(:action a{index} :parameters (?x ?y) :precondition (and {needs} {guards})
                    :effect (and {effects} (increase (total-cost) {cost})))\n"
            )
        };
        let actions: String = actions.iter().enumerate().map(write).collect();
        let values =
            fluents.iter().zip(values).filter_map(|(own, value)| value.map(|value| format!("(= {own} {value})")));
        let (first, goal) = (facts.into_iter().chain(values).collect::<String>(), goal.join(" "));
        (
            format!(
                "(:constants a b) (:predicates (p) (q) (r) (s ?x) (t ?x ?y) (fixed ?x))
                (:functions (m) (n) (f ?x) (total-cost)) {actions}"
            ),
            format!(
                "(:init {first} (= (total-cost) 0)) (:goal (exists (?y) (and {})))
                (:metric minimize (total-cost))",
                goal.replace("?x", "b")
            ),
        )
    })
}

/// The least cost of a plan, if there is one. The outer `None` is for too many states.
fn dijkstra(instance: &Instance) -> Option<Option<f64>> {
    let (goal, mut closed, mut order) = (&instance.goal, BTreeSet::new(), 0);
    let mut open = BTreeMap::from([((0u64, order), State::first(&instance.problem))]);
    while let Some(((cost, _), state)) = open.pop_first() {
        let numbers: Vec<_> = state.numbers.iter().map(|(key, value)| (key.clone(), (value + 0.0).to_bits())).collect();
        if !closed.insert((state.atoms.clone(), numbers)) {
            continue;
        } else if state.holds(&goal.formula, &goal.variables, &[], &mut ()) {
            return Some(Some(f64::from_bits(cost)));
        } else if closed.len() > MOST_STATES {
            return None;
        }
        for action in instance.domain.actions.rows() {
            for args in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let mut next = state.clone();
                if let Ok(step) = next.apply(action, &args.map(Value::new), &mut ()) {
                    order += 1;
                    open.insert(((f64::from_bits(cost) + step).to_bits(), order), next);
                }
            }
        }
    }
    Some(None)
}

proptest! {
    #[test]
    fn every_search_agrees_with_dijkstra((domain, problem) in texts()) {
        let mut instance = instance(&domain, &problem);
        let Some(least) = dijkstra(&instance) else { return Ok(()) };
        let Some(least) = least else {
            for options in modes() {
                let result = solve_within(&instance, options, AMPLE);
                prop_assert!(matches!(result, Err(Failure::Impossible(_))), "{options:?}: {result:?}");
            }
            return Ok(());
        };
        check_instance(&instance, least);
        for options in modes() {
            instance.goal.most_cost = Some(Expr::Number(least));
            prop_assert_eq!(solve_within(&instance, options, AMPLE).map(|plan| plan.cost), Ok(least));
            instance.goal.most_cost = Some(Expr::Number(least - 0.25));
            prop_assert_eq!(solve_within(&instance, options, AMPLE), Err(Failure::TooDear));
        }
    }

    #[test]
    fn slicing_changes_nothing((domain, problem) in texts(), slices in vec(1..40u64, 1..5)) {
        let instance = instance(&domain, &problem);
        for options in modes() {
            let (mut whole, mut sliced) = (start(&instance, options), start(&instance, options));
            let status = whole.run(100_000, &mut ());
            if status != Status::Unfinished {
                let mut statuses = slices.iter().cycle().map(|&slice| sliced.run(slice, &mut ()));
                prop_assert_eq!(statuses.find(|own| *own != Status::Unfinished), Some(status));
                prop_assert_eq!(sliced.spent(), whole.spent());
            }
        }
    }
}
