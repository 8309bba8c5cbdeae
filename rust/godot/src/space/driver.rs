//! Running the world's jobs, and answering each of their requests.

use godot::classes::Engine;
use godot::prelude::*;
use tandem_core::TargetId;
use tandem_core::action::{Event, Handle, Job, Reply, Request, World};

use super::level::EngineLevel;
use super::state::Space;
use crate::engine::{self, LooseDictionary, NodeRef};
use crate::hit::TandemHit;
use crate::tuning;

/// A job, and the part of its hit that only the engine can hold.
pub(super) struct Run {
    pub(super) job: Job,
    arguments: Option<LooseDictionary>,
    /// The object that the game sees the present hit as. A hurtbox and its health share it.
    hit: Option<Gd<TandemHit>>,
    /// Whether a hit is about to land, so that a health which was just added must be found.
    is_striking: bool,
}

/// A job that has been run. Unlike a new one, it may be dropped.
pub struct Finished(pub Job);

impl Run {
    fn hit(&mut self) -> TandemHit {
        TandemHit::new(self.job.hit_mut(), self.arguments.get_or_insert_default().clone())
    }

    pub(super) fn hit_object(&mut self) -> Gd<TandemHit> {
        let hit = self.hit.take().unwrap_or_else(|| Gd::from_object(self.hit()));
        self.hit.insert(hit).clone()
    }

    /// Emits a signal whose handlers may edit the hit. With no handler, no object is made.
    fn offer_hit(&mut self, node: NodeRef<Node3D>, signal: &str) {
        if node.is_heard(signal) {
            let hit = self.hit_object();
            node.emit(signal, vslice![hit]);
            *self.job.hit_mut() = hit.bind().to_core();
            self.arguments = Some(hit.bind().arguments.clone());
        }
    }
}

impl Space {
    /// Runs one of the world's jobs to its end, and gives it back for its results.
    pub fn run(&self, start: impl FnOnce(&mut World) -> Job) -> Finished {
        self.run_with(None, start)
    }

    /// As [`run`](Self::run), for a job that lands a hit with these `arguments`.
    pub fn run_with(
        &self,
        arguments: Option<LooseDictionary>,
        start: impl FnOnce(&mut World) -> Job,
    ) -> Finished {
        let frames = Engine::singleton();
        let frames = (frames.get_physics_frames(), frames.get_process_frames());
        if self.frames.replace(frames) != frames {
            self.world.borrow_mut().begin_round();
            self.map_version.update(|(version, _)| (version, false));
        }
        self.floors.borrow_mut().clear();
        let job = start(&mut self.world.borrow_mut());
        let mut run = Run { job, arguments, hit: None, is_striking: false };
        loop {
            let tuning = tuning();
            let request =
                self.world.borrow_mut().resume(&mut run.job, &mut EngineLevel::new(self), tuning);
            let Some(request) = request else {
                return Finished(run.job);
            };
            let reply = self.answer(request, &mut run);
            run.job.reply(reply.unwrap_or_default());
        }
    }

    /// One physics frame.
    pub(super) fn step(&self, delta: f64) {
        // With physics on its own thread, this is what lets it be queried between physics frames.
        self.world_3d.as_ref().map(engine::space_of);
        if let Some(world_3d) =
            self.world_3d.as_ref().filter(|_| self.world.borrow().is_crowded(tuning()))
        {
            self.world.borrow_mut().set_views(engine::views_of(world_3d), tuning());
        }
        let is_running = |handle: Handle| {
            let agent = self.nodes(handle).filter(|it| it.kind.is_moved());
            agent.and_then(|it| it.with_body(|body| body.can_process())).unwrap_or_else(|| {
                let node = NodeRef::<Node>::from_target(TargetId(handle.0)).get();
                node.is_some_and(|node| node.can_process())
            })
        };
        self.run(|world| world.step(delta, is_running));
        self.show_shots();
    }

    /// Steps one fighter by hand, and keeps its clip up with it.
    pub fn advance(&self, handle: Handle, delta: f64) {
        self.run(|world| world.advance(handle, delta));
        self.show_shots();
        let swing = self.fighter(handle, |fighter| fighter.swing()).flatten();
        if let Some(nodes) = self.nodes(handle) {
            nodes.rig(false).catch_up(swing.map_or(0.0, |(_, fraction)| fraction));
        }
    }

