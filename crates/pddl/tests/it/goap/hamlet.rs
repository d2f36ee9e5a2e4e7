//! A domain of the shape that scenarios are compiled to: many actions, of which few bear on any goal, positions that
//! are things, and distances that only the oracle knows.

use std::sync::Arc;

use base::Id;
use callboard_pddl::{Instance, Source};
use planner::{Comparison, Expr, Formula, FunctionId, Goal, Oracle, Procedure, ProcedureId, Term, Value, Values};

pub const THINGS: usize = 60;
pub const TREES: usize = 8;
pub const PATH: ProcedureId = ProcedureId(0);
/// After `you` and the three moods.
const STORE: usize = 4;
const STOCK: FunctionId = FunctionId(2);

fn within_reach(thing: &str) -> String {
    format!(
        "(exists (?a ?b - thing) (and (at you ?a) (<= (distance ?a ?b) 2)
            (or (exists (?h - thing) (and (holder {thing} ?h) (at ?h ?b)))
                (and (not (exists (?h - thing) (holder {thing} ?h))) (at {thing} ?b)))))"
    )
}

fn domain() -> String {
    let near = within_reach("?x");
    let chore = |n: usize| {
        format!(
            "(:action chore{n} :parameters (?x - thing ?m - mood) :precondition (and (kind{n} ?x) {near})
                :effect (and (forall (?v - mood) (when (state{n} ?x ?v) (not (state{n} ?x ?v)))) (state{n} ?x ?m)
                    (increase (total-cost) 1)))"
        )
    };
    let predicates: String = (0..25).map(|n| format!("(kind{n} ?x) (state{n} ?x ?v)")).collect();
    format!(
        "(define (domain hamlet) (:types thing mood) (:constants you - thing calm cross glad - mood)
        (:predicates (at ?x ?a) (holder ?x ?h) (tree ?x) (store ?x) (tool ?x) {predicates})
        (:functions (path ?a ?b) (distance ?a ?b) (stock ?x) (load ?x) (total-cost))
        (:action walk :parameters (?from ?to - thing) :precondition (at you ?from)
            :effect (and (not (at you ?from)) (at you ?to) (increase (total-cost) (path ?from ?to))))
        (:action take :parameters (?x - thing) :precondition (and (tool ?x) {near})
            :effect (and (forall (?h - thing) (when (holder ?x ?h) (not (holder ?x ?h)))) (holder ?x you)
                (increase (total-cost) 1)))
        (:action drop :parameters (?x ?a - thing) :precondition (and (holder ?x you) (at you ?a))
            :effect (and (not (holder ?x you)) (forall (?b - thing) (when (at ?x ?b) (not (at ?x ?b)))) (at ?x ?a)
                (increase (total-cost) 1)))
        (:action fell :parameters (?x - thing) :precondition (and (tree ?x) (> (stock ?x) 0) (<= (load you) 0) {near})
            :effect (and (when (>= (stock ?x) 2) (and (decrease (stock ?x) 2) (increase (load you) 2)))
                (when (< (stock ?x) 2) (and (assign (stock ?x) 0) (increase (load you) (stock ?x))))
                (increase (total-cost) 3)))
        (:action deliver :parameters (?x - thing) :precondition (and (store ?x) (> (load you) 0) {near})
            :effect (and (increase (stock ?x) (load you)) (assign (load you) 0) (increase (total-cost) 1)))
        {})",
        (0..25).map(chore).collect::<String>()
    )
}

/// `store`, `tree0` and so on, and then `thing9` and so on, of which every tenth is a tool.
pub fn hamlet(wood_per_tree: u32, goal: &str) -> Instance {
    let name = |n: usize| match n {
        0 => "store".to_owned(),
        1..=TREES => format!("tree{}", n - 1),
        _ => format!("thing{n}"),
    };
    let facts = |n: usize| {
        let own = name(n);
        let kind = match n {
            0 => format!("(store {own}) (= (stock {own}) 3)"),
            1..=TREES => format!("(tree {own}) (= (stock {own}) {wood_per_tree})"),
            _ if n.is_multiple_of(10) => format!("(tool {own})"),
            _ => format!("(kind{0} {own}) (state{0} {own} calm)", n % 25),
        };
        format!("(at {own} {own}) {kind}")
    };
    let problem = format!(
        "(define (problem p) (:domain hamlet) (:objects {} - thing)
        (:init (at you you) (= (load you) 0) (= (total-cost) 0) {}) (:goal {goal}) (:metric minimize (total-cost)))",
        (0..THINGS).map(name).collect::<Vec<_>>().join(" "),
        (0..THINGS).map(facts).collect::<String>(),
    );
    let sources = [Source { name: "domain", text: &domain() }, Source { name: "problem", text: &problem }];
    let mut instance = callboard_pddl::read(sources[0], sources[1]).unwrap_or_else(|error| panic!("{error}"));
    let domain = Arc::make_mut(&mut instance.domain);
    for (name, work) in [("path", 20), ("distance", 0)] {
        domain.procedures.push(Procedure { name: name.to_owned(), work });
    }
    for action in domain.actions.ids() {
        consult(&mut domain.actions[action].cost);
        consult_in(&mut domain.actions[action].precondition);
    }
    instance
}

/// The first two functions become procedures.
fn consult(expr: &mut Expr) {
    if let Expr::Fluent(FunctionId(function @ ..2), terms) = expr {
        *expr = Expr::Procedure(ProcedureId(*function), terms.clone());
    }
}

fn consult_in(formula: &mut Formula) {
    match formula {
        Formula::All(parts) | Formula::Any(parts) => parts.iter_mut().for_each(consult_in),
        Formula::Not(inner) | Formula::Exists(_, inner) => consult_in(inner),
        Formula::Compare(side, ..) => consult(side),
        _ => {}
    }
}

/// The store has more than the goal's one argument.
pub fn more_wood() -> Goal {
    let stock = Expr::Fluent(STOCK, vec![Term::Value(Value::new(STORE))]);
    let formula = Formula::Compare(stock, Comparison::Greater, Expr::Var(0));
    Goal { arity: 1, variables: vec![None], formula, most_cost: None }
}

/// Where each object is. Paths are straight, but for those that are barred.
#[derive(Clone)]
pub struct Map {
    pub spots: Vec<[f64; 2]>,
    pub barred: Vec<[Value; 2]>,
    pub asked: Vec<(ProcedureId, Values)>,
}

impl Map {
    /// Things lie on different points of a grid, further apart than anyone can reach.
    pub fn scattered(seed: usize) -> Self {
        let cell = |object: usize| (object * object * 2 + object * 37 + seed * 101 + 7) * (2 * seed + 1) % 1024;
        let spots = (0..STORE + THINGS).map(cell).map(|cell| [cell % 32, cell / 32].map(|own| 3.0 * own as f64));
        Self { spots: spots.collect(), barred: Vec::new(), asked: Vec::new() }
    }
}

impl Oracle for Map {
    fn answer(&mut self, procedure: ProcedureId, args: &[Value]) -> Option<f64> {
        self.asked.push((procedure, Values::from_slice(args)));
        let ([x, y], [u, v]) = (self.spots[args[0].index()], self.spots[args[1].index()]);
        let is_barred = procedure == PATH && self.barred.iter().any(|own| own == args);
        (!is_barred).then(|| ((x - u) * (x - u) + (y - v) * (y - v)).sqrt())
    }
}
