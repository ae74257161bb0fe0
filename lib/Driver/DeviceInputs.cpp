//===-- DeviceInputs.cpp - Read the files that device code is made of -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeviceInputs.h"
#include "Driver/Basic/DiagnosticLog.h"
#include "Driver/Basic/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace mygpu;

Error mygpu::findDeviceArchives(std::vector<InputFile> &Files) {
  std::vector<std::string> Folders;
  for (const InputFile &File : Files)
    if (StringRef Word = File.Name;
        File.Type == InputType::LinkerOption && Word.consume_front("-L"))
      Folders.push_back(Word.str() + "/");
  for (InputFile &File : Files) {
    StringRef Word = File.Name;
    if (File.Type != InputType::LinkerOption || !Word.consume_front("-l"))
      continue;
    const std::string Name =
        Word.consume_front(":") ? Word.str() : "lib" + Word.str() + ".a";
    auto Found = find_if(Folders, [&](const std::string &Folder) {
      return sys::fs::exists(Folder + Name);
    });
    if (Found == Folders.end())
      return createStringError("cannot find '" + Name +
                               "' in the folders of -L");
    File = {*Found + Name, InputType::Object};
  }
  return Error::success();
}

static Language getLanguage(InputType Type) {
  switch (Type) {
  case InputType::OpenCL:
    return Language::OpenCL;
  case InputType::CUDA:
    return Language::CUDA;
  case InputType::IR:
    return Language::IR;
  case InputType::PTX:
    return Language::PTX;
  case InputType::Assembly:
    return Language::Assembly;
  case InputType::Object:
    return Language::Object;
  default:
    return Language::HIP;
  }
}

Expected<std::vector<Input>>
mygpu::readDeviceInputs(ArrayRef<InputFile> Files) {
  std::vector<Input> Inputs;
  for (const InputFile &File : Files) {
    Inputs.push_back({File.Name, getLanguage(File.Type)});
    if (Error E = readFile(File.Name).moveInto(Inputs.back().Contents))
      return E;
  }
  return Inputs;
}
