; Copies, fills and overlapping moves take lengths (zero too) and offsets from the lane.
; They, and a misaligned i64, must touch exactly the bytes they name.

; RUN: %run-case %s

; A row is 64 bytes of data, then the source offset, target offset and two lengths.
define void @lane(i32 %id, ptr %in, ptr %out) {
  %buffer = alloca [64 x i8], align 8
  %data = getelementptr [68 x i8], ptr %in, i32 %id
  %row = getelementptr [96 x i8], ptr %out, i32 %id
  %controls.at = getelementptr i8, ptr %data, i32 64
  %controls.raw = load <4 x i8>, ptr %controls.at, align 4
  %controls.bounded = and <4 x i8> %controls.raw, <i8 15, i8 15, i8 31, i8 7>
  %controls = zext <4 x i8> %controls.bounded to <4 x i32>
  %from = extractelement <4 x i32> %controls, i32 0
  %to = extractelement <4 x i32> %controls, i32 1
  %long = extractelement <4 x i32> %controls, i32 2
  %short = extractelement <4 x i32> %controls, i32 3

  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %buffer, ptr align 4 %data, i32 64, i1 false)
  %private.from = getelementptr i8, ptr %buffer, i32 %from
  %private.to = getelementptr i8, ptr %buffer, i32 %to
  call void @llvm.memmove.p0.p0.i32(ptr %private.to, ptr %private.from, i32 %long, i1 false)
  %word = load i64, ptr %private.from, align 1

  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %row, ptr align 8 %buffer, i32 48, i1 false)
  %global.from = getelementptr i8, ptr %row, i32 %from
  %global.to = getelementptr i8, ptr %row, i32 %to
  call void @llvm.memmove.p0.p0.i32(ptr %global.from, ptr %global.to, i32 %short, i1 false)

  %copy.to = getelementptr i8, ptr %row, i32 49
  call void @llvm.memcpy.p0.p0.i32(ptr %copy.to, ptr %private.to, i32 %long, i1 false)
  %fill.to = getelementptr i8, ptr %row, i32 81
  %filler = trunc i32 %id to i8
  call void @llvm.memset.p0.i32(ptr %fill.to, i8 %filler, i32 %short, i1 false)
  %word.to = getelementptr i8, ptr %fill.to, i32 %short
  store i64 %word, ptr %word.to, align 1
  ret void
}
