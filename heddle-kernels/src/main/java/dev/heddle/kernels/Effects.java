package dev.heddle.kernels;

import dev.heddle.GraphBuffer;
import dev.heddle.GraphBuilder;
import dev.heddle.GraphTexture;
import dev.heddle.Pass;
import dev.heddle.kernels.internal.boids.Boids;
import dev.heddle.kernels.internal.boids.SpatialGrid;
import dev.heddle.kernels.internal.culling.Cull;
import dev.heddle.kernels.internal.particles.ParticleDraw;
import dev.heddle.kernels.internal.particles.ParticleEmit;
import dev.heddle.kernels.internal.particles.ParticleInstances;
import dev.heddle.kernels.internal.particles.ParticleList;
import dev.heddle.kernels.internal.particles.ParticleSort;
import dev.heddle.kernels.internal.particles.ParticleStep;
import dev.heddle.kernels.internal.particles.Particles;
import dev.heddle.kernels.internal.post.Gamma;
import dev.heddle.kernels.internal.post.GaussianBlur;
import dev.heddle.kernels.internal.post.Grey;
import dev.heddle.kernels.internal.post.Sobel;
import dev.heddle.kernels.internal.post.ToneMap;
import dev.heddle.kernels.internal.probes.ProbeBake;
import dev.heddle.kernels.internal.probes.ProbeLookup;
import dev.heddle.kernels.internal.rays.AnyHit;
import dev.heddle.kernels.internal.rays.BvhBuild;
import dev.heddle.kernels.internal.rays.ClosestHit;
import dev.heddle.kernels.internal.terrain.HeightMap;
import dev.heddle.kernels.internal.terrain.NormalMap;
import dev.heddle.kernels.internal.terrain.TerrainDraw;
import dev.heddle.kernels.internal.terrain.TerrainLight;
import dev.heddle.kernels.internal.voxels.VoxelMesh;
import dev.heddle.kernels.internal.water.Ripples;

/**
 * Particles, boids, post-processing, culling, terrain, water, voxels, rays and light probes. Each
 * call adds one use of a library pass to a graph, with the bindings that it needs. Optional
 * bindings and options then go on the result; docs/gallery.md leads to a page of them for each
 * effect.
 *
 * <pre>{@code
 * Effects.gaussianBlur(graph, "spread", light, halo).set("radius", 24);
 * Effects.toneMap(graph, "develop", light, picture).bind("glow", halo);
 * }</pre>
 */
public final class Effects {
  private Effects() {}

  /** Runs a whole frame of a pool with one emitter: step, list and emit. */
  public static Pass<?> particles(
      GraphBuilder graph,
      String name,
      GraphBuffer positions,
      GraphBuffer velocities,
      GraphBuffer list,
      GraphBuffer count) {
    return graph
        .use(name, new Particles())
        .bind("positions", positions)
        .bind("velocities", velocities)
        .bind("list", list)
        .bind("count", count);
  }

  /** Ages and moves the particles of a pool. */
  public static Pass<?> particleStep(
      GraphBuilder graph, String name, GraphBuffer positions, GraphBuffer velocities) {
    return graph
        .use(name, new ParticleStep())
        .bind("positions", positions)
        .bind("velocities", velocities);
  }

  /** Lists the live slots of a pool, and then the free ones. */
  public static Pass<?> particleList(
      GraphBuilder graph, String name, GraphBuffer positions, GraphBuffer list, GraphBuffer count) {
    return graph
        .use(name, new ParticleList())
        .bind("positions", positions)
        .bind("list", list)
        .bind("count", count);
  }

  /** Starts particles in the free slots of a list. */
  public static Pass<?> particleEmit(
      GraphBuilder graph,
      String name,
      GraphBuffer positions,
      GraphBuffer velocities,
      GraphBuffer list,
      GraphBuffer count) {
    return graph
        .use(name, new ParticleEmit())
        .bind("positions", positions)
        .bind("velocities", velocities)
        .bind("list", list)
        .bind("count", count);
  }

