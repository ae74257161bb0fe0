"""Compares image reads and writes with NumPy."""

import ctypes
import itertools

import numpy as np
import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
random = np.random.default_rng(1)
Order, Type, Kind = cl.channel_order, cl.channel_type, cl.mem_object_type
Mode, Filter, Flags = cl.addressing_mode, cl.filter_mode, cl.mem_flags

# The components that each channel stands for.
CHANNELS = {
    Order.R: ["r"],
    Order.A: ["a"],
    Order.INTENSITY: ["rgba"],
    Order.LUMINANCE: ["rgb"],
    Order.RG: "rg",
    Order.RA: "ra",
    Order.RGBA: "rgba",
    Order.BGRA: "bgra",
    0x10B7: "argb",
}
# What is stored, and what a kernel sees.
STORAGE = {
    Type.UNORM_INT8: ("u1", "f4"),
    Type.UNORM_INT16: ("u2", "f4"),
    Type.SNORM_INT8: ("i1", "f4"),
    Type.SNORM_INT16: ("i2", "f4"),
    Type.HALF_FLOAT: ("f2", "f4"),
    Type.FLOAT: ("f4", "f4"),
    **{getattr(Type, f"SIGNED_INT{8 * n}"): (f"i{n}", "i4") for n in (1, 2, 4)},
    **{getattr(Type, f"UNSIGNED_INT{8 * n}"): (f"u{n}", "u4") for n in (1, 2, 4)},
}
# The type's name, its coordinates, and its sizes, of which an array's last counts layers.
SHAPES = {
    Kind.IMAGE1D: ("image1d_t", "x", (5,)),
    Kind.IMAGE1D_ARRAY: ("image1d_array_t", "xy", (5, 3)),
    Kind.IMAGE2D: ("image2d_t", "xy", (5, 4)),
    Kind.IMAGE2D_ARRAY: ("image2d_array_t", "xyzw", (5, 4, 3)),
    Kind.IMAGE3D: ("image3d_t", "xyzw", (5, 4, 3)),
}

SOURCE = """
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant sampler_t bordered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
#define ID (int)get_global_id(0)
#define FORMAT(Name, S, T) \\
  kernel void read_##Name(read_only image2d_t i, global T *c) { \\
    c[ID] = read_image##S(i, bordered, (int2)(ID, 0)); } \\
  kernel void write_##Name(write_only image2d_t i, global T *c) { \\
    write_image##S(i, (int2)(ID, 0), c[ID]); }
FORMAT(f4, f, float4) FORMAT(i4, i, int4) FORMAT(u4, ui, uint4)
kernel void halve(read_only image1d_buffer_t i, write_only image1d_buffer_t o) {
  write_imageh(o, ID, read_imageh(i, get_image_width(i) - 1 - ID) / 2); }
kernel void ask(read_only image3d_t v, write_only image2d_array_t a, global int8 *p) {
  *p = (int8)(get_image_dim(v).xyz, get_image_dim(a), (int)get_image_array_size(a),
              get_image_channel_order(v), get_image_channel_data_type(a)); }
""" + "".join(
    f"""
kernel void sample_{name}(read_only {name} i, sampler_t s, global float4 *p) {{
  p[ID] = read_imagef(i, s, p[ID].{axes}); }}
kernel void copy_{name}(read_only {name} i, write_only {name} o) {{
  int4 p = {{ID, get_global_id(1), get_global_id(2), 0}};
  write_imagef(o, p.{axes}, read_imagef(i, p.{axes})); }}"""
    for name, axes, _ in SHAPES.values()
)
program = cl.Program(context, SOURCE).build(cache_dir=False)
kernels = {kernel.function_name: kernel for kernel in program.all_kernels()}


def run(name, image, values, *more):
    buffer = cl.Buffer(context, Flags.COPY_HOST_PTR, hostbuf=values)
    kernels[name](queue, (len(values),), None, image, *more, buffer)
    result = np.empty_like(values)
    cl.enqueue_copy(queue, result, buffer)
    return result


def create(kind, image_format, sizes, pixels):
    """Calls OpenCL itself, since pyopencl gives an array of 1-D images one layer."""
    shape = np.zeros(9, np.uint64)
    shape[:5] = kind, *(sizes + (1, 1))[:3], sizes[-1]
    words = np.array([image_format.channel_order, image_format.channel_data_type], np.uint32)
    create_image = ctypes.CDLL("libOpenCL.so.1").clCreateImage
    create_image.restype, create_image.argtypes = ctypes.c_void_p, [ctypes.c_void_p] * 6
    addresses = [array.ctypes.data for array in (words, shape, pixels)]
    handle = create_image(context.int_ptr, Flags.COPY_HOST_PTR, *addresses, None)
    return cl.Image.from_int_ptr(handle, retain=False)


def fetch(image, sizes, like):
    pixels = np.empty_like(like)
    # The public form refuses some types of image.
    cl._cl._enqueue_read_image(queue, image, (0,), sizes, pixels)
    return pixels


