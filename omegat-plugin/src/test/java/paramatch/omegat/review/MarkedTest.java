package paramatch.omegat.review;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import paramatch.omegat.daemon.Match;

class MarkedTest {
  private static final String TEXT = "la vanne du hall 7 avant l'hiver";

  private static Marked marked() {
    return new Marked(
        TEXT,
        List.of(
            new Marked.Place(3, 8, Marked.Kind.GUESS, "", "pompe"),
            new Marked.Place(17, 18, Marked.Kind.SURE, "", "4"),
            new Marked.Place(25, 32, Marked.Kind.TO_EDIT, "", null)));
  }

  private static List<String> words(Marked marked) {
    return marked.underlined().stream()
        .map(place -> marked.text.substring(place.start, place.end))
        .collect(Collectors.toList());
  }

  @Test
  void aPlaceStaysUntilItIsTouched() {
    assertEquals(List.of("vanne", "l'hiver"), words(marked()));
    assertEquals(List.of("vanne", "l'hiver"), words(marked().after("Voici " + TEXT)));
    assertEquals(List.of("l'hiver"), words(marked().after(TEXT.replace("vanne", "valve"))));
    assertEquals(List.of("vanne"), words(marked().after(TEXT + " dur")));
    assertEquals(List.of(), words(marked().after("")));
  }

  @Test
  void whateverIsTypedAPlaceThatStaysHoldsItsOwnWords() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      Marked marked = marked();
      for (int edit = 0; edit < 4; edit++) {
        int from = random.nextInt(marked.text.length() + 1);
        int to = Math.min(marked.text.length(), from + random.nextInt(3));
        marked =
            marked.after(
                marked.text.substring(0, from)
                    + "an e".substring(random.nextInt(5))
                    + marked.text.substring(to));
      }
      assertTrue(List.of("vanne", "l'hiver").containsAll(words(marked)), marked.text);
    }
  }

  @Test
  void whatIsLeftIsSaidInWordsToActOn() {
    assertEquals("check where the tags stand", left("tag", 0, 0, 0, 0));
    assertEquals("put in <b1>", left("tag", 0, 0, 5, 9));
    assertEquals("“Shut” is now “Open”", left("words", 0, 4, 0, 4));
    assertEquals("take out the words for “it”", left("words", 5, 7, 4, 4));
    assertEquals("check the spacing near “Open”", left("spacing", 4, 5, 4, 4));
  }

  private static String left(String kind, int a, int b, int c, int d) {
    Match.Difference left = new Match.Difference();
    left.kind = kind;
    left.storedSpan = new int[] {a, b};
    left.querySpan = new int[] {c, d};
    return LeftToEdit.words(left, "Shut it", "Open <b1>that");
  }
}
