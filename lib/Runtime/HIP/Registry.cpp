//===-- Registry.cpp - The code that a program carries --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For each source file, clang writes a static constructor that names its
/// image, its kernels and its variables. An image is loaded at its first use.
/// It is a code object, or with -fgpu-rdc bitcode in LLVM's wrapper: all of
/// those are then linked and compiled together, unless the program and its
/// shared libraries define one name twice. A program for several processors has
/// a bundle of either kind.
///
//===----------------------------------------------------------------------===//

#include "Core/CodeCache.h"
#include "Driver/Offload/Bundle.h"
#include "Driver/Offload/WrappedBitcode.h"
#include "Module.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/MemAlloc.h"
#include <dlfcn.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::hip;

namespace {

/// What clang passes in place of the image.
struct Wrapper {
  uint32_t Magic;
  uint32_t Version;
  const uint8_t *Image;
};

/// A kernel or a variable, on the device.
struct DeviceSymbol {
  const uint8_t *Image;
  std::string Name;
};

/// Both sides reach it through a pointer, to its storage in the host's program.
struct ManagedVariable {
  DeviceSymbol Pointer;
  MutableArrayRef<uint8_t> Storage;
};

/// The context's lock guards it.
struct Registry {
  static Registry &get() {
    static Registry &Only = *new Registry;
    return Only;
  }

  /// Each file's wrapped bitcode, by the start of the program or library that
  /// holds it. It is a copy, since a library may be closed. A lone entry is for
  /// no target in particular.
  MapVector<const uint8_t *, std::vector<Bundle>> Relocatable;
  /// Whether each of those is linked by itself.
  bool LinksApart = false;
  /// What a file's image goes by: its address, or if it is relocatable that
  /// start.
  DenseMap<void *, const uint8_t *> Images;
  SmallPtrSet<const uint8_t *, 4> Closed;
  std::map<const void *, DeviceSymbol> Kernels, Variables;
  std::vector<ManagedVariable> Managed;
};

} // namespace

static const uint8_t *getImage(void *Handle) {
  return Registry::get().Images.lookup(Handle);
}

/// Images that are linked together have one module, which goes by null.
static const uint8_t *getModuleOf(const uint8_t *Image) {
  const Registry &Known = Registry::get();
  return Known.Relocatable.contains(Image) && !Known.LinksApart ? nullptr
                                                                : Image;
}

/// Adds the bitcode of \p Images that fits the device to \p Files. \p Options
/// gets the lowest level that a file was built at, and all their options.
static hipError_t addBitcode(Context &Ctx, const Bundle &Images,
                             std::vector<Input> &Files,
                             CompileOptions &Options) {
  const Bundle::Entry *Fit = Images.Entries.size() == 1
                                 ? &Images.Entries.front()
                                 : Images.find(Bundle::getTargetOfBitcode(
                                       Ctx.Device->machine().WarpSize));
  if (!Fit)
    return refuseBundle(Ctx, Images, "the program");
  CompileOptions Own;
  StringRef Bitcode = unwrapBitcode(StringRef(Fit->Image).bytes_begin(), Own);
  Options.OptLevel =
      Files.empty() ? Own.OptLevel : std::min(Options.OptLevel, Own.OptLevel);
  if (Own.LLVMOptions != Options.LLVMOptions)
    append_range(Options.LLVMOptions, Own.LLVMOptions);
  Files.push_back(
      {"file " + utostr(Files.size() + 1), Language::IR, Bitcode.str()});
  return hipSuccess;
}

static hipError_t loadRelocatable(Context &Ctx, const uint8_t *Image,
                                  ModuleRef &Loaded) {
  Registry &Known = Registry::get();
  CompileOptions Options;
  std::vector<Input> Files;
  for (const auto &[Holder, Held] : Known.Relocatable)
    if (getModuleOf(Holder) == getModuleOf(Image))
      for (const Bundle &Images : Held)
        if (hipError_t E = addBitcode(Ctx, Images, Files, Options))
          return E;
  Options.Processor = Ctx.Device->machine().Name;
  Options.Output = OutputKind::UnlinkedBitcode;
  CompileResult Linked = compile(Files, Options);
  // Two of them may well hold the same static library.
  if (!Linked.Succeeded && !std::exchange(Known.LinksApart, true))
    return loadRelocatable(Ctx, Image, Loaded);
  Options.Output = OutputKind::Object;
  if (Linked.Succeeded)
    Linked = compileCached(Input{"the program", Language::IR, Linked.Output},
                           Options);
  if (Linked.Succeeded)
    return loadModule(Ctx, {Linked.Output, "the program"}, Loaded);
  warn("cannot link the device code:\n" + StringRef(Linked.Log).rtrim());
  return hipErrorInvalidImage;
}

