//===-- Failure.cpp - Why an operation of the runtime failed --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Failure.h"
#include <cstdio>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

char RuntimeError::ID;

void RuntimeError::log(raw_ostream &OS) const { OS << What.Message; }

std::error_code RuntimeError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

Failure Failure::from(Error E, KindType Otherwise) {
  Failure Result = {Otherwise};
  handleAllErrors(
      std::move(E), [&](const RuntimeError &Ours) { Result = Ours.What; },
      [&](const ErrorInfoBase &Any) { Result.Message = Any.message(); });
  return Result;
}

Error runtime::fail(Failure::KindType Kind, const Twine &Message) {
  return make_error<RuntimeError>(Failure{Kind, Message.str()});
}

void runtime::warn(const Twine &Message) {
  std::fprintf(stderr, "mygpu: %s\n", Message.str().c_str());
}
