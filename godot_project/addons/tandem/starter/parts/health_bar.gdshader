shader_type spatial;
render_mode unshaded, fog_disabled;

uniform float fill = 1.0;
uniform vec3 color : source_color = vec3(0.95, 0.2, 0.15);

void vertex() {
	// Faces the camera, and keeps the node's scale.
	VERTEX *= length(MODEL_MATRIX[0].xyz);
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(INV_VIEW_MATRIX[0], INV_VIEW_MATRIX[1], INV_VIEW_MATRIX[2], MODEL_MATRIX[3]);
}

void fragment() {
	bool inside = abs(UV.x - 0.5) < 0.48 && abs(UV.y - 0.5) < 0.34;
	ALBEDO = inside && UV.x < 0.02 + fill * 0.96 ? color : vec3(0.1, 0.07, 0.07);
}
