//! Playing a walk or a run so that a planted foot stays where it is.

use glam::Vec3;

use crate::companion::Gait;
use crate::time::usable;

/// A foot is planted while it is in this lowest share of its rise and fall.
const PLANTED: f32 = 0.2;
/// How many times faster or slower than is usual for the clip a planted foot is taken to move.
const MAX_UNEVENNESS: f64 = 2.5;
/// The limits of a clip's playing speed.
const RATES: (f64, f64) = (0.1, 6.0);
/// In the skeleton's units a second. Feet that are slower are marking time.
const LEAST_SPEED: f64 = 1e-3;
/// How far past the point of change the speed must go, as a ratio, to swap walk and run.
const SWAP_MARGIN: f64 = 1.08;
/// In seconds. A body that moves on drawn frames covers uneven ground in physics frames.
const SMOOTHING: f64 = 0.04;
/// In metres a second. A body that goes faster has been teleported.
const MAX_SPEED: f64 = 60.0;

/// How fast the ground passes under a looping clip, from moment to moment.
#[derive(Clone, Debug)]
pub struct Stride {
    /// One for each interval between samples.
    speeds: Vec<f64>,
    seconds: f64,
}

impl Stride {
    /// From the paths of the toes and the ankles over a clip of so many `seconds`. Toes count
    /// first, since a foot rolls over them. `None` if no foot pushes along the ground.
    pub fn of(toes: &[Vec<Vec3>], ankles: &[Vec<Vec3>], seconds: f64) -> Option<Self> {
        let intervals = toes.iter().chain(ankles).map(Vec::len).min()?.checked_sub(1)?;
        let [toes, ankles] = [toes, ankles].map(|paths| planted_steps(paths, intervals));
        let steps: Vec<_> =
            toes.into_iter().zip(ankles).map(|(toe, ankle)| toe.or(ankle)).collect();
        let backward = steps.iter().flatten().sum::<Vec3>().try_normalize()?;
        let speed = |step: Vec3| f64::from(step.dot(backward)) * intervals as f64 / seconds;
        let is_push = |speed: &f64| *speed > LEAST_SPEED && speed.is_finite();
        let speeds: Vec<_> = steps.iter().map(|step| step.map(speed).filter(is_push)).collect();
        let mut sorted: Vec<f64> = speeds.iter().flatten().copied().collect();
        sorted.sort_by(f64::total_cmp);
        let usual = *sorted.get(sorted.len() / 2)?;
        let limited = |speed: f64| speed.clamp(usual / MAX_UNEVENNESS, usual * MAX_UNEVENNESS);
        let speeds = speeds.into_iter().map(|speed| speed.map_or(usual, limited)).collect();
        Some(Self { speeds, seconds })
    }

    /// The clip's own speed over the ground.
    pub fn speed(&self) -> f64 {
        self.speeds.iter().sum::<f64>() / self.speeds.len() as f64
    }

    /// The playing speed at which a whole cycle keeps up with the ground.
    pub fn mean_rate(&self, ground_speed: f64) -> f64 {
        (usable(ground_speed) / self.speed()).clamp(RATES.0, RATES.1)
    }

    /// The playing speed that keeps up with the ground for the next `delta`, from that fraction of
    /// the clip. It varies, since animators seldom move a planted foot evenly.
    pub fn rate(&self, fraction: f64, ground_speed: f64, delta: f64) -> f64 {
        let (mean, count) = (self.mean_rate(ground_speed), self.speeds.len());
        let interval = self.seconds / count as f64;
        let start = usable(fraction).fract() * count as f64;
        let (mut left, mut played) = (mean * self.speed() * usable(delta), 0.0);
        let mut span = (1.0 - start.fract()) * interval;
        for speed in self.speeds.iter().cycle().skip(start as usize).take(count) {
            if left > 0.0 && left <= speed * span {
                return (played + left / speed) / delta;
            }
            (left, played, span) = (left - speed * span, played + span, interval);
        }
        mean
    }
}

/// For each interval, how far the lowest planted point moves over the ground, if there is one.
fn planted_steps(paths: &[Vec<Vec3>], intervals: usize) -> Vec<Option<Vec3>> {
    let mut lowest: Vec<Option<(f32, Vec3)>> = vec![None; intervals];
    for path in paths {
        let heights = || path.iter().map(|point| point.y);
        let (floor, top) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        // In a clip that travels, a planted foot is still and the body is not.
        let travel = (path[intervals] - path[0]) / intervals as f32;
        for (pair, lowest) in path.windows(2).zip(&mut lowest) {
            let height = pair[0].y.midpoint(pair[1].y) - floor;
            if height < PLANTED * (top - floor) && lowest.is_none_or(|(other, _)| height < other) {
                *lowest = Some((height, (pair[1] - pair[0] - travel).with_y(0.0)));
            }
        }
    }
    lowest.into_iter().map(|planted| planted.map(|(_, step)| step)).collect()
}

/// A body's speed over the ground, smoothed, and whether it calls for a walk or a run.
#[derive(Clone, Debug, Default)]
pub struct GroundSpeed {
    speed: f64,
    is_running: bool,
}

impl GroundSpeed {
    /// Takes the speed that was measured over the last `delta`. A start or a stop counts at once.
    pub fn update(&mut self, measured: f64, delta: f64) {
        if (0.0..MAX_SPEED).contains(&measured) {
            let is_sudden = self.speed == 0.0 || measured == 0.0;
            let share = if is_sudden { 1.0 } else { 1.0 - (-usable(delta) / SMOOTHING).exp() };
            self.speed += (measured - self.speed) * share;
        }
    }

    /// In metres a second.
    pub fn get(&self) -> f64 {
        self.speed
    }

    /// The gait whose clip needs the smaller change of speed, given each clip's own speed.
    /// `None` if the run is no faster than the walk.
    pub fn choose_gait(&mut self, walk: f64, run: f64) -> Option<Gait> {
        let margin = if self.is_running { 1.0 / SWAP_MARGIN } else { SWAP_MARGIN };
        self.is_running = self.speed > (walk * run).sqrt() * margin;
        (walk < run).then_some(if self.is_running { Gait::Run } else { Gait::Walk })
    }
}
