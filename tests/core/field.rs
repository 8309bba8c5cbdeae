//! A flat world around one companion, in which the test moves the leader and the enemies.

use tandem_core::companion::{
    Companion, CompanionEvent, Mate, Motion, Order, Party, Plan, Scan, Senses, State,
};
use tandem_core::melee::ClipReport;
use tandem_core::{Pose, Target, TargetId, Vec3, planar_distance};

use crate::support::{FRAME, at, target, tuning, weapon};

pub struct Field {
    pub companion: Companion,
    pub own: Pose,
    pub leader: Pose,
    pub leader_velocity: Vec3,
    pub has_leader: bool,
    pub enemies: Vec<Target>,
    pub assist: Option<i64>,
    pub speaking: bool,
    pub dismissed: bool,
    pub order: Order,
    /// The corners of the way to wherever it is bound, as a navigation map would give them.
    pub corners: Vec<Vec3>,
    /// Its party, and its index in that.
    pub party: (Vec<Mate>, usize),
    pub clip: Option<ClipReport>,
    /// A wall across the world, which a sliding body cannot cross either way.
    pub wall_at_z: Option<f32>,
    pub frame: f64,
    pub time: f64,
    pub events: Vec<(f64, CompanionEvent)>,
    pub hits: Vec<(f64, i64)>,
}

impl Field {
    /// The leader at the origin, the companion 2 m behind, and enemies numbered from 1.
    pub fn with_enemies(positions: &[Vec3]) -> Self {
        Self {
            companion: Companion::new(weapon("saber")),
            own: Pose { position: at(0.0, -2.0), yaw: 0.0 },
            leader: Pose::default(),
            leader_velocity: Vec3::ZERO,
            has_leader: true,
            enemies: (1..).zip(positions).map(|(id, &position)| target(id, position)).collect(),
            assist: None,
            speaking: false,
            dismissed: false,
            order: Order::Fight,
            corners: Vec::new(),
            party: (Vec::new(), 0),
            clip: None,
            wall_at_z: None,
            frame: FRAME,
            time: 0.0,
            events: Vec::new(),
            hits: Vec::new(),
        }
    }

    pub fn step(&mut self) -> Plan {
        self.time += self.frame;
        self.leader.position += self.leader_velocity * self.frame as f32;
        let path = self.path();
        let held = self.enemies.iter().find(|enemy| Some(enemy.id) == self.companion.target());
        let senses = Senses {
            order: self.order,
            party: Party { members: &self.party.0, own: self.party.1 },
            path: path.as_deref(),
            own: self.own,
            leader: self.has_leader.then_some(self.leader),
            target: held.map(|enemy| enemy.position),
            clip: self.clip,
            speaking: self.speaking,
            dismissed: self.dismissed,
            ..Senses::default()
        };
        let scan = match self.companion.needs_scan(self.frame, &senses, tuning()) {
            true => Scan { candidates: &self.enemies, assist: self.assist.map(TargetId) },
            false => Scan::default(),
        };
        let mut events = Vec::new();
        let plan = self.companion.plan(self.frame, &senses, scan, tuning(), &mut events);
        self.own = Pose { position: self.moved(plan.motion), yaw: plan.yaw };
        self.companion.settle(self.own.position, tuning());
        for event in events {
            if let CompanionEvent::Strike(strike) = &event {
                for blow in strike.blows(self.own, self.enemies.iter().copied(), &tuning().melee) {
                    self.hits.push((self.time, blow.target.id.0));
                    self.companion.note_struck(blow.target.body);
                }
            }
            self.events.push((self.time, event));
        }
        plan
    }

    fn path(&mut self) -> Option<Vec<Vec3>> {
        let own = self.own.position;
        self.corners.retain(|&corner| planar_distance(corner, own) > 0.3);
        (!self.corners.is_empty()).then(|| [&[own], &self.corners[..]].concat())
    }

    fn moved(&self, motion: Motion) -> Vec3 {
        let from = self.own.position;
        match (motion, self.wall_at_z) {
            (Motion::Stay, _) => from,
            (Motion::Place(to) | Motion::Blend(to) | Motion::Teleport(to), _) => to,
            (Motion::Slide(by), Some(wall)) if from.z < wall => {
                (from + by).with_z((from.z + by.z).min(wall - 0.3))
            }
            (Motion::Slide(by), Some(wall)) => (from + by).with_z((from.z + by.z).max(wall + 0.3)),
            (Motion::Slide(by), None) => from + by,
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / self.frame).round() as u32 {
            self.step();
        }
    }

    /// Steps until `done`, and says how long that took.
    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> f64 {
        let start = self.time;
        while !done(self) {
            assert!(self.time - start < 30.0, "still {:?} after 30 s", self.state());
            self.step();
        }
        self.time - start
    }

    #[track_caller]
    pub fn reach(&mut self, state: State) -> f64 {
        self.run_until(|field| field.state() == state)
    }

    #[track_caller]
    pub fn reach_cooldown(&mut self) {
        self.run_until(|field| field.state() == State::Attack && field.companion.gait().is_some());
    }

    /// Metres a second over the next frame.
    pub fn speed(&mut self) -> f64 {
        let from = self.own.position;
        self.step();
        planar_distance(from, self.own.position) / self.frame
    }

    pub fn state(&self) -> State {
        self.companion.state()
    }

    pub fn target(&self) -> Option<i64> {
        self.companion.target().map(|id| id.0)
    }

    pub fn gap(&self) -> f64 {
        planar_distance(self.own.position, self.leader.position)
    }

    pub fn states(&self) -> Vec<State> {
        let entered = |(_, event): &(f64, CompanionEvent)| match event {
            CompanionEvent::StateChanged { to, .. } => Some(*to),
            _ => None,
        };
        self.events.iter().filter_map(entered).collect()
    }

    pub fn times_of(&self, wanted: &CompanionEvent) -> Vec<f64> {
        self.events.iter().filter(|(_, event)| event == wanted).map(|(time, _)| *time).collect()
    }
}
