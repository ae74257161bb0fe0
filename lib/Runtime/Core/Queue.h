//===-- Queue.h - Commands, and the order between them --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A queue, or stream, only says what each command waits for. The GPU's thread
/// runs a command as soon as all of that has finished, so nothing needs a
/// flush, and a queue may be destroyed while its commands are pending.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_QUEUE_H
#define MYGPU_LIB_RUNTIME_CORE_QUEUE_H

#include "Event.h"
#include "GPU.h"
#include "llvm/ADT/SmallVector.h"

namespace mygpu::runtime {

struct Command {
  /// A transfer, a launch, or any function of the host's; empty for a marker.
  /// It must not wait for an event. It is destroyed, with what it holds, before
  /// its event finishes.
  llvm::unique_function<llvm::Error()> Work;

  /// Events of any queue. If one fails, so does the command, without running.
  llvm::SmallVector<EventRef, 2> After;

  /// Whether it waits for all earlier commands of its queue, and whether all
  /// later ones wait for it. A failure does not spread this way.
  bool FollowsEarlier = true;
  bool PrecedesLater = true;
};

/// Any thread may call any method.
class Queue {
public:
  explicit Queue(GPU &Device) : Device(Device) {}

  EventRef enqueue(Command New);

  /// The events of the commands that must finish for the queue to be idle.
  llvm::SmallVector<EventRef, 2> frontier() const;
  bool isIdle() const;
  /// Waits for all commands so far.
  void finish() const;

private:
  GPU &Device;
  mutable std::mutex Mutex;
  /// The last command that precedes all later ones.
  EventRef Gate;
  /// Those that no other is known to follow.
  llvm::SmallVector<EventRef, 2> Frontier;
};

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_QUEUE_H
