class_name FieldClient
extends Node3D
## Shows the server's field, and sends it orders. Options after --: --address=ADDRESS and --port=N.

const HERO := preload("res://demo/tick/hero.tscn")
const MOB := preload("res://demo/tick/fighter.tscn")

var _bodies: Dictionary[String, FieldFighter] = {}

## Never stepped: it only holds what the server has shown this client.
@onready var world: FieldWorld = $World
@onready var view: FieldView = $View
@onready var _link: FieldLink = $Link
@onready var _status: Label = $Status


func _ready() -> void:
	var address := FieldLink.option("address", FieldLink.LOOPBACK)
	var port := FieldLink.option("port", str(FieldLink.PORT))
	var no_server := "No server answers on %s, port %s." % [address, port]
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(address, port.to_int()) != OK:
		_status.text = no_server
		return
	multiplayer.multiplayer_peer = peer
	multiplayer.connection_failed.connect(_status.set_text.bind(no_server))
	multiplayer.server_disconnected.connect(_status.set_text.bind("The server has gone."))
	view.hero_id = FieldLink.hero_of(peer.get_unique_id())
	view.ordered.connect(_on_ordered)
	_link.tick_received.connect(_on_tick_received)
	world.ticked.connect(_match_bodies.unbind(1))


## Else the server would keep its hero until the connection timed out.
func _exit_tree() -> void:
	multiplayer.multiplayer_peer.close()


func _on_ordered(verb: String, argument: Variant) -> void:
	if multiplayer.get_peers().has(MultiplayerPeer.TARGET_PEER_SERVER):
		_link.intend.rpc_id(MultiplayerPeer.TARGET_PEER_SERVER, verb, argument)


func _on_tick_received(changes: PackedByteArray, food: int) -> void:
	world.food[view.hero_id] = food
	var is_applied := world.apply_view(changes)
	_status.text = "" if is_applied else "The server runs another version of the game."


func _match_bodies() -> void:
	for id: String in _bodies.keys():
		if not world.has_fighter(id):
			_bodies[id].queue_free()
			_bodies.erase(id)
	for id in world.get_ids():
		if id not in _bodies:
			var body: FieldFighter = (MOB if world.is_mob(id) else HERO).instantiate()
			body.fighter_id = id
			body.npc_id = world.get_npc_id(id)
			body.position = world.get_position(id)
			_bodies[id] = body
			add_child(body)
