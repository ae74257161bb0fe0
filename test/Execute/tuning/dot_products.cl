// Four products of bytes are one instruction, in any order and with either sign.
// Three are not, nor four whose bytes do not pair up.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | grep dp4a | sort | FileCheck %s --implicit-check-not=dp4a

// CHECK: dp4a.s8.s8
// CHECK: dp4a.{{s8.u8|u8.s8}}
// CHECK: dp4a.u8.u8

kernel void dot_products(volatile global const uint *in, global int *out) {
  uint id = get_local_id(0);
  in += 2 * id;
  out += 5 * id;

  char4 a = as_char4(in[0]), b = as_char4(in[1]);
  out[0] = a.z * b.z + (int)id + b.x * a.x + a.w * b.w + a.y * b.y;

  uchar4 c = as_uchar4(in[0]);
  b = as_char4(in[1]);
  out[1] = c.x * b.x + c.y * b.y + c.z * b.z + c.w * b.w;

  uint x = in[0], y = in[1], sum = 0;
  for (int shift = 0; shift < 32; shift += 8)
    sum += (x >> shift & 255) * (y >> shift & 255);
  out[2] = sum;

  a = as_char4(in[0]), b = as_char4(in[1]);
  out[3] = a.x * b.x + a.y * b.y + a.z * b.z;

  a = as_char4(in[0]), b = as_char4(in[1]);
  out[4] = a.x * b.y + a.y * b.x + a.z * b.z + a.w * b.w;
}
