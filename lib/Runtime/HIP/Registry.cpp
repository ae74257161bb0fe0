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
/// those are then linked and compiled together. A program for several
/// processors has a bundle of either kind.
///
//===----------------------------------------------------------------------===//

#include "Core/CodeCache.h"
#include "Driver/Offload/Bundle.h"
#include "Driver/Offload/WrappedBitcode.h"
#include "Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/MemAlloc.h"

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

  /// Each file's wrapped bitcode. It is a copy, since a library may be closed.
  /// A lone entry is for no target in particular.
  std::vector<Bundle> Relocatable;
  std::map<const void *, DeviceSymbol> Kernels, Variables;
  std::vector<ManagedVariable> Managed;
  /// The wrappers of those files.
  DenseSet<void *> RelocatableHandles;
};

} // namespace

/// All relocatable images go by null.
static const uint8_t *getImage(void *Handle) {
  return Registry::get().RelocatableHandles.contains(Handle)
             ? nullptr
             : static_cast<Wrapper *>(Handle)->Image;
}

static hipError_t loadRelocatable(Context &Ctx, ModuleRef &Loaded) {
  // The lowest level that a file was built at, and all their options.
  CompileOptions Options;
  std::vector<Input> Files;
  for (const Bundle &Images : Registry::get().Relocatable) {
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
  }
  Options.Processor = Ctx.Device->machine().Name;
  Options.Output = OutputKind::UnlinkedBitcode;
  CompileResult Linked = compile(Files, Options);
  Options.Output = OutputKind::Object;
  if (Linked.Succeeded)
    Linked =
        compileCached({"the program", Language::IR, Linked.Output}, Options);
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
          return Known.Pointer.Image == Image && Known.Pointer.Name == Name;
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
  if (ModuleRef *Known = lookup(Ctx.Embedded, Image))
    return give(&Loaded, *Known);
  if (hipError_t E = Image ? loadImage(Ctx, Image, "the program", Loaded)
                           : loadRelocatable(Ctx, Loaded))
    return E;
  if (hipError_t E = adoptManagedVariables(Ctx, Image, *Loaded))
    return E;
  for (const auto &[Pointer, Storage] : Registry::get().Managed) {
    auto Slot = Pointer.Image == Image ? Loaded->findVariable(Pointer.Name)
                                       : std::nullopt;
    uint64_t Address = toAddress(Storage.data());
    if (Slot && errorToBool(Ctx.Device->copy(PitchedPtr::device(Slot->Address),
                                             PitchedPtr::host(&Address),
                                             {sizeof(Address), 1, 1})))
      return hipErrorInvalidImage;
  }
  Ctx.Embedded[Image] = Loaded;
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
  // A library may lie where one that was closed did.
  Known.RelocatableHandles.erase(File);
  if (std::optional<Bundle> Images = readRelocatable(File->Image)) {
    Known.Relocatable.push_back(std::move(*Images));
    Known.RelocatableHandles.insert(File);
  }
  return File;
}

/// It runs at exit, maybe ahead of another library's destructors, which may
/// still launch kernels.
/// So nothing is forgotten, but pending work ends, and prints what it has to.
void __hipUnregisterFatBinary(void *) {
  Context &Ctx = Context::get();
  std::scoped_lock Lock(Ctx.Mutex);
  if (!IsInHostFunction)
    Ctx.waitForAll(GPU::Purpose::Cleanup);
}

int __hipRegisterFunction(void *Handle, const void *Stub, const char *Name) {
  Context &Ctx = Context::get();
  std::scoped_lock Lock(Ctx.Mutex);
  Registry::get().Kernels[Stub] = {getImage(Handle), Name};
  // A library may lie where one that was closed did.
  Ctx.Functions.erase(Stub);
  Ctx.Embedded.erase(getImage(Handle));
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
