__device__ int bias = 100;

extern "C" __global__ void scale(char factor, int *data, double offset) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = staged[threadIdx.x] * factor + int(offset) + bias;
}
