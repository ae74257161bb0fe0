//===-- Options.td - The options of mygpu-cc and of OpenCL ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each option is honoured, harmless or refused. The parser's table, --help and
/// the tables of docs/reference/options.md come from here. Invocation.cpp acts
/// on them.
///
//===----------------------------------------------------------------------===//

include "OptionClasses.td"

defvar AndCLCompile = [DefaultVis, CLCompile];
defvar AndCL = [DefaultVis, CLCompile, CLLink];

def Output_Group : Section<"Inputs and outputs">;
let Group = Output_Group in {
defm o : Opt<["-o <file>", "--output-file=<file>"],
  Honoured<"The output, or `-`. The default is `a.out` for a program, or else "
           "the input's stem in the current folder">>;
defm odir : Opt<["-odir=<folder>", "--output-directory=<folder>"],
  Honoured<"The folder of each output that has its default name">>;
defm x : Opt<["-x <language>", "-x=*"],
  Honoured<"The language of the inputs that follow: `cl`, `cuda` or `cu`, "
           "`hip`, `c`, `c++`, `ir`, `ptx`, `assembler`, or `none` to go by "
           "their extensions again">>;
defm driver_mode : Opt<["--driver-mode=<name>"],
  Honoured<"With `hipcc`, a `.cpp` file is HIP. With `nvcc`, it is plain C++">>;
defm stand_in : Opt<["--stand-in=<name>"],
  Honoured<"Act as `nvcc`, `hipcc` or `clang++` of [a toolkit "
           "folder](../how-to/toolkits.md). That decides what a `.cpp` or `.cu` "
           "file is, and adds what build systems look for to `--version` and "
           "`-v`">>;
defm E : Opt<["-E", "--preprocess"],
  Honoured<"Write the preprocessed source, to `-o` or the standard output. For "
           "CUDA it is the device's side, and for HIP the host's follows. "
           "`--offload-host-only` and `--offload-device-only` choose">>;
defm c : Opt<["-c", "--compile"],
  Honoured<"Write an object for each source, and do not link. Device code "
           "alone becomes [an object for the linker](linking.md)">>;
defm device_only : Opt<["--offload-device-only", "--cuda-device-only",
                        "--genco", "-cubin", "-fatbin"],
  Honoured<"Write a code object, whatever the output is called, or for several "
           "processors a bundle of them">>;
defm S : Opt<["-S"], Honoured<"Write the device's assembly">>;
defm emit_llvm : Opt<["-emit-llvm"],
  Honoured<"Write the optimized bitcode that llc takes, or with `-S` its text">>;
defm emit_unlinked : Opt<["-emit-unlinked"],
  Honoured<"Write the front end's bitcode, not optimized and without the "
           "built-ins">>;
defm fsyntax_only : Opt<["-fsyntax-only"],
  Honoured<"Run the device's front end, and write nothing">>;
defm MD : Opt<["-MD", "--generate-dependencies-with-compile"],
  Honoured<"Also write a rule for make">>;
defm MMD : Opt<["-MMD", "--generate-nonsystem-dependencies-with-compile"],
  Honoured<"Also write a rule for make, without system headers">>;
defm M : Opt<["-M", "--generate-dependencies"],
  Honoured<"Write only the rule of `-MD`, to `-o` or the standard output. For a "
           "program, each source has the rule that it would with `-c`">>;
defm MM : Opt<["-MM", "--generate-nonsystem-dependencies"],
  Honoured<"Write only the rule of `-MMD`">>;
defm MF : Opt<["-MF <file>", "--dependency-output=<file>"],
  Honoured<"The rule's file. The default is the output's name with `.d`">>;
defm MT : Opt<["-MT <target>", "--dependency-target-name=<target>"],
  Honoured<"The rule's target">>;
defm MQ : Opt<["-MQ <target>"], Honoured<"The rule's target, quoted for make">>;
defm MP : Opt<["-MP", "--generate-dependency-targets"],
  Honoured<"Add an empty rule for each header">>;
defm optf : Opt<["-optf=<files>", "--options-file=<files>"],
  Honoured<"The same as `@FILE`, for each file">>;
}

