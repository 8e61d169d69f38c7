package dev.heddle.benchmarks.workloads;

import static java.util.Objects.requireNonNull;

import dev.heddle.Format;
import dev.heddle.Gpu;
import dev.heddle.GpuOptions;
import dev.heddle.benchmarks.measure.Report;
import dev.heddle.benchmarks.measure.Row;
import dev.heddle.benchmarks.measure.Samples;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The studio's page itself, in the Chromium that {@code scripts/with-browser} names. */
final class StudioPage {
  private static final String COUNT_PICTURES =
      """
      let pictures = 0;
      const observer = new MutationObserver((changes) => (pictures += changes.length));
      observer.observe(canvas, {attributeFilter: ['data-frame']});
      const start = performance.now();
      setTimeout(() => {
        observer.disconnect();
        arguments[0]((1000 * pictures) / (performance.now() - start));
      }, 2000);
      """;
  private static final String NEXT_RED =
      """
      new MutationObserver((changes, observer) => {
        observer.disconnect();
        arguments[0](canvas.getContext('2d').getImageData(0, 0, 1, 1).data[0]);
      }).observe(canvas, {attributeFilter: ['data-frame']});
      """;

  private StudioPage() {}

  static void run(Path folder, Report report) {
    ChromeDriver browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(new File(System.getenv("CHROMEDRIVER")))
                .build(),
            new ChromeOptions()
                .setBinary(System.getenv("CHROMIUM"))
                .addArguments(
                    "--headless=new", "--no-sandbox", "--disable-gpu", "--window-size=1366,900"));
    try (Gpu gpu = Gpu.open(GpuOptions.defaults().validation(false));
        StudioRun run = new StudioRun(gpu, folder, Format.RGBA8)) {
      browser.get(run.address().toString());
      Function<String, Number> script =
          text -> (Number) requireNonNull(browser.executeAsyncScript(text));
      double[] rates =
          DoubleStream.generate(() -> script.apply(COUNT_PICTURES).doubleValue())
              .limit(8)
              .toArray();
      report.add(
          Row.of(
                  "Studio, 1280x720 drawn by the page",
                  "frames/s",
                  Samples.of(Arrays.copyOfRange(rates, 3, 8)))
              .atLeast(30));
      report.add(
          Row.of(
                  "Studio, from a save to the page's picture",
                  "ms",
                  run.saves(() -> script.apply(NEXT_RED).intValue()))
              .atMost(300));
      report.note("The studio's page showed frames of " + gpu.device().name() + ".");
    } finally {
      browser.quit();
    }
  }
}
