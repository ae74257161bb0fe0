// A struct that is only ever copied whole stays in registers, and keeps its
// value, padding or not.
// RUN: mygpu-cc -S %s -o - | FileCheck %s --implicit-check-not=.stack_bytes
// RUN: mygpu-cc %s -o %t && %t

struct Padded {
  char tag;
  double value;
  short last;
};

// Each round stores what the round before it fetched.
template <typename T> __global__ void delay(T *data, int count) {
  T next = data[0];
  for (int i = 1; i < count; i++) {
    T held = next;
    next = data[i];
    __syncthreads();
    data[i] = held;
  }
}
// CHECK-COUNT-3: .end_kernel

template <typename T, typename Make, typename Read> void check(Make make, Read read) {
  T *data;
  cudaMallocManaged(&data, 5 * sizeof(T));
  for (int i = 0; i < 5; i++)
    data[i] = make(i);
  delay<<<1, 1>>>(data, 5);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 1; i < 5; i++)
    assert(read(data[i]) == read(make(i - 1)));
}

int main() {
  check<float4>([](int i) { return make_float4(i, 1, 2, 9 * i); },
                [](float4 v) { return v.x + v.y + v.z + v.w; });
  check<int3>([](int i) { return make_int3(i, 5, 9 * i); }, [](int3 v) { return v.x + v.y + v.z; });
  check<Padded>([](int i) { return Padded{char(i), i * 0.25, short(9 * i)}; },
                [](Padded v) { return v.tag + v.value + v.last; });
}
