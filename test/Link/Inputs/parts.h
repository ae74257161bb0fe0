struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};

// Both files have a copy of each of these.
inline __shared__ int tile[8];
template <class T> __device__ __noinline__ T count() {
  static T calls;
  return ++calls;
}
template <int N> __global__ void fill() { printf("fill %d\n", N); }

__device__ int rotate(int i);
__device__ Shape *makeSquare(int side);
__device__ int countThere();
__device__ void report(const char *format, ...);
