//===-- Manifest.cpp - What a capture says of its launch ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Capture.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::capture;

/// Chosen, so that a small file cannot claim all of the host's memory.
constexpr uint64_t MaxCodeBytes = 1U << 30;

/// A name may have any bytes, but JSON is UTF-8.
static std::string escape(StringRef Name) {
  std::string Text;
  for (char C : Name)
    Text += isPrint(C) && C != '%' ? std::string(1, C)
                                   : "%" + toHex(StringRef(&C, 1));
  return Text;
}

static std::string unescape(StringRef Text) {
  std::string Name, Byte;
  while (!Text.empty()) {
    bool IsEscape = Text[0] == '%' && Text.size() > 2 &&
                    tryGetFromHex(Text.substr(1, 2), Byte);
    Name += IsEscape ? Byte[0] : Text[0];
    Text = Text.drop_front(IsEscape ? 3 : 1);
  }
  return Name;
}

std::string Manifest::toJSON() const {
  json::Array Arguments, Ranges;
  for (const Argument &Each : Config.Arguments)
    Arguments.push_back(
        Each.sharedSize()
            ? json::Object{{"shared", *Each.sharedSize()}}
            : json::Object{{"bytes", toHex(Each.bytes(), /*LowerCase=*/true)}});
  for (const Region &Each : Regions)
    Ranges.push_back(json::Object{{"address", Each.Address},
                                  {"size", Each.Size},
                                  {"cache_address", Each.CacheAddress},
                                  {"store", Each.Store},
                                  {"offset", Each.Offset}});
  json::Object All{{"processor", Processor},
                   {"kernel", escape(KernelName)},
                   {"grid", json::Array(Config.Grid)},
                   {"block", json::Array(Config.Block)},
                   {"dimensions", Config.NumDimensions},
                   {"global_offset", json::Array(Config.GlobalOffset)},
                   {"dynamic_shared_bytes", Config.DynamicSharedBytes},
                   {"stack_bytes", Config.StackBytes},
                   {"grid_barrier", Config.GridBarrier},
                   {"arguments", std::move(Arguments)},
                   {"object_bytes", Object.size()},
                   {"sections", SectionAddresses},
                   {"stores", StoreSizes},
                   {"regions", std::move(Ranges)}};
  if (Origin)
    All["source"] = json::Object{{"extension", Origin->Extension},
                                 {"options", Origin->Options},
                                 {"bytes", Origin->Contents.size()}};
  std::string Text;
  raw_string_ostream(Text) << json::Value(std::move(All)) << '\n';
  return Text;
}

static bool check(bool Holds, json::Path Where, StringLiteral Problem) {
  if (!Holds)
    Where.report(Problem);
  return Holds;
}

static bool mapSize(json::ObjectMapper &Fields, json::Path Where,
                    StringLiteral Key, std::string &Zeros) {
  uint64_t Size = 0;
  if (!Fields.map(Key, Size) ||
      !check(Size <= MaxCodeBytes, Where.field(Key), "expected a smaller size"))
    return false;
  Zeros.assign(Size, 0);
  return true;
}

template <typename T>
static bool mapAxes(json::ObjectMapper &Fields, json::Path Where,
                    StringLiteral Key, std::array<T, 3> &Axes) {
  std::vector<uint64_t> Given;
  if (!Fields.map(Key, Given) ||
      !check(Given.size() == Axes.size() &&
                 *max_element(Given) <= std::numeric_limits<T>::max(),
             Where.field(Key), "expected x, y and z"))
    return false;
  copy(Given, Axes.begin());
  return true;
}

