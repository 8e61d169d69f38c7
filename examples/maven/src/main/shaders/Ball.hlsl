struct Ball
{
    float3 position;
    float3 velocity;
};
