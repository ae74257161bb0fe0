//===-- Queue.cpp - Commands, and the order between them ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Queue.h"

using namespace llvm;
using namespace mygpu::runtime;

namespace {

/// A command that has not finished. The events that it waits for own it.
struct PendingCommand {
  GPU &Device;
  Command What;
  EventRef Progress;
  std::atomic<size_t> NumAwaited = 0;

  PendingCommand(GPU &Device, Command What)
      : Device(Device), What(std::move(What)),
        Progress(std::make_shared<Event>(Device.now())) {}

  std::optional<Failure> perform();
  void run();
};

} // namespace

std::optional<Failure> PendingCommand::perform() {
  for (const EventRef &Awaited : What.After)
    if (const Failure *Cause = Awaited->failure())
      return Failure{Failure::Dependency, Cause->Message};
  Progress->advance(Stage::Running, Device.now());
  if (What.Work)
    if (Error E = What.Work())
      return Failure::from(std::move(E));
  return std::nullopt;
}

void PendingCommand::run() {
  std::optional<Failure> Outcome = perform();
  What = {};
  Progress->finish(std::move(Outcome), Device.now());
}

static void countDown(const std::shared_ptr<PendingCommand> &Pending) {
  if (--Pending->NumAwaited != 0)
    return;
  Pending->Progress->advance(Stage::Submitted, Pending->Device.now());
  Pending->Device.post([Pending] { Pending->run(); });
}

static bool hasFinished(const EventRef &Progress) {
  return Progress->hasFinished();
}

EventRef Queue::enqueue(Command New) {
  auto Pending = std::make_shared<PendingCommand>(Device, std::move(New));
  SmallVector<EventRef, 4> Awaited(ArrayRef(Pending->What.After));
  {
    std::scoped_lock Lock(Mutex);
    if (Pending->What.FollowsEarlier) {
      append_range(Awaited, Frontier);
      Frontier.clear();
    } else {
      if (Gate)
        Awaited.push_back(Gate);
      // Pruning only when it is full keeps the cost of a command constant.
      if (Frontier.size() == Frontier.capacity()) {
        erase_if(Frontier, hasFinished);
        Frontier.reserve(2 * Frontier.size());
      }
    }
    Frontier.push_back(Pending->Progress);
    if (Pending->What.PrecedesLater)
      Gate = Pending->Progress;
  }

  Pending->NumAwaited = Awaited.size() + 1;
  for (const EventRef &Earlier : Awaited)
    Earlier->whenReached(Stage::Finished, [Pending] { countDown(Pending); });
  countDown(Pending);
  return Pending->Progress;
}

SmallVector<EventRef, 2> Queue::frontier() const {
  std::scoped_lock Lock(Mutex);
  return Frontier;
}

bool Queue::isIdle() const { return all_of(frontier(), hasFinished); }

void Queue::finish() const {
  for (const EventRef &Last : frontier())
    Last->wait();
}
