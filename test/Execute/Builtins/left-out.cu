// What the language leaves out fails when compiling, with its name.

// DEFINE: %{refuse} = not mygpu-cc %s -o %t.mgo 2>&1
// RUN: %{refuse} -DTEXTURE | FileCheck %s --check-prefix=TEXTURE
// RUN: %{refuse} -DINDEX | FileCheck %s --check-prefix=INDEX
// RUN: %{refuse} -DPTX | FileCheck %s --check-prefix=PTX

__global__ void k(float *out) {
#if TEXTURE
  // TEXTURE: [[#@LINE+1]]:3: error: 'cudaArray_t' is unavailable: MyGPU has no textures
  cudaArray_t image = 0;
  // TEXTURE: [[#@LINE+1]]:10: error: 'tex2D<{{.*}}' is unavailable
  *out = tex2D<float>(1, 0.5f, 0.5f);
#elif INDEX
  // INDEX: convert this index to a uint3 before it is shuffled
  *out = __shfl_sync(~0u, threadIdx, 0).x;
#elif PTX
  // PTX: error: {{.*}}PTX
  asm("mov.b32 %0, %%clusterid.x;" : "=f"(*out));
#endif
}
