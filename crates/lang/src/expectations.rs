//! The tests that a scenario has of itself: how each sets up its runs, and what it expects of them.

use base::spelling::advice;
use program::{Cue, Demand, Expectation, Expected, Intervention, Objective, Term, Test, Type, Value};

use crate::compiler::Compiler;
use crate::lexer::{Class, Token};
use crate::objectives::blank;
use crate::outline::{Line, Result, after, before, split, split_off};
use crate::reader::Scope;

const USUAL_SEEDS: std::ops::RangeInclusive<u64> = 1..=5;
const MOST_SEEDS: u64 = 100_000;

impl Compiler<'_> {
    pub fn define_tests(&mut self, lines: &[Line]) {
        for line in lines.iter().filter(|line| line.starts("test")) {
            let [_, Token { class: Class::Text, text: name, .. }] = &line.tokens[..] else {
                self.problems.push(line.malformed("test \"The ward is cleared\": and under it, expect success"));
                continue;
            };
            let (settings, cues, until_s, expectations) = Default::default();
            let mut test = Test { name: name.clone(), seeds: USUAL_SEEDS, settings, cues, until_s, expectations };
            for child in &line.children {
                let read = child.no_children().and_then(|()| self.test_clause(child, &mut test));
                self.report(read);
            }
            if !line.has_gaps && line.children.iter().all(|child| !child.starts("expect")) {
                self.problems.push(
                    line.error(&line.tokens, "this test expects nothing").help("add a line like: expect success"),
                );
            }
            test.cues.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.program.tests.push(test);
        }
    }

    fn test_clause(&mut self, line: &Line, test: &mut Test) -> Result<()> {
        let rest = &line.tokens[1..];
        match line.tokens[0].lower.as_str() {
            "seed" | "seeds" => {
                let (first, last) = split_off(rest, "to");
                let [first, last] = [first, last.unwrap_or(first)].map(|own| line.text(own).parse::<u64>().ok());
                let seeds = first.zip(last).filter(|&(first, last)| first <= last && last - first < MOST_SEEDS);
                test.seeds = seeds.map(|(first, last)| first..=last).ok_or_else(|| line.malformed("seeds 1 to 10"))?;
            }
            "set" => {
                let Some(([name], value @ [first, ..])) = split(rest, "to") else {
                    return Err(line.malformed("set origin to \"Room 7\""));
                };
                if !self.settings.contains_key(&name.lower) {
                    let error = line.error(&rest[..1], format!("there is no setting called \"{}\"", name.text));
                    return Err(error.help(advice(&name.text, self.settings.keys().map(String::as_str))));
                }
                test.settings.push((
                    name.lower.clone(),
                    if value.len() == 1 { &first.text } else { line.text(value) }.to_owned(),
                ));
            }
            "until" => test.until_s = Some(self.fixed_time(line, rest)?),
            "at" => test.cues.push(self.intervention(line, rest)?),
            "expect" => test.expectations.push(self.expectation(line, rest)?),
            _ => return Err(line.unexpected("of a test", &["seeds", "set", "at", "until", "expect"])),
        }
        Ok(())
    }

    fn intervention(&self, line: &Line, tokens: &[Token]) -> Result<(f32, Intervention)> {
        let parts = split(tokens, ":").filter(|own| !own.1.is_empty());
        let (time, deed) = parts.ok_or_else(|| line.malformed("at 10 s: choose \"Start the fire\""))?;
        let labels = || {
            let edges = self.program.scenes.rows().iter().flat_map(|scene| &scene.edges);
            edges.filter_map(|edge| if let Cue::Choice(label) = &edge.cue { Some(label.as_str()) } else { None })
        };
        let intervention = match after(deed, "choose") {
            Some([label]) if labels().any(|own| own.eq_ignore_ascii_case(&label.text)) => {
                Intervention::Choose(label.text.clone())
            }
            Some(label) => {
                let help = advice(label.first().map_or("", |own| &own.text), labels());
                return Err(line.error(label, "no scene has this choice").help(help));
            }
            None => self
                .glossary()
                .lone_direction(&line.part(deed, Vec::new()))
                .map(|_| Intervention::Direct(line.text(deed).to_owned()))?,
        };
        Ok((self.fixed_time(line, time)?, intervention))
    }

    fn expectation(&mut self, line: &Line, tokens: &[Token]) -> Result<Expectation> {
        let sharing = before(tokens, "of seeds")
            .and_then(|head| (0..head.len()).rev().find_map(|at| Some((&head[..at], after(&head[at..], ", in")?))));
        let share = match sharing.map(|own| (own.1, self.reader(line, own.1).value(&Scope::of(None), &Type::Number))) {
            None => 1.0,
            Some((_, Ok(Term::Const(Value::Number(share))))) if share > 0.0 && share <= 1.0 => share,
            Some((words, _)) => {
                return Err(line.error(words, "this is not a share").help("write it like: , in 80% of seeds"));
            }
        };
        let tokens = sharing.map_or(tokens, |own| own.0);
        let (is_so, said) = after(tokens, "no").map_or((true, tokens), |rest| (false, rest));
        let (ending, within) = split_off(tokens, "within");
        let expected = match (said, ending) {
            (_, [word]) if ["success", "failure", "fail"].iter().any(|own| word.is(own)) => Expected::Outcome {
                is_success: word.is("success"),
                within_s: within.map(|time| self.fixed_time(line, time)).transpose()?,
            },
            ([words], _) if words.class == Class::Text => Expected::Event { words: words.text.clone(), happens: is_so },
            _ if let Some(name) = after(said, "scene") => {
                Expected::Scene { scene: self.scene_named(line, name)?, is_reached: is_so }
            }
            _ => {
                let own = Objective { test: Some(self.program.tests.len()), ..blank(line.place()) };
                let own = match split(tokens, ":") {
                    Some((span, condition)) => self.demand(line, span, condition, own)?,
                    None => Objective { demand: Demand::Finally, ..self.demand(line, &[], tokens, own)? },
                };
                Expected::Objective(self.program.objectives.push(own))
            }
        };
        Ok(Expectation { origin: line.origin(), expected, share })
    }
}
