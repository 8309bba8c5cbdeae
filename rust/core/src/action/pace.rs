//! How often an agent is stepped. In a crowd, those whom nobody would miss skip frames, and then
//! take one longer step.

use std::f64::consts::GOLDEN_RATIO;

use glam::{Vec3, Vec4};

use super::fighter::Role;
use super::{EnemyState, Fighter, Handle, World};
use crate::Tuning;
use crate::time::reached;

/// In metres, beyond its radius. It is stepped as if it were seen from this far outside a view.
const VIEW_MARGIN: f32 = 2.0;
/// A step covers at most this many times its radius, or it could pass through someone.
pub(super) const LONGEST_STRIDE: f64 = 2.0;
/// The interval of one who is to be stepped in the next frame, and to make up for those before it.
const AT_ONCE: f64 = f64::MIN_POSITIVE;

/// What a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Where the camera is.
    pub position: Vec3,
    /// Each is a normal that points out of the view, and its distance from the origin.
    pub planes: [Vec4; 6],
}

/// The frames that an agent skips.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pace {
    /// The seconds from its last step to its next. With 0 it skips nothing.
    pub(crate) interval: f64,
    /// How many of them have passed.
    pub(crate) skipped: f64,
}

/// What an agent's last step did.
#[derive(Clone, Copy, Debug)]
pub(super) enum Activity {
    /// It needs every frame, as when it is on a floor that moves, falling or being pushed.
    Lively,
    Moving {
        speed: f64,
    },
    Standing,
    /// A companion's attack needs its next step within so many of the world's seconds.
    Fighting {
        speed: f64,
        seconds: f64,
    },
}

/// What the cameras see, and how long a frame is.
#[derive(Debug, Default)]
pub(super) struct Audience {
    views: Vec<View>,
    pub(super) frame: f64,
}

impl Audience {
    /// The longest time between two steps that they would not notice.
    fn longest_interval(&self, (feet, radius): (Vec3, f32), tuning: &Tuning) -> f64 {
        let (middle, rules) = (feet + Vec3::Y * 2.0 * radius, &tuning.enemy);
        let is_inside = |plane: &Vec4| plane.dot(middle.extend(-1.0)) <= 2.0 * radius + VIEW_MARGIN;
        let seeing = self.views.iter().filter(|view| view.planes.iter().all(is_inside));
        let nearest = seeing.map(|view| view.position.distance(middle)).reduce(f32::min);
        // In slow motion, a frame takes less of the world's time.
        let per_band = rules.seen_interval.min(2.0 * self.frame);
        nearest.map_or(f64::INFINITY, |it| {
            (f64::from(it) / rules.full_rate_distance).floor() * per_band
        })
    }
}

impl Pace {
    /// Counts a frame as skipped, unless the next step is due in it.
    pub(super) fn skips(&mut self, delta: f64) -> bool {
        let skips = !reached(self.skipped + delta, self.interval);
        self.skipped += if skips { delta } else { 0.0 };
        skips
    }

    pub(super) fn hurry(&mut self) {
        self.interval = self.interval.min(AT_ONCE);
    }
}

impl Fighter {
    /// `None` if it has to be looked at in the next frame.
    pub(super) fn pace(&self) -> Option<Pace> {
        let may_skip = self.settings.auto_advance && !self.is_busy();
        Some(self.own_pace()).filter(|pace| may_skip && pace.interval > 0.0)
    }

    fn own_pace(&self) -> Pace {
        match &self.role {
            Role::Enemy(enemy) => enemy.mind.pace,
            Role::Companion(brain) => brain.pace,
            Role::Player(_) => Pace::default(),
        }
    }

    pub(super) fn pace_mut(&mut self) -> Option<&mut Pace> {
        match &mut self.role {
            Role::Enemy(enemy) => Some(&mut enemy.mind.pace),
            Role::Companion(brain) => Some(&mut brain.pace),
            Role::Player(_) => None,
        }
    }

    /// The seconds that its step has to make up for. What was begun since its last step has none.
    pub(super) fn take_skipped_time(&mut self) -> f64 {
        if self.is_busy() {
            self.drop_skipped_time();
        }
        self.pace_mut().map_or(0.0, |pace| std::mem::take(&mut pace.skipped))
    }

