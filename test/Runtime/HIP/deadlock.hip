// A wait on global memory is a fault if nothing can end it, and only then.
// DEFINE: %{cpu} = mg16
// DEFINE: %{cc} = mygpu-cc -I %S/Inputs -mcpu=%{cpu} -O2 -g %s -o %t
// DEFINE: %{run} = env MYGPU_PROCESSOR=%{cpu} MYGPU_THREADS=2 MYGPU_MAX_INSTRUCTIONS=200000000
// RUN: %{cc} && %{run} %t 2>&1 | FileCheck %s --implicit-check-not=deadlock:
// RUN: %{run} MYGPU_TIMING=1 %t 2>&1 | FileCheck %s --implicit-check-not=deadlock:
// REDEFINE: %{cpu} = mg100
// RUN: %{cc} && %{run} %t 2>&1 | FileCheck %s --implicit-check-not=deadlock:
// RUN: %{run} MYGPU_SHUFFLE=1 %t 2>&1 | FileCheck %s --implicit-check-not=deadlock:

#include "expect.h"
#include <hip/hip_runtime.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

struct Lock {
  int held = 1;
  volatile int tries = 0;
};

// So many tries give the simulator several looks at the loop.
constexpr int Late = 300000;

// CHECK: deadlock.hip:[[#@LINE+2]]:{{.*}} deadlock: the loop waits {{.*}} are held
__global__ void holdAtBarrier(int *lock) {
  while (atomicCAS(lock, 0, 1)) {}
  __syncthreads();
  atomicExch(lock, 0);
}

// CHECK: deadlock.hip:[[#@LINE+2]]:{{.*}} deadlock: the loop waits
__global__ void takeAndCount(Lock *lock) {
  while (atomicCAS(&lock->held, 0, 1)) ++lock->tries;
}

// CHECK-COUNT-2: deadlock.hip:[[#@LINE+2]]:{{.*}} deadlock: the loop waits
__global__ void take(int *lock) {
  while (atomicCAS(lock, 0, 1)) {}
}

__global__ void giveLate(Lock *lock) {
  while (lock->tries < Late) ++lock->tries;
  atomicExch(&lock->held, 0);
}

__global__ void giveAfterTries(Lock *lock) {
  while (lock->tries < Late) {}
  atomicExch(&lock->held, 0);
}

// Each player seems stuck whenever the simulator looks.
__global__ void pass(volatile int *ball, int player) {
  for (int turn = player; turn < 600; turn += 2) {
    while (*ball != turn) {}
    *ball = turn + 1;
  }
}

Lock *lock;
hipStream_t streams[3];

bool tryToGive() {
  if (lock->tries < Late)
    return false;
  __atomic_store_n(&lock->held, 0, __ATOMIC_RELEASE);
  return true;
}

void give(void * = nullptr) {
  while (!tryToGive())
    usleep(1000);
}

void start() {
  OK(hipDeviceReset());
  OK(hipMallocManaged(&lock, sizeof(Lock)));
  new (lock) Lock;
  for (hipStream_t &stream : streams)
    OK(hipStreamCreate(&stream));
}

void checkHopelessWaits() {
  int *word;
  start();
  OK(hipMalloc(&word, 4));
  OK(hipMemset(word, 0, 4));
  holdAtBarrier<<<3, 64>>>(word);
  EQUAL(hipDeviceSynchronize(), 719);

  start();
  takeAndCount<<<1, 1>>>(lock);
  EQUAL(hipDeviceSynchronize(), 719);

  start();
  for (hipStream_t stream : streams)
    take<<<2, 1, 0, stream>>>(&lock->held);
  EQUAL(hipDeviceSynchronize(), 719);

  // A second thread is no help if it waits too.
  start();
  take<<<1, 1>>>(&lock->held);
  std::thread second([] { EQUAL(hipDeviceSynchronize(), 719); });
  EQUAL(hipDeviceSynchronize(), 719);
  second.join();
}

void checkWaitsThatEnd() {
  start();
  takeAndCount<<<1, 1>>>(lock);
  std::thread second(give, nullptr);
  OK(hipDeviceSynchronize());
  second.join();

  start();
  takeAndCount<<<1, 1, 0, streams[0]>>>(lock);
  OK(hipLaunchHostFunc(streams[1], give, nullptr));
  OK(hipDeviceSynchronize());

  start();
  takeAndCount<<<1, 1>>>(lock);
  while (hipStreamQuery(0) == hipErrorNotReady)
    tryToGive(), usleep(1000);
  OK(hipDeviceSynchronize());

  start();
  take<<<1, 1, 0, streams[0]>>>(&lock->held);
  giveLate<<<1, 1, 0, streams[1]>>>(lock);
  OK(hipDeviceSynchronize());

  start();
  takeAndCount<<<1, 1, 0, streams[0]>>>(lock);
  giveAfterTries<<<1, 1, 0, streams[1]>>>(lock);
  OK(hipDeviceSynchronize());

  start();
  for (int player : {0, 1})
    pass<<<1, 1, 0, streams[player]>>>(&lock->tries, player);
  OK(hipDeviceSynchronize());

  start();
  lock = new (mmap(nullptr, sizeof(Lock), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) Lock;
  OK(hipHostRegister(lock, sizeof(Lock), 0));
  if (fork() == 0)
    alarm(600), give(), _Exit(0);
  takeAndCount<<<1, 1>>>(lock);
  OK(hipDeviceSynchronize());
  wait(nullptr);

  start();
  signal(SIGALRM, [](int) { tryToGive(); });
  itimerval often = {{0, 10000}, {0, 10000}}, never = {};
  setitimer(ITIMER_REAL, &often, nullptr);
  takeAndCount<<<1, 1>>>(lock);
  OK(hipDeviceSynchronize());
  setitimer(ITIMER_REAL, &never, nullptr);
}

// CHECK: all ended
int main() {
  checkHopelessWaits();
  checkWaitsThatEnd();
  puts("all ended");
}
