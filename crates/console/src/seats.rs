//! Tokens: the seat that each gives, and how often it may be used.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use protocol::{Command, Seat};
use report::Failure;

pub const MESSAGES_PER_S: f64 = 50.0;
const BURST: f64 = 200.0;

struct Pass {
    token: String,
    seat: Seat,
    /// How many messages it could send at once, and when that was so.
    credit: (f64, Instant),
}

#[derive(Clone, Default)]
pub struct Seats(Arc<Mutex<Vec<Pass>>>);

/// It takes as long wherever they differ.
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |all, (a, b)| std::hint::black_box(all | (a ^ b))) == 0
}

impl Seats {
    fn lock(&self) -> MutexGuard<'_, Vec<Pass>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A seat has one token at a time.
    pub fn issue(&self, seat: Seat) -> Result<String, Failure> {
        if let Some(token) = self.token(seat) {
            return Ok(token);
        }
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| Failure::because(format!("cannot make a token: {cause}")))?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        self.lock().push(Pass { token: token.clone(), seat, credit: (BURST, Instant::now()) });
        Ok(token)
    }

    pub fn void(&self, seat: Seat) {
        self.lock().retain(|own| own.seat != seat);
    }

    pub fn token(&self, seat: Seat) -> Option<String> {
        self.lock().iter().find(|own| own.seat == seat).map(|own| own.token.clone())
    }

    pub fn seat(&self, token: &str) -> Option<Seat> {
        self.lock().iter().find(|own| is_same(&own.token, token)).map(|own| own.seat)
    }

    /// Counts one message, unless that would be too many.
    pub fn spend(&self, seat: Seat) -> bool {
        self.lock().iter_mut().find(|own| own.seat == seat).is_some_and(|Pass { credit, .. }| {
            let left = (credit.0 + credit.1.elapsed().as_secs_f64() * MESSAGES_PER_S).min(BURST);
            *credit = (if left >= 1.0 { left - 1.0 } else { left }, Instant::now());
            left >= 1.0
        })
    }
}

pub fn allows(seat: Seat, command: &Command) -> bool {
    let is_of_player = matches!(command, Command::Pursue { .. } | Command::Halt {});
    match seat {
        Seat::Trainer => !is_of_player,
        Seat::Player { .. } => is_of_player,
        Seat::Audience => false,
    }
}
