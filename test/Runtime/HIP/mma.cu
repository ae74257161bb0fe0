// Each type and shape of <mma.h> multiplies as the host does.
// RUN: mygpu-cc -I %S/Inputs -std=c++11 %s -o %t && %t

#include "expect.h"
#include <mma.h>

using namespace nvcuda::wmma;

constexpr int stride = 48;

template <class T> T *filled(int seed, int least) {
  T *matrix;
  OK(cudaMallocManaged(&matrix, 32 * stride * sizeof(T)));
  for (int i = 0; i < 32 * stride; ++i)
    matrix[i] = T(i * seed % 11 + least);
  return matrix;
}

template <class Layout, class T> double at(const T *matrix, int row, int column) {
  return float(matrix[__is_same(Layout, row_major) ? row * stride + column : column * stride + row]);
}

template <int m, int n, int k, class T, class D, class C, class LayoutA, class LayoutB, class Stored>
__global__ void multiply(D *d, const Stored *a, const Stored *b, const C *c, bool saturates) {
  fragment<matrix_a, m, n, k, T, LayoutA> left;
  fragment<matrix_b, m, n, k, T, LayoutB> right;
  fragment<accumulator, m, n, k, C> start;
  fragment<accumulator, m, n, k, D> result, ones;
  load_matrix_sync(left, a, stride);
  load_matrix_sync(right, b, stride);
  load_matrix_sync(start, c, stride, __is_same(LayoutA, row_major) ? mem_row_major : mem_col_major);
  for (int i = 0; i < left.num_elements; ++i)
    left.x[i] += left.x[i];
  mma_sync(result, left, right, start, saturates);
  fill_fragment(ones, 1);
  for (int i = 0; i < result.num_elements; ++i)
    result.x[i] -= ones.x[i];
  store_matrix_sync(d, result, stride, __is_same(LayoutB, row_major) ? mem_row_major : mem_col_major);
}

template <int m, int n, int k, class T, class D, class LayoutA, class LayoutB, class C = D>
void check(double most) {
  typedef typename fragment<matrix_a, m, n, k, T, LayoutA>::storage_element_type Stored;
  const int least = __is_same(T, unsigned char) ? 100 : -5;
  Stored *a = filled<Stored>(3, least), *b = filled<Stored>(7, least);
  C *c = filled<C>(5, -5);
  D *d = filled<D>(1, 0);
  multiply<m, n, k, T, D, C, LayoutA, LayoutB><<<1, 32>>>(d, a, b, c, false);
  OK(cudaDeviceSynchronize());
  for (int row = 0; row < m; ++row)
    for (int column = 0; column < n; ++column) {
      double sum = at<LayoutA>(c, row, column) - 1;
      for (int i = 0; i < k; ++i)
        sum += 2 * at<LayoutA>(a, row, i) * at<LayoutB>(b, i, column);
      EQUAL(at<LayoutB>(d, row, column), sum);
    }

  for (int i = 0; i < 32 * stride; ++i)
    a[i] = b[i] = 1;
  c[0] = __is_same(C, int) ? most : INFINITY;
  multiply<m, n, k, T, D, C, LayoutA, LayoutB><<<1, 32>>>(d, a, b, c, true);
  OK(cudaDeviceSynchronize());
  TRUE(d[0] == D(most - 1));
}

template <int m, int n, class LayoutA, class LayoutB> void checkShape() {
  check<m, n, 16, half, float, LayoutA, LayoutB>(__FLT_MAX__);
  check<m, n, 16, half, half, LayoutB, LayoutA>(65504);
  check<m, n, 16, nv_bfloat16, float, LayoutA, LayoutB>(__FLT_MAX__);
  check<m, n, 16, signed char, int, LayoutA, LayoutB>(__INT_MAX__);
}

__managed__ float rounded[4] = {1 + 1.f / 2048, -1 - 1.f / 2048, 1 + 1.f / 4096, INFINITY};
__global__ void roundEach() { rounded[threadIdx.x] = __float_to_tf32(rounded[threadIdx.x]); }

int main() {
  checkShape<16, 16, row_major, col_major>();
  checkShape<32, 8, col_major, col_major>();
  checkShape<8, 32, row_major, row_major>();
  check<16, 16, 16, half, float, row_major, row_major, half>(__FLT_MAX__);
  check<16, 16, 16, half, half, row_major, row_major, float>(65504);
  check<16, 16, 16, unsigned char, int, col_major, row_major>(__INT_MAX__);
  check<16, 16, 8, precision::tf32, float, row_major, col_major>(__FLT_MAX__);
  check<8, 8, 4, double, double, col_major, row_major>(__DBL_MAX__);

  roundEach<<<1, 4>>>();
  OK(cudaDeviceSynchronize());
  TRUE(rounded[0] == 1 + 1.f / 1024 && rounded[1] == -rounded[0]);
  TRUE(rounded[2] == 1 && rounded[3] == INFINITY);
}
