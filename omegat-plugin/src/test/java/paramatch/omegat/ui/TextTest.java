package paramatch.omegat.ui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import paramatch.omegat.daemon.Fragment;
import paramatch.omegat.project.Directions;

class TextTest {
  private static List<String> completions(String target, String typed, boolean unasked) {
    Fragment fragment = new Fragment();
    fragment.source = "source";
    fragment.target = target;
    return FragmentCompleter.items(List.of(fragment), typed, unasked).stream()
        .map(item -> typed.substring(0, typed.length() - item.replacementLength) + item.payload)
        .collect(Collectors.toList());
  }

  @Test
  void aFragmentIsCompletedFromTheStartOfAWord() {
    assertEquals(List.of("Les États membres"), completions("états membres", "Les États m", true));
    assertEquals(List.of("请先保存文件夹"), completions("保存文件夹", "请先保存文", true));
    assertEquals(List.of(), completions("membres", "remem", true));
    assertEquals(List.of(), completions("membres", "les membres", true));
  }

  @Test
  void fragmentsPopUpOnlyAfterAFewLettersButAreAlwaysThereOnRequest() {
    assertEquals(List.of(), completions("membres", "les m", true));
    assertEquals(List.of("les membres"), completions("membres", "les m", false));
    assertEquals(List.of("les membres"), completions("membres", "les ", false));
  }

  @Test
  void aFileNeverJoinsAnExistingMemory() {
    assertEquals("Acme-2024", MemoryChooser.freshName("Acme 2024.tmx.gz", List.of()));
    assertEquals("export-3", MemoryChooser.freshName("export.tmx", List.of("Export", "export-2")));
    assertEquals("memory", MemoryChooser.freshName("!.tmx", List.of()));
  }

  @Test
  void knowsWhichWayALanguageRuns() {
    for (String code : List.of("ar-EG", "he", "fa", "ur", "ps", "yi")) {
      assertTrue(new Directions("en", code).target, code);
    }
    assertFalse(new Directions("zh-CN", "ar").source);
  }
}
