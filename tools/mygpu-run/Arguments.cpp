//===-- Arguments.cpp - Kernel arguments from the command line ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arguments.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;

static bool isPointer(const MyGPUArgument &Parameter) {
  return Parameter.Kind == MyGPUGlobalArgument ||
         Parameter.Kind == MyGPUConstantArgument;
}

/// How a command line gives \p Parameter.
static std::string describe(const MyGPUArgument &Parameter) {
  if (isPointer(Parameter))
    return "in:FILE or inout:FILE:RESULT";
  if (Parameter.Kind == MyGPUSharedArgument)
    return "shared:BYTES";
  if (Parameter.Kind == MyGPUBytesArgument || Parameter.Size > 8)
    return formatv("value:FILE of {0} bytes", Parameter.Size);
  return formatv("{0}{1}:VALUE",
                 Parameter.Kind == MyGPUFloatArgument ? 'f' : 'i',
                 8 * Parameter.Size);
}

static Error mismatch(const MyGPUArgument &Parameter) {
  return createStringError("the kernel expects " + describe(Parameter));
}

static Expected<Argument> parseInteger(StringRef Text, bool IsSigned,
                                       unsigned Bits) {
  StringRef Digits = Text;
  bool IsNegative = Digits.consume_front("-");
  if (!IsNegative)
    Digits.consume_front("+");
  APInt Magnitude;
  if (Digits.getAsInteger(Digits.consume_front_insensitive("0x") ? 16 : 10,
                          Magnitude))
    return createStringError("'" + Text + "' is not an integer");

  int64_t Least = IsSigned ? minIntN(Bits) : 0;
  uint64_t Greatest = IsSigned ? maxIntN(Bits) : maxUIntN(Bits);
  if (Magnitude.ugt(IsNegative ? -uint64_t(Least) : Greatest))
    return createStringError(
        formatv("{0} is outside the range {1} to {2}", Text, Least, Greatest));
  uint64_t Value = Magnitude.getZExtValue();
  return Argument::integer(IsNegative ? -Value : Value, Bits / 8);
}

static Expected<Argument> parseFloat(StringRef Text, const fltSemantics &Type) {
  APFloat Value(Type);
  Expected<APFloat::opStatus> Status =
      Value.convertFromString(Text, APFloat::rmNearestTiesToEven);
  if (!Status) {
    consumeError(Status.takeError());
    return createStringError("'" + Text + "' is not a number");
  }
  if (*Status & APFloat::opOverflow)
    return createStringError(Text + " is too large for its type");
  APInt Bits = Value.bitcastToAPInt();
  return Argument::integer(Bits.getZExtValue(), Bits.getBitWidth() / 8);
}

static Expected<Argument> parseScalar(StringRef Type, StringRef Text,
                                      const MyGPUArgument &Parameter) {
  const auto *FloatType = StringSwitch<const fltSemantics *>(Type)
                              .Case("f16", &APFloat::IEEEhalf())
                              .Case("bf16", &APFloat::BFloat())
                              .Case("f32", &APFloat::IEEEsingle())
                              .Case("f64", &APFloat::IEEEdouble())
                              .Default(nullptr);
  unsigned Bits = 0;
  if (FloatType)
    Bits = APFloat::getSizeInBits(*FloatType);
  else if (Type.empty() || !StringRef("iu").contains(Type.front()) ||
           Type.drop_front().getAsInteger(10, Bits) ||
           !is_contained({8U, 16U, 32U, 64U}, Bits))
    return createStringError("'" + Type +
                             "' is not a kind of argument; the "
                             "kernel expects " +
                             describe(Parameter));

  // An integer may stand for an address, such as null, and anything for bytes.
  bool IsRightKind = Parameter.Kind == MyGPUBytesArgument ||
                     (FloatType ? Parameter.Kind == MyGPUFloatArgument
                                : Parameter.Kind == MyGPUIntegerArgument ||
                                      isPointer(Parameter));
  if (!IsRightKind || Bits != 8 * Parameter.Size)
    return mismatch(Parameter);
  return FloatType ? parseFloat(Text, *FloatType)
                   : parseInteger(Text, Type.front() == 'i', Bits);
}