/// Clang registers a managed variable only if host code names it. The others
/// get their storage here, for a kernel may pass the host a pointer to one.
static hipError_t adoptManagedVariables(Context &Ctx, const uint8_t *Image,
                                        const LoadedModule &Loaded) {
  std::vector<ManagedVariable> &Managed = Registry::get().Managed;
  for (const Symbol &Sym : Loaded.object().symbols()) {
    StringRef Name = Sym.Name;
    if (!Name.consume_back(".managed") || !Sym.Size ||
        any_of(Managed, [&](const ManagedVariable &Known) {
          return getModuleOf(Known.Pointer.Image) == getModuleOf(Image) &&
                 Known.Pointer.Name == Name;
        }))
      continue;
    // Like the program's own variables, it is never freed.
    auto *Storage = static_cast<uint8_t *>(allocate_buffer(
        Sym.Size,
        Loaded.object().sections()[Sym.SectionIndex].Alignment.value()));
    if (errorToBool(Ctx.Device->copy(
            PitchedPtr::host(Storage),
            PitchedPtr::device(Loaded.findVariable(Sym.Name)->Address),
            {Sym.Size, 1, 1})))
      return hipErrorInvalidImage;
    Managed.push_back({{Image, Name.str()}, {Storage, Sym.Size}});
  }
  return mapManagedVariables(Ctx);
}

static hipError_t load(Context &Ctx, const uint8_t *Image, ModuleRef &Loaded) {
  if (ModuleRef *Known = lookup(Ctx.Embedded, getModuleOf(Image)))
    return give(&Loaded, *Known);
  if (hipError_t E = Registry::get().Relocatable.contains(Image)
                         ? loadRelocatable(Ctx, Image, Loaded)
                         : loadImage(Ctx, Image, "the program", Loaded))
    return E;
  if (hipError_t E = adoptManagedVariables(Ctx, Image, *Loaded))
    return E;
  for (const auto &[Pointer, Storage] : Registry::get().Managed) {
    auto Slot = getModuleOf(Pointer.Image) == getModuleOf(Image)
                    ? Loaded->findVariable(Pointer.Name)
                    : std::nullopt;
    uint64_t Address = toAddress(Storage.data());
    if (Slot && errorToBool(Ctx.Device->copy(PitchedPtr::device(Slot->Address),
                                             PitchedPtr::host(&Address),
                                             {sizeof(Address), 1, 1})))
      return hipErrorInvalidImage;
  }
  Ctx.Embedded[getModuleOf(Image)] = Loaded;
  return hipSuccess;
}

hipError_t hip::findFunction(Context &Ctx, const void *Handle,
                             Function *&Found) {
  Found = lookup(Ctx.Functions, Handle);
  if (Found)
    return hipSuccess;
  const DeviceSymbol *Named = lookup(Registry::get().Kernels, Handle);
  if (!Named)
    return hipErrorInvalidDeviceFunction;
  ModuleRef Loaded;
  if (hipError_t E = load(Ctx, Named->Image, Loaded))
    return E;
  Expected<const Kernel &> Entry = Loaded->object().findKernel(Named->Name);
  if (!Entry) {
    warn(toString(Entry.takeError()));
    return hipErrorInvalidDeviceFunction;
  }
  Found = &(Ctx.Functions[Handle] = {Loaded, &*Entry});
  return hipSuccess;
}