def Report_Group : Section<"Reports">;
let Group = Report_Group in {
defm res_usage : Opt<["-res-usage", "--resource-usage"],
  Honoured<"Print each kernel's [registers, spills, stack and shared "
           "memory](tools.md#reports), when a code object is made">>;
defm Rpass : Opt<["-Rpass=*"],
  Honoured<"Print what the passes whose names match this regular expression did "
           "to device code">>;
defm Rpass_missed : Opt<["-Rpass-missed=*"],
  Honoured<"The same for what they could not do">>;
defm Rpass_analysis : Opt<["-Rpass-analysis=*"],
  Honoured<"The same for their reasons. `kernel-resource-usage` means "
           "`-res-usage`">>;
defm save_record : Opt<["-fsave-optimization-record"],
  Honoured<"Write all remarks to [a file for each side](tools.md#reports)">>;
defm no_save_record : Opt<["-fno-save-optimization-record"],
  Honoured<"Undo `-fsave-optimization-record`">>;
defm record_format : Opt<["-fsave-optimization-record=*"],
  Honoured<"Write them as `yaml`, the default, or `bitstream`">>;
defm record_file : Opt<["-foptimization-record-file=*"],
  Honoured<"Write them to this file">>;
defm record_passes : Opt<["-foptimization-record-passes=*"],
  Honoured<"Write those of the passes that match">>;
defm v : Opt<["-v", "--verbose"],
  Honoured<"Print the commands that do each step by hand">>;
defm dryrun : Opt<["--dryrun"],
  Honoured<"The same as `-v`, but write no output">>;
defm help : Opt<["--help", "-h"], Honoured<"Print the options">>;
defm version : Opt<["--version", "-V"],
  Honoured<"Print MyGPU's version, and LLVM's">>;
defm list_arch : Opt<["--list-gpu-arch", "-arch-ls"],
  Honoured<"Print the `compute_` names that set `__CUDA_ARCH__`">>;
defm list_code : Opt<["--list-gpu-code", "-code-ls"],
  Honoured<"Print their `sm_` names">>;
defm print : Opt<["-print-*", "-dumpversion", "-dumpmachine"],
  Forwarded<"Ask the host's clang about itself">>;
}

def Source_Group : Section<"Source code">;
let Group = Source_Group in {
defm D : Opt<["-D <macro>", "--define-macro=<macro,...>"],
  Honoured<"Define a macro">, AndCLCompile>;
defm U : Opt<["-U <macro>", "--undefine-macro=<macro,...>"],
  Honoured<"Undefine a macro">, AndCLCompile>;
defm I : Opt<["-I <folder>", "-I=*", "--include-path=<folder,...>"],
  Honoured<"Search a folder for headers, and for `.include` in assembly">,
  AndCLCompile>;
defm isystem : Opt<["-isystem <folder>", "-isystem=*",
                    "--system-include=<folder,...>"],
  Honoured<"Search a folder for system headers">>;
defm idirafter : Opt<["-idirafter <folder>"],
  Honoured<"Search a folder after all others">>;
defm iquote : Opt<["-iquote <folder>"],
  Honoured<"Search a folder for headers that are named in quotes">>;
defm pre_include : Opt<["-include <file>", "--pre-include=<file,...>"],
  Honoured<"Include a file before each source">, AndCLCompile>;
defm std : Opt<["-std=<standard>"], Honoured<"The version of the language">>;
defm cl : Opt<["-cl-*"], Forwarded<"OpenCL C's options, as for clang">>;
defm W : Opt<["-W*", "-pedantic", "-pedantic-errors", "-ferror-limit=*",
              "-fdiagnostics-*", "-fno-diagnostics-*", "-fcolor-diagnostics",
              "-fno-color-diagnostics", "-fno-caret-diagnostics"],
  Forwarded<"Control clang's messages">, AndCLCompile>;
defm Werror_all : Opt<["-Werror=all-warnings"], SameAs<W, "error">>;
defm w : Opt<["-w", "--disable-warnings"], Honoured<"Give no warnings">,
  AndCLCompile>;
defm preprocessor : Opt<["-P", "-C", "-dM", "-dD"],
  Forwarded<"With `-E`, as for clang">>;
defm default_stream : Opt<["--default-stream=<kind>",
                           "-fgpu-default-stream=<kind>"],
  Honoured<"With `per-thread`, each thread has its own default stream. The "
           "default is `legacy`, or `null`">>;
defm Xfrontend : Opt<["-Xfrontend=<option>"],
  Honoured<"Pass any option to clang">>;
defm Xclang : Opt<["-Xclang=<option>"],
  Honoured<"Pass any option to clang's front end">>;
defm Wp : Opt<["-Wp,*"],
  Honoured<"`-D` and `-U` count as given directly. Any other is refused">>;
defm Wa : Opt<["-Wa,*"], Refused<"there is no separate assembler">>;
}