  /** Orders the live part of a list from far to near. */
  public static Pass<?> particleSort(
      GraphBuilder graph, String name, GraphBuffer positions, GraphBuffer list, GraphBuffer count) {
    return graph
        .use(name, new ParticleSort())
        .bind("positions", positions)
        .bind("list", list)
        .bind("count", count);
  }

  /** Draws the live particles as billboards, over a texture. */
  public static Pass<?> particleDraw(
      GraphBuilder graph,
      String name,
      GraphBuffer positions,
      GraphBuffer velocities,
      GraphBuffer list,
      GraphBuffer count,
      GraphTexture target) {
    return graph
        .use(name, new ParticleDraw())
        .bind("positions", positions)
        .bind("velocities", velocities)
        .bind("list", list)
        .bind("count", count)
        .bind("target", target);
  }

  /** Writes a transform for each particle, as the buffer of a Godot MultiMesh. */
  public static Pass<?> particleInstances(
      GraphBuilder graph,
      String name,
      GraphBuffer positions,
      GraphBuffer velocities,
      GraphBuffer instances) {
    return graph
        .use(name, new ParticleInstances())
        .bind("positions", positions)
        .bind("velocities", velocities)
        .bind("instances", instances);
  }

  /** Steps a flock by separation, alignment and cohesion. */
  public static Pass<?> boids(
      GraphBuilder graph, String name, GraphBuffer positions, GraphBuffer velocities) {
    return graph.use(name, new Boids()).bind("positions", positions).bind("velocities", velocities);
  }

  /** Orders points by their cells in a box, for searches of their neighbours. */
  public static Pass<?> spatialGrid(
      GraphBuilder graph,
      String name,
      GraphBuffer positions,
      GraphBuffer shape,
      GraphBuffer starts,
      GraphBuffer order) {
    return graph
        .use(name, new SpatialGrid())
        .bind("positions", positions)
        .bind("shape", shape)
        .bind("starts", starts)
        .bind("order", order);
  }

  /** Blurs a picture. The output may be the input. */
  public static Pass<?> gaussianBlur(
      GraphBuilder graph, String name, GraphTexture input, GraphTexture output) {
    return graph.use(name, new GaussianBlur()).bind("input", input).bind("output", output);
  }

  /** Finds the edges in a picture. */
  public static Pass<?> sobel(
      GraphBuilder graph, String name, GraphTexture input, GraphTexture output) {
    return graph.use(name, new Sobel()).bind("input", input).bind("output", output);
  }

  /** Moves colours towards the grey of the same luminance. The output may be the input. */
  public static Pass<?> grey(
      GraphBuilder graph, String name, GraphTexture input, GraphTexture output) {
    return graph.use(name, new Grey()).bind("input", input).bind("output", output);
  }

  /** Applies a power or sRGB's curve. The output may be the input. */
  public static Pass<?> gamma(
      GraphBuilder graph, String name, GraphTexture input, GraphTexture output) {
    return graph.use(name, new Gamma()).bind("input", input).bind("output", output);
  }

  /** Brings unbounded light into the range of a display. The output may be the input. */
  public static Pass<?> toneMap(
      GraphBuilder graph, String name, GraphTexture input, GraphTexture output) {
    return graph.use(name, new ToneMap()).bind("input", input).bind("output", output);
  }

  /**
   * Lists the instances in a frustum by their levels of detail, and writes a draw for each level.
   * Their bounds must then be bound, as {@code spheres} or as {@code boxes}.
   */
  public static Pass<?> cull(
      GraphBuilder graph, String name, GraphBuffer visible, GraphBuffer draws) {
    return graph.use(name, new Cull()).bind("visible", visible).bind("draws", draws);
  }

