class_name FieldServer
extends Node
## Runs the field with no nodes for its fighters. Options after --: --bind=ADDRESS and --port=N.

const MOBS: Dictionary[String, Vector3] = {
	"goblin": Vector3(-0.5, 0, 2.5),
	"goblin_archer": Vector3(3.5, 1.5, -2.5),
	"goblin_mage": Vector3(6.5, 0, 2.5),
}
const MOST_CLIENTS := 8
## The world limits attacks itself. Past this, a client's intents are not even read.
const MOST_INTENTS_A_TICK := 12

var _intents: Dictionary[int, int] = {}

@onready var world: FieldWorld = $World
@onready var _link: FieldLink = $Link


func _ready() -> void:
	for npc_id in MOBS:
		world.add_mob(npc_id, npc_id, MOBS[npc_id])
	world.ticked.connect(_send_tick.unbind(1))
	_link.intent_received.connect(_on_intent)
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	_listen(
		FieldLink.option("bind", FieldLink.LOOPBACK), FieldLink.option("port", str(FieldLink.PORT))
	)


func _listen(address: String, port: String) -> void:
	var peer := ENetMultiplayerPeer.new()
	var is_valid := (address == "*" or address.is_valid_ip_address()) and port.is_valid_int()
	if is_valid:
		peer.set_bind_ip(address)
	if not is_valid or peer.create_server(port.to_int(), MOST_CLIENTS) != OK:
		printerr(
			"Cannot listen on %s, port %s. Give an IP address and a free port." % [address, port]
		)
		get_tree().quit(1)
		return
	# Clients have nothing to say to each other.
	(multiplayer as SceneMultiplayer).server_relay = false
	multiplayer.multiplayer_peer = peer
	print("Listening on %s, port %d" % [address, peer.host.get_local_port()])


func _on_peer_connected(peer: int) -> void:
	world.add_player(FieldLink.hero_of(peer), FieldWorld.CAMP)
	world.outfit_hero(FieldLink.hero_of(peer))


func _on_peer_disconnected(peer: int) -> void:
	world.remove_hero(FieldLink.hero_of(peer))


func _on_intent(peer: int, verb: String, argument: Variant) -> void:
	_intents[peer] = _intents.get(peer, 0) + 1
	if _intents[peer] <= MOST_INTENTS_A_TICK:
		world.obey(FieldLink.hero_of(peer), verb, argument)


func _send_tick() -> void:
	_intents.clear()
	for peer in multiplayer.get_peers():
		var hero := FieldLink.hero_of(peer)
		_link.tell_tick.rpc_id(peer, world.take_view(hero), world.food[hero])