def CodeGen_Group : Section<"Code generation">;
let Group = CodeGen_Group in {
defm O : Opt<["-O*", "--optimize=<level>"],
  Honoured<"How much to optimize, from `-O0` to `-O3`. The default is `-O2`">,
  AndCL>;
defm Os : Opt<["-O", "-Os", "-Oz"], SameAs<O, "2">>;
defm Og : Opt<["-Og"], SameAs<O, "1">>;
defm Ofast : Opt<["-Ofast"], Honoured<"The same as `-O3 -ffast-math`">>;
defm g : Opt<["-g", "-g2", "-g3", "-ggdb", "-ggdb2", "-ggdb3", "-gdwarf",
              "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "--debug",
              "-G", "--device-debug"],
  Honoured<"Write lines, types and variables for the device and the host. An "
           "error of the backend then has a line">, AndCL>;
defm g1 : Opt<["-g1", "-gline-tables-only", "-ggdb1", "-lineinfo",
               "--generate-line-info"],
  Honoured<"The same, but only lines for the device">, AndCL>;
defm g0 : Opt<["-g0"],
  Honoured<"Write no line tables. Only a program has them by default">>;
defm mcpu : Opt<["-mcpu=<processor>"],
  Honoured<"The processor. The default is `mg100`">>;
defm figures : Opt<["--figures=<file>"],
  Honoured<"Override the processor's figures with [those of a "
           "file](../how-to/exploring.md)">>;
defm arch : Opt<["-arch=<name>", "--gpu-architecture=<name>"],
  Honoured<"The processor, or the [architecture](tools.md#architectures) that "
           "sets `__CUDA_ARCH__`">>;
defm offload_arch : Opt<["--offload-arch=<names>", "--cuda-gpu-arch=<names>",
                         "--amdgpu-target=<names>"],
  Honoured<"Add processors or architectures">>;
defm gencode : Opt<["-gencode=<targets>", "--generate-code=<targets>"],
  Honoured<"Add those that follow `arch=` and `code=`">>;
defm gpu_code : Opt<["-code=<names>", "--gpu-code=<names>"],
  Honoured<"Add processors, and leave `__CUDA_ARCH__` alone">>;
defm max_registers : Opt<["--max-registers=<count>", "-maxrregcount=<count>"],
  Honoured<"The most registers that a thread may use, from 16 up">, AndCL>;
defm dynamic_stack : Opt<["--dynamic-stack=<bytes>"],
  Honoured<"Each thread's [stack](abi.md#the-stack) for recursion and dynamic "
           "allocas. The default is 16384">, AndCL>;
defm max_threads : Opt<["--gpu-max-threads-per-block=<count>"],
  Honoured<"The most threads in a block, for each kernel that has no "
           "`__launch_bounds__`">>;
defm tuning_file : Opt<["--tuning-file=<file>"],
  Honoured<"Use the choices that [a search](../how-to/search.md) has saved">>;
defm mllvm : Opt<["-mllvm <option>", "-mllvm=*"],
  Honoured<"Pass an option to LLVM, for device code. Those that start with "
           "`-amdgpu-` are harmless", ["-amdgpu-*", "--amdgpu-*"]>,
  AndCLCompile>;
defm Xptxas : Opt<["-Xptxas=<options>", "--ptxas-options=<options>",
                   "-Xnvlink=<options>", "--nvlink-options=<options>",
                   "-Xcudafe=<options>"],
  Honoured<"`-maxrregcount` and `-fmad` are honoured, and `-v` means "
           "`-res-usage`. Other options for messages, and those for "
           "optimization and caches, are harmless. Any other is refused",
           ["w", "W*", "warn*", "diag_*", "disable-*",
            "display_*", "suppress-*", "g", "device-debug", "lineinfo",
            "generate-line-info", "O*", "opt-level", "dlcm", "dscm", "flcm",
            "fscm", "def-load-cache", "def-store-cache", "force-load-cache",
            "force-store-cache", "allow-expensive-optimizations",
            "no-bb-merge", "dont-merge-basicblocks", "register-usage-level",
            "regUsageLevel", "minnctapersm", "split-compile", "ret-end",
            "return-at-end", "c", "compile-only", "m64", "abi"]>>;
defm machine : Opt<["--machine=<bits>", "-m=<bits>"],
  Honoured<"The same as `-m64` or `-m32`">>;
defm m32 : Opt<["-m32", "-m16", "-mx32"], Refused<"pointers have 64 bits">>;
defm wave64 : Opt<["-mwavefrontsize64", "-mno-wavefrontsize64"],
  Honoured<"Check that the processor's warps have 64 lanes, or that they do "
           "not">>;
}

