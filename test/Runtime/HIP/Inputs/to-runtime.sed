s,hip/hip_runtime.h,cuda_runtime.h,
s/hipDeviceProp_t/cudaDeviceProp/g
s/hipDeviceAttribute_t/cudaDeviceAttr/g
s/hipDeviceAttribute/cudaDevAttr/g
s/hipFuncCache_t/cudaFuncCache/g
s/hipPointerAttribute_t/cudaPointerAttributes/g
s/hip\([A-Z]\)/cuda\1/g
