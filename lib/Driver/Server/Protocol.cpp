//===-- Protocol.cpp - Between compile() and its server -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Protocol.h"
#include "llvm/Support/Errno.h"
#include <cstring>
#include <sys/socket.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::protocol;

namespace {

/// Lists each type's fields once, for both directions. A structured binding
/// stops compiling when a field is added.
template <class Direction> class Archive {
  friend Direction;
  Archive() = default;

public:
  template <class... Ts> void fields(Ts &...Values) { (field(Values), ...); }

  template <class T>
  std::enable_if_t<std::is_trivially_copyable_v<T>> field(T &Value) {
    static_cast<Direction *>(this)->bytes(&Value, sizeof Value);
  }
  template <class Sequence> void size(Sequence &Values) {
    size_t Size = Values.size();
    field(Size);
    Values.resize(Size);
  }
  void field(std::string &Text) {
    size(Text);
    static_cast<Direction *>(this)->bytes(Text.data(), Text.size());
  }
  template <class T> void field(std::vector<T> &Values) {
    size(Values);
    for (T &Value : Values)
      field(Value);
  }

  void field(Input &Value) {
    auto &[Name, Lang, Contents] = Value;
    fields(Name, Lang, Contents);
  }
  void field(Header &Value) {
    auto &[Name, Contents] = Value;
    fields(Name, Contents);
  }
  void field(CompileOptions &Value) {
    auto &[Processor, Level, Output, Relocatable, Lines, Registers, Stack,
           Frontend, LLVM, Headers] = Value;
    fields(Processor, Level, Output, Relocatable, Lines, Registers, Stack,
           Frontend, LLVM, Headers);
  }
  void field(Request &Value) { fields(Value.Inputs, Value.Options); }
  void field(Diagnostic &Value) {
    auto &[Severity, File, Line, Column, Message] = Value;
    fields(Severity, File, Line, Column, Message);
  }
  void field(CompileResult &Value) {
    auto &[Succeeded, Output, Diagnostics, Log] = Value;
    fields(Succeeded, Output, Diagnostics, Log);
  }
};

struct Writer : Archive<Writer> {
  std::string Buffer;

  void bytes(const void *Data, size_t Size) {
    Buffer.append(static_cast<const char *>(Data), Size);
  }
};

/// Once the channel ends, every later field is left as it was.
struct Reader : Archive<Reader> {
  int Channel;
  bool IsGood = true;

  explicit Reader(int Channel) : Channel(Channel) {}

  void bytes(void *Data, size_t Size) {
    for (size_t Done = 0; IsGood && Done < Size;) {
      ssize_t Count = sys::RetryAfterSignal(-1, ::recv, Channel,
                                            static_cast<char *>(Data) + Done,
                                            Size - Done, 0);
      IsGood = Count > 0;
      Done += Count;
    }
  }
};

/// One byte, and a Job's descriptors.
struct Packet {
  char Byte = 0;
  iovec Data = {&Byte, 1};
  alignas(cmsghdr) char Control[CMSG_SPACE(sizeof(Job))] = {};
  msghdr Message = {};

  Packet() {
    Message.msg_iov = &Data;
    Message.msg_iovlen = 1;
    Message.msg_control = Control;
    Message.msg_controllen = sizeof Control;
  }
};

} // namespace

template <class T> static bool sendValue(int Channel, T &Value) {
  Writer Out;
  Out.field(Value);
  for (StringRef Rest = Out.Buffer; !Rest.empty();) {
    ssize_t Count = sys::RetryAfterSignal(-1, ::send, Channel, Rest.data(),
                                          Rest.size(), MSG_NOSIGNAL);
    if (Count < 0)
      return false;
    Rest = Rest.drop_front(Count);
  }
  return true;
}

template <class T> static bool receiveValue(int Channel, T &Value) {
  Reader In(Channel);
  In.field(Value);
  return In.IsGood;
}

bool protocol::send(int Channel, Request Sent) {
  return sendValue(Channel, Sent);
}

bool protocol::send(int Channel, CompileResult Sent) {
  return sendValue(Channel, Sent);
}

bool protocol::receive(int Channel, Request &Received) {
  return receiveValue(Channel, Received);
}

bool protocol::receive(int Channel, CompileResult &Received) {
  return receiveValue(Channel, Received);
}

bool protocol::send(int Socket, const Job &Sent) {
  Packet P;
  cmsghdr *Rights = CMSG_FIRSTHDR(&P.Message);
  Rights->cmsg_level = SOL_SOCKET;
  Rights->cmsg_type = SCM_RIGHTS;
  Rights->cmsg_len = CMSG_LEN(sizeof Sent);
  std::memcpy(CMSG_DATA(Rights), &Sent, sizeof Sent);
  return sys::RetryAfterSignal(-1, sendmsg, Socket, &P.Message, MSG_NOSIGNAL) >
         0;
}

bool protocol::receive(int Socket, Job &Received) {
  Packet P;
  if (sys::RetryAfterSignal(-1, recvmsg, Socket, &P.Message, 0) <= 0)
    return false;
  const cmsghdr *Rights = CMSG_FIRSTHDR(&P.Message);
  if (!Rights || Rights->cmsg_len != CMSG_LEN(sizeof Received))
    return false;
  std::memcpy(&Received, CMSG_DATA(Rights), sizeof Received);
  return true;
}
