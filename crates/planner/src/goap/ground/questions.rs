//! What the oracle has been asked, so that it is asked nothing twice.

use crate::goap::meter::Meter;
use crate::goap::rows::Interner;
use crate::{ProcedureId, Value, Values};

#[derive(Default)]
pub struct Questions {
    keys: Interner<Value>,
    /// `None` until it is asked, and NaN if the oracle has no answer.
    pub answers: Vec<Option<f64>>,
}

impl Questions {
    pub fn number(&mut self, key: &[Value], meter: &Meter) -> u32 {
        meter.charge(8);
        let (question, is_new) = self.keys.intern(key, meter);
        if is_new {
            meter.keep(16);
            self.answers.push(None);
        }
        question
    }

    pub fn bytes(&self) -> usize {
        4 * self.keys.rows.items.len() + 32 * self.answers.len()
    }

    pub fn answer(&self, question: u32) -> Option<f64> {
        self.answers[question as usize]
    }

    pub async fn ask(&mut self, questions: &[u32], meter: &Meter) {
        for batch in questions.chunks(256) {
            let unasked = || batch.iter().filter(|&&question| self.answer(question).is_none());
            if unasked().next().is_none() {
                continue;
            }
            let worded = |&own: &u32| (ProcedureId(self.keys[own][0].0), Values::from_slice(&self.keys[own][1..]));
            meter.post().questions.extend(unasked().map(worded));
            meter.consult().await;
            let mut post = meter.post();
            post.questions.clear();
            let mut answers = post.answers.drain(..);
            for &question in batch {
                if self.answer(question).is_none() {
                    self.answers[question as usize] = answers.next();
                }
            }
        }
    }
}
