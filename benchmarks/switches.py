"""Each optimization, and the option that turns it off."""

SWITCHES = {
    "Guarding short branches": "-mygpu-max-guarded=0",
    "Dot products": "-mygpu-dot-products=false",
    "Pipelining loads": "-mygpu-max-pipelined=0",
    "Uniform registers": "-mygpu-max-uniform=0",
    "Choosing register banks": "-mygpu-banks=false",
    "Recomputing values": "-mygpu-max-recomputed=0",
    "Hoisting loads": "-mygpu-max-hoisted=0",
    "Balancing pipes": "-mygpu-balance=false",
    "Splitting tuples": "-mygpu-free-words=false",
    "Packing registers": "-mygpu-pack=false",
    "Reuse bits": "-mygpu-reuse=false",
}

# These act where registers run out, so they are measured under a cap.
SWITCHES_WHEN_CAPPED = {
    "Rematerializing": "-mygpu-rematerialize-values=false",
    "Spilling to shared memory": "-mygpu-shared-spills=false",
    "Scheduling again": "-mygpu-reschedule=false",
}
