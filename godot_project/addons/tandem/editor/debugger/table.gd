@tool
extends Tree
## Rows of plain text, hidden while there are none.

const MOST_ROWS := 500

var _filter := ""


func _init(titles: PackedStringArray) -> void:
	columns = titles.size()
	column_titles_visible = true
	hide_root = true
	hide_folding = true
	select_mode = SELECT_ROW
	size_flags_vertical = SIZE_EXPAND_FILL
	for column in columns:
		set_column_title(column, titles[column])
		set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		set_column_clip_content(column, true)
	set_column_expand_ratio(columns - 1, 3)
	create_item()


## Drops rows from the end, or adds empty ones.
func keep_rows(count: int) -> void:
	while get_root().get_child_count() > count:
		get_root().get_child(-1).free()
	while get_root().get_child_count() < count:
		get_root().create_child()
	visible = count > 0


func set_row(index: int, cells: Array) -> void:
	var row := get_root().get_child(index)
	for column in cells.size():
		row.set_text(column, str(cells[column]))
	_sift(row)


func add_newest(cells: Array) -> void:
	get_root().create_child(0)
	set_row(0, cells)
	keep_rows(mini(get_root().get_child_count(), MOST_ROWS))


## Shows only the rows that hold this text.
func set_filter(text: String) -> void:
	_filter = text
	for row in get_root().get_children():
		_sift(row)


func _sift(row: TreeItem) -> void:
	row.visible = _filter == "" or " ".join(range(columns).map(row.get_text)).containsn(_filter)
