//! What happens to a request between the bot and Discord.

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::prelude::*;
use tokio::time::Instant;

#[derive(Clone)]
pub struct Conditions {
    /// Milliseconds for a request and its answer together.
    pub delay: RangeInclusive<u64>,
    /// The share of requests that fail, and are not carried out.
    pub failed: f64,
    /// The share that are carried out, and whose answer is lost.
    pub lost: f64,
    /// Bytes a second, which all requests share.
    pub uplink: f64,
}

impl Conditions {
    pub const PERFECT: Self = Self { delay: 0..=0, failed: 0.0, lost: 0.0, uplink: f64::INFINITY };
    pub const SLOW: Self = Self { delay: 50..=400, ..Self::PERFECT };
    pub const HARSH: Self = Self { delay: 50..=400, failed: 0.08, lost: 0.08, uplink: 500_000.0 };
}

pub struct Network {
    conditions: Conditions,
    random: StdRng,
    uplink_free: Instant,
}

/// One request's journey.
#[derive(Default)]
pub struct Journey {
    pub there: Duration,
    pub back: Duration,
    pub fails: bool,
    pub answer_is_lost: bool,
}

impl Network {
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self { conditions, random: StdRng::seed_from_u64(seed), uplink_free: Instant::now() }
    }

    /// Queues one packet on the uplink, and returns when it will have passed. `None` if the uplink has no limit.
    pub fn queue_packet(&mut self, bytes: usize) -> Option<Instant> {
        let own_time = Duration::from_secs_f64(bytes as f64 / self.conditions.uplink);
        self.uplink_free = self.uplink_free.max(Instant::now()) + own_time;
        self.conditions.uplink.is_finite().then_some(self.uplink_free)
    }

    pub fn journey(&mut self) -> Journey {
        let delay = Duration::from_millis(self.random.random_range(self.conditions.delay.clone()));
        // Discord does its work before it answers, so the way there takes most of the time.
        let there = delay.mul_f64(self.random.random_range(0.5..1.0));
        Journey {
            there,
            back: delay - there,
            fails: self.random.random_bool(self.conditions.failed),
            answer_is_lost: self.random.random_bool(self.conditions.lost),
        }
    }
}