  /** Writes a patch of fractal noise. */
  public static Pass<?> heightMap(GraphBuilder graph, String name, GraphTexture height) {
    return graph.use(name, new HeightMap()).bind("height", height);
  }

  /** Writes the normals of any height map. */
  public static Pass<?> normalMap(
      GraphBuilder graph, String name, GraphTexture height, GraphTexture normals) {
    return graph.use(name, new NormalMap()).bind("height", height).bind("normals", normals);
  }

  /** Writes how much of the sun and of the sky each place on a height map sees. */
  public static Pass<?> terrainLight(
      GraphBuilder graph, String name, GraphTexture height, GraphTexture light) {
    return graph.use(name, new TerrainLight()).bind("height", height).bind("light", light);
  }

  /** Draws a height map under a sky, in linear light. */
  public static Pass<?> terrainDraw(
      GraphBuilder graph,
      String name,
      GraphTexture height,
      GraphTexture normals,
      GraphTexture target) {
    return graph
        .use(name, new TerrainDraw())
        .bind("height", height)
        .bind("normals", normals)
        .bind("target", target);
  }

  /** Steps waves on a height field, from its heights now and a step ago. */
  public static Pass<?> ripples(
      GraphBuilder graph, String name, GraphTexture current, GraphTexture previous) {
    return graph.use(name, new Ripples()).bind("current", current).bind("previous", previous);
  }

  /** Turns a density field into an indexed mesh. */
  public static Pass<?> voxelMesh(
      GraphBuilder graph,
      String name,
      GraphTexture density,
      GraphBuffer vertices,
      GraphBuffer indices,
      GraphBuffer draw) {
    return graph
        .use(name, new VoxelMesh())
        .bind("density", density)
        .bind("vertices", vertices)
        .bind("indices", indices)
        .bind("draw", draw);
  }

  /** Builds the tree through which rays find triangles. */
  public static Pass<?> bvhBuild(
      GraphBuilder graph,
      String name,
      GraphBuffer vertices,
      GraphBuffer nodes,
      GraphBuffer leaves) {
    return graph
        .use(name, new BvhBuild())
        .bind("vertices", vertices)
        .bind("nodes", nodes)
        .bind("leaves", leaves);
  }

  /** Finds the first triangle along each ray. */
  public static Pass<?> closestHit(
      GraphBuilder graph,
      String name,
      GraphBuffer nodes,
      GraphBuffer leaves,
      GraphBuffer rays,
      GraphBuffer hits) {
    return graph
        .use(name, new ClosestHit())
        .bind("nodes", nodes)
        .bind("leaves", leaves)
        .bind("rays", rays)
        .bind("hits", hits);
  }

  /** Tells for each ray whether a triangle is in its way. */
  public static Pass<?> anyHit(
      GraphBuilder graph,
      String name,
      GraphBuffer nodes,
      GraphBuffer leaves,
      GraphBuffer rays,
      GraphBuffer blocked) {
    return graph
        .use(name, new AnyHit())
        .bind("nodes", nodes)
        .bind("leaves", leaves)
        .bind("rays", rays)
        .bind("blocked", blocked);
  }

  /** Lights a grid of probes. Each run adds a bounce. */
  public static Pass<?> probeBake(
      GraphBuilder graph,
      String name,
      GraphBuffer nodes,
      GraphBuffer leaves,
      GraphBuffer surfaces,
      GraphTexture probes) {
    return graph
        .use(name, new ProbeBake())
        .bind("nodes", nodes)
        .bind("leaves", leaves)
        .bind("surfaces", surfaces)
        .bind("probes", probes);
  }

  /** Interpolates a grid of probes at some points. */
  public static Pass<?> probeLookup(
      GraphBuilder graph, String name, GraphTexture probes, GraphBuffer points, GraphBuffer light) {
    return graph
        .use(name, new ProbeLookup())
        .bind("probes", probes)
        .bind("points", points)
        .bind("light", light);
  }
}
