//! What has lately been said, and what each player's actor has lately had to do with.

use std::collections::{BTreeMap, VecDeque};

use callboard::watching::{self, Knowledge};
use callboard::{Actor, Event, Simulation};
use protocol::{Line, Speech, Viewpoint};

/// Nothing stays in a bubble for longer.
pub const LONGEST_SPEECH_S: f64 = 6.0;
const MOST_BUBBLES: usize = 60;
const MOST_NEWS: usize = 30;

#[derive(Default)]
pub struct Talk {
    /// By speaker, with when it ends.
    speech: BTreeMap<u32, (f64, String)>,
    news: BTreeMap<u32, VecDeque<Line>>,
}

impl Talk {
    /// Takes in the last step.
    pub fn follow(&mut self, run: &Simulation) {
        self.speech.retain(|_, own| own.0 > run.time_s());
        for event in run.events() {
            let Some(actor) = event.actor().and_then(|own| own.as_actor()) else { continue };
            let number = watching::number(actor.id());
            if actor.is_played() && event.is_notable() {
                self.tell(actor, &event);
            }
            let Some(words) = event.words() else { continue };
            let lasts_s = (2.5 + words.len() as f64 / 20.0).min(LONGEST_SPEECH_S);
            self.speech.insert(number, (run.time_s() + lasts_s, words));
            for player in self.news.keys().filter_map(|&own| watching::actor(run, own)).collect::<Vec<_>>() {
                let viewpoint = Viewpoint::Actor { actor: watching::number(player.id()) };
                let is_addressed = event.target().is_some_and(|own| own.id() == player.id());
                if player.id() != actor.id()
                    && (is_addressed || Knowledge::with(run, viewpoint, |own| own.perceives(number)))
                {
                    self.tell(player, &event);
                }
            }
        }
    }

    /// From now on, what is said to it or before it is news to it.
    pub fn listen_for(&mut self, player: u32) {
        self.news.entry(player).or_default();
    }

    fn tell(&mut self, player: Actor, event: &Event) {
        let news = self.news.entry(watching::number(player.id())).or_default();
        news.drain(..(news.len() + 1).saturating_sub(MOST_NEWS));
        let actor = event.actor().map(|own| own.name().to_owned());
        news.push_back(Line {
            time_s: event.time_s(),
            kind: event.kind().to_owned(),
            text: event.text(),
            scene: None,
            actor,
        });
    }

    pub fn speech(&self, knowledge: &Knowledge) -> Vec<Speech> {
        let heard = self.speech.iter().filter(|own| knowledge.perceives(*own.0)).take(MOST_BUBBLES);
        heard.map(|(&actor, own)| Speech { actor, text: own.1.clone() }).collect()
    }

    pub fn news(&self, player: u32) -> Vec<Line> {
        self.news.get(&player).into_iter().flatten().cloned().collect()
    }
}