    /// In the world's seconds, for a companion that fights a target `gap` away. `frame` is the length
    /// of a frame, and `speed_mult` is the effect of its statuses.
    pub(super) fn time_until_attack_needs_step(
        &self,
        gap: f64,
        (frame, speed_mult): (f64, f64),
        tuning: &Tuning,
    ) -> Option<f64> {
        let (machine, rate) = (&self.brain()?.machine, self.settings.time_scale * speed_mult);
        let Some(swing) = machine.swing() else {
            // The step that would start an attack is of one frame, since it may walk instead.
            return Some(machine.time_to_attack(gap, tuning)? / rate - frame);
        };
        // A lunge is carried out a step behind its swing.
        let has_lunged = self.lunge.done == swing.action().lunged_by(swing.fraction());
        let idle = swing.idle_time((self.clip, self.clip_hit_time), &tuning.melee) / rate;
        // Its clip runs by itself until its first step as one who skips, so that step is not put off.
        let longest = if self.skips_frames() { f64::INFINITY } else { frame };
        Some(if has_lunged { idle.min(longest) } else { 0.0 })
    }

    /// Whether it has skipped frames since its last step, or is to before its next.
    #[doc(hidden)]
    pub fn skips_frames(&self) -> bool {
        self.own_pace().interval > 0.0
    }

    /// Has one that skips frames stepped in the next one.
    #[doc(hidden)]
    pub fn wake(&mut self) {
        self.pace_mut().into_iter().for_each(Pace::hurry);
    }

    /// The same, for something new that must not be taken to have begun in the frames that it skipped.
    pub(super) fn drop_skipped_time(&mut self) {
        self.pace_mut().into_iter().for_each(|pace| *pace = Pace::default());
    }

    /// Sends it to a place, after which it goes on as before. With `None` it stops.
    pub fn send_to(&mut self, destination: Option<Vec3>) {
        if self.agent.destination().is_some() != destination.is_some() {
            self.drop_skipped_time();
        }
        self.agent.set_destination(destination);
    }

    fn is_busy(&self) -> bool {
        self.combo.step() > 0 || !self.due.is_empty() || self.tempo.is_frozen()
    }
}

impl World {
    /// Says what the cameras see from now on, and wakes those who have come into view.
    pub fn set_views(&mut self, views: impl IntoIterator<Item = View>, tuning: &Tuning) {
        self.audience.views.clear();
        self.audience.views.extend(views);
        for (_, slot) in self.fighters.slots().take_while(|_| !self.audience.views.is_empty()) {
            let outline = slot.outline();
            if let (Some(pace), Some(body)) = (&mut outline.pace, outline.body)
                && !reached(self.audience.longest_interval(body, tuning), pace.interval)
            {
                pace.hurry();
            }
        }
    }

    /// Whether it has so many enemies, or so many companions, that they skip frames.
    #[doc(hidden)]
    pub fn is_crowded(&self, tuning: &Tuning) -> bool {
        self.enemy_count.max(self.companion_count) > tuning.enemy.crowd_size as usize
    }

    /// Sets the time until an agent's next step.
    pub(super) fn set_pace(&mut self, handle: Handle, activity: Activity, tuning: &Tuning) {
        let Some((place, fighter)) = self.fighters.get_with_place(&handle) else { return };
        let (mind, rules) = (fighter.enemy().map(|enemy| &enemy.mind), &tuning.enemy);
        let its_kind = if mind.is_some() { self.enemy_count } else { self.companion_count };
        let is_attacking =
            mind.is_some_and(|it| it.turn_left.is_some() || it.state == EnemyState::Attack);
        let radius = fighter.agent.radius;
        let while_moving = |speed: f64| rules.moving_interval.min(LONGEST_STRIDE * radius / speed);
        let needed = match activity {
            _ if its_kind <= rules.crowd_size as usize || is_attacking => 0.0,
            Activity::Lively => 0.0,
            Activity::Moving { speed } => while_moving(speed),
            Activity::Standing if mind.is_some_and(|it| it.waited > 0.0) => rules.moving_interval,
            Activity::Standing => rules.standing_interval,
            Activity::Fighting { speed, seconds } => while_moving(speed).min(seconds),
        };
        let body = fighter.pose.filter(|_| needed > 0.0 && fighter.is_moved());
        let seen =
            body.map(|it| self.audience.longest_interval((it.position, radius as f32), tuning));
        let interval = seen.map_or(needed, |seen| seen.min(needed)).max(0.0);
        // The first is cut short, so that a crowd does not all step in one frame.
        let is_first = fighter.own_pace().interval <= AT_ONCE && interval > 0.0;
        let share = if is_first { 1.0 - (place as f64 * GOLDEN_RATIO).fract() } else { 1.0 };
        fighter.pace_mut().into_iter().for_each(|pace| pace.interval = interval * share);
    }
}
