extends SceneTree
## Runs each test_ method in suites/, on a fresh node. Arguments after -- filter by name.
##
## A test fails on a failed check, on making no check, and on any error or warning that it does not
## claim with expect_logged.

const Log = preload("res://support/log.gd")

var _log = Log.new()
var _passed = 0
var _failed = 0


func _initialize():
	OS.add_logger(_log)
	await _start()
	var filter = "".join(OS.get_cmdline_user_args())
	for file in DirAccess.get_files_at("res://suites"):
		if file.ends_with(".gd"):
			await _run_suite(file, filter)
	OS.remove_logger(_log)
	print("%d passed, %d failed" % [_passed, _failed])
	_finish(0 if _failed == 0 and _passed > 0 else 1)


func _start():
	await process_frame


func _finish(exit_code):
	quit(exit_code)


func _count_orphans():
	return Node.get_orphan_node_ids().size()


func _run_suite(file, filter):
	var script = load("res://suites/" + file)
	if script == null or not script.can_instantiate():
		_log.complaints.clear()
		_report(file, ["the script does not load"])
		return
	for method in script.get_script_method_list():
		var title = "%s: %s" % [file.get_basename(), method.name.trim_prefix("test_")]
		if method.name.begins_with("test_") and (filter == "" or filter in title):
			_report(title, await _run_test(script, method.name))


func _run_test(script, method):
	seed(1)
	var orphans = _count_orphans()
	var suite = script.new()
	suite.log_book = _log
	root.add_child(suite)
	await physics_frame
	await suite.call(method)
	var failures = suite.failures
	if suite.checks == 0:
		failures.append("it checked nothing")
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	suite.queue_free()
	await process_frame
	await process_frame
	if _count_orphans() > orphans:
		failures.append("it leaked a node")
	for complaint in _log.complaints:
		failures.append("unexpected: " + complaint)
	_log.complaints.clear()
	_log.printed.clear()
	return failures


func _report(title, failures):
	print(("ok  " if failures.is_empty() else "FAILED  ") + title)
	for failure in failures.slice(0, 8):
		print("      " + failure)
	_passed += int(failures.is_empty())
	_failed += int(not failures.is_empty())