    /// Gets a fighter that is down up again, and says so. False if it is not down.
    pub fn revive(&self, handle: Handle, share: f64) -> bool {
        self.read_pose(handle);
        let is_revived = self.world.borrow_mut().revive(handle, share, tuning());
        if is_revived {
            if let Some(health) = self.fighter(handle, |it| it.health).flatten() {
                self.run(|world| world.report_health(health));
            }
            self.run(|world| world.report_fighter(handle));
        }
        is_revived
    }

    fn answer(&self, request: Request, run: &mut Run) -> Option<Reply> {
        match request {
            Request::ReadFighter { fighter, own_delta, delta } => {
                self.read_fighter(fighter, own_delta, delta)?
            }
            Request::ReadPose(fighter) => self.read_pose(fighter)?,
            Request::ReadWeapon(fighter) => self.read_weapon(fighter)?,
            Request::ReadSide(side) => self.read_side(side)?,
            Request::ReadPart { side, with_members } => self.read_part(side, with_members)?,
            Request::ReadArea { side, centre, radius } => self.read_area(side, (centre, radius))?,
            Request::ReadTarget(side, id) => self.read_target(side, id, run.is_striking),
            Request::ReadHealth(health) => self.read_health(health)?,
            Request::ReadProjectile(id) => {
                run.is_striking = true;
                return (!self.may_fly(id)).then_some(Reply::Refused);
            }
            Request::LeadersTarget(fighter) => return self.leaders_target(&*self.nodes(fighter)?),
            Request::Veto { fighter, body } => {
                return self.is_vetoed(fighter, body).then_some(Reply::Refused);
            }
            Request::ChooseTarget { fighter, body } => return self.choose_target(fighter, body),
            Request::ChooseMove { fighter, step } => return self.choose_move(fighter, step),
            Request::TestCone { fighter, body, origin } => {
                return self.test_cone(fighter, body, origin);
            }
            Request::Seed => return Some(Reply::Seed(engine::random_seed())),
            Request::Move(fighter, movement) => {
                let is_automatic = self.fighter(fighter, |it| it.settings.auto_advance)?;
                self.nodes(fighter)?.apply(movement, is_automatic)?
            }
            Request::Striking(fighter) => {
                let nodes = self.nodes(fighter)?;
                (run.arguments, run.hit, run.is_striking) = (None, None, true);
                run.offer_hit(nodes.node, "striking");
                nodes.arguments.replace(run.arguments.clone());
                run.hit = None;
            }
            Request::Deliver { fighter, projectile, target, part } => {
                if let Some(id) = projectile {
                    run.arguments = self.shot_arguments(id).as_ref().map(own_copy);
                } else if let Some(nodes) = fighter.and_then(|fighter| self.nodes(fighter)) {
                    run.arguments = nodes.arguments.borrow().as_ref().map(own_copy);
                }
                return self.deliver(fighter, target, part, run);
            }
            Request::Event(handle, event) => {
                if event == Event::StatusTicked {
                    (run.arguments, run.hit) = (None, None);
                }
                run.hit.iter_mut().for_each(|hit| hit.bind_mut().settle(run.job.hit_mut()));
                self.show(handle, event, run);
                // The next hit may be dodged, and then is not handed over.
                run.hit.take_if(|_| matches!(event, Event::HitResolved { .. }));
            }
            _ => {}
        }
        None
    }

    fn deliver(
        &self,
        fighter: Option<Handle>,
        target: TargetId,
        part: Option<TargetId>,
        run: &mut Run,
    ) -> Option<Reply> {
        let (node, foreign) = (NodeRef::from_target(target), &self.directory.foreign);
        run.hit = None;
        if node.id().and_then(|id| self.directory.hurtbox(id)).is_some() {
            run.offer_hit(node, "hit_received");
        } else if !foreign.hit(node, part.and_then(|it| InstanceId::try_from_i64(it.0)), &run.hit())
        {
            return Some(Reply::Refused);
        }
        // Asking runs the game's code, so it is left out where nobody would learn the answer.
        let is_heard =
            |Handle(id)| NodeRef::<Node>::from_target(TargetId(id)).is_heard("hit_resolved");
        let has_died = || {
            let body =
                self.directory.body_of(target).get().filter(|it| !it.is_queued_for_deletion());
            body.is_none_or(|body| foreign.is_alive(body) == Some(false))
        };
        (fighter.is_none_or(is_heard) && has_died()).then_some(Reply::Killed)
    }
}

/// What one target's handlers write in a hit's arguments must not reach the next target.
fn own_copy(arguments: &LooseDictionary) -> LooseDictionary {
    LooseDictionary(arguments.0.duplicate_shallow())
}
