//! The village, as each of the other planners is best given it.

use rust_goap::prelude::{Action, Assert, Effect, Goal, Mutation, WorldState, get_effects_from_plan, make_plan};

use crate::{GOODS, Stocks};

const PLACES: [&str; 4] = ["base", "forest", "quarry", "field"];
const WANTED: [i64; 3] = [15, 10, 5];

/// Its states are maps, so the fewer keys the better: one for the place, and one for what is carried.
pub struct RustGoap {
    actions: Vec<Action>,
    goal: Goal,
}

impl RustGoap {
    pub fn new(load: i64) -> Self {
        let effect = |mutations| Effect { mutations, cost: 1 };
        let go = |(to, name)| {
            let action = Action::new(format!("go {name}")).with_precondition(("at", Assert::not_eq(to)));
            action.with_effect(effect(vec![Mutation::set("at", to)]))
        };
        let mut actions: Vec<Action> = (0i64..).zip(PLACES).map(go).collect();
        let mut build = Action::new("build").with_precondition(("at", Assert::eq(0i64)));
        let mut built = vec![Mutation::set("house", true)];
        for ((code, good), wanted) in (1i64..).zip(GOODS).zip(WANTED) {
            let step = |name: String, place: i64, held: i64| {
                Action::new(name)
                    .with_precondition(("at", Assert::eq(place)))
                    .with_precondition(("held", Assert::eq(held)))
            };
            let collect = step(format!("collect {good} {}", PLACES[code as usize]), code, 0);
            actions.push(collect.with_effect(effect(vec![Mutation::set("held", code)])));
            let deposited = vec![Mutation::set("held", 0i64), Mutation::increment(good, load)];
            actions.push(step(format!("deposit {good}"), 0, code).with_effect(effect(deposited)));
            build = build.with_precondition((good, Assert::gt_eq(wanted)));
            built.push(Mutation::decrement(good, wanted));
        }
        actions.push(build.with_effect(effect(built)));
        Self { actions, goal: Goal::new().with("house", Assert::eq(true)) }
    }

    pub fn plan(&self, stocks: Stocks) -> impl FnOnce() -> String + use<> {
        let empty = WorldState::new().set("at", 0i64).set("held", 0i64).set("house", false);
        let first = GOODS.iter().zip(stocks).fold(empty, |state, (good, stock)| state.set(*good, stock as i64));
        let (nodes, _) = make_plan(&first, &self.actions, &self.goal).expect("there is a plan");
        move || {
            let mut place = PLACES[0].to_owned();
            let line = |(name, ..): (String, _, _)| match name.strip_prefix("go ") {
                Some(to) => format!("(go {} {to})\n", std::mem::replace(&mut place, to.to_owned())),
                None => format!("({name})\n"),
            };
            get_effects_from_plan(nodes).map(line).collect()
        }
    }
}

/// A session grounds once, and then only searches. One thread is its fastest on a problem so small.
pub struct Ferroplan(ferroplan::Session);

impl Ferroplan {
    pub fn new(domain: &str, problem: &str) -> Self {
        let options = ferroplan::Options { threads: 1, ..Default::default() };
        Self(ferroplan::Session::new(domain, problem, &options).expect("it reads the village"))
    }

    pub fn plan(&mut self, stocks: Stocks) -> impl FnOnce() -> String + use<> {
        for (name, stock) in ["(stock wood)", "(stock stone)", "(stock grain)"].into_iter().zip(stocks) {
            self.0.set_fluent(name, stock).expect("there is such a fluent");
        }
        let plan = self.0.replan().plan.expect("there is a plan");
        move || plan.steps.iter().map(|step| format!("({} {})\n", step.action, step.args.join(" "))).collect()
    }
}
