//! Random small domains, against the naive planner.

use base::Stream;
use planner::{By, Deed, Failure, Status};

use super::naive::Naive;
use super::{ANY, PREFERRING, instance, sliced, told};

const BUDGET: u64 = 100_000;
const TYPES: [&str; 4] = ["thing", "thing", "red", "blue"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// No method has a variable of its own, so that one plan is the first.
    Determined,
    Lifted,
    /// Behind left recursion that only the tabled search gets through.
    Tabled,
    PartlyOrdered,
}

/// The arity of each predicate, task and action is its number, up to 2.
struct Author {
    random: Stream,
    kind: Kind,
}

impl Author {
    fn some(&mut self, least: usize, most: usize, mut write: impl FnMut(&mut Self) -> String) -> String {
        let count = least + self.random.index(most - least + 1);
        (0..count).map(|_| write(self)).collect::<Vec<_>>().join(" ")
    }

    fn parameters(&mut self, count: usize) -> String {
        (0..count).map(|own| format!("?v{own} - {} ", TYPES[self.random.index(4)])).collect()
    }

    fn term(&mut self, vars: usize) -> String {
        if vars > 0 && self.random.index(6) > 0 {
            format!("?v{}", self.random.index(vars))
        } else {
            ["r", "s", "b"][self.random.index(3)].to_owned()
        }
    }

    fn applied(&mut self, letter: char, count: usize, vars: usize) -> String {
        let own = self.random.index(count);
        format!("({letter}{own} {})", self.some(own % 3, own % 3, |author| author.term(vars)))
    }

    fn literal(&mut self, predicates: usize, vars: usize) -> String {
        let atom = self.applied('p', predicates, vars);
        if self.random.index(3) == 0 { format!("(not {atom})") } else { atom }
    }

    fn condition(&mut self, vars: usize) -> String {
        match self.random.index(14) {
            0 => format!("(or {} {})", self.condition(vars), self.condition(vars)),
            1 => format!("(exists (?v{vars} - red) (and {} {}))", self.condition(vars + 1), self.condition(vars + 1)),
            2 => format!("(forall (?v{vars} - thing) {})", self.condition(vars + 1)),
            3 => format!("(= {} {})", self.term(vars), self.term(vars)),
            4 => format!("(not (= {} {}))", self.term(vars), self.term(vars)),
            5 => format!("(< (n) {})", self.random.index(3)),
            _ => self.literal(6, vars),
        }
    }

    /// The last two predicates never change.
    fn effect(&mut self, vars: usize) -> String {
        match self.random.index(10) {
            0 => format!("(when {} {})", self.condition(vars), self.literal(4, vars)),
            1 => format!("(forall (?v{vars} - red) {})", self.literal(4, vars + 1)),
            2 => "(assign (n) (- 2 (n)))".to_owned(),
            _ => self.literal(4, vars),
        }
    }

    fn subtasks(&mut self, least: usize, vars: usize, last: &str) -> String {
        let subtask = |author: &mut Self| {
            let letter = ['a', 't'][author.random.index(2)];
            author.applied(letter, 4, vars)
        };
        let is_ordered = self.kind != Kind::PartlyOrdered || self.random.index(2) == 0;
        format!(
            "{} (and {} {last})",
            if is_ordered { ":ordered-subtasks" } else { ":subtasks" },
            self.some(least, 3, subtask)
        )
    }

    fn method(&mut self, name: usize) -> String {
        let (task, is_determined) = (name % 4, self.kind == Kind::Determined);
        let vars = task % 3 + if is_determined { 0 } else { self.random.index(3) };
        let argument =
            |own| if is_determined || self.random.index(5) > 0 { format!("?v{own} ") } else { self.term(vars) + " " };
        let head: String = (0..task % 3).map(argument).collect();
        let (parameters, precondition) = (self.parameters(vars), self.some(0, 2, |author| author.condition(vars)));
        let subtasks = self.subtasks(0, vars, "");
        format!(
            "(:method m{name} :parameters ({parameters}) :task (t{task} {head}) :precondition (and {precondition}) {subtasks})\n"
        )
    }

