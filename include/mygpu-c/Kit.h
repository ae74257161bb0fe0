/*===-- Kit.h - Compile, inspect and run kernels from C -------------------===*\
|*                                                                            *|
|* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception                    *|
|*                                                                            *|
|*===----------------------------------------------------------------------===*|
|*                                                                            *|
|* The stable interface of libMyGPUKit.so; see docs/how-to/embedding.md.      *|
|*                                                                            *|
|* Any thread may call any function. Later versions only add functions,       *|
|* enumerators, and fields at the end of a struct. So zero a struct that you  *|
|* pass, and set its StructSize to its sizeof: zero is each field's default.  *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef MYGPU_C_KIT_H
#define MYGPU_C_KIT_H

#include "mygpu/Descriptor.h"
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Grows by one with each release that adds to this file. */
#define MYGPU_API_VERSION 2

/** That of the library, which must be no less than the header's. */
uint32_t MyGPUGetAPIVersion(void);

/** The names of the processors, from 0. Null past the last. */
const char *MyGPUGetProcessorName(size_t Index);

/** For a program that links LLVM itself: puts the target in LLVM's registry.
 *  Nothing else here needs it. */
void MyGPURegisterTarget(void);

typedef enum MyGPUStatus {
  MyGPUSuccess = 0,
  /** A null pointer, an unknown enumerator, or a struct of the wrong size. */
  MyGPUInvalidCall = 1,
  MyGPUCompileFailed = 2,
  MyGPUInvalidObject = 3,
  /** The device cannot do or be what was asked, and has done nothing. */
  MyGPURefused = 4,
  /** A kernel started, and broke a rule. The device stays usable. */
  MyGPUKernelFault = 5
} MyGPUStatus;

/** Why this thread's last failed call failed. Valid until its next. */
const char *MyGPUGetLastError(void);

/** Gives the name of Processor with the figures of a file, whose text is Data.
 *  All that takes a processor takes that name, which lasts as long as the
 *  process. A null Processor means the default. Since version 2. */
MyGPUStatus MyGPUApplyFigures(const char *Processor, const void *Data,
                              size_t Size, const char **Result);

/*--- Compiling --------------------------------------------------------------*/

typedef enum MyGPULanguage {
  /** Text or bitcode. */
  MyGPULanguageIR = 0,
  MyGPULanguageOpenCL = 1,
  MyGPULanguageCUDA = 2,
  MyGPULanguageHIP = 3,
  MyGPULanguageAssembly = 4,
  /** Not compiled, but found by an #include of its name. */
  MyGPULanguageHeader = 5,
  /** An object, or an archive of objects and bitcode. Since version 2. */
  MyGPULanguageObject = 6,
  /** Since version 2. */
  MyGPULanguagePTX = 7
} MyGPULanguage;

typedef struct MyGPUInput {
  uint32_t StructSize;
  /** A MyGPULanguage. */
  uint32_t Language;
  /** What diagnostics call it. May be null, except for a header. */
  const char *Name;
  const void *Data;
  size_t Size;
} MyGPUInput;

typedef enum MyGPUOutputKind {
  MyGPUOutputObject = 0,
  MyGPUOutputAssembly = 1,
  /** Optimized, with the built-ins linked. */
  MyGPUOutputBitcode = 2,
  MyGPUOutputTextualIR = 3,
  /** The inputs joined, and no more. It can be an input again. */
  MyGPUOutputUnlinkedBitcode = 4,
  /** An object for a later link, as from mygpu-cc -c. Since version 2. */
  MyGPUOutputRelocatable = 5
} MyGPUOutputKind;

typedef enum MyGPUOptLevel {
  MyGPUOptDefault = 0,
  MyGPUOptO0 = 1,
  MyGPUOptO1 = 2,
  MyGPUOptO2 = 3,
  MyGPUOptO3 = 4
} MyGPUOptLevel;

/** Each field means what the option of mygpu-cc does. */
typedef struct MyGPUCompileOptions {
  uint32_t StructSize;
  /** A MyGPUOutputKind. */
  uint32_t Output;
  /** A MyGPUOptLevel. */
  uint32_t OptLevel;
  uint32_t LineTables;
  uint32_t MaxRegisters;
  uint32_t DynamicStackBytes;
  const char *Processor;
  /** Words for clang, such as "-DN=4", ended by a null pointer. */
  const char *const *FrontendOptions;
  /** Words for LLVM, likewise. They hold for this compilation only. */
  const char *const *LLVMOptions;
} MyGPUCompileOptions;

typedef enum MyGPUSeverity {
  MyGPUSeverityError = 0,
  MyGPUSeverityWarning = 1,
  MyGPUSeverityRemark = 2,
  MyGPUSeverityNote = 3
} MyGPUSeverity;

typedef struct MyGPUDiagnostic {
  uint32_t StructSize;
  /** A MyGPUSeverity. */
  uint32_t Severity;
  /** From 1, or 0 if unknown. */
  uint32_t Line;
  uint32_t Column;
  /** Empty if it is about no file. */
  const char *File;
  const char *Message;
} MyGPUDiagnostic;

