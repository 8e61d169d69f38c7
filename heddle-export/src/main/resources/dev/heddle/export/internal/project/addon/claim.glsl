#[compute]
#version 450
// Does nothing, but has Godot note that this compute list writes a buffer.

layout(local_size_x = 1) in;

layout(set = 0, binding = 0, std430) buffer Claimed { uint claimed[]; };

void main() {}
