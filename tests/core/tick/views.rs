use tandem_core::tick::{Change, Ending, FighterView, Happening, Refusal, Skill, Tile, World};

use super::script::{ITEMS, brawl, empty, fixed_script};
use super::support::{DUMMY, Fight, at, numbers};
use crate::snapshot::resealed;

fn public(it: FighterView) -> String {
    let looks =
        (it.npc().map(|it| &it.id), it.weapon().map(|it| &it.id), it.attack_type(), it.emote());
    let place = (it.position_at(0.25), it.position(), it.yaw());
    format!("{:?}", (it.id(), looks, place, it.health(), it.is_poisoned(), it.mob_state()))
}

fn private(world: &World, id: &str) -> String {
    let it = world.fighter(id).unwrap();
    let stock = ITEMS.map(|item| it.ammunition(item));
    format!("{:?}", (stock, it.level(Skill::Magic), it.xp(Skill::Constitution), it.refusals()))
}

fn wounds(world: &World) -> Vec<String> {
    let hits = world.events().iter().filter(|it| matches!(it.what, Happening::Damaged { .. }));
    let hits = hits.filter(|it| world.fighter_at(it.subject).is_some());
    hits.map(|it| {
        format!("{:?}", (it.tick, world.id_of(it.subject), world.id_of(it.other), it.what))
    })
    .collect()
}

#[test]
fn a_client_sees_what_the_server_does_and_private_values_only_for_its_hero() {
    let (mut server, mut client, mut hits) = (brawl(3), empty(0), 0);
    server.add_player("hero", at(3, 3)).unwrap();
    server.set("hero", Change::Level(Skill::Constitution, 9999)).unwrap();
    client.add_player("blank", at(0, 0)).unwrap();
    let blank = private(&client, "blank");
    client.apply_view(&server.take_view("hero").unwrap()).unwrap();
    for act in fixed_script(3000) {
        server.engage("hero", "m1").ok();
        act.on(&mut server).ok();
        client.apply_view(&server.take_view("hero").unwrap()).unwrap();
        let near =
            |it: &FighterView| it.tile().distance(server.fighter("hero").unwrap().tile()) <= 15;
        assert_eq!(client.fighters().count(), server.fighters().filter(near).count());
        for seen in client.fighters() {
            assert_eq!(public(seen), public(server.fighter(seen.id()).unwrap()));
            if seen.id().starts_with('p') {
                assert_eq!(private(&client, seen.id()), blank);
            }
        }
        assert_eq!(private(&client, "hero"), private(&server, "hero"));
        assert_eq!(client.combat_data("hero"), server.combat_data("hero"));
        assert_eq!(wounds(&client), wounds(&server));
        let is_private =
            |what| matches!(what, Happening::AttackFailed(_) | Happening::XpGained { .. });
        assert!(
            client
                .events()
                .iter()
                .all(|it| !is_private(it.what) || client.id_of(it.subject) == "hero")
        );
        hits += wounds(&client).len();
        server.clear_events();
    }
    assert!(hits > 300, "{hits}");
}

/// A map of 512 by 512 with rocks, and a hero in a fight of 30 that none of the other mobs is near.
fn big_world(mobs: u32) -> World {
    let (mut world, mut number) = (empty(1), numbers(2));
    world.grid.set_bounds(Some((Tile { x: 0, z: 0 }, Tile { x: 511, z: 511 })));
    let mut tile = || Tile { x: number(511), z: number(511) };
    (0..20_000).for_each(|_| world.grid.set_blocked(tile(), true));
    for index in 0..15 {
        let (player, mob) = (format!("player-{index}"), format!("near-{index}"));
        let spot = Tile { x: 250 + index % 4 * 3, z: 250 + index / 4 * 3 };
        world.grid.set_blocked(spot, false);
        world.add_player(&player, spot.centre(1.5)).unwrap();
        world
            .add_mob(&mob, ["archer", "mage"][index as usize % 2], spot.centre(1.5) + 2.0)
            .unwrap();
        for id in [&player, &mob] {
            world.set(id, Change::Level(Skill::Constitution, 9999)).unwrap();
        }
    }
    let far = std::iter::repeat_with(tile).filter(|it| it.distance(Tile { x: 255, z: 255 }) > 40);
    for (index, tile) in (0..mobs).zip(far) {
        world.add_mob(&format!("mob-{index}"), "adder", tile.centre(0.0)).unwrap();
    }
    world
}

