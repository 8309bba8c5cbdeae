extends RefCounted
## Synthesises the dungeon's sounds.

const RATE := 22050
const LOUDEST := 0.8


## Returns how many could not be written.
static func write_all(folder: String) -> int:
	var sounds: Dictionary[String, PackedFloat32Array] = {
		"swing": _mix([_noise(0.22, 500.0, 2600.0, 0.4)]),
		"hit": _mix([_tone(0.16, 190.0, 60.0), _noise(0.09, 4000.0, 900.0, 0.02)]),
		"block": _mix([_tone(0.3, 1480.0, 1460.0), _tone(0.22, 2210.0, 2190.0)]),
		"heal": _notes([660.0, 880.0, 1320.0], 0.08),
		"door": _mix([_noise(1.0, 220.0, 120.0, 0.15), _tone(1.0, 55.0, 42.0)]),
		"roar":
		_mix([_noise(1.1, 700.0, 200.0, 0.2), _tone(1.1, 98.0, 58.0), _tone(1.1, 104.0, 63.0)]),
		"fanfare": _notes([392.0, 523.3, 659.3, 784.0, 1046.5], 0.14),
	}
	DirAccess.make_dir_recursive_absolute(folder)
	var failures := 0
	for title in sounds:
		failures += int(_stream(sounds[title]).save_to_wav(folder.path_join(title + ".wav")) != OK)
	return failures


## A sine that glides between two pitches as it dies away.
static func _tone(seconds: float, from_hz: float, to_hz: float) -> PackedFloat32Array:
	var samples := PackedFloat32Array()
	var phase := 0.0
	for index in int(seconds * RATE):
		var share := index / (seconds * RATE)
		phase += TAU * lerpf(from_hz, to_hz, share) / RATE
		samples.append(sin(phase) * _envelope(share, 0.01))
	return samples


## Noise under a low-pass filter that glides. It is loudest at the share `peak` of its length.
static func _noise(seconds: float, from_hz: float, to_hz: float, peak: float) -> PackedFloat32Array:
	var samples := PackedFloat32Array()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var level := 0.0
	for index in int(seconds * RATE):
		var share := index / (seconds * RATE)
		var weight := 1.0 - exp(-TAU * lerpf(from_hz, to_hz, share) / RATE)
		level = lerpf(level, random.randf_range(-1.0, 1.0), weight)
		samples.append(level / sqrt(weight) * _envelope(share, peak))
	return samples


static func _notes(pitches: Array[float], gap: float) -> PackedFloat32Array:
	var parts: Array[PackedFloat32Array] = []
	for index in pitches.size():
		var silence := PackedFloat32Array()
		silence.resize(int(index * gap * RATE))
		parts.append(silence + _tone(gap * 5.0, pitches[index], pitches[index]))
	return _mix(parts)


static func _envelope(share: float, peak: float) -> float:
	return share / peak if share < peak else pow((1.0 - share) / (1.0 - peak), 2.0)


static func _mix(parts: Array[PackedFloat32Array]) -> PackedFloat32Array:
	var sum := PackedFloat32Array()
	for part in parts:
		sum.resize(maxi(sum.size(), part.size()))
		for index in part.size():
			sum[index] += part[index]
	return sum


static func _stream(samples: PackedFloat32Array) -> AudioStreamWAV:
	var peak := 0.0
	for sample in samples:
		peak = maxf(peak, absf(sample))
	var bytes := PackedByteArray()
	bytes.resize(samples.size() * 2)
	for index in samples.size():
		bytes.encode_s16(index * 2, roundi(samples[index] / peak * LOUDEST * 32767.0))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = RATE
	stream.data = bytes
	return stream
