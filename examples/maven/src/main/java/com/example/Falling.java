package com.example;

import com.example.shaders.Fall;
import dev.heddle.Buffer;
import dev.heddle.Gpu;
import java.util.List;
import org.joml.Vector3f;

/** Drops a ball for a second, through the class that the build makes of Fall.compute. */
public final class Falling {
  private Falling() {}

  public static void main(String[] args) {
    try (Gpu gpu = Gpu.open();
        Fall fall = Fall.load(gpu)) {
      Buffer<Fall.Ball> balls =
          fall.newBalls(List.of(new Fall.Ball(new Vector3f(0, 100, 0), new Vector3f())));
      fall.balls(balls).gravity(new Vector3f(0, -10, 0)).deltaTime(0.25f);
      for (int frame = 0; frame < 4; frame++) {
        fall.step().dispatchThreads(balls.length());
      }
      System.out.println("height " + balls.read().get(0).position().y());
    }
  }
}