    fn domain(&mut self) -> String {
        let mut text = "(:types red blue - thing) (:constants r s - red b - blue) (:functions (n))
            (:predicates (p0) (p1 ?a) (p2 ?a ?b) (p3) (p4 ?a) (p5 ?a ?b) (freed))
            (:task trap) (:action free :effect (freed))
            (:method deeper :task (trap) :ordered-subtasks (and (trap) (free))) (:method stop :task (trap) :subtasks ())\n"
            .to_owned();
        for own in 0..4 {
            let [task, action] = [(); 2].map(|()| {
                if self.random.index(3) == 0 {
                    self.parameters(own % 3)
                } else {
                    "?v0 - thing ?v1 - thing "[..own % 3 * 12].to_owned()
                }
            });
            let precondition = self.some(0, 2, |author| author.condition(own % 3));
            let effect = self.some(1, 3, |author| author.effect(own % 3));
            text += &format!("(:task t{own} :parameters ({task}))\n");
            text += &format!(
                "(:action a{own} :parameters ({action}) :precondition (and {precondition}) :effect (and {effect}))\n"
            );
        }
        text + &(0..11).map(|name| self.method(name)).collect::<String>()
    }

    fn problem(&mut self) -> String {
        let vars = if self.kind == Kind::Determined { 0 } else { self.random.index(3) };
        let (trap, freed) = if self.kind == Kind::Tabled { ("(trap)", "(freed)") } else { ("", "") };
        let (parameters, subtasks) = (self.parameters(vars), self.subtasks(1, vars, trap));
        let (init, goal) =
            (self.some(4, 16, |author| author.applied('p', 6, 0)), self.some(0, 2, |author| author.literal(4, 0)));
        format!("(:htn :parameters ({parameters}) {subtasks}) (:init (= (n) 0) {init}) (:goal (and {goal} {freed}))")
    }
}

/// `CALLBOARD_CASES` asks for a longer sweep.
fn sweep(kind: Kind) {
    let cases = std::env::var("CALLBOARD_CASES").map_or(600, |cases| cases.parse().expect("it is a number"));
    let (mut plans, mut proofs) = (0, 0);
    for seed in 0..cases {
        let mut author = Author { random: Stream::new(seed, "htn", "domain"), kind };
        let (domain, problem) = (author.domain(), author.problem());
        let instance = instance(&domain, &problem);
        let mut naive = Naive::new(&instance);
        let expected = naive.plan();
        for options in [PREFERRING, ANY] {
            let (status, case) =
                (sliced(&instance, options, 1 + seed % 50, BUDGET).0, format!("seed {seed}\n{domain}{problem}"));
            let verified = std::panic::catch_unwind(|| told(&instance, &status));
            let words = verified.unwrap_or_else(|_| panic!("an invalid plan, {case}"));
            match (&status, &expected) {
                (Status::Found(tree), Some(deeds))
                    if kind == Kind::Determined && options.keeps_preference && !naive.is_cut =>
                {
                    let deed = |node: &planner::Node| {
                        if let By::Action(action) = node.by {
                            Some(Deed { action, args: node.args.clone() })
                        } else {
                            None
                        }
                    };
                    assert!(
                        tree.0.iter().rev().filter_map(deed).eq(deeds.iter().cloned()),
                        "not the first plan, {case}"
                    );
                    plans += 1;
                }
                (Status::Found(_), _) => {
                    assert!(expected.is_some() || naive.is_cut, "the naive planner misses a plan, {case}");
                    plans += 1;
                }
                (Status::Failed(Failure::Impossible(_)), None) => proofs += 1,
                // With partial order and recursion, whether there is a plan cannot always be decided.
                (Status::Unfinished, None) if naive.is_cut => {}
                _ => panic!("{words}, {case}"),
            }
        }
    }
    assert!(plans > cases / 4 && proofs > cases / 4, "{plans} plans and {proofs} proofs");
}

#[test]
fn the_preferred_plan_is_that_of_plain_depth_first_search() {
    sweep(Kind::Determined);
}

#[test]
fn lifted_search_is_sound_and_complete() {
    sweep(Kind::Lifted);
}

#[test]
fn tabled_search_is_sound_and_complete() {
    sweep(Kind::Tabled);
}

#[test]
fn interleaving_is_sound_and_complete() {
    sweep(Kind::PartlyOrdered);
}
