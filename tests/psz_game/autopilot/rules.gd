extends "field.gd"
## Calls CompanionCombat and ConeTargeting with the recorded answers of PSZ's own scripts.


func check_the_copied_scripts_give_every_recorded_answer():
	var lines = FileAccess.get_file_as_string("res://action.jsonl").split("\n", false)
	expect(lines.size(), 382)
	for case in Array(lines).map(JSON.parse_string):
		var arguments = case.args.map(_with_vectors)
		if case.fn == "distance_in_cone":
			expect_near(ConeTargeting.distance_in_cone.callv(arguments), case.expected, 1e-4)
			expect(ConeTargeting.in_cone.callv(arguments), case.expected >= 0)
		else:
			var answer = Callable(CompanionCombat, case.fn).callv(arguments)
			expect(JSON.parse_string(JSON.stringify(answer, "", true, true)), case.expected)


func check_calls_that_have_no_recorded_answer():
	expect(CompanionCombat.locomotion_clip(true, 3.5), "walk")
	expect(CompanionCombat.select_target([{}, {alive = true}], Vector3.ZERO, Vector3.ZERO), 1)
	expect(CompanionCombat.follow_speed(3, 2, 4, 8), 2.0)
	var big = spawn(Enemy.new(), 0, 2.95)
	var small = spawn(Crate.new(), 0, 1)
	spawn(Crate.new(), 0, 2.95)
	expect(player.reticle(), [small, big])


func _with_vectors(value):
	if value is Dictionary and "pos" in value:
		value.pos = _with_vectors(value.pos)
	if value is not Array:
		return value
	var is_point = value.size() == 3 and value[0] is float
	return Vector3(value[0], value[1], value[2]) if is_point else value.map(_with_vectors)
