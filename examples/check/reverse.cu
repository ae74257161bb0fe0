// Reverses an array, but lacks a barrier. docs/how-to/checking.md finds that.

__global__ void reverse(int *values) {
  __shared__ int tile[64];
  tile[threadIdx.x] = values[threadIdx.x];
  values[threadIdx.x] = tile[63 - threadIdx.x];
}

int main() {
  int *values;
  cudaMallocManaged(&values, 64 * sizeof(int));
  for (int i = 0; i < 64; ++i)
    values[i] = i;
  reverse<<<1, 64>>>(values);
  cudaDeviceSynchronize();
}