namespace mygpu {

static bool fromJSON(const json::Value &Given, Argument &Result,
                     json::Path Where) {
  json::ObjectMapper Fields(Given, Where);
  std::optional<uint64_t> Shared;
  if (!Fields || !Fields.map("shared", Shared))
    return false;
  std::string Hex, Bytes;
  if (!Shared &&
      (!Fields.map("bytes", Hex) ||
       !check(tryGetFromHex(Hex, Bytes), Where, "expected hex digits")))
    return false;
  Result = Shared ? Argument::shared(*Shared)
                  : Argument::bytes(arrayRefFromStringRef(Bytes));
  return true;
}

namespace capture {

static bool fromJSON(const json::Value &Given, Region &Result,
                     json::Path Where) {
  const uint64_t End = Make_64(MyGPU::SharedWindow, 0);
  json::ObjectMapper Fields(Given, Where);
  return Fields && Fields.map("address", Result.Address) &&
         Fields.map("size", Result.Size) &&
         Fields.map("cache_address", Result.CacheAddress) &&
         Fields.map("store", Result.Store) &&
         Fields.map("offset", Result.Offset) &&
         check(Result.Address &&
                   SaturatingAdd(Result.Address, Result.Size) < End,
               Where, "expected global addresses");
}

/// Whoever wrote the file must not choose what the compiler reads or runs.
static bool isHarmless(StringRef Option) {
  if (Option.consume_front("--max-registers=") ||
      Option.consume_front("--dynamic-stack="))
    return all_of(Option, isDigit);
  return is_contained({"-O0", "-O1", "-O2", "-O3", "-g"}, Option);
}

static bool fromJSON(const json::Value &Given, Source &Result,
                     json::Path Where) {
  json::ObjectMapper Fields(Given, Where);
  return Fields && Fields.map("extension", Result.Extension) &&
         Fields.map("options", Result.Options) &&
         mapSize(Fields, Where, "bytes", Result.Contents) &&
         check(is_contained({"bc", "ptx"}, Result.Extension) &&
                   all_of(Result.Options, isHarmless),
               Where, "expected IR or PTX, and the runtime's options");
}

static bool fromJSON(const json::Value &Given, Manifest &Result,
                     json::Path Where) {
  json::ObjectMapper Fields(Given, Where);
  LaunchConfig &Config = Result.Config;
  uint64_t NumDimensions = 0;
  if (!Fields || !Fields.map("processor", Result.Processor) ||
      !Fields.map("kernel", Result.KernelName) ||
      !mapAxes(Fields, Where, "grid", Config.Grid) ||
      !mapAxes(Fields, Where, "block", Config.Block) ||
      !Fields.map("dimensions", NumDimensions) ||
      !mapAxes(Fields, Where, "global_offset", Config.GlobalOffset) ||
      !Fields.map("dynamic_shared_bytes", Config.DynamicSharedBytes) ||
      !Fields.map("stack_bytes", Config.StackBytes) ||
      !Fields.map("grid_barrier", Config.GridBarrier) ||
      !Fields.map("arguments", Config.Arguments) ||
      !mapSize(Fields, Where, "object_bytes", Result.Object) ||
      !Fields.map("source", Result.Origin) ||
      !Fields.map("sections", Result.SectionAddresses) ||
      !Fields.map("stores", Result.StoreSizes) ||
      !Fields.map("regions", Result.Regions))
    return false;
  Result.KernelName = unescape(Result.KernelName);
  Config.NumDimensions = NumDimensions;
  auto IsInside = [&](const Region &Each) {
    return !Each.Store || (*Each.Store < Result.StoreSizes.size() &&
                           SaturatingAdd(Each.Offset, Each.Size) <=
                               Result.StoreSizes[*Each.Store]);
  };
  return check(all_of(Result.Regions, IsInside), Where.field("regions"),
               "expected each to lie within its store");
}

} // namespace capture
} // namespace mygpu

Expected<Manifest> Manifest::fromJSON(StringRef Text) {
  // The parser recurses, and ours nest three deep.
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool IsQuoted = false, IsEscaped = false;
  for (char C : Text) {
    if (std::exchange(IsEscaped, !IsEscaped && IsQuoted && C == '\\'))
      continue;
    IsQuoted ^= C == '"';
    Depth += IsQuoted ? 0 : (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > MaxDepth)
      return createStringError("the manifest is nested too deeply");
  }
  return json::parse<Manifest>(Text, "the manifest");
}
