#include <filesystem>
#include <iostream>
#include <mygpu/Kit.h>

using namespace mygpu::kit;

int main() {
  // The library was found by a relative path.
  std::filesystem::current_path("/");
  Compilation Built =
      compile({{"k.cl", MyGPULanguageOpenCL,
                "kernel void k(global int *p, int n) { *p = mul24(n, 7); }"}});
  if (!Built) {
    std::cout << Built.log();
    return 1;
  }
  Device GPU = *Device::create();
  Buffer Out = *GPU.allocate(4);
  int Answer = 0;
  if (!GPU.load(*Object::read(Built.output()))->launch("k", {}, {Out, 6}) ||
      !Out.read(&Answer, 4))
    return 1;
  std::cout << Answer << '\n';
}
