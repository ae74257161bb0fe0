// Loads a code object, runs its kernel on the simulator, and checks the result.

#include "saxpy.h"
#include <mygpu-c/Kit.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1024 };

static void check(MyGPUStatus Status) {
  if (Status != MyGPUSuccess) {
    fprintf(stderr, "error: %s\n", MyGPUGetLastError());
    exit(1);
  }
}

static MyGPUObjectRef readObject(const char *Path) {
  static char Bytes[1 << 16];
  FILE *File = fopen(Path, "rb");
  if (!File) {
    perror(Path);
    exit(1);
  }
  size_t Size = fread(Bytes, 1, sizeof Bytes, File);
  fclose(File);
  MyGPUObjectRef Object;
  check(MyGPUReadObject(Bytes, Size, &Object));
  return Object;
}

int main(int Argc, char **Argv) {
  MyGPUObjectRef Object = readObject(Argc > 1 ? Argv[1] : "kernels.mgo");
  MyGPUDeviceRef Device;
  MyGPUModuleRef Module;
  check(MyGPUCreateDevice(MyGPUGetObjectProcessor(Object), &Device));
  check(MyGPULoadModule(Device, Object, &Module));
  MyGPUDisposeObject(Object);

  float Host[N], A = 2;
  for (int I = 0; I < N; ++I)
    Host[I] = I;
  uint64_t X, Y;
  check(MyGPUAllocate(Device, sizeof Host, &X));
  check(MyGPUAllocate(Device, sizeof Host, &Y));
  check(MyGPUCopyToDevice(Device, X, Host, sizeof Host));
  check(MyGPUCopyToDevice(Device, Y, Host, sizeof Host));

  MyGPUValue Arguments[] = {
      {.StructSize = sizeof(MyGPUValue), .Data = &X, .Size = sizeof X},
      {.StructSize = sizeof(MyGPUValue), .Data = &Y, .Size = sizeof Y},
      {.StructSize = sizeof(MyGPUValue), .Data = &A, .Size = sizeof A}};
  MyGPULaunchOptions Options = {.StructSize = sizeof Options,
                                .Grid = {N / BLOCK_SIZE},
                                .Block = {BLOCK_SIZE},
                                .Timed = 1};
  MyGPULaunchReport Report = {.StructSize = sizeof Report};
  check(MyGPULaunch(Module, "saxpy", Arguments, 3, &Options, &Report));
  check(MyGPUCopyFromDevice(Device, Host, Y, sizeof Host));
  MyGPUDisposeDevice(Device);

  int Right = 0;
  for (int I = 0; I < N; ++I)
    Right += Host[I] == 3 * I;
  printf("%d of %d right, in %llu cycles\n", Right, N,
         (unsigned long long)Report.Cycles);
  return Right != N;
}
