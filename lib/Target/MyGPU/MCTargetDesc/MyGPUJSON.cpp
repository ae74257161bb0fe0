//===-- MyGPUJSON.cpp - Read JSON that people write -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUJSON.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

/// Finds what LLVM's parser would not survive, or would drop without a word.
static Error checkStructure(StringRef Text) {
  constexpr size_t MaxDepth = 32;
  SmallVector<StringSet<>> Open;
  StringRef Key;
  for (size_t At = 0; At < Text.size(); ++At) {
    auto Fail = [&](const Twine &Cause) {
      return createStringError(
          "line " + Twine(Text.take_front(At).count('\n') + 1) + ": " + Cause);
    };
    if (Text[At] == '"') {
      size_t Start = ++At;
      while (At < Text.size() && Text[At] != '"')
        At += Text[At] == '\\' ? 2 : 1;
      Key = Text.slice(Start, At);
    } else if (Text[At] == '{' || Text[At] == '[') {
      if (Open.size() == MaxDepth)
        return Fail("the brackets are nested too deeply");
      Open.emplace_back();
    } else if (Open.empty()) {
      continue;
    } else if (Text[At] == '}' || Text[At] == ']') {
      Open.pop_back();
    } else if (Text[At] == ':' && !Key.empty() &&
               !Open.back().insert(Key).second) {
      return Fail("the key '" + Key + "' is given twice");
    } else if (!isSpace(Text[At])) {
      Key = "";
    }
  }
  return Error::success();
}

Expected<json::Value> MyGPU::parseJSON(StringRef Text) {
  if (hasUTF16ByteOrderMark(ArrayRef(Text.data(), Text.size())) ||
      Text.take_front(2).count('\0') == 1)
    return createStringError("the file is UTF-16; save it as UTF-8");
  Text.consume_front("\xEF\xBB\xBF");
  if (Error E = checkStructure(Text))
    return E;
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return createStringError("not JSON: " + toString(Parsed.takeError()));
  return Parsed;
}
