//! Plans as actors ask for them: with an oracle, and goals that are relative to how things stand.

use base::Id;
use planner::{Goal, Lack, State, Value};

use super::hamlet::{Map, PATH, THINGS, TREES, hamlet, more_wood};
use super::*;

const ANY_GOAL: &str = "(and)";

/// A plan that has been replayed by the plain meaning of its actions.
#[track_caller]
fn plan(instance: &Instance, goal: &Goal, args: &[Value], options: Options, map: &mut Map) -> Result<Plan, Failure> {
    let library = Arc::new(Library::new(instance.domain.clone()));
    let mut search = Search::new(library, Arc::new(instance.problem.clone()), goal, args, options);
    let plan = match search.run(AMPLE, map) {
        Status::Found(plan) => plan,
        Status::Failed(failure) => return Err(failure),
        Status::Unfinished => panic!("{options:?} does not end"),
    };
    let (mut state, map) = (State::first(&instance.problem), &mut map.clone());
    let costs = plan.deeds.iter().map(|deed| state.apply(&instance.domain.actions[deed.action], &deed.args, map));
    assert!((costs.sum::<Result<f64, _>>().expect("every step can be taken") - plan.cost).abs() < 1e-6);
    assert!(state.holds(&goal.formula, &goal.variables, args, map));
    Ok(plan)
}

fn wood_over(amount: f64, instance: &Instance, options: Options, map: &mut Map) -> Result<Plan, Failure> {
    plan(instance, &more_wood(), &[Value::of(amount).expect("it is finite")], options, map)
}

fn object(instance: &Instance, name: &str) -> Value {
    Value::new(instance.objects.iter().position(|own| own == name).expect("there is such an object"))
}

#[test]
fn more_wood_comes_from_the_tree_that_is_most_on_the_way() {
    let instance = hamlet(5, ANY_GOAL);
    for seed in 0..6 {
        let map = &mut Map::scattered(seed);
        let plans = modes().map(|options| wood_over(3.0, &instance, options, map).unwrap());
        assert!(plans[1..3].iter().all(|plan| (plan.cost - plans[0].cost).abs() < 1e-9), "{plans:?}");
        assert_eq!(plans[2].deeds.len(), 4);
    }
}

#[test]
fn the_oracle_is_asked_only_about_places_that_matter_and_never_twice() {
    let map = &mut Map::scattered(1);
    wood_over(3.0, &hamlet(5, ANY_GOAL), Options::default(), map).unwrap();
    let count = map.asked.len();
    assert!(count < 2 * THINGS, "{count}");
    let paths = map.asked.iter().filter(|own| own.0 == PATH).count();
    assert!(paths <= 2 * TREES + 2, "{paths}");
    map.asked.sort();
    map.asked.dedup();
    assert_eq!(map.asked.len(), count);
}

#[test]
fn many_loads_come_from_the_near_trees() {
    let instance = hamlet(5, ANY_GOAL);
    let store = object(&instance, "store").index();
    for seed in 0..12 {
        let map = &mut Map::scattered(seed);
        map.spots[0] = map.spots[store];
        let way = |tree: usize| planner::Oracle::answer(map, PATH, &[store, store + 1 + tree].map(Value::new)).unwrap();
        let mut ways: Vec<f64> = (0..TREES).map(way).collect();
        ways.sort_by(f64::total_cmp);
        // Two full loads from each of the four nearest trees would do.
        let simple: f64 = ways[..4].iter().map(|way| 2.0 * (2.0 * way + 4.0)).sum();
        let plan = wood_over(18.0, &instance, Options::default(), map).unwrap();
        assert!(plan.cost < simple * 1.1, "{simple}: {}", instance.write_plan(&plan));
    }
}

#[test]
fn a_detour_is_made_when_there_is_no_straight_way() {
    let instance = hamlet(5, "(state11 thing11 glad)");
    let map = &mut Map::scattered(2);
    map.barred.push(["you", "thing11"].map(|name| object(&instance, name)));
    for options in modes() {
        assert_eq!(plan(&instance, &instance.goal, &[], options, map).unwrap().deeds.len(), 3);
    }
}

#[test]
fn a_thing_that_cannot_be_walked_to_is_reached_from_beside_it() {
    let instance = hamlet(5, "(state11 thing11 glad)");
    let (map, [pond, bank]) = (&mut Map::scattered(2), ["thing11", "thing12"].map(|name| object(&instance, name)));
    map.spots[bank.index()] = map.spots[pond.index()].map(|own| own + 1.0);
    map.barred.extend((0..instance.objects.len()).map(|from| [Value::new(from), pond]));
    let plan = plan(&instance, &instance.goal, &[], Options::default(), map).unwrap();
    assert!(instance.write_plan(&plan).starts_with("(walk you thing12)\n(chore11 thing11 glad)\n;"));
}

#[test]
fn a_tool_is_carried_to_where_it_is_wanted() {
    let (instance, map) = (hamlet(5, "(at thing20 store)"), &mut Map::scattered(3));
    let plan = plan(&instance, &instance.goal, &[], Options::default(), map).unwrap();
    let steps = "(walk you thing20)\n(take thing20)\n(walk thing20 store)\n(drop thing20 store)\n;";
    assert!(instance.write_plan(&plan).starts_with(steps));
    assert!(map.asked.len() < 2 * THINGS, "{}", map.asked.len());
}

#[test]
fn bare_trees_give_no_wood_and_no_path_is_asked_for() {
    let (instance, map) = (hamlet(0, ANY_GOAL), &mut Map::scattered(0));
    let Err(Failure::Impossible(chain)) = wood_over(3.0, &instance, Options::default(), map) else { panic!() };
    let is_about_a_tree = |lack: &Lack| matches!(lack, Lack::Number { args, is_rise: true, .. } if instance.objects[args[0].index()].starts_with("tree"));
    assert!(chain.last().is_some_and(is_about_a_tree), "{chain:?}");
    assert!(map.asked.iter().all(|own| own.0 != PATH));
}
