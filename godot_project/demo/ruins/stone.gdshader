// Courses of blocks on the sides of any shape and flagstones on its top, by world position.
shader_type spatial;

uniform vec3 top_color : source_color = vec3(0.75, 0.7, 0.62);
uniform vec3 side_color : source_color = vec3(0.6, 0.57, 0.54);
uniform vec2 flagstone = vec2(1.0, 1.0);

varying vec3 world_position;
varying vec3 world_normal;

void vertex() {
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	world_normal = MODEL_NORMAL_MATRIX * NORMAL;
}

void fragment() {
	vec3 facing = abs(normalize(world_normal));
	bool is_top = facing.y > 0.5;
	vec2 size = is_top ? flagstone : vec2(0.9, 0.4);
	vec2 side = facing.x > facing.z ? world_position.zy : world_position.xy;
	vec2 cell = (is_top ? world_position.xz : side) / size;
	cell.x += 0.5 * floor(cell.y);
	vec2 to_joint = (0.5 - abs(fract(cell) - 0.5)) * size;
	float stone = smoothstep(0.005, 0.04, min(to_joint.x, to_joint.y));
	float shade = fract(sin(dot(floor(cell), vec2(12.9898, 78.233))) * 437.5453);
	ALBEDO = (is_top ? top_color : side_color) * mix(0.68, mix(0.86, 1.0, shade), stone);
	ROUGHNESS = 0.9;
}