hipError_t hip::findVariable(Context &Ctx, const void *Symbol,
                             Variable &Found) {
  for (const ManagedVariable &Managed : Registry::get().Managed)
    if (Managed.Storage.data() == Symbol)
      return give(&Found, Variable{toAddress(Symbol), Managed.Storage.size()});
  const DeviceSymbol *Named = lookup(Registry::get().Variables, Symbol);
  if (!Named)
    return hipErrorInvalidSymbol;
  ModuleRef Loaded;
  if (hipError_t E = load(Ctx, Named->Image, Loaded))
    return E;
  std::optional<Variable> Placed = Loaded->findVariable(Named->Name);
  return Placed ? give(&Found, *Placed) : hipErrorInvalidSymbol;
}

hipError_t hip::mapManagedVariables(Context &Ctx) {
  ArrayRef All(Registry::get().Managed);
  for (; Ctx.NumMappedVariables != All.size(); ++Ctx.NumMappedVariables) {
    MutableArrayRef<uint8_t> Storage = All[Ctx.NumMappedVariables].Storage;
    // Each file that uses a template's variable registers it.
    if (Ctx.findRegion(Storage.data()))
      continue;
    Expected<AllocationRef> Memory = Ctx.Device->registerHost(Storage);
    if (!Memory) {
      warn(toString(Memory.takeError()));
      return hipErrorNotInitialized;
    }
    Ctx.addRegion(*Memory, hipMemoryTypeManaged, Region::OfModule);
  }
  return hipSuccess;
}

static bool isWrappedBitcode(const void *Image) {
  const auto *Start = static_cast<const uint8_t *>(Image);
  return isBitcodeWrapper(Start, Start + sizeof(uint32_t));
}

/// Gives none if \p Image has code objects.
static std::optional<Bundle> readRelocatable(const uint8_t *Image) {
  if (isWrappedBitcode(Image)) {
    CompileOptions Unused;
    const uint8_t *End = unwrapBitcode(Image, Unused).bytes_end();
    return Bundle{{{"", std::string(Image, End)}}};
  }
  std::optional<Bundle> Images = Bundle::readUnsized(Image);
  if (Images && !Images->Entries.empty() &&
      isWrappedBitcode(Images->Entries.front().Image.data()))
    return Images;
  return std::nullopt;
}

// Clang chose these names.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

void *__hipRegisterFatBinary(Wrapper *File) {
  Context &Ctx = Context::get();
  std::scoped_lock Lock(Ctx.Mutex);
  Registry &Known = Registry::get();
  const uint8_t *&Image = Known.Images[File] = File->Image;
  std::optional<Bundle> Images = readRelocatable(Image);
  if (Dl_info Holder; Images && dladdr(File, &Holder))
    Image = static_cast<const uint8_t *>(Holder.dli_fbase);
  // A library may lie where one that was closed did.
  if (Known.Closed.erase(Image))
    Known.Relocatable.erase(Image);
  if (Images)
    Known.Relocatable[Image].push_back(std::move(*Images));
  return File;
}

/// It runs at exit, maybe ahead of another library's destructors, which may
/// still launch kernels.
/// So nothing is forgotten, but pending work ends, and prints what it has to.
void __hipUnregisterFatBinary(void *Handle) {
  Context &Ctx = Context::get();
  std::scoped_lock Lock(Ctx.Mutex);
  Registry::get().Closed.insert(getImage(Handle));
  if (!IsInHostFunction)
    Ctx.waitForAll(GPU::Purpose::Cleanup);
}

int __hipRegisterFunction(void *Handle, const void *Stub, const char *Name) {
  Context &Ctx = Context::get();
  std::scoped_lock Lock(Ctx.Mutex);
  Registry::get().Kernels[Stub] = {getImage(Handle), Name};
  // A library may lie where one that was closed did.
  Ctx.Functions.erase(Stub);
  Ctx.Embedded.erase(getModuleOf(getImage(Handle)));
  return 0;
}

void __hipRegisterVar(void *Handle, const void *Shadow, const char *Name) {
  std::scoped_lock Lock(Context::get().Mutex);
  Registry::get().Variables[Shadow] = {getImage(Handle), Name};
}

void __hipRegisterManagedVar(void *Handle, void **Pointer, uint8_t *Storage,
                             const char *Name, size_t Size) {
  std::scoped_lock Lock(Context::get().Mutex);
  *Pointer = Storage;
  Registry::get().Managed.push_back(
      {{getImage(Handle), Name}, {Storage, Size}});
}

} // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
