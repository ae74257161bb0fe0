# The stage "tools" is enough to work on MyGPU. The last has it installed.
#
#   docker build -t mygpu . && docker run --rm mygpu

FROM debian:12 AS tools
COPY utils/install-packages /tmp/
RUN /tmp/install-packages ca-certificates ccache git

FROM tools
WORKDIR /src/mygpu
COPY . .
RUN cmake --preset default && cmake --build --preset default \
 && cmake --install build --prefix /usr/local && ldconfig
CMD ["utils/demo"]
