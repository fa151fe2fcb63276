package paramatch.omegat.daemon;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SpanTest {
  @Test
  void countsCodePoints() {
    assertEquals("𠮷野", Span.cut("😀 𠮷野家", new int[] {2, 4}));
  }

  @Test
  void staysInsideTheText() {
    assertEquals("b", Span.cut("ab", new int[] {1, 9}));
    assertEquals("", Span.cut("ab", new int[] {2, 1}));
  }
}
