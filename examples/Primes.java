// An append buffer and then an indirect dispatch, with no wait between them: see Primes.compute.
//
//   ./heddle --version    # builds the jars
//   java -cp 'target/launch/heddle-cli/lib/*' examples/Primes.java examples/Primes.compute 100000
//
// Without a Vulkan driver, put scripts/with-vulkan before java.

import dev.heddle.Buffer;
import dev.heddle.Gpu;
import dev.heddle.Kernel;
import dev.heddle.Shader;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

public class Primes {
  record Prime(int value, int gap) {}

  public static void main(String[] args) {
    int limit = Integer.parseInt(args[1]);
    try (Gpu gpu = Gpu.open()) {
      Shader shader = gpu.load(Path.of(args[0]));
      Kernel find = shader.kernel("Find");
      Buffer<Prime> primes = find.newBuffer("found", Prime.class, limit);
      Buffer<Integer> count = gpu.newBuffer(new int[1]);
      Buffer<Integer> groups = gpu.newBuffer(new int[3]);
      shader.bind("found", primes).bind("primes", primes);
      shader.bind("count", count).bind("groups", groups).set("limit", limit);

      primes.setCounter(0);
      find.dispatchThreads(limit);
      primes.copyCounterTo(count, 0);
      shader.kernel("CountGroups").dispatchThreads(1);
      shader.kernel("Measure").dispatchIndirect(groups);

      List<Prime> all = primes.read(0, primes.readCounter());
      System.out.println(all.size() + " primes below " + limit);
      all.stream()
          .sorted(Comparator.comparingInt(Prime::gap).reversed().thenComparingInt(Prime::value))
          .limit(3)
          .forEach(prime -> System.out.println("a gap of " + prime.gap + " after " + prime.value));
    }
  }
}
