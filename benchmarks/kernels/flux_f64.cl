// Sums a flux over each cell's neighbours in FP64.
// Stresses loads that follow the branches of exact division and square root.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// fields is [6][cells], and cells is a power of two.
__kernel void flux_f64(__global const double *restrict fields,
                       __global double *restrict sums, int cells,
                       int neighbours) {
  int id = get_global_id(0);
  double sum = 0.0;
  for (int n = 0; n < neighbours; n++) {
    int at = (id + n * 32) & (cells - 1);
    double density = fields[at] + 1.0;
    double speed = fields[cells + at] / density;
    double sound = sqrt(fields[2 * cells + at] / density);
    sum += (speed + sound) * fields[3 * cells + at] +
           fields[4 * cells + at] / (sound + 1.0) * fields[5 * cells + at];
  }
  sums[id] = sum;
}