/** It owns all that the functions below return for it. */
typedef struct MyGPUOpaqueCompilation *MyGPUCompilationRef;

/** Compiles the inputs, and links them. Options may be null. Result
 *  is null after MyGPUInvalidCall; otherwise dispose of it, even on failure. */
MyGPUStatus MyGPUCompile(const MyGPUInput *Inputs, size_t NumInputs,
                         const MyGPUCompileOptions *Options,
                         MyGPUCompilationRef *Result);
void MyGPUDisposeCompilation(MyGPUCompilationRef Compilation);

/** A zero byte, which Size does not count, follows the output. */
const void *MyGPUGetOutput(MyGPUCompilationRef Compilation, size_t *Size);
/** The diagnostics as a compiler prints them. */
const char *MyGPUGetLog(MyGPUCompilationRef Compilation);
/** Null past the last. */
const MyGPUDiagnostic *MyGPUGetDiagnostic(MyGPUCompilationRef Compilation,
                                          size_t Index);

/*--- Code objects -----------------------------------------------------------*/

/** It owns all that the functions below return for it. */
typedef struct MyGPUOpaqueObject *MyGPUObjectRef;

typedef struct MyGPUKernel {
  uint32_t StructSize;
  uint32_t NumArguments;
  const char *Name;
  const MyGPUDescriptor *Descriptor;
  const MyGPUArgument *const *Arguments;
} MyGPUKernel;

/** Validates a code object, and keeps a copy. */
MyGPUStatus MyGPUReadObject(const void *Data, size_t Size,
                            MyGPUObjectRef *Result);
void MyGPUDisposeObject(MyGPUObjectRef Object);

const char *MyGPUGetObjectProcessor(MyGPUObjectRef Object);
/** Null past the last. */
const MyGPUKernel *MyGPUGetKernel(MyGPUObjectRef Object, size_t Index);

/*--- The simulator ----------------------------------------------------------*/

/** It does one thing at a time. Disposing of it frees its memory and modules.
 */
typedef struct MyGPUOpaqueDevice *MyGPUDeviceRef;
typedef struct MyGPUOpaqueModule *MyGPUModuleRef;

/** A null Processor means the default. */
MyGPUStatus MyGPUCreateDevice(const char *Processor, MyGPUDeviceRef *Result);
void MyGPUDisposeDevice(MyGPUDeviceRef Device);

/** The memory is zeroed. */
MyGPUStatus MyGPUAllocate(MyGPUDeviceRef Device, uint64_t Size,
                          uint64_t *Address);
MyGPUStatus MyGPUFree(MyGPUDeviceRef Device, uint64_t Address);
MyGPUStatus MyGPUCopyToDevice(MyGPUDeviceRef Device, uint64_t To,
                              const void *From, size_t Size);
MyGPUStatus MyGPUCopyFromDevice(MyGPUDeviceRef Device, void *To, uint64_t From,
                                size_t Size);

/** The module does not need the object afterwards. */
MyGPUStatus MyGPULoadModule(MyGPUDeviceRef Device, MyGPUObjectRef Object,
                            MyGPUModuleRef *Result);
void MyGPUUnloadModule(MyGPUModuleRef Module);

/** Where a variable of the module lies. Size may be null. */
MyGPUStatus MyGPUFindVariable(MyGPUModuleRef Module, const char *Name,
                              uint64_t *Address, uint64_t *Size);

/** An argument's bytes; those of a pointer are a 64-bit device address. With
 *  null Data, it is a pointer to Size bytes of each block's shared memory. */
typedef struct MyGPUValue {
  uint32_t StructSize;
  uint32_t Reserved;
  const void *Data;
  size_t Size;
} MyGPUValue;

typedef struct MyGPULaunchOptions {
  uint32_t StructSize;
  /** In blocks, and in threads. Along y and z, 0 means 1. */
  uint32_t Grid[3];
  uint32_t Block[3];
  /** Whether to count cycles. */
  uint32_t Timed;
  /** The size of the kernel's external shared array. */
  uint64_t DynamicSharedBytes;
  /** Replaces the descriptor's figure, which recursion may exceed. */
  uint64_t StackBytes;
  /** A launch that needs more warp instructions faults. The default is the
   *  same as mygpu-run's. */
  uint64_t InstructionLimit;
} MyGPULaunchOptions;

typedef struct MyGPULaunchReport {
  uint32_t StructSize;
  uint32_t WarpsPerSM;
  uint64_t WarpInstructions;
  /** Both 0 unless the launch was timed. */
  uint64_t Cycles;
  uint64_t DRAMBytes;
} MyGPULaunchReport;

/** Runs a kernel to its end. Report may be null. */
MyGPUStatus MyGPULaunch(MyGPUModuleRef Module, const char *Kernel,
                        const MyGPUValue *Arguments, size_t NumArguments,
                        const MyGPULaunchOptions *Options,
                        MyGPULaunchReport *Report);

#ifdef __cplusplus
}
#endif

#endif /* MYGPU_C_KIT_H */
