//! What actors' domains have and HDDL cannot say: keys, commitment, numeric variables, procedures and goals for GOAP.

use std::sync::Arc;

use base::Id;
use callboard_pddl::Instance;
use planner::{
    By, Comparison, Domain, Expr, Failure, Formula, FunctionId, Goal, Job, Lack, Method, MethodId, Operator, Oracle,
    PredicateId, Procedure, ProcedureId, State, Status, Subtask, Term, Tree, Value,
};

use super::{AMPLE, ANY, PREFERRING, actions, instance, plan, search};

fn edited(domain: &str, problem: &str, edit: impl FnOnce(&mut Domain)) -> Instance {
    let mut instance = instance(domain, problem);
    edit(Arc::make_mut(&mut instance.domain));
    instance
}

fn first(domain: &mut Domain) -> &mut Method {
    &mut domain.methods[MethodId::new(0)]
}

/// Its actions can all be done, and reach the goal.
fn found(instance: &Instance, oracle: &mut dyn Oracle) -> Tree {
    let Status::Found(tree) = search(instance, PREFERRING).run(AMPLE, oracle) else { panic!("it has a plan") };
    let mut state = State::first(&instance.problem);
    for node in &tree.0 {
        match node.by {
            By::Action(action) => assert!(state.apply(&instance.domain.actions[action], &node.args, oracle).is_ok()),
            By::Method(method) => {
                let network = &instance.domain.methods[method].network;
                assert!(state.holds(&network.precondition, &network.variables, &node.args, oracle));
            }
            By::Achieved(_) => {}
        }
    }
    assert!(state.holds(&instance.goal.formula, &instance.goal.variables, &[], oracle));
    tree
}

const TRIAGE: &str = "(:types person) (:predicates (hurt ?p - person) (trapped ?p - person)) (:functions (health ?p - person))
    (:task help)
    (:method one :parameters (?p - person) :task (help) :precondition (hurt ?p) :ordered-subtasks (and (treat ?p) (help)))
    (:method rest :task (help) :subtasks ())
    (:action treat :parameters (?p - person) :precondition (not (trapped ?p)) :effect (not (hurt ?p)))";

fn casualties(more: &str) -> String {
    format!(
        "(:objects a b c d e - person) (:htn :subtasks (help))
        (:init (hurt a) (hurt e) (hurt d) (hurt c) (hurt b) (= (health b) 5) (= (health c) -2) (= (health d) 5)
            (= (health e) -7) {more})"
    )
}

fn by_health(domain: &mut Domain) {
    first(domain).keys = vec![Expr::Fluent(FunctionId::new(0), vec![Term::Var(0)])];
}

#[test]
fn ways_are_tried_by_their_keys_and_then_their_objects() {
    let instance = edited(TRIAGE, &casualties(""), by_health);
    assert_eq!(plan(&instance, PREFERRING), "treat e, treat c, treat b, treat d, treat a");
    let instance = edited(TRIAGE, &casualties("(trapped c)"), by_health);
    assert_eq!(plan(&instance, PREFERRING), "treat e, treat b, treat d, treat a");
}

#[test]
fn a_committed_method_has_one_way_even_if_its_action_would_take_another() {
    let instance = edited(TRIAGE, &casualties("(trapped c)"), |domain| {
        by_health(domain);
        first(domain).is_committed = true;
    });
    assert_eq!([plan(&instance, PREFERRING), plan(&instance, ANY)], ["treat e"; 2]);
}

/// The later the nearer, and the last is out of reach.
struct Distances;

impl Oracle for Distances {
    fn answer(&mut self, _: ProcedureId, args: &[Value]) -> Option<f64> {
        (args[0].0 < 4).then(|| 10.0 - f64::from(args[0].0))
    }
}

#[test]
fn the_oracle_is_asked_and_its_work_is_charged() {
    let instance = edited(TRIAGE, &casualties(""), |domain| {
        let distance = domain.procedures.push(Procedure { name: "distance".to_owned(), work: 1000 });
        let distance = Expr::Procedure(distance, vec![Term::Var(0)]);
        let method = first(domain);
        let is_near = Formula::Compare(distance.clone(), Comparison::Less, Expr::Number(10.0));
        method.network.precondition = Formula::all([is_near, method.network.precondition.clone()]);
        method.keys = vec![distance];
    });
    assert_eq!(actions(&instance, &found(&instance, &mut Distances)), "treat d, treat c, treat b");
    let mut search = search(&instance, PREFERRING);
    assert_eq!(search.run(1500, &mut Distances), Status::Unfinished);
    assert!((2000..2100).contains(&search.spent()), "{}", search.spent());
}

