//! The values of `data/tick/rules.ron`.

use super::formats::{Health, Range, Speed, Ticks};
use crate::data::record::{Fraction, NotNegative, Whole, record};
use crate::tick::{AttackType, Skill, Style};

type Milliseconds = Whole<0, 60_000>;
type Few = Whole<1, 1000>;
type Levels = Whole<0, 100>;

record! {
    /// Times are in ticks and distances in tiles, unless the name says otherwise.
    Rules {
        /// The length of a tick.
        tick_ms: u32 as Whole<10, 60_000>,
        /// Between a player's attacks, if the weapon does not say.
        speed: u32 as Speed,
        /// Of melee, if the weapon or the mob does not say.
        melee_range: u32 as Range,
        /// Of a bow that does not say.
        bow_range: u32 as Range,
        /// How arrows fly.
        ranged: FlightRules,
        /// How spells fly.
        magic: FlightRules,
        /// The longest hit delay.
        max_hit_delay: u32 as Speed,
        /// The shortest time that a projectile is seen for.
        min_travel_ms: u32 as Milliseconds,
        /// The most projectiles of one attacker.
        max_in_flight: u32 as Few,
        /// From an attack until its record ends.
        combat_timeout: u32 as Few,
        /// Added to half the speed, before a fighter strikes back.
        retaliation_pause: u32 as Ticks,
        /// The shortest time that an attack's emote blocks for.
        min_emote_ticks: u32 as Ticks,
        /// The length of the death emote.
        death_ticks: u32 as Few,
        /// How long a mob's way home is blocked before it teleports.
        stuck_ticks: u32 as Few,
        /// The chance in each tick that an idle mob sets off.
        wander_chance: f64 as Fraction,
        /// Of a new player.
        player_health: u32 as Health,
        /// On a player's requests.
        rate_limit: RateLimit,
        /// From poisonous mobs.
        poison: PoisonRules,
        /// The constants of accuracy and damage.
        rolls: RollRules,
        /// What each style gives in melee.
        melee_styles: MeleeStyles,
        /// What each style gives with a bow.
        ranged_styles: RangedStyles,
        /// What each style gives with a spell.
        magic_styles: MagicStyles,
    }

    /// The rules of routes, retreats, protection and what players see.
    #[non_exhaustive]
    WorldRules {
        /// The most tiles that one search for a route looks at, from each end.
        search_limit: u32 as Whole<1024, 4_194_304>,
        /// How many tiles the searches of one tick look at, before the rest wait.
        search_budget: u32 as Whole<1024, 100_000_000>,
        /// The longest that a mob keeps away from an attacker beyond its leash.
        retreat_ticks: u32 as Few,
        /// The percentage that a protection takes off a mob's damage.
        protection_from_mobs: u32 as Whole<0, 100>,
        /// The percentage that a protection takes off a player's damage.
        protection_from_players: u32 as Whole<0, 100>,
        /// From the start of a swing until the blade is seen to land.
        melee_contact_ms: u32 as Milliseconds,
        /// How far from its hero a player's view reaches.
        view_range: u32 as Whole<1, 128>,
        /// The most fighters in one view.
        view_limit: u32 as Whole<1, 10_000>,
    }

    FlightRules {
        range: u32 as Range,
        launch_delay_ms: u32 as Milliseconds,
        base: u32 as Speed,
        offset: u32 as Levels,
        divisor: u32 as Few,
    }

    RateLimit {
        per_tick: u32 as Few,
        per_window: u32 as Few,
        window: u32 as Few,
        lockout: u32 as Ticks,
    }

    PoisonRules {
        chance: f64 as Fraction,
        damage: u32 as Few,
        interval: u32 as Few,
        strikes_per_step: u32 as Few,
    }

    RollRules {
        player_base: i32 as Levels,
        player_magic_base: i32 as Levels,
        mob_base: i32 as Levels,
        bonus_base: i32 as Few,
        max_hit_divisor: i32 as Whole<1, 100_000>,
        magic_defense_percent: i32 as Whole<0, 100>,
    }

    MeleeStyles {
        accurate: StyleRules,
        aggressive: StyleRules,
        defensive: StyleRules,
        controlled: StyleRules,
    }

    RangedStyles {
        accurate: StyleRules,
        rapid: StyleRules,
        longrange: StyleRules,
    }

    MagicStyles {
        accurate: StyleRules,
        autocast: StyleRules,
    }

    StyleRules {
        attack: i32 as Levels,
        strength: i32 as Levels,
        defense: i32 as Levels,
        speed: i32 as Whole<-100, 100>,
        range: u32 as Whole<0, 64>,
        xp: XpRates,
    }

    XpRates {
        attack: f64 as NotNegative,
        strength: f64 as NotNegative,
        defense: f64 as NotNegative,
        ranged: f64 as NotNegative,
        magic: f64 as NotNegative,
        constitution: f64 as NotNegative,
    }
}

impl Rules {
    /// The ticks from an attack until its damage lands.
    pub fn hit_delay(&self, attack_type: AttackType, distance: u32) -> u32 {
        self.flight(attack_type).map_or(0, |flight| {
            let far = flight.offset.saturating_add(distance) / flight.divisor;
            flight.base.saturating_add(far).min(self.max_hit_delay)
        })
    }

    /// The ticks from an attack until a target of that speed strikes back.
    pub fn retaliation_delay(&self, speed: u32) -> u32 {
        speed.div_ceil(2) + self.retaliation_pause
    }

    pub(in crate::tick) fn ticks_in(&self, seconds: f64) -> f64 {
        seconds * 1000.0 / f64::from(self.tick_ms)
    }

    pub(in crate::tick) fn flight(&self, attack_type: AttackType) -> Option<&FlightRules> {
        match attack_type {
            AttackType::Melee => None,
            AttackType::Ranged => Some(&self.ranged),
            AttackType::Magic => Some(&self.magic),
        }
    }

    pub(in crate::tick) fn style(
        &self,
        attack_type: AttackType,
        style: Style,
    ) -> Option<&StyleRules> {
        Some(match (attack_type, style) {
            (AttackType::Melee, Style::Accurate) => &self.melee_styles.accurate,
            (AttackType::Melee, Style::Aggressive) => &self.melee_styles.aggressive,
            (AttackType::Melee, Style::Defensive) => &self.melee_styles.defensive,
            (AttackType::Melee, Style::Controlled) => &self.melee_styles.controlled,
            (AttackType::Ranged, Style::Accurate) => &self.ranged_styles.accurate,
            (AttackType::Ranged, Style::Rapid) => &self.ranged_styles.rapid,
            (AttackType::Ranged, Style::Longrange) => &self.ranged_styles.longrange,
            (AttackType::Magic, Style::Accurate) => &self.magic_styles.accurate,
            (AttackType::Magic, Style::Autocast) => &self.magic_styles.autocast,
            _ => return None,
        })
    }
}

impl XpRates {
    pub(in crate::tick) fn of(&self, skill: Skill) -> f64 {
        match skill {
            Skill::Attack => self.attack,
            Skill::Strength => self.strength,
            Skill::Defense => self.defense,
            Skill::Ranged => self.ranged,
            Skill::Magic => self.magic,
            Skill::Constitution => self.constitution,
        }
    }
}
