extends "res://support/suite.gd"

signal never


func _init():
	time_limit = 2.0


func test_fails_a_check():
	check_equal(1, 2)


func test_checks_nothing():
	await frames(1)


func test_leaks():
	check(Node.new())


func test_warns():
	check(true)
	push_warning("unclaimed")


## The words of this error hold "locked", as do those that are forgiven.
func test_adds_to_a_busy_parent():
	var late = Node.new()
	var parent = Node.new()
	add(Node.new(), {}, parent).ready.connect(parent.add_child.bind(late))
	check(add(parent))
	late.free()
	forgive_freeing_in_use()


func test_waits_for_ever():
	check(true)
	await never


## It comes last, since it ends the process.
func test_loops_for_ever():
	while true:
		OS.delay_msec(10)
