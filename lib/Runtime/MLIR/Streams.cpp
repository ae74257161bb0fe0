//===-- Streams.cpp - The device, streams and events ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// All streams are one queue. The order in which the host submits work honours
/// every dependency that a token can state, and the device runs one command at
/// a time anyway.
///
/// Tokens therefore hold nothing, which matters: MLIR's lowering destroys a
/// stream at the first `gpu.wait` on it, though the program may use it again,
/// and takes a stream for an event once it has passed through a call or a loop.
///
//===----------------------------------------------------------------------===//

#include "Streams.h"
#include "Core/Queue.h"
#include <cstdio>
#include <cstdlib>

using namespace llvm;
using namespace mygpu::runtime;
using namespace mygpu::runtime::mlir;

void mlir::stop(const Twine &Message) {
  std::fflush(stdout);
  warn("error: " + StringRef(Message.str()).rtrim());
  // Exit handlers would wait for the device, whose thread this may be.
  std::_Exit(EXIT_FAILURE);
}

GPU &mlir::device() { return require(GPU::get(), "cannot open the device"); }

static Queue &queue() {
  static Queue &Only = *[] {
    auto *New = new Queue(device());
    // A kernel that nothing waits for must still print, or report its fault.
    std::atexit(finish);
    return New;
  }();
  return Only;
}

void mlir::submit(StringLiteral Operation, unique_function<Error()> Work) {
  queue().enqueue({[Operation, Work = std::move(Work)]() mutable {
    require(Work(), Operation);
    return Error::success();
  }});
}

void mlir::finish() { queue().finish(); }

static Token AnyToken;

extern "C" {

void mgpuSetDefaultDevice(int32_t Index) {
  if (Index != 0)
    stop("gpu.set_default_device: there is no device " + Twine(Index) +
         ", only device 0");
}

Token *mgpuStreamCreate() { return &AnyToken; }
void mgpuStreamDestroy(Token *) {}
void mgpuStreamSynchronize(Token *) { finish(); }
void mgpuStreamWaitEvent(Token *, Token *) {}

Token *mgpuEventCreate() { return &AnyToken; }
void mgpuEventDestroy(Token *) {}
void mgpuEventSynchronize(Token *) { finish(); }
void mgpuEventRecord(Token *, Token *) {}

} // extern "C"
