extends Node

var show_combo_timing := false