#[test]
fn a_count_is_bound_to_a_variable_and_kept_in_an_atom() {
    let domain = "(:types person) (:predicates (hurt ?p - person) (told ?n))
        (:task report) (:task recall)
        (:method a :parameters (?n) :task (report) :ordered-subtasks (and (tell ?n) (recall)))
        (:method b :parameters (?n) :task (recall) :precondition (told ?n) :ordered-subtasks (tell ?n))
        (:action tell :parameters (?n) :effect (told ?n))";
    let problem = "(:objects a b c - person) (:htn :subtasks (report)) (:init (hurt a) (hurt c))";
    let instance = edited(domain, problem, |domain| {
        let (tell, person) = (planner::ActionId::new(0), domain.types.find(|own| own == "person"));
        let hurt = Expr::Count(vec![1], Box::new(Formula::Atom(PredicateId::new(0), vec![Term::Var(1)])));
        domain.actions[tell].variables = vec![None];
        domain.methods[MethodId::new(1)].network.variables = vec![None];
        first(domain).network.variables = vec![None, person];
        first(domain).network.precondition = Formula::Bind(0, Expr::of(hurt, Operator::Add, Expr::Number(0.5)));
    });
    let numbers: Vec<_> = found(&instance, &mut ()).0.iter().map(|node| node.args[0].number()).collect();
    assert_eq!(numbers, [Some(2.5); 4]);
}

/// The first method has GOAP get wood before its last subtask.
fn building(problem: &str) -> Instance {
    let domain = "(:predicates (axe) (wood) (forest) (tent)) (:task shelter) (:task top)
        (:method hut :task (shelter) :ordered-subtasks (build))
        (:method camp :task (shelter) :precondition (tent) :subtasks ())
        (:method again :task (top) :ordered-subtasks (and (top) (shelter)))
        (:method none :task (top) :subtasks ())
        (:action fetch :effect (axe))
        (:action chop :precondition (and (axe) (forest)) :effect (wood))
        (:action build :precondition (wood) :effect (and (not (wood)) (tent)))";
    edited(domain, problem, |domain| {
        let goal = domain.goals.push(Goal { formula: Formula::Atom(PredicateId::new(1), Vec::new()), ..Goal::none() });
        first(domain).network.subtasks.insert(0, Subtask { job: Job::Achieve(goal), args: Vec::new() });
    })
}

#[test]
fn a_goal_is_achieved_by_goap_from_the_state_so_far() {
    let instance = building("(:htn :ordered-subtasks (and (shelter) (shelter))) (:init (forest))");
    let tree = found(&instance, &mut ());
    assert_eq!(actions(&instance, &tree), "fetch, chop, build, chop, build");
    let shape: Vec<_> = tree.0[..5].iter().map(|node| (node.parent, node.place)).collect();
    assert_eq!(shape, [(None, 0), (Some(0), 0), (Some(1), 0), (Some(1), 1), (Some(0), 1)]);
    assert!(matches!(tree.0[1].by, By::Achieved(_)));
}

#[test]
fn a_goal_is_achieved_under_left_recursion() {
    let instance = building("(:htn :subtasks (top)) (:init (forest)) (:goal (tent))");
    assert_eq!(actions(&instance, &found(&instance, &mut ())), "fetch, chop, build");
}

#[test]
fn a_goal_that_cannot_be_achieved_is_backed_out_of_or_explained() {
    assert_eq!(plan(&building("(:htn :subtasks (shelter)) (:init (tent))"), PREFERRING), "");
    let status = search(&building("(:htn :subtasks (shelter))"), PREFERRING).run(AMPLE, &mut ());
    let Status::Failed(Failure::Impossible(chain)) = status else { panic!("it has no plan") };
    let [Lack::Job { job: Job::Task(_), .. }, Lack::Job { job: Job::Achieve(_), .. }, theirs @ ..] = &chain[..] else {
        panic!("{chain:?}")
    };
    assert!(!theirs.is_empty());
}
