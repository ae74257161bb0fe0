// </script><script>planted = 1</script><!-- <b id="planted">&amp; REPORT_DATA é
kernel void squares(global float *a, local float *unused) {
  float x = a[get_global_id(0)];
  for (int i = 0; i < 400; ++i)
    x = fma(x, x, 0.25f);
  a[get_global_id(0)] = x;
}
