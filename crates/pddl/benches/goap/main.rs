//! GOAP on the village, beside `rust_goap` and `ferroplan`, and on a domain of the shape that actors have.
//! Times are of the processor, and ours include grounding. Every plan for the village is checked.
//!
//! `CALLBOARD_SHARED=... cargo bench --package callboard-pddl --features peers --bench goap`

#[path = "../../tests/it/goap/hamlet.rs"]
mod hamlet;
mod peers;

use std::path::Path;
use std::sync::Arc;

use base::Id;
use callboard_pddl::{Instance, Source, Verdict};
use cpu_time::ProcessTime;
use planner::goap::{Library, Options, Search};
use planner::{Failure, Problem, Status, Value};

use self::hamlet::{Map, PATH};
use self::peers::{Ferroplan, RustGoap};

const TURNS: usize = 9;
const GOODS: [&str; 3] = ["wood", "stone", "grain"];
/// What is in stock at first. No two calls in a row have the same problem.
type Stocks = [f64; 3];
const STOCKS: [Stocks; 6] =
    [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 2.0, 1.0], [3.0, 1.0, 0.0], [2.0, 0.0, 2.0], [0.0, 1.0, 0.0]];

struct Village {
    texts: [String; 2],
    instance: Instance,
    library: Arc<Library>,
    problems: Vec<Arc<Problem>>,
}

impl Village {
    fn read(name: &str) -> Self {
        let shared = std::env::var("CALLBOARD_SHARED").expect("CALLBOARD_SHARED names the shared folder");
        let path = |name| Path::new(&shared).join(format!("data/pddl/numeric/village/{name}.pddl"));
        let texts = ["domain", name].map(|name| std::fs::read_to_string(path(name)).expect("it can be read"));
        let instance =
            callboard_pddl::read(Source { name: "domain", text: &texts[0] }, Source { name, text: &texts[1] });
        let instance = instance.expect("it is PDDL");
        let stocked = |stocks: &Stocks| {
            let mut problem = instance.problem.clone();
            for (_, args, number) in problem.numbers.iter_mut().filter(|own| own.1.len() == 1) {
                *number =
                    stocks[GOODS.iter().position(|&good| good == instance.objects[args[0].index()]).expect("a good")];
            }
            Arc::new(problem)
        };
        let (library, problems) =
            (Arc::new(Library::new(instance.domain.clone())), STOCKS.iter().map(stocked).collect());
        Self { texts, instance, library, problems }
    }

    fn plan(&self, case: usize, is_optimal: bool) -> Status<planner::Plan> {
        let options = Options { is_optimal, ..Options::default() };
        Search::new(self.library.clone(), self.problems[case].clone(), &self.instance.goal, &[], options)
            .run(u64::MAX, &mut ())
    }

    /// The mean cost of a plan for each case.
    fn verify(&mut self, plans: &[String]) -> f64 {
        let cost = |(text, problem): (&String, &Arc<Problem>)| {
            self.instance.problem = Problem::clone(problem);
            match self.instance.verify(Source { name: "plan", text }) {
                Ok(Verdict::Valid { cost, .. }) => cost,
                verdict => panic!("{verdict:?}"),
            }
        };
        plans.iter().zip(&self.problems).map(cost).sum::<f64>() / plans.len() as f64
    }
}

/// The microseconds that a call takes, in the median round of all cases, and what the last round gave.
fn time<T>(mut call: impl FnMut(usize) -> T) -> (f64, Vec<T>) {
    let (began, mut rounds) = (ProcessTime::now(), Vec::new());
    loop {
        let start = ProcessTime::now();
        let results: Vec<T> = (0..STOCKS.len()).map(&mut call).collect();
        rounds.push(start.elapsed().as_secs_f64() * 1e6 / STOCKS.len() as f64);
        if began.elapsed().as_secs_f64() > 0.1 {
            rounds.sort_by(f64::total_cmp);
            return (rounds[rounds.len() / 2], results);
        }
    }
}

/// The two take turns, so that a slow spell of the machine falls on both. The turn of the median ratio is shown.
fn duel<W: FnOnce() -> String>(
    village: &mut Village,
    title: &str,
    is_optimal: bool,
    mut peer: impl FnMut(Stocks) -> W,
) {
    let turn = |_| (time(|case| village.plan(case, is_optimal)), time(|case| peer(STOCKS[case])));
    let mut turns: Vec<_> = (0..TURNS).map(turn).collect();
    turns.sort_by(|a, b| (a.1.0 / a.0.0).total_cmp(&(b.1.0 / b.0.0)));
    let ((micros, plans), (their_micros, their_plans)) = turns.swap_remove(TURNS / 2);
    let written = |status| match status {
        Status::Found(plan) => village.instance.write_plan(&plan),
        status => panic!("{status:?}"),
    };
    let plans: Vec<String> = plans.into_iter().map(written).collect();
    let their_plans: Vec<String> = their_plans.into_iter().map(|write| write()).collect();
    let (cost, their_cost) = (village.verify(&plans), village.verify(&their_plans));
    assert!(!is_optimal || cost == their_cost, "optimal costs differ: {cost} and {their_cost}");
    println!(
        "{title}: {micros:.1} us against {their_micros:.1}, {:.1} times as fast; cost {cost:.1} against {their_cost:.1}",
        their_micros / micros
    );
}

fn race(name: &str, load: i64) {
    let mut village = Village::read(name);
    let (rust_goap, mut ferroplan) = (RustGoap::new(load), Ferroplan::new(&village.texts[0], &village.texts[1]));
    duel(&mut village, &format!("{name}, optimal, beside rust_goap"), true, |stocks| rust_goap.plan(stocks));
    duel(&mut village, &format!("{name}, any plan, beside ferroplan"), false, |stocks| ferroplan.plan(stocks));
}

fn actor(title: &str, wood_per_tree: u32, over: f64, is_optimal: bool) {
    let instance = hamlet::hamlet(wood_per_tree, "(and)");
    let (library, problem) = (Arc::new(Library::new(instance.domain)), Arc::new(instance.problem));
    let (goal, args) = (hamlet::more_wood(), Vec::from_iter(Value::of(over)));
    let mut maps: Vec<Map> = (0..STOCKS.len()).map(Map::scattered).collect();
    let (micros, statuses) = time(|case| {
        let options = Options { is_optimal, ..Options::default() };
        maps[case].asked.clear();
        Search::new(library.clone(), problem.clone(), &goal, &args, options).run(u64::MAX, &mut maps[case])
    });
    let steps = if let Status::Found(plan) = &statuses[0] { plan.deeds.len() } else { 0 };
    let paths = maps[0].asked.iter().filter(|own| own.0 == PATH).count();
    println!(
        "hamlet, {title}: {micros:.1} us, {steps} steps, {paths} paths and {} distances asked",
        maps[0].asked.len() - paths
    );
}

fn main() {
    race("carry5", 5);
    race("carry1", 1);
    let village = Village::read("no-grain");
    let (micros, statuses) = time(|case| village.plan(case, true));
    assert!(
        statuses.iter().all(|status| matches!(status, Status::Failed(Failure::Impossible(chain)) if !chain.is_empty()))
    );
    println!("no-grain, with its reasons: {micros:.1} us");
    actor("one load", 5, 3.0, false);
    actor("one load, optimal", 5, 3.0, true);
    actor("eight loads", 5, 18.0, false);
    actor("no wood", 0, 3.0, false);
}
