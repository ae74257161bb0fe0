//===-- Kit.h - Compile, inspect and run kernels from C++ -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ownership and standard types over mygpu-c/Kit.h, whose comments apply. It is
/// all in this header, needs C++17 and nothing of LLVM, and throws nothing of
/// its own. Copies of a handle share what it stands for.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_KIT_H
#define MYGPU_KIT_H

#include "mygpu-c/Kit.h"
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace mygpu::kit {

/// True on success.
class Status {
public:
  /// \p Code must come from this thread's last call.
  Status(MyGPUStatus Code)
      : Code(Code), Message(Code == MyGPUSuccess ? "" : MyGPUGetLastError()) {}

  explicit operator bool() const { return Code == MyGPUSuccess; }
  MyGPUStatus code() const { return Code; }
  const std::string &message() const { return Message; }

private:
  MyGPUStatus Code;
  std::string Message;
};

/// A value, or after a failure an empty one that every call refuses.
template <class T> class Result : public Status {
public:
  Result(MyGPUStatus Code, T Value) : Status(Code), Value(std::move(Value)) {}

  const T &operator*() const & { return Value; }
  T operator*() && { return std::move(Value); }
  const T *operator->() const { return &Value; }

private:
  T Value;
};

namespace detail {
template <class Ref> using Handle = std::shared_ptr<std::remove_pointer_t<Ref>>;

template <class Get> auto collect(Get Next) {
  std::vector<std::decay_t<decltype(*Next(0))>> All;
  while (const auto *Item = Next(All.size()))
    All.push_back(*Item);
  return All;
}

inline std::vector<const char *>
toWords(const std::vector<std::string> &Texts) {
  std::vector<const char *> Words;
  Words.reserve(Texts.size() + 1);
  for (const std::string &Text : Texts)
    Words.push_back(Text.c_str());
  Words.push_back(nullptr);
  return Words;
}
} // namespace detail

struct Input {
  std::string Name;
  MyGPULanguage Language;
  std::string_view Contents;
};

struct CompileOptions {
  MyGPUOutputKind Output = MyGPUOutputObject;
  MyGPUOptLevel OptLevel = MyGPUOptDefault;
  bool LineTables = false;
  uint32_t MaxRegisters = 0;
  uint32_t DynamicStackBytes = 0;
  std::string Processor;
  std::vector<std::string> FrontendOptions;
  std::vector<std::string> LLVMOptions;
};

/// It has diagnostics whether or not it succeeded. The text that it gives out
/// lives as long as it does.
class Compilation : public Status {
public:
  Compilation(MyGPUStatus Code, MyGPUCompilationRef Owned)
      : Status(Code), Ref(Owned, MyGPUDisposeCompilation) {}

  std::string_view output() const {
    size_t Size;
    const void *Data = MyGPUGetOutput(Ref.get(), &Size);
    return {static_cast<const char *>(Data), Size};
  }
  std::string_view log() const { return MyGPUGetLog(Ref.get()); }
  std::vector<MyGPUDiagnostic> diagnostics() const {
    return detail::collect(
        [&](size_t I) { return MyGPUGetDiagnostic(Ref.get(), I); });
  }

private:
  detail::Handle<MyGPUCompilationRef> Ref;
};

inline Compilation compile(const std::vector<Input> &Inputs,
                           const CompileOptions &Options = {}) {
  std::vector<MyGPUInput> Raw;
  Raw.reserve(Inputs.size());
  for (const Input &I : Inputs)
    Raw.push_back({sizeof(MyGPUInput), I.Language, I.Name.c_str(),
                   I.Contents.data(), I.Contents.size()});
  auto Frontend = detail::toWords(Options.FrontendOptions);
  auto LLVM = detail::toWords(Options.LLVMOptions);
  MyGPUCompileOptions How = {
      sizeof How,
      Options.Output,
      Options.OptLevel,
      Options.LineTables,
      Options.MaxRegisters,
      Options.DynamicStackBytes,
      Options.Processor.empty() ? nullptr : Options.Processor.c_str(),
      Frontend.data(),
      LLVM.data()};
  MyGPUCompilationRef Ref;
  MyGPUStatus Code = MyGPUCompile(Raw.data(), Raw.size(), &How, &Ref);
  return {Code, Ref};
}

/// The name of \p Processor with the figures in \p Text, which is JSON.
inline Result<const char *> applyFigures(const char *Processor,
                                         std::string_view Text) {
  const char *Name;
  MyGPUStatus Code =
      MyGPUApplyFigures(Processor, Text.data(), Text.size(), &Name);
  return {Code, Name};
}

class Object {
public:
  static Result<Object> read(std::string_view Bytes) {
    MyGPUObjectRef Ref;
    MyGPUStatus Code = MyGPUReadObject(Bytes.data(), Bytes.size(), &Ref);
    return {Code, Object(Ref)};
  }

  const char *processor() const { return MyGPUGetObjectProcessor(get()); }
  /// What they point to lives as long as the object.
  std::vector<MyGPUKernel> kernels() const {
    return detail::collect([&](size_t I) { return MyGPUGetKernel(get(), I); });
  }
  MyGPUObjectRef get() const { return Ref.get(); }

private:
  explicit Object(MyGPUObjectRef Owned) : Ref(Owned, MyGPUDisposeObject) {}

  detail::Handle<MyGPUObjectRef> Ref;
};

/// A device's memory. It keeps the device alive.
class Buffer {
public:
  uint64_t address() const { return Memory ? Memory->Address : 0; }

  [[nodiscard]] Status write(const void *From, size_t Size,
                             uint64_t Offset = 0) const {
    return MyGPUCopyToDevice(device(), address() + Offset, From, Size);
  }
  [[nodiscard]] Status read(void *To, size_t Size, uint64_t Offset = 0) const {
    return MyGPUCopyFromDevice(device(), To, address() + Offset, Size);
  }

private:
  friend class Device;

  struct Allocation {
    detail::Handle<MyGPUDeviceRef> Owner;
    uint64_t Address = 0;

    ~Allocation() { MyGPUFree(Owner.get(), Address); }
  };

  MyGPUDeviceRef device() const {
    return Memory ? Memory->Owner.get() : nullptr;
  }

  std::shared_ptr<Allocation> Memory;
};

/// An argument that points to \p Size bytes of each block's shared memory.
struct SharedMemory {
  size_t Size;
};

/// One argument: a number or a struct by value, a Buffer, or SharedMemory.
class Value {
public:
  template <class T, class = std::enable_if_t<std::is_trivially_copyable_v<T>>>
  Value(const T &Plain)
      : Bytes(reinterpret_cast<const char *>(&Plain), sizeof Plain) {
    static_assert(!std::is_pointer_v<T>, "a kernel cannot reach host memory");
  }
  Value(const Buffer &Memory) : Value(Memory.address()) {}
  Value(SharedMemory Shared) : SharedSize(Shared.Size) {}

  MyGPUValue get() const {
    return {sizeof(MyGPUValue), 0, SharedSize ? nullptr : Bytes.data(),
            SharedSize.value_or(Bytes.size())};
  }

private:
  std::string Bytes;
  std::optional<size_t> SharedSize;
};

struct LaunchOptions {
  std::array<uint32_t, 3> Grid = {1, 1, 1};
  std::array<uint32_t, 3> Block = {1, 1, 1};
  bool Timed = false;
  uint64_t DynamicSharedBytes = 0;
  uint64_t StackBytes = 0;
  uint64_t InstructionLimit = 0;
};

/// It keeps its device alive.
class Module {
public:
  [[nodiscard]] Result<MyGPULaunchReport>
  launch(const std::string &Kernel, const LaunchOptions &Options,
         const std::vector<Value> &Arguments) const {
    std::vector<MyGPUValue> Raw;
    Raw.reserve(Arguments.size());
    for (const Value &Argument : Arguments)
      Raw.push_back(Argument.get());
    const auto &Grid = Options.Grid, &Block = Options.Block;
    MyGPULaunchOptions How = {sizeof How,
                              {Grid[0], Grid[1], Grid[2]},
                              {Block[0], Block[1], Block[2]},
                              Options.Timed,
                              Options.DynamicSharedBytes,
                              Options.StackBytes,
                              Options.InstructionLimit};
    MyGPULaunchReport Report = {};
    Report.StructSize = sizeof Report;
    MyGPUStatus Code = MyGPULaunch(get(), Kernel.c_str(), Raw.data(),
                                   Raw.size(), &How, &Report);
    return {Code, Report};
  }

  MyGPUModuleRef get() const { return Ref.get(); }

private:
  friend class Device;

  detail::Handle<MyGPUModuleRef> Ref;
};

class Device {
public:
  static Result<Device> create(const char *Processor = nullptr) {
    MyGPUDeviceRef Ref;
    MyGPUStatus Code = MyGPUCreateDevice(Processor, &Ref);
    return {Code, Device(Ref)};
  }

  Result<Buffer> allocate(uint64_t Size) const {
    uint64_t Address;
    MyGPUStatus Code = MyGPUAllocate(get(), Size, &Address);
    Buffer Made;
    if (Code == MyGPUSuccess)
      Made.Memory.reset(new Buffer::Allocation{Ref, Address});
    return {Code, Made};
  }

  Result<Module> load(const Object &Code) const {
    MyGPUModuleRef Loaded;
    MyGPUStatus Outcome = MyGPULoadModule(get(), Code.get(), &Loaded);
    Module Made;
    Made.Ref.reset(Loaded,
                   [Owner = Ref](MyGPUModuleRef M) { MyGPUUnloadModule(M); });
    return {Outcome, Made};
  }

  MyGPUDeviceRef get() const { return Ref.get(); }

private:
  explicit Device(MyGPUDeviceRef Owned) : Ref(Owned, MyGPUDisposeDevice) {}

  detail::Handle<MyGPUDeviceRef> Ref;
};

} // namespace mygpu::kit

#endif // MYGPU_KIT_H