def Arithmetic_Group : Section<"Arithmetic">;
let Group = Arithmetic_Group in {
defm ftz : Opt<["-ftz=<boolean>"],
  Honoured<"Flush subnormal `float`s to zero on the device. The default is "
           "`false`">>;
defm flush : Opt<["-fgpu-flush-denormals-to-zero",
                  "-fcuda-flush-denormals-to-zero"], SameAs<ftz, "true">>;
defm no_flush : Opt<["-fno-gpu-flush-denormals-to-zero",
                     "-fno-cuda-flush-denormals-to-zero"],
  SameAs<ftz, "false">>;
defm prec_div : Opt<["-prec-div=<boolean>"],
  Honoured<"Round a `float` division correctly on the device. The default is "
           "`true`">>;
defm prec_sqrt : Opt<["-prec-sqrt=<boolean>"],
  Honoured<"The same for a square root">>;
defm prec_both : Opt<["-fhip-fp32-correctly-rounded-divide-sqrt"],
  Honoured<"The same as `-prec-div=true -prec-sqrt=true`">>;
defm no_prec_both : Opt<["-fno-hip-fp32-correctly-rounded-divide-sqrt"],
  Honoured<"The same as `-prec-div=false -prec-sqrt=false`">>;
defm cl_prec_both : Opt<["-cl-fp32-correctly-rounded-divide-sqrt"],
  Honoured<"Round both correctly in OpenCL C">, AndCLCompile>;
defm fmad : Opt<["-fmad=<boolean>"],
  Honoured<"Fuse a product with a sum on the device. The default is `true`">>;
defm use_fast_math : Opt<["-use_fast_math"],
  Honoured<"[Approximate](tools.md#arithmetic) division, roots and functions "
           "such as `sinf` on the device">>;
defm ffp_contract : Opt<["-ffp-contract=*"],
  Honoured<"As for clang, on the host and the device">>;
defm ffast_math : Opt<["-ffast-math", "-fno-fast-math"],
  Forwarded<"As for clang, on the host and the device">>;
}

/// Our library has the runtimes, and the others need the vendor's hardware.
defvar VendorLibraries = [
  "cuda", "cudart", "cudadevrt", "culibos", "amdhip64", "hiprtc", "cublas",
  "cublasLt", "cudnn", "cufft", "cufftw", "curand", "cusolver", "cusolverMg",
  "cusparse", "nccl", "nppc", "nppi", "npps", "nvJitLink", "nvjpeg", "nvrtc",
  "nvToolsExt"];

