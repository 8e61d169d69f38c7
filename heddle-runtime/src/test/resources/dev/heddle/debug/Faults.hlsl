float Next(RWStructuredBuffer<float> from, uint index)
{
    return from[PICK(index + 1, index)]; // RANGE_IN_INCLUDE out-of-range
}

void Scan(uint local)
{
    tile[local] = 1;
    for (uint step = 1; step < 64; step *= 2)
    {
        GroupMemoryBarrierWithGroupSync();
        float earlier = 0;
        if (local >= step) earlier = tile[local - step]; // RACE_IN_INCLUDE shared-race
        PICK(, GroupMemoryBarrierWithGroupSync());
        tile[local] += earlier; // RACE_IN_INCLUDE shared-race
    }
}

void Wait()
{
    GroupMemoryBarrierWithGroupSync(); // BARRIER_IN_INCLUDE divergent-barrier
}