#[test]
fn a_view_of_thirty_fighters_is_under_2_kb_and_its_work_does_not_grow_with_the_world() {
    let work = [100, 10_000].map(|mobs| {
        let (mut server, mut client) = (big_world(mobs), empty(0));
        let sizes = [(); 60].map(|()| {
            server.step();
            let view = server.take_view("player-5").unwrap();
            client.apply_view(&view).unwrap();
            assert_eq!(client.fighters().count(), 30);
            view.len()
        });
        println!("{mobs} mobs: {sizes:?}");
        assert!(sizes.iter().all(|&size| size < 2000), "{sizes:?}");
        server.view_work()
    });
    assert!(work[1] < work[0] * 11 / 10, "{work:?}");
}

#[test]
fn fighters_and_tiles_come_into_view_and_the_map_is_told_once() {
    let (mut server, mut client) = (empty(1), empty(0));
    let wall = Tile { x: 101, z: 1 };
    server.grid.set_wall(wall, wall, true).unwrap();
    server.add_player("hero", at(0, 0)).unwrap();
    server.add_player("rival", at(100, 0)).unwrap();
    let mut look = |server: &mut World| {
        let view = server.take_view("hero").unwrap();
        client.apply_view(&view).unwrap();
        (client.fighter("rival").is_some(), client.grid.is_wall(wall), view.len() < 40)
    };
    assert_eq!(look(&mut server), (false, false, false));
    server.set("hero", Change::Position(at(90, 0))).unwrap();
    assert_eq!([look(&mut server), look(&mut server)], [(true, true, false), (true, true, true)]);
    server.grid.set_wall(wall, wall, false).unwrap();
    server.set("rival", Change::Position(at(106, 0))).unwrap();
    assert!(matches!(look(&mut server), (false, false, _)));
}

#[test]
fn a_view_out_of_order_is_refused_until_the_server_starts_again() {
    let (mut server, mut client) = (brawl(1), empty(0));
    assert_eq!(server.take_view("m0"), Err(Refusal::NotAPlayer));
    server.take_view("p0").unwrap();
    let refusal = client.apply_view(&server.take_view("p0").unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("in order") && client.fighters().count() == 0);
    assert!(client.apply_view(&server.save_state()).is_err());
    server.reset_view("p0").unwrap();
    client.apply_view(&server.take_view("p0").unwrap()).unwrap();
    assert_eq!(client.fighters().count(), 8);
}

#[test]
fn a_view_that_is_damaged_under_a_true_checksum_is_refused_or_harmless() {
    let mut server = brawl(1);
    let first = server.take_view("p0").unwrap();
    (0..3).for_each(|_| server.step());
    let second = server.take_view("p0").unwrap();
    let (mut refused, mut shown) = (0, 0);
    for good in [&first, &second] {
        let damages: [&[u8]; 5] = [&[0], &[1], &[0x7f], &[0xff], &[0xff, 0xff, 0xff, 0xff, 0x0f]];
        for (place, damage) in (16..good.len()).flat_map(|place| damages.map(|it| (place, it))) {
            let mut bytes = [&good[..place], damage, &good[place + 1..]].concat();
            let length = bytes.len() as u32 - 16;
            bytes[8..12].copy_from_slice(&length.to_le_bytes());
            let mut client = empty(0);
            client.apply_view(&first).unwrap();
            let before = client.clone();
            if client.apply_view(&resealed(bytes)).is_err() {
                assert_eq!(client, before);
                refused += 1;
            } else {
                client.fighters().for_each(|it| _ = (public(it), client.combat_data(it.id())));
                client.step();
                shown += 1;
            }
        }
    }
    assert!(refused > 500 && shown > 500, "{refused}, {shown}");
}

#[test]
fn a_rivals_fight_tells_nothing_of_a_target_out_of_view_or_of_its_ammunition() {
    let (mut server, mut client) = (Fight::new(DUMMY, 6, 0), empty(0));
    server.add_player("hero", at(-14, 0)).unwrap();
    server.give_bow("shortbow", "bronze_arrow", 1);
    client.apply_view(&server.take_view("hero").unwrap()).unwrap();
    server.attack("p", "m").unwrap();
    server.run(6);
    client.apply_view(&server.take_view("hero").unwrap()).unwrap();
    let told = Vec::from_iter(client.events().iter().map(|it| (it.what, client.id_of(it.other))));
    assert_eq!(
        told,
        [(Happening::CombatStarted, ""), (Happening::CombatEnded(Ending::Stopped), "")]
    );
}