def check_format(image_format):
    channels = CHANNELS[image_format.channel_order]
    stored, seen = map(np.dtype, STORAGE[image_format.channel_data_type])
    limits = np.iinfo(stored) if stored.kind != "f" else None
    is_normalized = limits and seen.kind == "f"
    count = 256

    if limits:
        pixels = random.integers(limits.min, limits.max, (count, len(channels)), stored)
        pixels[:2] = [[limits.min], [limits.max]]
    else:
        pixels = random.normal(size=(count, len(channels))).astype(stored)
    image = create(Kind.IMAGE2D, image_format, (count, 1), pixels)
    values = np.maximum(pixels / limits.max, -1) if is_normalized else pixels
    # The last pixel is the border's.
    expected = np.tile(np.array([0, 0, 0, 1], seen), (count + 1, 1))
    for channel, components in enumerate(channels):
        for component in components:
            expected[:, "rgba".index(component)] = np.append(values[:, channel], 0)
    np.testing.assert_array_equal(run(f"read_{seen.str[1:]}", image, expected * 0), expected)

    # Many are out of range, and the last is outside the image.
    if seen.kind == "f":
        colors = random.normal(size=(count + 1, 4)).astype(seen)
        colors[1] = np.nan, np.inf, -np.inf, 0.5
    else:
        colors = random.integers(-(2**31), 2**31, (count + 1, 4)).astype(seen)
        colors >>= random.integers(0, 32, colors.shape).astype(seen)
    values = colors[:count, ["rgba".index(components[0]) for components in channels]]
    if is_normalized:
        values = np.clip(np.nan_to_num(values), -1 if limits.min else 0, 1)
        values = np.rint(values * np.float32(limits.max))
    expected = (np.clip(values, limits.min, limits.max) if limits else values).astype(stored)
    run(f"write_{seen.str[1:]}", image, colors)
    np.testing.assert_array_equal(fetch(image, (count, 1), pixels), expected)

    for index in range(8):
        cl.enqueue_fill_image(queue, image, colors[index], (8 + index, 0), (1, 1))
    np.testing.assert_array_equal(fetch(image, (count, 1), pixels)[8:16], expected[:8])


def find_taps(where, size, is_normalized, mode, is_linear):
    """The pixels along one axis, each with its weight."""
    if mode == Mode.REPEAT:
        where -= np.floor(where)
    elif mode == Mode.MIRRORED_REPEAT:
        where = abs(where - 2 * np.rint(where / 2))
    where = where * (size if is_normalized else 1) - (0.5 if is_linear else 0)
    first, share = int(np.floor(where)), where % 1
    for index, weight in [(first, 1 - share), (first + 1, share)] if is_linear else [(first, 1)]:
        if mode == Mode.REPEAT:
            yield index % size, weight
        elif mode != Mode.CLAMP:
            yield min(max(index, 0), size - 1), weight
        elif 0 <= index < size:
            yield index, weight


def check_shape(kind, name, sizes):
    image_format = cl.ImageFormat(Order.RGBA, Type.FLOAT)
    pixels = random.random((*sizes[::-1], 4), np.float32)
    image = create(kind, image_format, sizes, pixels)
    other = create(kind, image_format, sizes, pixels * 0)
    kernels[f"copy_{name}"](queue, sizes, None, image, other)
    np.testing.assert_array_equal(fetch(other, sizes, pixels), pixels)

    modes = [(normalized, m) for m in (Mode.CLAMP, Mode.CLAMP_TO_EDGE) for normalized in (0, 1)]
    modes += [(1, Mode.REPEAT), (1, Mode.MIRRORED_REPEAT)]
    for (is_normalized, mode), is_linear in itertools.product(modes, (False, True)):
        # Multiples of a power of two make the arithmetic on coordinates exact.
        points = np.float32(random.integers(-24, 56, (64, 4)) / (16 if is_normalized else 8))
        expected = np.zeros_like(points)
        for point, color in zip(points, expected, strict=True):
            taps = [
                list(find_taps(float(point[axis]), size, is_normalized, mode, is_linear))
                for axis, size in enumerate(sizes)
            ]
            if "array" in name:
                taps[-1] = [(int(np.clip(np.rint(point[len(sizes) - 1]), 0, sizes[-1] - 1)), 1)]
            for corner in itertools.product(*taps):
                indices, weights = zip(*corner, strict=True)
                color += np.prod(weights) * pixels[indices[::-1]]
        filter_mode = Filter.LINEAR if is_linear else Filter.NEAREST
        sampler = cl.Sampler(context, bool(is_normalized), mode, filter_mode)
        found = run(f"sample_{name}", image, points, sampler)
        case = f"{name}, normalized {is_normalized}, mode {mode:#x}, linear {is_linear}"
        np.testing.assert_allclose(found, expected, atol=1e-6, err_msg=case)


def check_buffer_images():
    values = np.arange(8, dtype=np.float16)
    buffers = [cl.Buffer(context, Flags.COPY_HOST_PTR, hostbuf=values) for _ in range(2)]
    image_format = cl.ImageFormat(Order.R, Type.HALF_FLOAT)
    images = [cl.Image(context, 0, image_format, (8,), buffer=buffer) for buffer in buffers]
    kernels["halve"](queue, (8,), None, *images)
    found = np.empty_like(values)
    cl.enqueue_copy(queue, found, buffers[1])
    np.testing.assert_array_equal(found, values[::-1] / 2)


def check_queries():
    image_format, pixels = cl.ImageFormat(Order.RA, Type.SNORM_INT8), np.zeros(1024, np.int8)
    volume = create(Kind.IMAGE3D, image_format, (2, 3, 4), pixels)
    layers = create(Kind.IMAGE2D_ARRAY, image_format, (5, 6, 7), pixels)
    (found,) = run("ask", volume, np.zeros((1, 8), np.int32), layers)
    assert list(found) == [2, 3, 4, 5, 6, 7, Order.RA, Type.SNORM_INT8], found


formats = cl.get_supported_image_formats(context, Flags.READ_WRITE, Kind.IMAGE2D)
assert len(formats) == 80
for each in formats:
    check_format(each)
for kind, (name, _, sizes) in SHAPES.items():
    check_shape(kind, name, sizes)
check_buffer_images()
check_queries()
