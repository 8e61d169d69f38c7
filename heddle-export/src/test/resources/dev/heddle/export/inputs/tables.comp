#version 450
// Constant tables of each kind. Entry n of each holds n * n % 251.
layout(local_size_x = 1) in;

#define AT(n) ((n) * (n) % 251)
#define X4(n) AT(n), AT(n + 1), AT(n + 2), AT(n + 3)
#define X16(n) X4(n), X4(n + 4), X4(n + 8), X4(n + 12)
#define X80 X16(0), X16(16), X16(32), X16(48), X16(64)

struct Curve {
    double gain;
    int points[80];
};

const int[] first = {X80}, second = int[](X80), few = {1, 2};
const int THIRD_ENTRY = second[2];
const Curve curve = Curve(0.5lf, int[](X80));
int unwritten[80] = {X80};
int written[80] = {X80};

layout(binding = 0) buffer Found { int found[12]; };
layout(binding = 1) buffer Words { int words[]; };
layout(binding = 1) buffer Pairs { ivec2 pairs[]; };
layout(push_constant) uniform Given { uint n; uint far; };

int hiding(int second[2]) {
    return second[n % 2];
}

int own() {
    const int table[80] = {X80};
    return table[n + 1];
}

void main() {
    const int table[80] = {X80};
    written[n] = -5;
    found[0] = first[n] + 1000 * first.length();
    found[1] = second[n] + 1000 * THIRD_ENTRY;
    found[2] = hiding(few);
    found[3] = int(curve.points[n] * curve.gain * 4);
    found[4] = unwritten[unwritten[n] % 80];
    found[5] = written[n] + written[n + 1];
    found[6] = own();
    found[7] = table[n + 2];
    found[8] = table[far];
    found[far + 1] = -1;
    found[9] = found[far];
    words[0] = 5;
    words[far + 1] = -1;
    found[10] = words[1];
    found[11] = pairs[far].x;
}
