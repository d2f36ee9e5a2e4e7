//! Writes plans, formulas, and the reasons for there being no plan.

use std::fmt::Write;

use base::Id;
use planner::{By, Comparison, Expr, Failure, Formula, Job, Lack, Operator, Plan, Term, Tree, Value, Var};

use crate::Instance;

impl Instance {
    /// An action a line, and then the cost.
    pub fn write_plan(&self, plan: &Plan) -> String {
        let line = |deed: &planner::Deed| self.call(&self.domain.actions[deed.action].name, &deed.args) + "\n";
        plan.deeds.iter().map(line).chain([format!("; cost = {}\n", rounded(plan.cost))]).collect()
    }

    /// In the format of the International Planning Competition of 2020.
    pub fn write_tree(&self, Tree(nodes): &Tree) -> String {
        let mut children = vec![Vec::new(); nodes.len() + 1];
        for (index, node) in nodes.iter().enumerate() {
            children[node.parent.map_or(nodes.len(), |parent| parent as usize)].push((node.place, index));
        }
        children.iter_mut().for_each(|own| own.sort_unstable());
        let list = |index: usize| children[index].iter().map(|child| format!(" {}", child.1)).collect::<String>();
        let (mut actions, mut tasks) = (String::new(), String::new());
        for (index, node) in nodes.iter().enumerate() {
            let _ = match node.by {
                By::Action(action) => {
                    writeln!(actions, "{index} {}", self.words(&self.domain.actions[action].name, &node.args))
                }
                By::Method(method) => {
                    let method = &self.domain.methods[method];
                    let args: Vec<Value> = method.args.iter().map(|term| term.value(&node.args)).collect();
                    let task = self.words(&self.domain.tasks[method.task].name, &args);
                    writeln!(tasks, "{index} {task} -> {}{}", method.name, list(index))
                }
                By::Achieved(_) => Ok(()),
            };
        }
        format!("==>\n{actions}root{}\n{tasks}<==\n", list(nodes.len()))
    }

    pub fn write_failure(&self, failure: &Failure) -> String {
        match failure {
            Failure::Impossible(chain) if chain.is_empty() => "there is no plan: every way has been tried".to_owned(),
            Failure::Impossible(chain) => {
                let link = |(index, lack)| format!("\n  {}", self.lack(lack, index + 1 == chain.len()));
                format!("there is no plan:{}", chain.iter().enumerate().map(link).collect::<String>())
            }
            Failure::TooDear => "there is no plan within the bound on cost".to_owned(),
            Failure::OutOfMemory => "the search ran out of memory".to_owned(),
        }
    }

    fn lack(&self, lack: &Lack, is_last: bool) -> String {
        let domain = &self.domain;
        match lack {
            Lack::Atom { predicate, args, holds } => {
                let verb = if *holds { "gives" } else { "undoes" };
                format!("nothing {verb} {}", self.call(&domain.predicates[*predicate].name, args))
            }
            Lack::Number { function, args, is_rise } => {
                let verb = if *is_rise { "raises" } else { "lowers" };
                format!("nothing {verb} {} enough", self.call(&domain.functions[*function].name, args))
            }
            Lack::Goal(conjunct) => {
                let part = self.goal.formula.conjuncts().get(*conjunct).unwrap_or(&self.goal.formula);
                let end = if is_last { ", which can never hold" } else { "" };
                format!("the goal needs {}{end}", self.formula(part, &[]))
            }
            Lack::Action { action, args, conjunct } => self.unmet(&domain.actions[*action], args, *conjunct),
            Lack::Job { job, args } => {
                let name = match *job {
                    Job::Action(action) => &domain.actions[action].name,
                    Job::Task(task) => &domain.tasks[task].name,
                    Job::Achieve(_) => "achieve",
                };
                let call = self.call(name, args);
                if is_last { format!("no method for {call} applies") } else { format!("{call} cannot be done") }
            }
        }
    }

    pub(crate) fn unmet(&self, action: &planner::Action, args: &[Value], conjunct: Option<usize>) -> String {
        let call = self.call(&action.name, args);
        match conjunct.and_then(|conjunct| action.precondition.conjuncts().get(conjunct)) {
            Some(part) => format!("{call} needs {}", self.formula(part, args)),
            None => format!("{call} cannot be done"),
        }
    }

    fn words(&self, name: &str, args: &[Value]) -> String {
        let object = |arg: &Value| self.objects.get(arg.index()).map_or("?", String::as_str);
        [name].into_iter().chain(args.iter().map(object)).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn call(&self, name: &str, args: &[Value]) -> String {
        format!("({})", self.words(name, args))
    }

    fn applied(&self, name: &str, terms: &[Term], args: &[Value]) -> String {
        let term = |term: &Term| match *term {
            Term::Var(var) if args.get(var).is_none_or(|&arg| arg == Value::UNBOUND) => format!("?v{var}"),
            bound => self.objects[bound.value(args).index()].clone(),
        };
        list(name, terms.iter().map(term))
    }

    /// With `args` in place of its first variables.
    pub(crate) fn formula(&self, formula: &Formula, args: &[Value]) -> String {
        let inner = |own: &Formula| self.formula(own, args);
        match formula {
            Formula::All(parts) => list("and", parts.iter().map(inner)),
            Formula::Any(parts) => list("or", parts.iter().map(inner)),
            Formula::Not(own) => list("not", [inner(own)]),
            Formula::Exists(vars, own) => list("exists", [variables(vars), inner(own)]),
            Formula::Atom(predicate, terms) => self.applied(&self.domain.predicates[*predicate].name, terms, args),
            Formula::Equal(a, b) => self.applied("=", &[*a, *b], args),
            Formula::Is(term, of) => self.applied(&self.domain.types[*of], &[*term], args),
            Formula::Compare(a, comparison, b) => {
                let sign = match comparison {
                    Comparison::Equal => "=",
                    Comparison::Less => "<",
                    Comparison::AtMost => "<=",
                    Comparison::Greater => ">",
                    Comparison::AtLeast => ">=",
                };
                list(sign, [self.expr(a, args), self.expr(b, args)])
            }
            Formula::Bind(var, expr) => list("=", [format!("?v{var}"), self.expr(expr, args)]),
        }
    }

    fn expr(&self, expr: &Expr, args: &[Value]) -> String {
        match expr {
            Expr::Number(number) => rounded(*number).to_string(),
            Expr::Var(var) => format!("?v{var}"),
            Expr::Fluent(function, terms) => self.applied(&self.domain.functions[*function].name, terms, args),
            Expr::Procedure(procedure, terms) => self.applied(&self.domain.procedures[*procedure].name, terms, args),
            Expr::Count(vars, formula) => list("count", [variables(vars), self.formula(formula, args)]),
            Expr::Arithmetic(pair, operator) => {
                let sign = match operator {
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::Divide => "/",
                };
                list(sign, pair.iter().map(|own| self.expr(own, args)))
            }
        }
    }
}

fn list(head: &str, rest: impl IntoIterator<Item = String>) -> String {
    format!("({head}{})", rest.into_iter().map(|own| format!(" {own}")).collect::<String>())
}

fn variables(vars: &[Var]) -> String {
    format!("({})", vars.iter().map(|var| format!("?v{var}")).collect::<Vec<_>>().join(" "))
}

/// Three tenths should read 0.3.
pub(crate) fn rounded(number: f64) -> f64 {
    format!("{number:.9}").parse().unwrap_or(number) + 0.0
}
