//! Which piece comes next, and a count of those that have come.

use super::{constants::Randomiser, piece::Kind};
use crate::sim::{Random, StateHash};

pub const QUEUE: usize = 5;

#[derive(Clone, Debug)]
pub struct Dealer {
    random: Random,
    bag: Vec<Kind>,
    pub queue: [Kind; QUEUE],
    /// How many of each kind have been dealt.
    pub counts: [u32; 7],
    pub since_i: Option<u32>,
    /// The pieces between the last two I, and the most so far.
    pub wait: Option<u32>,
    pub wait_max: u32,
}

impl Dealer {
    /// A drill may ask for the first few pieces.
    pub fn new(seed: u64, randomiser: Randomiser, opening: &[Kind]) -> Self {
        let mut dealer = Self {
            random: Random::new(seed),
            bag: Vec::new(),
            queue: [Kind::I; QUEUE],
            counts: [0; 7],
            since_i: None,
            wait: None,
            wait_max: 0,
        };
        for place in 0..QUEUE {
            dealer.queue[place] = match opening.get(place) {
                Some(kind) => *kind,
                None => dealer.draw(randomiser),
            };
        }
        dealer
    }

    fn draw(&mut self, randomiser: Randomiser) -> Kind {
        let Self { bag, random, .. } = self;
        if randomiser == Randomiser::Uniform {
            return Kind::ALL[random.below(7)];
        }
        // ANCHOR: bag
        if bag.is_empty() {
            // Put one of each piece in places 0 to 6.
            bag.extend(Kind::ALL);
            for place in [6, 5, 4, 3, 2, 1] {
                // Pick this place or an earlier one.
                let pick = random.below(place + 1);
                bag.swap(place, pick);
            }
        }
        // ANCHOR_END
        bag.pop().expect("it was just filled")
    }

    pub fn deal(&mut self, randomiser: Randomiser) -> Kind {
        let kind = self.queue[0];
        self.queue.copy_within(1.., 0);
        self.queue[QUEUE - 1] = self.draw(randomiser);
        self.counts[kind as usize] = self.counts[kind as usize].saturating_add(1);
        if kind == Kind::I {
            self.wait = self.since_i;
            self.since_i = Some(0);
            self.wait_max = self.wait_max.max(self.wait.unwrap_or(0));
        } else if let Some(pieces) = &mut self.since_i {
            *pieces += 1;
        }
        kind
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for kind in self.queue.iter().chain(&self.bag) {
            hash.whole(*kind as u8);
        }
        hash.random(&self.random);
    }
}
