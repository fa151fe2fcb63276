package paramatch.omegat.windows;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class NewMemoryTest {
  @Test
  void aFileNeverJoinsAnExistingMemoryUnasked() {
    assertEquals("Acme 2024", NewMemory.freshName("Acme 2024.tmx.gz", List.of()));
    assertEquals("export 3", NewMemory.freshName("export.tmx", List.of("Export", "export 2")));
    assertEquals("memory", NewMemory.freshName(".tmx", List.of()));
  }
}