// Most of these are refused when the output is device code alone.
def Program_Group : Section<"Programs">;
let Group = Program_Group in {
defm emit_static_lib : Opt<["-lib", "--emit-static-lib"],
  Honoured<"Write a static library">>;
defm shared : Opt<["-shared"], Honoured<"Write a shared library">>;
defm dc : Opt<["-dc", "--device-c"], Honoured<"The same as `-rdc=true -c`">>;
defm host_only : Opt<["--offload-host-only", "--cuda-host-only"],
  Honoured<"Compile only the host's side. A launch of its kernels then fails">>;
defm cuda : Opt<["-cuda"],
  Honoured<"For each source, write C++ that any compiler turns into the object "
           "of `-c`. It is the host's assembly in an `asm`, and its default "
           "name ends in `.cpp.ii`">>;
defm dlink : Opt<["-dlink", "--device-link"],
  Honoured<"Check that relocatable device code links, and write an empty "
           "object. Its default name is `a_dlink.o`">>;
defm save_temps : Opt<["--save-temps", "--keep"],
  Honoured<"Keep [each stage](../how-to/hip.md#one-program-through-the-stages) "
           "in the current folder">>;
defm keep_dir : Opt<["--keep-dir=<folder>"],
  Honoured<"Keep them in this folder">>;
defm l : Opt<["-l <name>", "--library=<name,...>"],
  Honoured<"Link a library. `cudart`, `cuda`, `amdhip64`, `cublas` and "
           "NVIDIA's others are left out: ours has the runtimes, and a call of "
           "any other fails the link",
           VendorLibraries # !foreach(n, VendorLibraries, n # "_static")>>;
// Clang's code calls its own library, and two would not share threads.
defm lgomp : Opt<["-lgomp"], SameAs<l, "omp">>;
defm L : Opt<["-L <folder>", "-L=*", "--library-path=<folder,...>"],
  Honoured<"Search a folder for libraries">>;
defm Wl : Opt<["-Wl,*", "-Xlinker=<options>", "--linker-options=<options>"],
  Honoured<"Pass options to the host's linker">>;
defm Xoffload_linker : Opt<["-Xoffload-linker <file>"],
  Honoured<"[Link](linking.md#in-a-program) a file of device code with that of "
           "each source">>;
defm link_mode : Opt<["-rdynamic", "-s", "-pie", "-no-pie",
                      "-static-libstdc++", "-static-libgcc", "--rtlib=*",
                      "-rtlib=*", "--unwindlib=*", "-unwindlib=*"],
  Forwarded<"As for clang, when linking">>;
defm system : Opt<["--sysroot=*", "--gcc-toolchain=*", "--gcc-install-dir=*",
                   "-stdlib=*"],
  Forwarded<"As for clang, on both sides and when linking">>;
defm fopenmp : Opt<["-fopenmp", "-fopenmp=*"],
  Honoured<"Allow OpenMP in host code. It needs the package `libomp-22-dev`">>;
defm fno_openmp : Opt<["-fno-openmp"], Honoured<"Undo `-fopenmp`">>;
defm host_codegen : Opt<
  ["-m*", "-pthread", "-pipe", "-pg", "--coverage"] #
  !listflatten(!foreach(n, ["PI", "pi", "openmp-", "sanitize", "lto", "stack-",
                            "profile-", "test-coverage", "use-ld",
                            "visibility", "cf-protection", "function-sections",
                            "data-sections", "time-", "integrated-as",
                            "embed-bitcode"],
                        ["-f" # n # "*", "-fno-" # n # "*"])),
  Forwarded<"As for clang, on the host alone">>;
defm f : Opt<["-f*", "-mms-bitfields", "-mno-ms-bitfields"],
  Forwarded<"As for clang. Any other such option may change a type's layout, "
            "so the device gets it too">>;
}

def Vendor_Group : Section<"Other options of nvcc and hipcc">;
let Group = Vendor_Group in {
defm rdc : Opt<["-rdc=<boolean>", "--relocatable-device-code=<boolean>"],
  Honoured<"Let a program's device code use other files' functions and "
           "variables">>;
defm fgpu_rdc : Opt<["-fgpu-rdc"], SameAs<rdc, "true">>;
defm fno_gpu_rdc : Opt<["-fno-gpu-rdc"], SameAs<rdc, "false">>;
defm Xcompiler : Opt<["-Xcompiler=<option,...>",
                      "--compiler-options=<option,...>"],
  Honoured<"Options of optimization, remarks and arithmetic go to the host "
           "alone. Any other counts as given directly, since both sides must "
           "agree on macros and types">>;
defm Xarch_host : Opt<["-Xarch_host=<option>"],
  Honoured<"Pass an option to clang for the host alone">>;
defm ccbin : Opt<["-ccbin=<path>", "--compiler-bindir=<path>"],
  Honoured<"Make `--driver-mode=nvcc` the default. The host's compiler is "
           "always clang">>;
defm ptx : Opt<["-ptx"],
  Refused<"the output is never PTX; -S writes the device's assembly">>;
// Without these records, each would be -o with a value.
defm optix_ir : Opt<["-optix-ir"], Refused<"there is no OptiX">>;
defm objtemp : Opt<["-objtemp", "--objdir-as-tempdir"],
  Harmless<"They only move temporary files">>;
defm cudart : Opt<["-cudart=<kind>"],
  Harmless<"Our runtime is always a shared library">>;
defm toolkit : Opt<["-cudadevrt=<kind>",
                    "--cuda-path=<folder>", "--rocm-path=<folder>",
                    "--hip-path=<folder>", "--hip-device-lib-path=<folder>",
                    "-Xfatbin=<options>"],
  Harmless<"No part of a vendor's toolkit is used">>;
defm threads : Opt<["--threads=<count>", "-t=<count>",
                    "--split-compile=<count>", "-parallel-jobs=<count>"],
  Harmless<"They only make the vendor's compiler faster">>;
defm compress : Opt<["--offload-compress", "--no-offload-compress",
                     "--compress-mode=<kind>", "--no-compress"],
  Harmless<"They only change the size of a program">>;
defm tuning : Opt<["-dopt=<kind>", "-dlto", "-lto", "--dlink-time-opt",
                   "--extra-device-vectorization", "-restrict",
                   "-munsafe-fp-atomics", "-mno-unsafe-fp-atomics", "-mcumode",
                   "-mno-cumode"],
  Harmless<"They only permit an optimization, or tune it for other hardware">>;
defm messages : Opt<["--source-in-ptx", "-src-in-ptx", "-opt-info=<kind>",
                     "--diag-suppress=<numbers>",
                     "--diag-warn=<numbers>", "--display-error-number",
                     "-Wno-deprecated-gpu-targets", "-Wdefault-stream-launch",
                     "-Wext-lambda-captures-this",
                     "-Werror=cross-execution-space-call"],
  Harmless<"They control the vendor's own messages and listings">>;
defm defaults : Opt<["-m64", "--link", "--hip-link", "--no-device-link",
                     "--extended-lambda", "--expt-extended-lambda",
                     "--expt-relaxed-constexpr",
                     "--allow-unsupported-compiler", "--forward-unknown-opts",
                     "--forward-unknown-to-host-compiler",
                     "--forward-unknown-to-host-linker"],
  Harmless<"They ask for what is done anyway">>;
}

// Only clBuildProgram, clCompileProgram and clLinkProgram take these. By the
// time of a link, an option of arithmetic only permits.
defm cl_std : Opt<["-cl-std=*"], Honoured<
  "OpenCL C 1.0 to 1.2, or 3.0, which `CL2.0` gets too">, [CLCompile]>;
defm cl_compile : Opt<["-cl-single-precision-constant", "-cl-mad-enable"],
  Forwarded<"As for clang">, [CLCompile]>;
defm cl_compile_or_link : Opt<["-cl-no-signed-zeros", "-cl-finite-math-only",
                               "-cl-unsafe-math-optimizations",
                               "-cl-fast-relaxed-math", "-cl-kernel-arg-info"],
  Forwarded<"As for clang">, [CLCompile, CLLink]>;
defm cl_denorms_are_zero : Opt<["-cl-denorms-are-zero"],
  Honoured<"Flush subnormal `float`s to zero">, [CLCompile, CLLink]>;
defm cl_opt_disable : Opt<["-cl-opt-disable"], SameAs<O, "0">,
  [CLCompile, CLLink]>;
defm cl_hints : Opt<["-cl-no-signed-zeroes", "-cl-strict-aliasing",
                     "-cl-uniform-work-group-size", "-cl-no-subgroup-ifp"],
  Harmless<"They allow what is of no use here, or ask for what is always done">,
  [CLCompile, CLLink]>;
defm create_library : Opt<["-create-library"],
  Honoured<"Link a library and not an executable">, [CLLink]>;
defm enable_link_options : Opt<["-enable-link-options"],
  Harmless<"It only permits">, [CLLink]>;
