package dev.heddle.hlsl;

import dev.heddle.TestGpu;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** HLSL gives the values that the language defines, with constant and with run-time operands. */
class LanguageTest {
  @RegisterExtension static final TestGpu GPU = new TestGpu();

  @TestFactory
  Stream<DynamicTest> expressions() {
    return Case.inFile("expressions.cases").map(each -> each.on(GPU));
  }

  @TestFactory
  Stream<DynamicTest> statements() {
    return Case.inFile("statements.cases").map(each -> each.on(GPU));
  }

  @TestFactory
  Stream<DynamicTest> declarations() {
    return Case.inFile("declarations.cases").map(each -> each.on(GPU));
  }

  @TestFactory
  Stream<DynamicTest> preprocessor() {
    return Case.inFile("preprocessor.cases").map(each -> each.on(GPU));
  }

  @TestFactory
  Stream<DynamicTest> nan() {
    return Case.inFile("nan.cases").map(each -> each.on(GPU));
  }

  @TestFactory
  Stream<DynamicTest> corners() {
    return Case.inFile("corners.cases").map(each -> each.on(GPU));
  }
}