static Expected<Argument> readValue(StringRef Path,
                                    const MyGPUArgument &Parameter) {
  Expected<NumPyArray> Array = NumPyArray::read(Path);
  if (!Array)
    return Array.takeError();
  if (Array->data().size() != Parameter.Size || isPointer(Parameter))
    return mismatch(Parameter);
  std::vector<uint8_t> Bytes = arrayRefFromStringRef(Array->data());
  Array->layout().toKernel(Bytes);
  return Argument::bytes(Bytes);
}

static Expected<Argument> readBuffer(StringRef Path, StringRef ResultPath,
                                     Device &Target, BoundArguments &Bound) {
  Expected<NumPyArray> Array = NumPyArray::read(Path);
  if (!Array)
    return Array.takeError();
  Expected<uint64_t> Address = Target.allocate(Array->data().size());
  if (!Address)
    return Address.takeError();

  MutableArrayRef<uint8_t> Elements =
      cantFail(Target.view(*Address, Array->data().size()));
  copy(arrayRefFromStringRef(Array->data()), Elements.begin());
  Array->layout().toKernel(Elements);
  Bound.Buffers.emplace_back("argument " + utostr(Bound.Values.size() + 1),
                             Elements);
  if (!ResultPath.empty())
    Bound.Results.push_back(
        {ResultPath.str(), Array->header().str(), Array->layout(), Elements});
  return Argument::integer(*Address, sizeof(uint64_t));
}

/// Splits "A.npy:RESULT.npy", either of which may have colons of its own.
static std::pair<StringRef, StringRef> splitPaths(StringRef Paths) {
  constexpr StringLiteral Extension = ".npy";
  size_t Start = Paths.find(".npy:");
  if (Start == StringRef::npos)
    return Paths.split(':');
  size_t Colon = Start + Extension.size();
  return {Paths.take_front(Colon), Paths.drop_front(Colon + 1)};
}

static Expected<Argument> bindArgument(StringRef Text,
                                       const MyGPUArgument &Parameter,
                                       Device &Target, BoundArguments &Bound) {
  auto [Kind, Rest] = Text.split(':');
  if (Rest.empty())
    return mismatch(Parameter);

  if (Kind == "in" || Kind == "inout") {
    auto [Path, ResultPath] =
        Kind == "in" ? std::pair(Rest, StringRef()) : splitPaths(Rest);
    // PTX need not say which of its integers are addresses.
    bool HoldsAddress =
        isPointer(Parameter) ||
        (Parameter.Kind == MyGPUIntegerArgument && Parameter.Size == 8);
    if (!HoldsAddress || (Kind == "inout" && ResultPath.empty()))
      return mismatch(Parameter);
    return readBuffer(Path, ResultPath, Target, Bound);
  }
  if (Kind == "shared") {
    uint64_t Size = 0;
    if (Parameter.Kind != MyGPUSharedArgument)
      return mismatch(Parameter);
    if (Rest.getAsInteger(10, Size))
      return createStringError("'" + Rest + "' is not a number of bytes");
    return Argument::shared(Size);
  }
  if (Kind == "value")
    return readValue(Rest, Parameter);
  return parseScalar(Kind, Rest, Parameter);
}

Expected<BoundArguments> mygpu::bindArguments(ArrayRef<std::string> Texts,
                                              const Kernel &Entry,
                                              Device &Target) {
  if (Texts.size() != Entry.Arguments.size()) {
    auto Wanted = to_vector(map_range(Entry.Arguments, describe));
    return createStringError(
        formatv("kernel '{0}' takes {1} argument{2}, not {3}{4}{5}", Entry.Name,
                Wanted.size(), Wanted.size() == 1 ? "" : "s", Texts.size(),
                Wanted.empty() ? "" : ": ", join(Wanted, "; ")));
  }

  BoundArguments Bound;
  for (auto [Index, Text, Parameter] : enumerate(Texts, Entry.Arguments)) {
    Expected<Argument> Value = bindArgument(Text, Parameter, Target, Bound);
    if (!Value)
      return createStringError(formatv("argument {0} of '{1}', {2}: {3}",
                                       Index + 1, Entry.Name, Text,
                                       toString(Value.takeError())));
    Bound.Values.push_back(std::move(*Value));
  }
  return Bound;
}
