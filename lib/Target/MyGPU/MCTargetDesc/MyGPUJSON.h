//===-- MyGPUJSON.h - Read JSON that people write -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUJSON_H
#define MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUJSON_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace llvm::MyGPU {

/// Takes a byte-order mark, and refuses a key that is given twice.
Expected<json::Value> parseJSON(StringRef Text);

/// A value, or the lack of one, and the keys that lead to it.
struct JSONNode {
  const json::Value *Value;
  std::string Place;

  Error fail(const Twine &Cause) const {
    return createStringError(Place.empty() ? Cause : Place + ": " + Cause);
  }

  Error expected(const Twine &Wanted) const {
    if (!Value)
      return fail("missing; expected " + Wanted);
    std::string Found = Value->getAsObject()  ? "an object"
                        : Value->getAsArray() ? "a list"
                                              : formatv("{0}", *Value).str();
    return fail("expected " + Wanted + ", not " + Found);
  }

  const json::Object *object() const {
    return Value ? Value->getAsObject() : nullptr;
  }
  const json::Array *array() const {
    return Value ? Value->getAsArray() : nullptr;
  }
  StringRef string() const {
    return Value ? Value->getAsString().value_or("") : "";
  }

  JSONNode member(StringRef Key) const {
    return {object()->get(Key),
            (Place.empty() ? Key : Place + "." + Key).str()};
  }
  JSONNode element(size_t Index) const {
    return {&(*array())[Index], Place + "[" + utostr(Index) + "]"};
  }

  /// In order, so that the same fault is always the first.
  SmallVector<StringRef> keys() const {
    SmallVector<StringRef> Keys(make_first_range(*object()));
    sort(Keys);
    return Keys;
  }

  Error checkKeys(ArrayRef<StringRef> Known) const {
    if (!object())
      return expected("an object");
    for (StringRef Key : keys())
      if (!is_contained(Known, Key))
        return member(Key).fail("unknown key; choose from " +
                                join(Known, ", "));
    return Error::success();
  }

  /// Leaves \p Result empty if there is no value.
  Error readNumber(unsigned Least, unsigned Most,
                   std::optional<unsigned> &Result) const {
    if (!Value)
      return Error::success();
    std::optional<int64_t> Number = Value->getAsInteger();
    if (!Number || *Number < Least || *Number > Most)
      return expected("a whole number from " + Twine(Least) + " to " +
                      Twine(Most));
    Result = *Number;
    return Error::success();
  }
};

} // namespace llvm::MyGPU

#endif // MYGPU_LIB_TARGET_MYGPU_MCTARGETDESC_MYGPUJSON_H
