; Lanes of one warp call different functions, found in an initialised table.
; The table's pointers, to code, into an array and to the table itself, must be right.

; RUN: %run-case %s

%Entry = type { ptr, ptr }

@primes = internal constant [6 x i32] [i32 101, i32 211, i32 307, i32 401, i32 503, i32 601]
@table = internal global [4 x %Entry] [
  %Entry { ptr @multiply, ptr getelementptr (i32, ptr @primes, i32 4) },
  %Entry { ptr @subtract, ptr @primes },
  %Entry { ptr @forward, ptr @table },
  %Entry { ptr @reduce, ptr getelementptr (i32, ptr @primes, i32 2) }
]

define internal i32 @multiply(ptr %context, i32 %value) noinline {
  %factor = load i32, ptr %context, align 4
  %result = mul i32 %value, %factor
  ret i32 %result
}

define internal i32 @subtract(ptr %context, i32 %value) noinline {
  %base = load i32, ptr %context, align 4
  %result = sub i32 %base, %value
  ret i32 %result
}

define internal i32 @reduce(ptr %context, i32 %value) noinline {
  %modulus = load i32, ptr %context, align 4
  %rest = urem i32 %value, %modulus
  %result = xor i32 %value, %rest
  ret i32 %result
}

define internal i32 @forward(ptr %entries, i32 %value) noinline {
  %index = lshr i32 %value, 31
  %inner = call i32 @dispatch(ptr %entries, i32 %index, i32 %value)
  %result = add i32 %inner, 77
  ret i32 %result
}

define internal i32 @dispatch(ptr %entries, i32 %index, i32 %value) {
  %code.at = getelementptr %Entry, ptr %entries, i32 %index, i32 0
  %context.at = getelementptr %Entry, ptr %entries, i32 %index, i32 1
  %code = load ptr, ptr %code.at, align 8
  %context = load ptr, ptr %context.at, align 8
  %result = call i32 %code(ptr %context, i32 %value)
  ret i32 %result
}

define void @lane(i32 %id, ptr %in, ptr %out) {
entry:
  %seed.at = getelementptr i32, ptr %in, i32 %id
  %seed = load i32, ptr %seed.at, align 4
  br label %loop

loop:
  %route = phi i32 [ %seed, %entry ], [ %route.next, %loop ]
  %value = phi i32 [ %seed, %entry ], [ %value.next, %loop ]
  %index = and i32 %route, 3
  %value.next = call i32 @dispatch(ptr @table, i32 %index, i32 %value)
  %route.next = lshr i32 %route, 6
  %more = icmp ne i32 %route.next, 0
  br i1 %more, label %loop, label %done

done:
  %slot = getelementptr i32, ptr %out, i32 %id
  store i32 %value.next, ptr %slot, align 4
  ret void
}
