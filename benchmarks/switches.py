"""Each optimization, and the option that turns it off."""

SWITCHES = {
    "Guarding short branches": "-mygpu-max-guarded=0",
    "Dot products": "-mygpu-dot-products=false",
    "Pipelining loads": "-mygpu-max-pipelined=0",
    "Uniform registers": "-mygpu-max-uniform=0",
    "Choosing register banks": "-mygpu-banks=false",
    "Recomputing values": "-mygpu-max-recomputed=0",
    "Reuse bits": "-mygpu-reuse=false",
}
