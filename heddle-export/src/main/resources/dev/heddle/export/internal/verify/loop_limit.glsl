#[compute]
#version 450
// Replaces a number of turns with those that a loop really takes.

layout(local_size_x = 1) in;

layout(set = 0, binding = 0, std430) buffer Count {
    uint turns;
    uint noise;
};

void main() {
    uint taken = 0u;
    uint state = 1u;
    // The state keeps a compiler from working out the count with no loop.
    for (uint wanted = turns; taken < wanted; taken++) {
        state = state * 1664525u + taken;
    }
    turns = taken;
    noise = state;
}
