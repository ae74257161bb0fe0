//===-- ImageDescriptor.h - What a kernel knows of an image ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// This is compiled for both device and host. The machine has no texture unit,
/// so an image argument is the address of a Descriptor, and a sampler is the
/// CLK_* bits of OpenCL C. Program binaries depend on this layout.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEVICE_IMAGEDESCRIPTOR_H
#define MYGPU_LIB_DEVICE_IMAGEDESCRIPTOR_H

namespace mygpu::image {

/// What a channel's bits mean.
enum Encoding : unsigned { UnsignedNorm, SignedNorm, Unsigned, Signed, Float };

/// Stand for a component that no channel holds.
enum { Zero = 4, One = 5 };

struct alignas(16) PixelFormat {
  Encoding Kind;
  unsigned ChannelBytes;
  unsigned NumChannels;
  /// A hexadecimal digit, lowest first, for the channel that each of red,
  /// green, blue and alpha is read from.
  unsigned short Sources;
  /// The same for the component that each channel is written from.
  unsigned short Components;
};

struct Descriptor {
  PixelFormat Format;
  /// In pixels. The layers of an array, even of 1-D images, are slices.
  int Width, Height, Slices;
  /// The CL_* values, for a kernel that asks.
  unsigned short ChannelOrder, ChannelType;
  unsigned long Pixels;
  unsigned RowPitch, SlicePitch;
  unsigned long Reserved[2];
};

enum SamplerBits : unsigned {
  Normalized = 1,
  AddressingMask = 14,
  Unaddressed = 0,
  ClampToEdge = 2,
  ClampToBorder = 4,
  Repeat = 6,
  MirroredRepeat = 8,
  Nearest = 16,
  Linear = 32,
};

} // namespace mygpu::image

#endif // MYGPU_LIB_DEVICE_IMAGEDESCRIPTOR_H
